from enigma_widgets import Case, Exercise


def lists(setting):
    for size in (2, 3, 6):
        numbers = setting.rng.sample(range(100), size)
        yield Case((sorted(numbers, reverse=True),), sorted(numbers))


def typed_numbers(setting):
    for _ in range(3):
        first, second = setting.rng.sample(range(100), 2)
        yield Case((), first + second, inputs=(str(first), str(second)))


IN_ORDER = Exercise(
    name="in_order",
    title="Sort by hand",
    task="Write `in_order(numbers)`, without `sorted` or `sort`. It may change its list.",
    starter="def in_order(numbers):\n    return ...",
    solution=(
        "def in_order(numbers):\n"
        "    return [numbers.pop(numbers.index(min(numbers))) for _ in list(numbers)]"
    ),
    hints=["Take out the smallest, again and again."],
    cases=lists,
    barred=("sorted", "sort"),
    may_change_arguments=True,
)
ADD_TYPED = Exercise(
    name="add_typed",
    title="Add what is typed",
    task="Write `add_typed()`, which asks for two numbers and returns their sum.",
    starter="def add_typed():\n    return ...",
    solution='def add_typed():\n    return int(input("First? ")) + int(input("Second? "))',
    hints=["`input` gives text."],
    cases=typed_numbers,
)
