from enigma_widgets.grading.reports.term import term_sheet
from tests.grading.kit import write

HEAD = "student,x,total,out_of,notes\n"
FIRST = "Zoë Lee,,8,10,\nBo,,,10,Excused. Away.\nCy,,,10,\nDi,,,10,Nothing was handed in.\n"
SECOND = 'leezoe,,15,20,\nBo,,10,20,\nCy,,20,20,\nDi,,15,20,\n"=Ed",,3,20,\n'


def test_a_terms_marks_are_totalled_by_student(tmp_path):
    sheets = {"One": FIRST, "Two": SECOND}
    results = [(t, write(tmp_path / t, {"grades.csv": HEAD + rows})) for t, rows in sheets.items()]
    lines = term_sheet(results).decode("utf-8-sig").splitlines()
    assert [line.split(",")[:6] for line in lines] == [
        ["student", "One", "Two", "total", "out_of", "percent"],
        ["'=Ed", "not listed", "3", "3", "30", "10"],
        ["Bo", "excused", "10", "10", "20", "50"],
        ["Cy", "unmarked", "20", "", "30", ""],
        ["Di", "not handed in", "15", "15", "30", "50"],
        ["Zoë Lee", "8", "15", "23", "30", "76.67"],
    ]
    assert "counts as 0" in lines[4]
