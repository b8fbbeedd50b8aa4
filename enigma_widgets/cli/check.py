"""``enigma check``."""

from argparse import Namespace

from ..checking.file_check import check_file
from ..exercises import exercises_in_file
from ..exercises.support.course_data import unseen_data


def check(arguments: Namespace) -> int:
    result = check_file(arguments.file, exercises_in_file(arguments.file), unseen_data())
    print(result)
    return 0 if result.passed else 1
