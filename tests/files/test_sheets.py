import csv
import io
import random

import openpyxl
import pytest

from enigma_widgets.files.errors import FileFormatError
from enigma_widgets.files.sheets import for_excel, read_sheet, written


def opened(folder, data, encoding=None):
    (folder / "sheet.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_sheet(folder / "sheet.csv", encoding)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('a,"",5",\'a\n', ["a", "", '5"', "'a"]),
        ('a, "b, c" ,d', ["a", "b, c", "d"]),
        ("One, Zoë;7,5\n", ["One, Zoë", "7,5"]),
        ('1,"a;b"\n', ["1", "a;b"]),
        ('"a,b"\t"c,d"\n', ["a,b", "c,d"]),
        ("sep=|\na|b,c\n", ["a", "b,c"]),
    ],
)
def test_cells_are_found_whatever_separates_them(tmp_path, text, cells):
    (row,) = opened(tmp_path, text).rows
    assert row.cells == cells and row[len(cells)] == ""


@pytest.mark.parametrize("seed", range(30))
def test_setting_a_cell_changes_no_other_byte(tmp_path, seed):
    rng = random.Random(seed)
    values = ["", "Zoë", "a, b", "a;b", 'say "hi"', "two\nlines", " padded ", "3.00"]
    rows = [["id", *rng.choices(values, k=4), "end"] for _ in range(5)]
    rows[2][3] = "OLD"
    text = io.StringIO()
    style = {"delimiter": rng.choice(",;\t"), "lineterminator": rng.choice(["\n", "\r\n"])}
    csv.writer(text, quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), **style).writerows(
        rows
    )
    before, encoding = text.getvalue() + ",,\n\n", rng.choice(["utf-8-sig", "utf-16", "cp1252"])
    sheet = opened(tmp_path, before.encode(encoding))
    sheet.rows[2][3] = "7.5"
    assert sheet.encoded() == before.replace('"OLD"', "OLD").replace("OLD", "7.5").encode(encoding)


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-", "@a"])
def test_a_formula_is_written_as_text_and_read_back_as_it_was(tmp_path, cell):
    (row,) = opened(tmp_path, for_excel([["a", cell]])).rows
    assert (row.raw, row.cells) == (["a", f"'{cell}"], ["a", cell])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ('a\n"b\nc\n', "line 2: a quotation mark"),
        ("a\n" * 100_001, "over the limit of 100,000 lines"),
        ("a," * 2_000_001, "2,000,000 cells"),
        (b"PK\x03\x04 cut short", "Save it as .xlsx"),
    ],
    ids=["open quote", "lines", "cells", "workbook"],
)
def test_a_bad_table_is_refused(tmp_path, data, complaint):
    with pytest.raises(FileFormatError, match=complaint):
        opened(tmp_path, data)


def test_empty_rows_below_a_table_do_not_count_towards_the_limit(tmp_path):
    assert len(opened(tmp_path, "a,b\n" + ",\n" * 200_000).rows) == 1


def test_a_file_that_states_its_encoding_is_read_in_that(tmp_path):
    for encoding in ("cp1250", "utf-8-sig"):
        assert opened(tmp_path, "Różycki\n".encode(encoding), "cp1250").rows[0][0] == "Różycki"


def test_a_workbook_is_read_at_the_tab_that_was_showing(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    book.active = tab = book.create_sheet("9B")
    tab["A3"], tab["B3"], tab["C3"] = "One, Zoë", 12.0, 2.5
    book.save(tmp_path / "class.xlsx")
    sheet = read_sheet(tmp_path / "class.xlsx")
    assert [(row.line, row.cells) for row in sheet.rows] == [(3, ["One, Zoë", "12", "2.5"])]
    assert sheet.tab == "9B"


@pytest.mark.parametrize(
    ("mark", "text"), [(2.675, "2.68"), (0.125, "0.13"), (100, "100"), (0, "0")]
)
def test_half_a_hundredth_goes_to_the_student(mark, text):
    assert written(mark) == text
