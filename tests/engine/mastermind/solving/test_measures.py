import numpy as np
import pytest

from enigma_widgets.engine.mastermind.solving import measures
from enigma_widgets.engine.mastermind.solving.space import narrowest_type


def test_entropy_ties_are_exact():
    first, second = measures.bits_left(np.array([[6, 1, 1, 1, 1, 1, 1], [3, 3, 2, 2, 2, 0, 0]]).T)
    assert first == second


def test_logarithms_are_accurate_and_the_same_on_every_machine():
    logs = measures.log_table()
    assert np.allclose(logs[1:] / measures.BIT, np.log2(np.arange(1, len(logs))), rtol=0, atol=1e-6)
    assert int(logs.sum()) == 101_784_294_150_443


@pytest.mark.parametrize("codes", [3, 15, 16, 255, 256, 50_000, 100_000])
def test_narrow_types_lose_nothing(codes):
    chance = np.random.default_rng(codes)
    wide = chance.multinomial(codes, chance.dirichlet([3] * 10, size=2000)).T
    wide[:, 5] = [codes] + [0] * 9
    sizes = wide.astype(narrowest_type(codes))
    assert np.array_equal(measures.squared_sizes(sizes), (wide.astype(np.int64) ** 2).sum(axis=0))
    bits = measures.bits_left(sizes)
    assert set(np.flatnonzero(bits == bits.min())) <= set(measures.entropy_candidates(sizes))
