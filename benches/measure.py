"""One way to measure a process."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from places import SCRATCH

MOST_RUNS = 10


class Failure(Exception):
    """A job gave no answer, or two sides gave different ones."""


class Measure(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    answer: str


def measure(
    command: Sequence[str | Path], patience: float, *, times_itself: bool = False, read: Callable[[str], str] = str
) -> Measure:
    """The least figures of several runs, and the answer that `read` finds in the output of each.

    It stops early once the runs have taken `patience` seconds together.
    """
    runs = [_once(command, times_itself)]
    while len(runs) < MOST_RUNS and sum(run.wall for run in runs) < patience:
        runs.append(_once(command, times_itself))
    line, (answer, *others) = shlex.join(map(str, command)), {read(run.answer) for run in runs}
    if others:
        raise Failure(f"the answer changes from one run to the next: {line}")
    best = Measure(min(it.cpu for it in runs), min(it.wall for it in runs), min(it.megabytes for it in runs), answer)
    print(f"{best.cpu:9.4f} s {best.megabytes:6.0f} MB  {line[:200]}", file=sys.stderr)
    return best


def _once(command: Sequence[str | Path], times_itself: bool) -> Measure:
    answer, messages, peak = (SCRATCH / name for name in ("answer", "messages", "peak"))
    with answer.open("w") as stdout, messages.open("w") as stderr:
        start = time.perf_counter()
        # A child's peak counts its parent's memory too, so the parent has to be as small as GNU time is.
        process = subprocess.Popen(["time", "-qf%M", "-o", peak, *command], stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    # A refutation has status 1, as has a crash of Python, but that prints no answer.
    if process.returncode not in (0, 1) or not answer.stat().st_size:
        raise Failure(f"status {process.returncode} from {shlex.join(map(str, command))}\n{messages.read_text()}")
    cpu = float(messages.read_text().split()[-1]) if times_itself else usage.ru_utime + usage.ru_stime
    return Measure(cpu, wall, int(peak.read_text()) * 1024 / 1e6, answer.read_text().strip())


def agree(job: str, answers: dict[str, str]) -> None:
    """Fails unless all sides gave one answer, and then keeps each in a file."""
    if len(set(answers.values())) > 1:
        paths = {SCRATCH / f"{job}.{side}.txt".replace(" ", "-"): answer for side, answer in answers.items()}
        for path, answer in paths.items():
            path.write_text(answer + "\n")
        raise Failure(f"the answers differ: diff {shlex.join(map(str, paths))}")
