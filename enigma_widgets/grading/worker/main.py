"""Loads one student's code, tries its answers and says what came back."""

import os
import pickle
import sys
import warnings

from .confinement import confine, private_channel
from .job import MOST_TRIES, Job
from .trying import Worker

_SPARE_SECONDS = 120


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    channel = private_channel()
    warnings.simplefilter("ignore")
    worker = Worker(job, channel)
    confine(_SPARE_SECONDS + MOST_TRIES * int(sum(part.task.seconds for part in job.parts)))
    worker.send("ready")
    worker.work()
    os._exit(0)  # without waiting for the student's threads and exit hooks
