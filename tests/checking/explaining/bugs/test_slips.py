"""Each answer has one bug, on the line whose comment gives its cause and some of our words."""

import re

import pytest

from enigma_widgets.checking.causes import CAUSES

ANSWERS = """
def tidy(t):
    t.strip()  # result-thrown-away: `t.strip()`
    return t.lower()

def size(n):
    s = 'S'
    if n > 2:
        s == 'SML'[1 + (n > 5)]  # compared-not-stored: stores nothing
    return s

def doubled(a):
    b = []
    for n in a:
        b = b.append(2 * n)  # none-stored: `append` changes `b`
    return b

def total(a):
    print(sum(a))  # printed-not-returned: only shows a value

def has_nine(a):
    for n in a:
        if n == 9 or 3:  # or-chain: `3` on its own
            return True
    return False

def size(n):
    if n < 3:
        s = 'S'
    if n < 6:  # both-branches: line 2
        s = 'M'
    else:
        s = 'L'
    return s

def evens(a):
    return [n for n in a if n % 2 == '0']  # text-and-number: never equal

def evens(a):
    found = []
    for n in a:
        found = []  # started-in-loop: `found`
        if n % 2 == 0:
            found.append(n)
    return found

def rows(n):
    g = []
    c = 0  # done-only-once: done each time round
    for r in range(n):
        g.append([])
        while c < n:
            g[r].append(int(c == r))
            c += 1
    return g

t = 0
def total(a):
    for n in a:
        t += n  # started-outside: outside the function
    return t

b = []
def doubled(a):
    for n in a:
        b.append(2 * n)  # started-outside: earlier calls
    return b

def doubled(a, b=[]):  # started-outside: only once
    for n in a:
        b.append(2 * n)
    return b

def doubled(a):
    for n in a:
        n = 2 * n  # loop-variable-assigned: stays as it was
    return a

def total(a):
    t = 0
    for n in a:
        t += n
        return t  # return-in-loop: first time it runs

def has_nine(a):
    for n in a:
        if n in (3, 9):
            return True
        else:
            return False  # return-in-loop: gets to the `else`

def evens(a):
    b = a[:]
    for n in b:
        if n % 2:
            b.remove(n)  # changed-while-looping: lose its place
    return b

def total(a):
    t = 0
    for n in a:
        t = n  # replaced-in-loop: only the last value
    return t

def total(a):
    a = [1, 2]  # parameter-overwritten: the value that was given
    return sum(a)

def tidy(t):
    return t.strip().lower  # not-called: never calls it

def tidy(text):
    return 'text'.strip().lower()  # name-in-quotes: in quotes

def tidy(t):
    u = t.strip().lower()
    return '{u}'  # missing-f: never filled in

def size(n):
    if n < 3:
        return S  # quotes-missing: no quotes
    return 'ML'[n > 5]

def evens(a):
    b = []
    for n in a:
        if n % 2 == 0:
            b.append(a)  # whole-for-part: the whole of `a`
    return b

def total(a):
    t = 0
    for i in range(len(a)):
        t += i  # index-for-item: a position
    return t

def rows(n):
    g = [[0] * n] * n  # same-list-twice: very same list
    for r in range(n):
        g[r][r] = 1
    return g

def doubled(a):
    b = a  # same-list-twice: a copy
    for i in range(len(a)):
        b[i] *= 2
    return b

def doubled(a):
    for i in range(len(a)):
        a[i] *= 2  # changed-arguments: changes `a` itself
    return a

def places(a):
    found = []
    for n in a:
        found.append(a.index(n))  # first-of-equals: the first item that equals `n`
    return found

n = 4
def total(a):
    t = 0
    for m in a:
        t += n  # wrong-variable: from outside itself
    return t
""".strip().split("\n\n")
COMMENT = re.compile(r"  # ([\w-]+): (.*)")


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: COMMENT.search(answer)[1])
def test_a_bug_is_named_on_its_line(checked, answer):
    comment, source = COMMENT.search(answer), COMMENT.sub("", answer)
    result, line = checked(source), answer.count("\n", 0, comment.start()) + 1
    assert (result.cause, result.line) == (comment[1], line), result
    assert result.cause in CAUSES and comment[2] in str(result)
    assert f"→{line:>3}  {source.splitlines()[line - 1]}" in str(result)


@pytest.mark.parametrize(
    "harmless",
    ["len(a)", "a.copy", "if a == [99]:\n        a.pop() * 2", "b = a", "if 1 == 2 or 3: pass"],
)
def test_a_mistake_that_has_no_bearing_on_the_failure_is_not_named(checked, harmless):
    result = checked(f"def evens(a):\n    {harmless}\n    return [n for n in a if n % 2 == 1]")
    assert (result.cause, result.line) == ("backwards-test", 3 + harmless.count("\n"))
