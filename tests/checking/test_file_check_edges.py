import pytest

from enigma_widgets.checking.file_check import check_file
from enigma_widgets.exercises import EXERCISES


@pytest.mark.parametrize(("name", "told"), [("guessToIndex", True), ("getVerifierInput", False)])
def test_the_reshuffle_is_mentioned_only_where_the_table_matters(workspace, name, told):
    (workspace / "machine.py").write_text(f"def {name}(given):\n    return [given]\n")
    assert ("reshuffles" in str(check_file("machine.py", [EXERCISES[name]]))) == told


@pytest.mark.parametrize(
    ("names", "tone"),
    [(["getVerifierInput"], "passed"), (["getVerifierInput", "listCriteria"], "failed")],
)
def test_the_summary_passes_only_when_every_function_does(workspace, names, tone):
    (workspace / "machine.py").write_text(EXERCISES["getVerifierInput"].solution)
    assert check_file("machine.py", [EXERCISES[name] for name in names]).summary.tone == tone
