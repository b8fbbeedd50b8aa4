import json

import pytest
from bs4 import BeautifulSoup

from enigma_widgets.classroom.slides import cells, write_decks
from enigma_widgets.cli import main
from enigma_widgets.exercises import COURSE, LESSONS, read_course
from enigma_widgets.files.resources import LESSON_FOLDER

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=cells.deck_name)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    paths = write_decks(tmp_path_factory.mktemp("decks"))
    return {path.name: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}


@pytest.fixture
def one_lesson(workspace, monkeypatch):
    monkeypatch.setitem(vars(COURSE), "lessons", LESSONS[:1])
    return workspace / "decks" / cells.deck_name(LESSONS[0])


def shown_cells(lesson):
    stored = json.loads((LESSON_FOLDER / lesson.notebook).read_bytes())["cells"]
    return [cell for cell in stored if cell["metadata"]["slideshow"]["slide_type"] != "skip"]


def squeezed(text):
    return "".join(text.split())


@each_lesson
def test_a_deck_follows_the_cells_metadata(decks, lesson):
    deck = decks[cells.deck_name(lesson)]
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in shown_cells(lesson)]
    starts = [kind for kind in kinds if kind in ("slide", "subslide")]
    assert [section["data-kind"] for section in deck.select(".slides > section")] == starts
    assert lesson.title in deck.h1.text
    assert not any(code.text.startswith("prepare(") for code in deck.select(".code"))


@each_lesson
def test_a_deck_has_the_tasks_and_no_solutions(decks, lesson):
    deck = decks[cells.deck_name(lesson)]
    text = squeezed(deck.main.text)
    for exercise in lesson.exercises:
        assert squeezed(exercise.starter) in text
        assert squeezed(exercise.solution) not in text
    assert deck.select("details")
    assert not deck.select("details[open]")


@each_lesson
def test_panels_are_pictures_and_links_lead_to_decks(decks, lesson):
    deck = decks[cells.deck_name(lesson)]
    outputs = [out for cell in shown_cells(lesson) for out in cell.get("outputs", [])]
    panels = [out for out in outputs if "only a picture" in str(out)]
    assert len(deck.select("figure img")) == len(panels)
    assert "only a picture" not in deck.main.text
    links = [link["href"].partition("#")[0] for link in deck.select("a[href]")]
    assert {link for link in links if link and "://" not in link} <= set(decks)


def test_a_stored_solution_is_left_out(workspace, monkeypatch):
    notebook = json.loads((LESSON_FOLDER / LESSONS[0].notebook).read_bytes())
    cell = next(cell for cell in notebook["cells"] if cell.get("outputs"))
    cell["source"] = 'solution("number_of_codes")'
    (workspace / LESSONS[0].notebook).write_text(json.dumps(notebook))
    slide_cells = cells.for_slides(LESSONS[0], read_course(workspace)).cells
    (shown,) = (each for each in slide_cells if each.id == cell["id"])
    assert shown.outputs == []


def test_with_a_copy_of_reveal_a_deck_fetches_nothing(one_lesson, workspace, capsys):
    assert main(["slides", "decks"]) == 0
    assert "internet" in capsys.readouterr().out
    (workspace / "reveal/dist").mkdir(parents=True)
    (workspace / "reveal/dist/reveal.js").write_text("let tag = '</script>', ours = 1 < 2;")
    (workspace / "reveal/dist/reveal.css").write_text(".reveal > a {}")
    assert main(["slides", "decks", "--reveal", "reveal"]) == 0
    deck = BeautifulSoup(one_lesson.read_bytes(), "html.parser")
    assert deck.script.text.endswith("ours = 1 < 2;")
    assert not deck.select("link, [src]:not([src^='data:'])")


def test_a_teachers_own_file_is_never_replaced(one_lesson, capsys):
    one_lesson.parent.mkdir()
    one_lesson.write_text("mine")
    assert main(["slides", "decks"]) == 2
    assert "did not make it" in capsys.readouterr().err
    assert one_lesson.read_text() == "mine"


def test_a_folder_that_is_not_reveal_is_refused(workspace, capsys):
    assert main(["slides", "decks", "--reveal", "."]) == 2
    assert "dist/reveal.js" in capsys.readouterr().err
    assert not list(workspace.iterdir())
