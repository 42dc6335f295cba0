"""What is timed, and its targets. To add a table, write a function that measures one row, and list it."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from peers import built, handwritten_rings
from process import Command, Run, race

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = "-"

TIMES_FASTER_THAN_RUMUR = 5
CLASSIC_SECONDS = 0.005
# A run of a few milliseconds is mostly noise, so it is repeated this many times as often.
SHORT_RUN_REPEATS = 20


class Settings(NamedTuple):
    river: Path
    runs: int
    checkers: bool  # whether to run the model checkers


class Row(NamedTuple):
    cells: Sequence[str]  # one for each column but the first, which is the row's name
    met: bool | None  # whether it met its target; None if what decides that was skipped


class Table(NamedTuple):
    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[str]
    measure: Callable[[str, Settings], Row]


def require(holds: bool, complaint: str) -> None:
    """The time of a wrong answer means nothing, so it ends the benchmark."""
    if not holds:
        sys.exit(f"bench: {complaint}")


def seconds(run: Run) -> str:
    return f"over the {run.over} limit" if run.over else f"{run.seconds:.3f}"


def rings_row(workload: str, settings: Settings) -> Row:
    puzzle = ROOT / "bench" / "puzzles" / f"{workload}.river"
    river = Command([str(settings.river), "rings", "--json", str(puzzle)])
    with ExitStack() as stack:
        names = ["handwritten", "rumur"] if settings.checkers else ["handwritten"]
        peers = [stack.enter_context(built(name, workload)) for name in names]
        ours, by_hand, *checkers = race([river, *(peer.command for peer in peers)], settings.runs)

    require(not ours.over, f"river passed the {ours.over} limit on {workload}")
    rings = json.loads(ours.output)["rings"]
    require(rings == handwritten_rings(by_hand), f"river and the hand-written {workload} differ in rings")
    cells = [f"{sum(rings):,}", seconds(ours), seconds(by_hand), f"{ours.seconds / by_hand.seconds:.2f}"]
    if not checkers:
        return Row([*cells, SKIPPED, SKIPPED], None)

    rumur = checkers[0]
    if not rumur.over:
        require(peers[1].states(rumur) == sum(rings), f"river and Rumur differ in the states of {workload}")
    ratio = rumur.seconds / ours.seconds
    return Row([*cells, seconds(rumur), f"{ratio:.1f}"], ratio >= TIMES_FASTER_THAN_RUMUR)


def checker_milliseconds(name: str, settings: Settings) -> str:
    if not settings.checkers:
        return SKIPPED
    totals = []
    for _ in range(settings.runs):
        with built(name, "tiny") as peer:
            totals.append(peer.seconds + race([peer.command], 1)[0].seconds)
    return f"{1000 * min(totals):.0f}"


def classic_row(_: str, settings: Settings) -> Row:
    river = Command([str(settings.river), str(ROOT / "examples" / "wolf-goat-cabbage.river")])
    [ours] = race([river], settings.runs * SHORT_RUN_REPEATS)
    require("7 crossings" in ours.output, "river did not solve the classic in 7 crossings")
    checkers = [checker_milliseconds(name, settings) for name in ["rumur", "spin"]]
    return Row([f"{1000 * ours.seconds:.1f}", *checkers], ours.seconds <= CLASSIC_SECONDS)


TABLES = [
    Table(
        "rings",
        "Every reachable state, by `river rings`. The peers' times leave out compiling them.\n"
        f"Target: at least {TIMES_FASTER_THAN_RUMUR} times as fast as Rumur.",
        ["workload", "states", "river s", "hand-written s", "river / hand", "Rumur s", "Rumur / river"],
        ["hanoi", "sliding", "pocket", "jugs", "ferry", "pancake"],
        rings_row,
    ),
    Table(
        "latency",
        "Wolf, goat and cabbage, from file to answer. The peers' times include compiling them.\n"
        f"Target: {1000 * CLASSIC_SECONDS:.0f} ms.",
        ["workload", "river ms", "Rumur ms", "SPIN ms"],
        ["classic"],
        classic_row,
    ),
]
