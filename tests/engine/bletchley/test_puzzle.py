import pytest

from enigma_widgets import machine
from enigma_widgets.engine.bletchley import (
    CARDS,
    CODES,
    Puzzle,
    compile_card,
    digits,
    example_cards,
    generate,
    par,
    possible_codes,
)
from enigma_widgets.engine.bletchley.board import MODES, as_board
from enigma_widgets.engine.bletchley.files.puzzle_id import Secret
from enigma_widgets.engine.bletchley.solving.space import space_of
from enigma_widgets.files.errors import InputError


def shape_is(place, digit):
    return lambda code: digits(code)[place] == digit


def own(place, digit):
    return f"Digit {place}", shape_is(place, digit), {str(n): shape_is(place, n) for n in (2, 4)}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def visible(puzzle):
    return [puzzle.cards, [(repr(v), v.shown, v.card.criterion) for v in puzzle.verifiers]]


def test_the_example_cards_are_a_catalogue_puzzle():
    puzzle = Puzzle.from_game_cards(example_cards().values())
    assert (puzzle.code, puzzle.cards, puzzle.mode) == (341, [2, 10, 14, 16], "classic")
    assert Puzzle.from_id(puzzle.id).code == 341


@pytest.mark.parametrize("mode", ["extreme", "nightmare"])
def test_what_is_on_show_is_the_same_whatever_the_secret(mode):
    puzzle = generate(1, mode=mode)
    board = as_board(puzzle.cards, mode)
    for combination in space_of(board).combinations:
        secrets = [
            Secret(menu[pick], next((c for c in slot if c != menu[pick].card), None))
            for slot, menu, pick in zip(board.slots, board.menus, combination.picks, strict=True)
        ]
        other = Puzzle.from_secrets(mode, secrets[::-1] if mode == "nightmare" else secrets)
        assert visible(other) == visible(puzzle)
        assert repr(other).replace(other.id, puzzle.id) == repr(puzzle)


@pytest.mark.parametrize("mode", MODES)
def test_a_saved_puzzle_is_read_by_the_five_functions(workspace, monkeypatch, mode):
    puzzle = generate(3, 6, "hard", mode)
    paths = puzzle.save(workspace / "new" / "puzzle")
    monkeypatch.chdir(paths[0].parent)
    cards = [machine.inputCard(path.name) for path in paths]
    found = [code for code in CODES if all(machine.checkVerifier(card, code) for card in cards)]
    assert found == [puzzle.code]
    again = Puzzle.from_folder(".")
    assert (again.mode, again.cards, again.code) == (mode, puzzle.cards, puzzle.code)
    assert again.coachable


def test_nightmare_cards_that_share_an_option_are_told_apart_on_reading():
    board = as_board([12, 19, 26, 2], "nightmare")
    shared = next(choice for choice in board.menus[2] if choice.option.short == "T<3")
    secrets = [Secret(shared), *(Secret(board.menus[slot][1]) for slot in (0, 1, 3))]
    puzzle = Puzzle.from_secrets("nightmare", secrets)
    assert Puzzle.from_game_cards(verifier.card for verifier in puzzle.verifiers) == puzzle


def test_saving_twice_is_fine_but_different_files_are_kept(workspace):
    generate(1, 5).save(workspace)
    generate(1, 5).save(workspace)
    (workspace / "card_a.txt").unlink()
    before = contents(workspace)
    with pytest.raises(InputError, match=r"card_b.txt.*card_e.txt.*overwrite=True"):
        generate(2).save(workspace)
    assert contents(workspace) == before
    generate(2).save(workspace, overwrite=True)
    assert Puzzle.from_folder(workspace) == generate(2)


def test_a_users_own_address_table_is_kept(workspace):
    (workspace / "verifierAddress.in").write_text("mine")
    with pytest.raises(InputError, match=r"verifierAddress\.in"):
        generate(1).save(workspace)
    assert contents(workspace) == {"verifierAddress.in": b"mine"}


def test_folders_that_cannot_be_used(workspace):
    (workspace / "notes").write_text("mine")
    with pytest.raises(InputError, match="is a file"):
        generate(1).save("notes/puzzle")
    with pytest.raises(InputError, match="has 0 card files"):
        Puzzle.from_folder(workspace)
    with pytest.raises(FileNotFoundError):
        Puzzle.from_folder("nowhere")


def test_own_verifiers_with_options_have_a_par_and_no_id():
    puzzle = Puzzle.from_verifiers([own(0, 2), own(1, 4), own(2, 4)])
    assert (puzzle.code, puzzle.id, puzzle.coachable) == (244, None, True)
    assert len(possible_codes(puzzle.cards)) == 8
    assert par(puzzle.cards) == (1, 3, True)


def test_own_verifiers_may_be_functions_or_cards(workspace):
    card = compile_card("Square is 4", shape_is(1, 4))
    puzzle = Puzzle.from_verifiers([own(0, 2)[:2], card, (*own(2, 1)[:1], shape_is(2, 1))])
    assert (puzzle.code, puzzle.id, puzzle.coachable) == (241, None, False)
    puzzle.save(workspace)
    assert Puzzle.from_folder(workspace).code == 241
    with pytest.raises(InputError, match="lists no options"):
        par(puzzle.cards)


@pytest.mark.parametrize(
    ("verifiers", "message"),
    [
        ([own(0, 2), own(1, 4)], r"5 codes \(241, 242, 243, 244 and 245\) pass"),
        ([own(0, 2), own(0, 4)], "no code passes"),
        ([own(0, 2), own(1, 4), own(2, 4), ("Even", CARDS[5].options[0])], "even without D"),
        ([own(0, 2), own(1, 3)], "Verifier B: No option"),
        ([("Silent", lambda code: None)], "must return True or False"),
        ([("Two\nlines", shape_is(0, 1))], "first line"),
        ([("Small", [[True]])], "12 rows"),
        ([("Nameless", shape_is(0, 1), [shape_is(0, 1)])], "name, function"),
        ([shape_is(0, 1)], "not a verifier"),
        ([own(0, 2)] * 7, "1 to 6"),
    ],
)
def test_own_verifiers_that_make_no_puzzle(verifiers, message):
    with pytest.raises(InputError, match=message):
        Puzzle.from_verifiers(verifiers)


def test_any_cards_can_be_played_even_if_unsound():
    puzzle = Puzzle.from_game_cards(list(example_cards().values())[:2])
    assert (puzzle.sound, puzzle.coachable, puzzle.id) == (False, False, None)
    with pytest.raises(InputError, match="leave 8 codes"):
        _ = puzzle.code


def test_two_codes_are_one_too_many():
    with pytest.raises(InputError, match=r"2 codes \(111 and 112\) pass them all"):
        Puzzle.from_verifiers([("Small", lambda code: code < 113)])


@pytest.mark.parametrize("count", [0, 7])
def test_the_machine_holds_one_to_six_cards(count):
    with pytest.raises(InputError, match=f"1 to 6 cards, and got {count}"):
        Puzzle.from_game_cards([("None", [[False] * 12] * 12)] * count)


@pytest.mark.parametrize("verifiers", ["odd", 4, None])
def test_verifiers_come_in_a_list(verifiers):
    with pytest.raises(InputError, match="is not a list of verifiers"):
        Puzzle.from_verifiers(verifiers)
