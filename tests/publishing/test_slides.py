import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from enigma_widgets.cli import main
from enigma_widgets.course.finding import read_course
from enigma_widgets.exercises import COURSE, LESSONS
from enigma_widgets.files.resources import LESSON_FOLDER
from enigma_widgets.publishing.slides import cells, notes, write_decks
from enigma_widgets.widgets.still import NOTEBOOK_ONLY

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=cells.deck_name)

# These point at something that a slide does not have, or ask for something that it cannot do.
NOTEBOOK_PHRASES = (
    r"scroll (?:up|down)|slider|\bslide (?:up|down|through)|(?:from|in) the menu|the menu shows",
    r"grey box|double.click|file list|model not found|in Jupyter\b|this (?:page|notebook) is",
    r"(?<!Trace of )\b(?:this|next|next two|first|new) cells?\b|\bcell (?:above|below|here)",
    r"\brun (?:this|these|both cells|each cell)\b|before you run|and run it|run the cell(?! again)",
    r"\bsteps? (?:through|forward)|press Start",
)
# Lesson 0 teaches how a notebook is worked, so its deck may name the controls.
CONTROLS = (r"Shift \+ Enter|Ctrl \+ S|toolbar|run the cell|press (?:Hint|Next|Catch up|the)",)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    paths = write_decks(tmp_path_factory.mktemp("decks"), None, COURSE)
    decks = {path.name: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}
    for deck in decks.values():
        for hidden in deck.select(f".{NOTEBOOK_ONLY}"):
            hidden.extract()
    return decks


@pytest.fixture
def one_lesson(workspace, monkeypatch):
    monkeypatch.setitem(vars(COURSE), "lessons", LESSONS[:1])
    monkeypatch.setattr(notes, "_read", lambda *_: {})  # the notes name the other lessons too
    return workspace / "decks" / cells.deck_name(LESSONS[0])


def shown_cells(lesson):
    stored = json.loads((LESSON_FOLDER / lesson.notebook).read_bytes())["cells"]
    shown = (cell for cell in stored if cells.SKIP_TAG not in cell["metadata"].get("tags", []))
    return [cell for cell in shown if cell["metadata"]["slideshow"]["slide_type"] != "skip"]


def squeezed(text):
    return "".join(text.split())


def on_screen(deck):
    return "".join(text for text in deck.main.strings if not text.find_parent("aside"))


@each_lesson
def test_a_deck_has_nothing_that_only_works_in_a_notebook(decks, lesson):
    text = on_screen(decks[cells.deck_name(lesson)])
    phrases = "|".join(NOTEBOOK_PHRASES + (() if lesson is LESSONS[0] else CONTROLS))
    assert re.findall(phrases, " ".join(text.split()), re.IGNORECASE) == []
    assert re.findall(r"%%trace\n|interact\(|prepare\(|import check\b", text) == []


@each_lesson
def test_a_deck_opens_and_closes_as_the_guide_says(decks, lesson):
    guide = notes.notes_for(COURSE)[lesson.notebook]
    first, *_, last = decks[cells.deck_name(lesson)].select("section")
    assert lesson.title in first.h1.text
    assert "Expect:" in first.aside.text
    for slide, heading in ((first, "Opener"), (last, "Discuss")):
        shown, spoken = notes.split_quotes(guide.by_heading[heading])
        assert slide.h2.text == heading
        assert letters(shown)
        assert letters(shown) in letters(slide.text)
        assert letters(spoken) == letters(slide.select("aside")[-1].text)


def letters(text):
    return "".join(filter(str.isalpha, text))


def test_a_trace_is_a_plain_call_and_a_table(decks):
    deck = decks["00c-lists-and-loops.slides.html"]
    (code,) = (each for each in deck.select(".code") if "def count_large" in each.text)
    assert code.text.strip().endswith("\ncount_large([241, 335, 152, 514])")
    assert "count" in code.find_next_sibling().table.text


def own_deck(folder, teaching_notes):
    widget = new_output("display_data", {"application/vnd.jupyter.widget-view+json": {}})
    printed = new_output("stream", text="hello\n")
    lesson = [
        new_markdown_cell("# 11 · Spread\n\nHow far apart are they?"),
        new_code_cell("import math\nfrom enigma_widgets import check, prepare\n\nprepare()"),
        new_code_cell("interact(explore, n=3)", outputs=[widget]),
        new_markdown_cell("## Greeting\n\nSee [the list](words.txt)."),
        new_code_cell('print("hello")', outputs=[printed]),
        new_markdown_cell("Scroll down.", metadata={"tags": [cells.SKIP_TAG]}),
        new_code_cell("greet()", outputs=[printed], metadata={"tags": [cells.OUTPUT_TAG]}),
        new_code_cell("prepare()", metadata={"tags": [cells.KEEP_TAG]}),
        new_markdown_cell("Say it twice.", metadata={"slideshow": {"slide_type": "notes"}}),
        new_markdown_cell("## Your turn"),
        new_code_cell('number_of_codes = ...\ncheck("number_of_codes", number_of_codes)'),
        new_code_cell('practice("number_of_codes")', outputs=[widget]),
    ]
    nbformat.write(new_notebook(cells=lesson), folder / "11-spread.ipynb")
    (folder / notes.FILENAME).write_text(teaching_notes, encoding="utf-8-sig", newline="\r\n")
    (path,) = write_decks(folder / "decks", None, read_course(folder, COURSE))
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_a_teachers_lesson_needs_no_metadata_and_has_notes_of_its_own(workspace):
    deck = own_deck(
        workspace,
        "## Lesson 11\nBring dice.\n### opener\nRoll them.\n> Wait.\n### Greeting\nWave.\n"
        "### Gone\nOld note.\n### Discussion\nWhy?",
    )
    spoken = [" ".join(aside.extract().text.split()) for aside in deck.select("aside")]
    assert spoken == ["Bring dice. Gone Old note.", "Wait.", "Wave.", "Say it twice."]
    assert [" ".join(slide.text.split()) for slide in deck.select("section")] == [
        "11 · Spread opener Roll them.",
        "How far apart are they?",
        'Greeting See the list. print("hello") hello',
        "hello prepare()",
        "Your turn number_of_codes = ...",
        "Discussion Why?",
    ]


def test_notes_for_a_lesson_that_is_not_there_are_refused(workspace):
    with pytest.raises(ValueError, match=r"teaching-notes.md, line 3: There is no lesson '12'"):
        own_deck(workspace, "## Spread\nFine.\n## 12 · Range\n")
    assert not (workspace / "decks").exists()


@each_lesson
def test_a_deck_has_the_tasks_and_no_solutions(decks, lesson):
    deck = decks[cells.deck_name(lesson)]
    text = deck.main.text
    for exercise in lesson.exercises:
        assert letters(exercise.task.replace("```text", "")) in letters(text)
        assert letters(exercise.hints[0]) in letters(text)
        assert squeezed(exercise.starter) in squeezed(on_screen(deck))
        assert squeezed(exercise.solution) not in squeezed(on_screen(deck))
    assert deck.select("details")
    assert not deck.select("details[open] blockquote")


@each_lesson
def test_panels_are_pictures_and_links_lead_to_decks(decks, lesson):
    deck = decks[cells.deck_name(lesson)]
    outputs = [out for cell in shown_cells(lesson) for out in cell.get("outputs", [])]
    assert len(deck.main.select("img")) == str(outputs).count("<img ")
    assert "only a picture" not in deck.main.text
    links = [link["href"].partition("#")[0] for link in deck.select("a[href]")]
    assert {link for link in links if link and "://" not in link} <= set(decks)


def test_a_stored_solution_is_left_out(workspace, monkeypatch):
    notebook = json.loads((LESSON_FOLDER / LESSONS[0].notebook).read_bytes())
    cell = next(cell for cell in notebook["cells"] if cell.get("outputs"))
    cell.update(source='mine = 1\nsolution("number_of_codes")', metadata={})
    (workspace / LESSONS[0].notebook).write_text(json.dumps(notebook))
    slide_cells = cells.for_slides(LESSONS[0], read_course(workspace, COURSE), notes.Notes()).cells
    (shown,) = (each for each in slide_cells if "mine = 1" in each.source)
    assert (shown.source, shown.outputs) == ("mine = 1", [])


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
