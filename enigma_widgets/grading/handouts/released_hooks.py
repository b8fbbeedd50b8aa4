"""The private imports that handouts of format 1 hold, for the course's judges and drivers.

The functions have moved since, and may move again. The exercise that declares each one does not.
"""

import re

COURSE_IMPORT = "from enigma_widgets import course_exercise"

_DECLARED_BY = {
    "checking.lessons.card_cases.blank_fault": ("blank_grid", "find_fault"),
    "checking.lessons.card_cases.revealing_shared_rows": ("blank_grid", "driver"),
    "checking.lessons.card_cases.text_fault": ("card_to_text", "find_fault"),
    "checking.lessons.machine_games.moves_fault": ("machine_bot", "find_fault"),
    "checking.lessons.machine_games.moves_of": ("machine_bot", "driver"),
    "checking.lessons.mastermind_games.games_of": ("first_bot", "driver"),
    "checking.lessons.option_cases.needless_fault": ("has_needless", "find_fault"),
    "checking.lessons.option_names.by_name": ("options_left", "driver"),
    "checking.lessons.own_rules.answers_from_digits": ("mystery_rule", "driver"),
    "checking.lessons.own_rules.own_rule_fault": ("my_rule", "find_fault"),
    "checking.lessons.own_rules.steady_answers": ("my_rule", "driver"),
    "checking.lessons.own_rules.wrong_code": ("mystery_rule", "find_fault"),
    "checking.lessons.split_cases.bot_fault": ("better_bot", "find_fault"),
    "exercises.lesson02._with_named_verifier": ("make_column", "driver"),
    "exercises.lesson04._fault_in_part": ("inputCard", "find_fault"),
    "exercises.lesson05._forgiving_one_newline": ("listCriteria", "driver"),
    "exercises.lesson09._with_rules": ("still_possible", "driver"),
    "exercises.lesson10._blunter_guess": ("sharpest_guess", "find_fault"),
}


def course_hook_source(exercise: str, part: str) -> str:
    return f"{COURSE_IMPORT}\nhook = course_exercise({exercise!r}).{part}"


def up_to_date(source: str) -> str:
    stored = re.fullmatch(r"from enigma_widgets\.([\w.]+) import (\w+) as hook", source)
    home = stored and _DECLARED_BY.get(f"{stored[1]}.{stored[2]}")
    return course_hook_source(*home) if home else source
