from functools import cache
from types import ModuleType

from enigma_widgets.checking.running.loan import Loan
from tests.answers import defined


def test_a_cached_answer_remembers_nothing_across_a_loan():
    answer = cache(defined("def helper(): return 'theirs'", "def f(): return helper()")["f"])
    assert answer() == "theirs"
    with Loan({"helper": lambda: "ours"}).to(answer):
        assert answer() == "ours"
    assert answer() == "theirs"


def test_a_helper_is_lent_inside_the_students_own_module_too():
    module = ModuleType("mine")
    vars(module).update(defined("def helper(): return 'theirs'"))
    names = defined("def f(): return mine.helper()")
    names["mine"] = module
    with (loan := Loan({"helper": lambda: "ours", "spare": len})).to(names["f"]):
        assert names["f"]() == "ours"
    assert (names["f"](), loan.used, loan.displaced) == ("theirs", ("helper",), ("helper",))
