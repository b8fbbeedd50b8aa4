"""Card and address files, as people save them and as people break them."""

import random
from dataclasses import replace

import pytest

from enigma_widgets.engine.bletchley import (
    CARDS,
    CODES,
    compile_card,
    digits,
    read_card,
    read_table,
    standard_table,
    write_card,
)
from enigma_widgets.engine.bletchley.files.address_file import table_text
from enigma_widgets.engine.bletchley.files.card_file import card_text
from enigma_widgets.engine.bletchley.lookup import shuffled_table
from enigma_widgets.files.errors import FileFormatError, InputError
from tests.reference import reference_text
from tests.savings import SAVINGS

CARD = compile_card("Zoë’s test – größer (T<3, T=3, T>3)", CARDS[11].options[0])
TITLE, *ROWS = card_text(CARD).splitlines()
ADDRESSES = table_text(standard_table()).splitlines()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        data = content if isinstance(content, bytes) else "\n".join(content).encode()
        (tmp_path / "mine.txt").write_bytes(data)
        return tmp_path / "mine.txt"

    return save


def changed(lines, number, *new):
    return [*lines[: number - 1], *new, *lines[number:]]


@pytest.mark.parametrize("saving", SAVINGS)
def test_files_read_the_same_however_they_were_saved(saving, saved):
    assert read_card(saved(SAVINGS[saving](card_text(CARD)))) == CARD
    assert read_table(saved(SAVINGS[saving](table_text(standard_table())))) == standard_table()


@pytest.mark.parametrize("separator", [", ", " , ", ";", "; ", "\t", " ", ",\t"])
def test_values_may_be_set_apart_in_other_ways(separator, saved):
    assert read_card(saved([TITLE, *(row.replace(",", separator) for row in ROWS)])) == CARD
    lines = [line.replace(",", separator) for line in ADDRESSES]
    assert read_table(saved(lines)) == standard_table()


@pytest.mark.parametrize(("no", "yes"), [("FALSE", "TRUE"), ("False", "True"), ("false", "1")])
def test_a_card_may_say_true_and_false(no, yes, saved):
    rows = [row.replace("0", no).replace("1", yes) for row in ROWS]
    assert read_card(saved([TITLE, *rows])) == CARD


@pytest.mark.parametrize(
    "first", [[f'"{TITLE}"'], [f'"{TITLE}",,,,,,,,,,,'], [f"{TITLE};;;;"], ["sep=,", TITLE]]
)
def test_what_excel_does_to_a_first_line_is_undone(first, saved):
    assert read_card(saved([*first, *ROWS])) == CARD


@pytest.mark.parametrize("header", ["guess,x,y", "Code;Row;Column", '"Tipp","Zeile","Spalte"'])
def test_an_address_file_may_have_a_header(header, saved):
    assert read_table(saved([header, *ADDRESSES])) == standard_table()


def test_the_base_and_the_order_of_lines_come_from_the_file(saved):
    for seed in range(20):
        rng = random.Random(seed)
        table = replace(shuffled_table(rng), base=seed % 2)
        lines = table_text(table).splitlines()
        rng.shuffle(lines)
        assert read_table(saved(lines)) == table


def test_any_card_survives_writing_and_reading(tmp_path):
    rng = random.Random(1)
    for _ in range(300):
        criterion = "".join(rng.choices('ab1 ,;"\t(é<', k=rng.randrange(12))) + rng.choice('x")')
        card = (
            f"{rng.choice(['', chr(34)])}Q{criterion}",
            compile_card("", lambda _: rng.random() < 0.5)[1],
        )
        write_card(card, tmp_path / "card.txt")
        assert read_card(tmp_path / "card.txt") == card


@pytest.mark.parametrize("criterion", ["", "two\nlines", "x" * 1001, None, ROWS[0], "comma,"])
def test_a_criterion_that_could_not_be_read_back_is_not_written(criterion, tmp_path):
    with pytest.raises(InputError, match=r"cannot be a card's first line|is not a gameCard"):
        write_card((criterion, CARD.verifier), tmp_path / "card.txt")
    assert not (tmp_path / "card.txt").exists()


BROKEN_CARDS = [
    ([], 1, "the file is empty"),
    (changed([TITLE, *ROWS], 4, ROWS[2][2:]), 4, "has 11 values, and needs 12"),
    (changed([TITLE, *ROWS], 4, ROWS[2] + ",1"), 4, "has 13 values"),
    (changed([TITLE, *ROWS], 5, "0,0,2" + ",0" * 9), 5, "column 3 holds '2'"),
    (changed([TITLE, *ROWS], 5, "0,,0" + ",0" * 9), 5, "column 2 holds ''"),
    (["", "", TITLE, "0,1", *ROWS[1:]], 4, "has 2 values"),
    ([TITLE, *ROWS[:-1]], 12, "ends after 11 rows"),
    ([TITLE, *ROWS, ROWS[0]], 14, "one too many"),
    (ROWS, 1, "the criterion is missing"),
    ([ROWS[0], *ROWS], 1, "the criterion is missing"),
    (["x" * 5000, *ROWS], 1, "too long"),
]
BROKEN_TABLES = [
    (changed(ADDRESSES, 3, "113,7"), 3, "needs 3 whole numbers"),
    (changed(ADDRESSES, 3, "113,7,2.5"), 3, "needs 3 whole numbers"),
    (changed(ADDRESSES, 3, "113,-1,2"), 3, "needs 3 whole numbers"),
    (changed(ADDRESSES, 1, "l11,2,5"), 1, "needs 3 whole numbers"),
    (changed(ADDRESSES, 3, "116,7,2"), 3, "116 is not a guess"),
    (changed(ADDRESSES, 3, "113,13,2"), 3, "13 is off the grid"),
    (changed(ADDRESSES, 3, "111,7,2"), 3, "111 is repeated from line 1"),
    (changed(ADDRESSES, 3, "113,2,5"), 3, r"111 \(line 1\) and 113 are on the same cell"),
    (changed(ADDRESSES, 3), 3, "113 is missing"),
    (changed(ADDRESSES, 3, "113,0,2"), 3, "line 3 has a 0 and line .* has a 12"),
    (["guess,y,x", *ADDRESSES], 1, "'y' is out of place"),
    (["guess,column,row", *ADDRESSES], 1, "'column' is out of place"),
    ([], 1, "111 is missing, and so are 124 more"),
]


@pytest.mark.parametrize(
    ("read", "lines", "line", "cause"),
    [(read_card, *row) for row in BROKEN_CARDS] + [(read_table, *row) for row in BROKEN_TABLES],
)
def test_a_broken_file_is_refused_with_its_name_line_and_cause(read, lines, line, cause, saved):
    with pytest.raises(FileFormatError, match=rf"mine\.txt, line {line}: .*{cause}"):
        read(saved(lines))


@pytest.mark.parametrize("read", [read_card, read_table])
def test_what_is_no_small_text_file_is_refused(read, saved, tmp_path):
    with pytest.raises(FileFormatError, match="over the limit of 1 MB"):
        read(saved(b" " * 1_000_001))
    with pytest.raises(FileFormatError, match="not a plain text file"):
        read(saved(b"PK\x03\x04\x14\x00" + random.Random(1).randbytes(300)))
    with pytest.raises(FileFormatError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        read(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="not a file name"):
        read(3)


def test_the_layout_is_the_board_games():
    rows = [line.split() for line in reference_text("punch_layout.txt").splitlines()]
    cells = {code: standard_table().cell(code) for code in CODES}
    assert all(rows[row][column] == str(code) for code, (row, column) in cells.items())


def test_three_punch_cards_leave_one_hole_at_the_codes_cell():
    table = standard_table()
    for code in CODES:
        cards = [set(table.holes(place, digit)) for place, digit in enumerate(digits(code))]
        assert set.intersection(*cards) == {table.cell(code)}
