"""Finds what a wrong plan overlooks, by changing one thing in an input and trying it again."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...judging import WRONG_SHAPE, holds
from ...running.plain import same
from ..values import UNKNOWN, is_data, is_long, shown
from .bench import Bench
from .fresh_inputs import Args, items_of, made_of
from .observation import Observation, Visit
from .slips.slip import Slip

_ENOUGH = 3  # trials, for what they share not to be chance
_MOST_CALLS = 12  # of those that fail, and again of those that pass
_MOST_REPEATS = 5


def _each_text(value: Any, change: Callable[[str], str]) -> list[Any]:
    if isinstance(value, dict):  # whose keys alone would make no dictionary
        return []
    return [change(value) if isinstance(value, str) else made_of([*map(change, value)], value)]


def _items(value: Any) -> list[Any]:
    return items_of(value) or []


def _orders(value: Any) -> list[Any]:
    items = _items(value) if list not in map(type, value) else []  # a grid's rows stay put
    orders = (sorted(items), sorted(items, reverse=True), items[::-1], items[1:] + items[:1])
    return [made_of(each, value) for each in (*orders, *_grouped(value)) if items]


def _grouped(value: Any) -> list[Any]:
    items = _items(value)
    keys = [repr(item[1] if isinstance(value, dict) else item) for item in items]
    pairs = sorted(zip(keys, items, strict=True), key=lambda pair: keys.index(pair[0]))
    return [made_of([item for _, item in pairs], value)] if items else []


def _without_repeats(value: Any) -> list[Any]:
    return [made_of([*dict.fromkeys(items)], value)] if (items := _items(value)) else []


class _Aspect(NamedTuple):
    words: str  # a noun, in which the blank is the parameter
    others: Callable[[Any], list[Any]]  # values that differ in only that
    takes_away: bool = True  # so that those values lack it
    varied: str = ""  # what differs, if that is more than the noun says


_CASE = "the case of the letters in `{}`"
_ASPECTS = (
    _Aspect("capital letters in `{}`", lambda value: _each_text(value, str.lower), varied=_CASE),
    _Aspect("small letters in `{}`", lambda value: _each_text(value, str.upper), varied=_CASE),
    _Aspect("spaces in `{}`", lambda value: [value.replace(" ", "")]),
    _Aspect("punctuation in `{}`", lambda v: [v.translate(dict.fromkeys(b".,!?;:'"))]),
    _Aspect("minus signs in `{}`", lambda v: [made_of([*map(abs, v)], v)]),
    _Aspect("the order of the items in `{}`", _orders, takes_away=False),
    _Aspect("an item that comes back later in `{}`, after others", _grouped),
    _Aspect("repeats in `{}`", _without_repeats),
)


class _Try(NamedTuple):
    args: Args
    got: Any
    right: Any

    @property
    def passes(self) -> bool:
        return same(self.got, self.right)


def contrast(bench: Bench, case: int) -> str:
    """Returns words that set the failing call beside a like one that is right, or nothing."""
    if bench.solution is None or len(bench.program.tree.functions[0].args.args) == 0:
        return ""
    return next(_Experiments(bench, bench.exam.tasks[case].calls[0]).findings(), "")


def stops_short(bench: Bench, seen: Observation, end: Visit, case: int) -> Iterator[Slip]:
    """Yields the gap before the last `return`, if the results are right as far as they go."""
    got, right = seen.outcome.value, bench.exam.expected[case]
    if not same(end.value, got) or seen.tree.loops_around(end.node):
        return
    results, line = bench.wrong_results, end.node.lineno
    if further := _goes_further(bench, case):
        words = (
            f"Your function stops when it is only part of the way there. Given its own result, "
            f"{shown(got)}, it goes on to {shown(further[0])}."
        )
        hint = "Which loop would do the same work again, for as long as there is more to do?"
        yield Slip("stops-short", end.node, words, hint, gap=line)
    elif all(holds(_is_a_start, *pair) for pair in results) and _mostly_begun(results):
        is_keyed = type(got) is dict
        rest = {k: v for k, v in right.items() if k not in got} if is_keyed else right[len(got) :]
        start = f"{shown(got)}, which is right as far as it goes" if got else shown(got)
        words = f"Line {line} gives back {start}. It lacks {shown(rest)}."
        hint = "Is something still left over at the arrow? Where does that part go astray?"
        yield Slip("stops-short", end.node, words, hint, gap=line)


def _mostly_begun(results: list[tuple[Any, Any]]) -> bool:
    """An empty result is the start of any other, and so is no sign of a step that is missing."""
    return 2 * sum(bool(got) for got, _ in results) > len(results)


def _is_a_start(got: Any, right: Any) -> bool:
    if type(got) is not type(right) or len(got) >= len(right):
        return False
    return bool(got.items() <= right.items() if type(got) is dict else got == right[: len(got)])


def _goes_further(bench: Bench, case: int) -> list[Any]:
    """Returns what the function makes of its own result, if that ends right in every test."""
    own = bench.answer(bench.program.tree.root)

    def repeated(number: int) -> list[Any]:
        (value, *others), values = bench.exam.tasks[number].calls[0] or (None,), list[Any]()
        while len(values) < _MOST_REPEATS and type(value) is type(bench.exam.expected[number]):
            values.append(value := bench.call(own, (value, *others)).value)
            if same(value, bench.exam.expected[number]):  # and there it must stay
                return values[1:] if same(bench.call(own, (value, *others)).value, value) else []
        return []

    is_so = bench.exam.is_plain and all(map(repeated, bench.failing[:_MOST_CALLS]))
    return repeated(case) if is_so else []


class _Experiments:
    def __init__(self, bench: Bench, args: Args) -> None:
        self._bench, self._own = bench, bench.answer(bench.program.tree.root)
        self._names = bench.program.tree.parameters(bench.program.tree.functions[0])[: len(args)]
        self._shown = self._try(args)
        tasks = [*bench.exam.tasks[:40], *(task for task, _ in bench.fresh)]
        calls = [task.calls[0] for task in tasks]
        tries = [each for each in map(self._try, calls) if each.right is not UNKNOWN]
        self._failing = [each for each in tries if not each.passes][:_MOST_CALLS]
        self._passing = [each for each in tries if each.passes][-_MOST_CALLS:]

    def _try(self, args: Args) -> _Try:
        both = (self._bench.call(each, args) for each in (self._own, self._bench.solution))
        return _Try(args, *(UNKNOWN if each.problem else each.value for each in both))

    def _varied(self, old: _Try, at: int, others: Callable[[Any], list[Any]]) -> list[_Try]:
        try:
            calls = [self._bench.inputs.with_one(old.args, at, v) for v in others(old.args[at])]
        except WRONG_SHAPE:
            return []
        tries = map(self._try, {repr(args): args for args in calls if args}.values())
        return [each for each in tries if each.right is not UNKNOWN]

    def findings(self) -> Iterator[str]:
        if not self._passing or self._shown.passes:  # nothing right to set it beside
            return
        places = [at for at in range(len(self._names)) if not is_long(self._shown.args[at])]
        for aspect in _ASPECTS:
            for at in places:
                yield from self._about(aspect, at)
        for at in places:
            yield from self._about_one_item(at)

    def _about(self, aspect: _Aspect, at: int) -> Iterator[str]:
        first, name = self._shown, self._names[at]
        cured = [each for each in self._varied(first, at, aspect.others) if each.passes]
        if not cured:
            return
        tried = [(t, self._varied(t, at, aspect.others)) for t in (*self._failing, *self._passing)]
        pairs = [(old, new) for old, others in tried for new in others]
        cures = sum(any(new.passes for new in others) for old, others in tried if not old.passes)
        what, other = aspect.words.format(name), f"`{name}` as {shown(cured[0].args[at])}"
        varied = aspect.varied.format(name) or what
        if len(pairs) < _ENOUGH or 2 * cures < len(self._failing):
            return
        is_plain = aspect.others is not _grouped  # that is no difference which can be ignored
        # A bool, or the 0 for a text with nothing left in it, is often right by chance.
        is_telling = cured[0].right and not isinstance(first.right, bool)
        if is_plain and is_data(first.got) and all(same(a.got, b.got) for a, b in pairs):
            yield (
                f"In the calls that were tried, {varied} did not change your result. With {other} "
                f"it is also {shown(first.got)}, which is right for that, but not for "
                f"{shown(first.args[at])}."
            )
        elif (
            is_plain
            and not isinstance(first.right, bool)
            and all(same(a.right, b.right) for a, b in pairs)
        ):
            yield (
                f"Your result depends on {varied}. It is right with {other}, and wrong with "
                f"{shown(first.args[at])}, although both should give the same."
            )
        elif aspect.takes_away and cures == len(self._failing) >= _ENOUGH and is_telling:
            yield (
                f"Each call that was tried and went wrong has {what}. Your function is right with "
                f"{other}, and wrong with {shown(first.args[at])}."
            )

    def _about_one_item(self, at: int) -> Iterator[str]:
        first, name = self._shown, self._names[at]
        items = _items(whole := first.args[at])
        is_a_grid = list in map(type, items) and self._names[1:]  # whose rows have numbers
        if isinstance(first.right, bool) or isinstance(whole, str) or is_a_grid:  # too often chance
            return
        for place in reversed(range(len(items))):
            rest = made_of(items[:place] + items[place + 1 :], whole)
            item = items[place][0] if isinstance(whole, dict) else items[place]
            if item in items[place + 1 :]:
                continue
            words = f"the {'last ' if item in items[:place] else ''}{shown(item)} in `{name}`"
            args = self._bench.inputs.with_one(first.args, at, rest)
            if args is None or not (new := self._try(args)).passes or new.right is UNKNOWN:
                continue
            if same(new.got, first.got) and (rest or self._names[1:]):
                yield (
                    f"Your function gives {shown(new.got)} with or without {words}, and that is "
                    "right only without it."
                )
            elif same(new.right, first.right) and rest:
                yield (
                    f"Your function is right with `{name}` as {shown(rest)}. It is thrown by "
                    f"{words}, which should make no difference to that result."
                )
