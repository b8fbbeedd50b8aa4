from enigma_widgets import Case, Exercise, Mistake


def secret_reference(code):
    return sum(int(digit) for digit in str(code))


def cases(setting):
    for group, low, high in (("two digits", 10, 100), ("three digits", 100, 1000)):
        for code in setting.rng.sample(range(low, high), 10):
            yield Case((code,), secret_reference(code), group=group)


def as_a_number(answer, code):
    return answer(code) + 0


DIGIT_SUM = Exercise(
    name="digit_sum",
    title="Add the digits",
    task="Write `digit_sum(code)`. `digit_sum(241)` gives `7`.",
    starter="def digit_sum(code):\n    return ...",
    solution="def digit_sum(code):\n    return sum(map(int, str(code)))",
    hints=["`str(code)` can be looped over.", "Turn each digit back with `int`."],
    cases=cases,
    driver=as_a_number,
    mistakes=[Mistake("count", "That counts them.", "def digit_sum(code): return len(str(code))")],
)
BIG_NUMBER = Exercise(
    name="big_number",
    title="A big number",
    task="Store 7 to the power of 9 in `big_number`.",
    starter="big_number = ...",
    solution="big_number = 40353607",
    hints=["Use `**`."],
    cases=lambda setting: [Case(expected=7**9)],
)
