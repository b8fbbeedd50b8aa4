from enigma_widgets.engine.bletchley import solver
from enigma_widgets.engine.bletchley.board import as_board
from enigma_widgets.engine.bletchley.moves import Budget
from enigma_widgets.engine.bletchley.solver import par

CARDS = [6, 8, 14, 17]


def spending_everything(stage):
    def spend(search, *args):
        plan = stage(search, *args)
        search.budget = Budget(0, search.space)
        return plan

    return spend


def par_afresh():
    return solver.board_par.__wrapped__(as_board(CARDS, "nightmare"))


def test_pars_questions_have_a_budget_of_their_own(monkeypatch):
    exact = par(CARDS, "nightmare")
    monkeypatch.setattr(solver, "fewest_rounds", spending_everything(solver.fewest_rounds))
    assert par_afresh() == exact


def test_a_bounds_questions_have_a_budget_of_their_own(monkeypatch):
    exact = par(CARDS, "nightmare")
    monkeypatch.setattr(solver, "ROUNDS_BUDGET", 0)
    monkeypatch.setattr(solver, "shortened", spending_everything(solver.shortened))
    assert par_afresh() == exact._replace(exact=False)
