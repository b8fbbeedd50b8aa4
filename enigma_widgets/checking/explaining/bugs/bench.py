"""Tries edited copies on an exercise's cases, within a budget of steps."""

import ast
import re
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple

from ...running.answers import Task, run, size_of
from ...running.guard import Stopped, Unlimited
from ...running.hook import Watcher
from ...running.outcome import Outcome, Problem
from ...running.plain import same
from ..trees import CodeTree
from .copying.limits import Noting
from .copying.program import Program
from .fresh_inputs import Args, Inputs, varied
from .observation import Observation

# A step is about a microsecond. Compiling an edit and making a call cost this many:
_EDIT_COST, _CALL_COST = 400, 70
_LAST_RESORT = 3e-6  # seconds of CPU time for each step, in case of work that steps do not count
_SAMPLE = 24
_ENOUGH_CASES = 40  # for no edit to pass them all by chance
_DOUBT = 0.05  # the share of fresh inputs that a likely edit may break
_LEAST_STEPS, _MOST_STEPS = 1000, 200_000  # for one call


class Exam(NamedTuple):
    """What the search needs of an exercise. A worker is sent it once the mark is settled."""

    tasks: Sequence[Task]  # one for each case
    expected: Sequence[Any]
    is_right: Callable[[int, Outcome], bool]  # by the case's number
    wrong: Sequence[int]  # the cases that the answer failed, the one in the feedback first
    files: Mapping[str, str | bytes]
    solution: str  # after those of its helpers
    helpers: Mapping[str, str]  # those of ours that are to stand in: name and source
    names: Sequence[str] = ()  # those that the tests use, the answer's own first
    has_one_result: bool = False  # that is right in each case
    is_plain: bool = False  # and each case is just one call
    task: str = ""  # its words
    model: Callable[[], Any] | None = None  # makes our solution, as an answer with readable text
    is_lenient: bool = False  # it lets a fault through, so what passes it may still fail the check


class EditScore(NamedTuple):
    fixed: int  # cases of the sample that failed, and now pass
    broken: int
    is_complete: bool
    outcome: Outcome  # of the first failing case


class FreshScore(NamedTuple):
    wrong: int  # fresh inputs for which the student's code is wrong
    mended: int
    broken: int


class OutOfStepsError(Exception):
    pass


class Bench:
    def __init__(self, exam: Exam, answer: Any, budget: int) -> None:
        self.exam = exam
        self._costs: dict[int, int] = {}
        sizes = [*map(size_of, exam.expected), *map(len, exam.files.values())]
        sizes += [size_of(arg) for task in exam.tasks for arg in task.calls[0]]
        self.program = Program(answer, exam.names, exam.files, exam.helpers, 4 * max(4000, *sizes))
        self._meter = self.program.meter
        self.allow(budget)
        self._sample = _sample(exam)
        self._most_steps = _MOST_STEPS
        self._most_steps = self._steps_for_a_call()
        own = self.program.answer(self.program.tree.root)
        self._outcomes = {number: self._run(number, own) for number in sorted(self._sample)}
        self.failing = [n for n in self._sample if not self._is_right(n, self._outcomes[n])]
        self._order = [*self.failing, *(n for n in self._sample if n not in self.failing)]

    def _steps_for_a_call(self) -> int:
        """Returns several times what our solution takes, or the student's code if that ends."""
        name, most = self.exam.tasks[0].name, 0
        makers: tuple[Callable[[], Any], ...] = (
            lambda: self.program.ours(name, self.exam.solution),
            lambda: self.program.answer(self.program.tree.root),
        )
        for make in makers:
            with suppress(Exception):  # our solution may use what a copy cannot
                function = make()
                for number in (self._sample[0], max(self._sample)):
                    before = self._meter.steps
                    if self._run(number, function).stopped:
                        break
                    most = max(most, self._meter.steps - before - self._costs[number])
            self._most_steps = min(_MOST_STEPS, max(20_000, 30 * most))
        return min(_MOST_STEPS, _LEAST_STEPS + 5 * most)

    @property
    def steps(self) -> int:
        return self._meter.steps

    @property
    def own_outcome(self) -> Outcome:
        return self._outcomes[self.failing[0]]

    @property
    def wrong_results(self) -> list[tuple[Any, Any]]:
        """What the student's code gives in each failing case that ends, and what it should."""
        outcomes = ((self._outcomes.get(n), self.exam.expected[n]) for n in self.failing)
        return [(got.value, right) for got, right in outcomes if got and not got.problem]

    def observe(self, tree: CodeTree, number: int) -> Observation:
        return Observation(self.program, tree, partial(self._call, self.exam.tasks[number]))

    def reached(self, tree: CodeTree) -> Collection[ast.AST]:
        """Returns the statements that run in any case, or all of them if that costs too much."""
        noting, found = Noting(tree.all(ast.stmt)), dict[int, bool]()
        hooks = {"<start>": lambda number: found.setdefault(number, True), "<end>": lambda: None}
        answer = self.program.answer(tree.root, noting, **hooks)
        limit = self._meter.steps + _MOST_STEPS
        for task in self.exam.tasks:
            if self._call(task, answer).stopped or self._meter.steps > limit:
                return noting.nodes
        return {noting.nodes[number] for number in found}

    def failing_alike(self, number: int) -> list[int]:
        """Returns the failing cases that call the same functions and methods as this one."""

        def called(task: Task) -> set[str]:
            return {word for each in task.scripts for word in re.findall(r"(\w+)\(", each.code)}

        tasks = self.exam.tasks
        return [each for each in self.failing if called(tasks[each]) == called(tasks[number])]

    def _run(self, number: int, answer: Any) -> Outcome:
        if self._meter.steps > self._budget or time.process_time() > self._deadline:
            raise OutOfStepsError
        task = self.exam.tasks[number]
        if number not in self._costs:  # of copying the arguments, and of judging the result
            self._costs[number] = (
                _CALL_COST + len(repr((task.calls, self.exam.expected[number]))) // 8
            )
        self._meter.steps += self._costs[number]
        return self._call(task, answer)

    def _call(self, task: Task, answer: Any, watchers: Sequence[Watcher] = ()) -> Outcome:
        self._meter.limit = self._meter.steps + self._most_steps
        try:
            return next(run(task, answer, Unlimited(), watchers))
        finally:
            self._meter.limit = float("inf")

    def _is_right(self, number: int, outcome: Outcome) -> bool:
        try:
            return not outcome.problem and self.exam.is_right(number, outcome)
        except Exception:  # a result that the exercise's own judge did not foresee
            return False

    def is_right(self, number: int, answer: Any) -> bool:
        return self._is_right(number, self._run(number, answer))

    def call(self, answer: Any, args: Args) -> Outcome:
        """Makes a plain call that is no case of the exercise's."""
        return self._call(self._plain(args), answer)

    def _plain(self, args: Args) -> Task:
        return self.exam.tasks[0]._replace(calls=(args,), scripts=(), inputs=(), driver=None)

    def allow(self, steps: int) -> None:
        """Starts a new budget, so that one search which runs out does not starve the next."""
        self._budget = self._meter.steps + steps
        self._deadline = time.process_time() + steps * _LAST_RESORT

    def answer(self, root: ast.Module, **hooks: Any) -> Any:
        self._meter.steps += _EDIT_COST
        try:
            return self.program.answer(root, None, **hooks)
        except (Exception, Stopped):  # such as a ``break`` that was moved out of its loop
            return None

    def score(self, root: ast.Module, *, thorough: bool = False) -> EditScore:
        """Tries an edit. Unless ``thorough``, it stops once the edit is clearly no fix."""
        if (answer := self.answer(root)) is None:
            return EditScore(0, 0, False, Outcome(problem=Problem("syntax-error")))
        first, *others = self._order
        outcome = self._run(first, answer)
        fixed, broken, missed = int(self._is_right(first, outcome)), 0, 0
        others.sort(key=self.failing.__contains__)  # an edit that breaks a case is soon dropped
        for number in others if fixed or thorough else ():
            is_right, was_wrong = self.is_right(number, answer), number in self.failing
            fixed += is_right and was_wrong
            missed += was_wrong and not is_right
            broken += not (is_right or was_wrong)
            if not thorough and (broken or missed > 2 * fixed):
                break
        return EditScore(fixed, broken, fixed == len(self.failing) and not broken, outcome)

    def mends_a_case(self, root: ast.Module) -> bool:
        """It is asked once, of an edit that has been chosen, so the budget does not apply."""
        answer, tasks = self.answer(root), self.exam.tasks
        return any(self._is_right(n, self._call(tasks[n], answer)) for n in self.failing)

    def put_first(self, number: int) -> None:
        for numbers in (self.failing, self._order):
            numbers.insert(0, numbers.pop(numbers.index(number)))

    def first_failing(self, root: ast.Module) -> int:
        """Returns the first case that an edit still fails, which is tried first from now on."""
        answer = self.answer(root)
        wrong = (n for n in self._order if not self.is_right(n, answer))
        self._order.insert(0, self._order.pop(self._order.index(next(wrong, self._order[0]))))
        return self._order[0]

    def passes(self, root: ast.Module) -> bool:
        answer = self.answer(root)
        is_right = (self.is_right(number, answer) for number in self._order)
        return answer is not None and all(is_right) and self.confirms(root, is_strict=True)

    def confirms(self, root: ast.Module, *, is_strict: bool = False) -> bool:
        """Tries the cases outside the sample, and fresh inputs. This is so rare that it is free."""
        answer, steps = self.answer(root), self._meter.steps
        try:
            for number in (n for n in range(len(self.exam.tasks)) if n not in self._sample):
                self._meter.steps = min(self._meter.steps, self._budget)
                if not self.is_right(number, answer):
                    self._sample.append(number)
                    self._order.insert(1, number)
                    self.failing += [number] if number in self.exam.wrong else []
                    return False
            # A made-up input may break a promise of the task's, so a fix need not mend them all.
            wrong, mended, broken = self.on_fresh(root)
            return 2 * mended >= wrong and broken <= (0 if is_strict else len(self.fresh) * _DOUBT)
        finally:
            self._meter.steps = steps + _EDIT_COST * 50

    def on_fresh(self, root: ast.Module) -> FreshScore:
        steps = self._meter.steps
        before, after = self._right_on_fresh, self._verdicts_on_fresh(root)
        self._meter.steps = steps
        pairs = Counter(zip(before, after, strict=True))
        return FreshScore(before.count(False), pairs[False, True], pairs[True, False])

    @cached_property
    def _right_on_fresh(self) -> list[bool]:
        return self._verdicts_on_fresh(self.program.tree.root)

    def _verdicts_on_fresh(self, root: ast.Module) -> list[bool]:
        answer = self.answer(root)
        pairs = ((self._call(task, answer), right) for task, right in self.fresh)
        may_change = self.exam.is_lenient or not self.own_outcome.changed_arguments
        return [_agrees(*pair) and (may_change or not pair[0].changed_arguments) for pair in pairs]

    @cached_property
    def model(self) -> "Bench | None":
        """A bench for our solution, if there is one and it can be copied."""
        with suppress(Exception):
            return Bench(self.exam, self.exam.model and self.exam.model(), _MOST_STEPS)
        return None

    @cached_property
    def solution(self) -> Any:
        """Our solution, if it can say what is right for a call that no case makes."""
        with suppress(Exception):  # it may use what a copy cannot
            if self.exam.is_plain:
                ours = self.program.ours(self.exam.tasks[0].name, self.exam.solution)
                if all(
                    self._is_right(n, self._call(self.exam.tasks[n], ours)) for n in self._sample
                ):
                    return ours
        return None  # a handout has no solution

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs([task.calls[0] for task in self.exam.tasks])

    @cached_property
    def fresh(self) -> list[tuple[Task, Outcome]]:
        """Calls that no case makes, each with what comes of it in our solution."""
        if len(self.exam.tasks) > _ENOUGH_CASES:
            return []
        steps, outcomes = self._meter.steps, []
        if self.solution is not None:
            tasks = map(self._plain, self.inputs.fresh())
            outcomes = [(task, self._call(task, self.solution)) for task in tasks]
        elif self.exam.has_one_result and (model := self.model) and not model.failing:
            ours = model.answer(model.program.tree.root)
            outcomes = [(task, model._call(task, ours)) for task in varied(self.exam.tasks)]
        self._meter.steps = steps
        return [(task, outcome) for task, outcome in outcomes if not outcome.problem]

    def is_closer(self, outcome: Outcome) -> bool:
        return self.closeness(outcome) > self.closeness(self.own_outcome)

    def closeness(self, outcome: Outcome) -> float:
        """Returns how much of the first failing result is right, from 0 to 1."""
        if outcome.problem:
            return 0.0
        value, expected = outcome.value, self.exam.expected[self.failing[0]]
        got, wanted = repr(value)[:2000], repr(expected)[:2000]
        ends = _alike_for(got, wanted) + _alike_for(got[::-1], wanted[::-1])
        in_place = min(ends, len(got), len(wanted)) / max(len(got), len(wanted))
        shared = sum(_shared(pattern, got, wanted) for pattern in (r"(?<!\\)\w+", r"."))
        return 0.1 + 0.1 * (type(value) is type(expected)) + 0.25 * (in_place + shared)

    def case_that_shows(self, root: ast.Module) -> int | None:
        """Returns the first failing case whose outcome this edit changes."""
        answer = self.answer(root)
        for number in (each for each in self.failing if answer and each in self._outcomes):
            own, new = self._outcomes[number], self._call(self.exam.tasks[number], answer)
            if _gist(own) != _gist(new) and (own.problem or not new.problem):
                return number
        return None


def _agrees(got: Outcome, ours: Outcome) -> bool:
    """A program may use words of its own, so only the numbers that it ends with are compared."""
    if got.problem or not (ours.conversation and isinstance(ours.value, str)):
        return not got.problem and same(got.value, ours.value)
    theirs, wanted = (re.findall(r"\d+", "".join(o.conversation[-1:])) for o in (got, ours))
    return set(wanted) <= set(theirs)


def _gist(outcome: Outcome) -> object:
    error = outcome.problem and (outcome.problem.kind, outcome.problem.error)
    return error, repr(outcome.value), outcome.changed_arguments


def _shared(pattern: str, *texts: str) -> float:
    one, other = (Counter(re.findall(pattern, each)) for each in texts)
    return (one & other).total() / max(1, (one | other).total())


def _alike_for(one: str, other: str) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def _sample(exam: Exam) -> list[int]:
    """Returns failing and passing cases alike, spread from the simplest to the last."""

    def spread(numbers: Sequence[int]) -> Sequence[int]:
        return [*numbers[:3], *numbers[:: -max(1, len(numbers) * 2 // (_SAMPLE - 6))]]

    wrong = set(exam.wrong)
    right = [number for number in range(len(exam.tasks)) if number not in wrong]
    return list(dict.fromkeys([*spread(exam.wrong), *spread(right)]))
