"""What every table of figures is made of."""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from peers import built
from process import Command, Run, measure, race

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = "-"

# Targets in seconds are for a machine on which the hand-written ferry takes this long.
REFERENCE_FERRY_SECONDS = 0.46

Answer = dict[str, Any]  # what `river --json` prints


class Settings(NamedTuple):
    river: Path
    runs: int
    checkers: bool  # whether to run the model checkers
    data: Path | None  # the folder of published positions


class Row(NamedTuple):
    cells: Sequence[str]  # one for each column but the first, which is the row's name
    met: bool | None  # whether it met its target; None if what decides that was skipped


class Table(NamedTuple):
    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[str]
    measure: Callable[[str, Settings], Row]


class Task(NamedTuple):
    """One run of river, what it must answer, and how long it may take on the reference machine."""

    words: Sequence[str]
    answer: Answer
    seconds: float
    mib: float | None = None
    is_right: Callable[[Answer, Settings], bool] | None = None  # a further check, which is not timed


def require(holds: bool, complaint: str) -> None:
    """The time of a wrong answer means nothing, so it ends the benchmark."""
    if not holds:
        sys.exit(f"bench: {complaint}")


def seconds(run: Run) -> str:
    return f"over the {run.over} limit" if run.over else f"{run.seconds:.3f}"


def workload(name: str) -> str:
    return str(ROOT / "bench" / "puzzles" / f"{name}.river")


def example(name: str) -> str:
    return str(ROOT / "examples" / f"{name}.river")


def river(settings: Settings, *words: str) -> Command:
    return Command([str(settings.river), *words, "--json"], statuses=(0, 1))


@contextmanager
def empty_cache() -> Iterator[None]:
    """Within this, river starts with no tables, and leaves none behind."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder):
        yield


def answer_of(run: Run) -> Answer:
    require(not run.over, f"river passed the {run.over} limit")
    answer: Answer = json.loads(run.output)
    return answer


@cache
def slowness() -> float:
    """How many times slower this machine is than the reference."""
    with built("handwritten", "ferry") as peer:
        return race([peer.command], 3)[0].seconds / REFERENCE_FERRY_SECONDS


def run_task(task: Task, settings: Settings) -> Run:
    runs = []
    for _ in range(settings.runs if task.seconds < 5 else 1):
        with empty_cache():
            runs.append(measure(river(settings, *task.words)))
    run = min(runs, key=lambda each: each.seconds)
    answer = answer_of(run)
    for key, wanted in task.answer.items():
        require(answer.get(key) == wanted, f"river {' '.join(task.words)}: {key} is not {wanted}")
    if task.is_right:
        require(task.is_right(answer, settings), f"river {' '.join(task.words)}: the answer fails its check")
    return run


def timed_table(name: str, title: str, tasks: dict[str, Sequence[Task]]) -> Table:
    """A row with several tasks shows the slowest."""

    def measure_row(row: str, settings: Settings) -> Row:
        task = tasks[row][0]
        run = max((run_task(each, settings) for each in tasks[row]), key=lambda run: run.seconds)
        allowed = task.seconds * slowness()
        met = run.seconds <= allowed and run.peak_mib <= (task.mib or run.peak_mib)
        return Row([seconds(run), f"{run.peak_mib:,.0f}", f"{task.seconds:.3g}", f"{allowed:.3g}"], met)

    return Table(name, title, ["work", "s", "MiB", "target s", "scaled s"], list(tasks), measure_row)
