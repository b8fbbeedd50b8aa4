import pytest

from enigma_widgets.files.sheets import Row, for_excel, read_sheet


def test_a_cell_past_the_end_of_a_row_is_empty():
    row = Row(1, ["a", "b"], "\n")
    assert [row[at] for at in range(4)] == ["a", "b", "", ""]


@pytest.mark.parametrize(("raw", "cell"), [('""', ""), ('"', '"'), ('5"', '5"'), ("'a", "'a")])
def test_only_a_pair_of_quotes_is_taken_off(raw, cell):
    assert Row(1, [raw], "\n")[0] == cell


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-", "@a"])
def test_a_formula_is_written_as_text_and_read_back_as_it_was(tmp_path, cell):
    (tmp_path / "sheet.csv").write_bytes(for_excel([["a", cell]]))
    (row,) = read_sheet(tmp_path / "sheet.csv").rows
    assert (row.raw, row.cells) == (["a", f"'{cell}"], ["a", cell])
