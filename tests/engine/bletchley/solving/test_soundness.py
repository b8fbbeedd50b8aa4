"""Soundness on seeded random truth tables, against its definition in plain sets."""

import random
from itertools import product

from enigma_widgets.engine.bletchley.codes import BIT, CODES
from enigma_widgets.engine.bletchley.solving.soundness import combinations, is_sound, needless


def bits(codes):
    return sum(BIT[code] for code in codes)


def passing(verifiers):
    return set(CODES).intersection(*verifiers)


def spare(verifiers):
    others = (verifiers[:at] + verifiers[at + 1 :] for at in range(len(verifiers)))
    return [at for at, rest in enumerate(others) if passing(rest) == passing(verifiers)]


def random_menus(rng):
    """Over a few codes only, so that sound and unsound picks are both common."""
    few = rng.sample(CODES, 8)
    return [
        [set(rng.sample(few, rng.randint(3, 6))) for _ in range(rng.randint(1, 3))]
        for _ in range(rng.randint(2, 4))
    ]


def test_soundness_and_its_search_agree_with_the_definition():
    rng, sound_ones, unsound_ones = random.Random(1), 0, 0
    for _ in range(100):
        menus, single, sound = random_menus(rng), [], []
        for picks in product(*(range(len(menu)) for menu in menus)):
            verifiers = [menu[pick] for menu, pick in zip(menus, picks, strict=True)]
            truths, left = [*map(bits, verifiers)], passing(verifiers)
            assert needless(truths) == spare(verifiers)
            assert is_sound(truths) == (len(left) == 1 and not spare(verifiers))
            single += [(*left, picks)] if len(left) == 1 else []
            sound += [(*left, picks)] if is_sound(truths) else []
        tables = [[*map(bits, menu)] for menu in menus]
        assert list(combinations(tables)) == sorted(sound)
        assert list(combinations(tables, sound=False)) == sorted(single)
        sound_ones += len(sound)
        unsound_ones += len(single) - len(sound)
    assert min(sound_ones, unsound_ones) > 50
