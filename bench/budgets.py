"""How closely river keeps to `--timeout` and `--max-memory`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from process import Command, measure
from solving import puzzle, scramble
from table import Row, Settings, Table, example, require

SECONDS = 2
MIB = 100
MOST_SHARE = 1.1

CUBE = puzzle("cube", scramble=scramble(1, 60))
TOWER = puzzle("hanoi", discs=20, pegs=4)
COUPLES = puzzle("jealous-husbands", couples=300, room=4)
TILES = puzzle("sliding", tiles=[0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1])

WORK: dict[str, Sequence[str]] = {
    "limit-auto": TOWER,
    "limit-bfs": [*CUBE, "--strategy", "bfs", "--threads", "16"],
    "limit-bidirectional": [*CUBE, "--strategy", "bidirectional"],
    "limit-astar": [*TILES, "--strategy", "astar", "--count"],
    "limit-idastar": [*CUBE, "--strategy", "idastar"],
    "limit-quick": [*TOWER, "--quick"],
    "limit-all": [*puzzle(example("jealous-husbands"), couples=12, room=4), "--all"],
    "limit-costs": puzzle("bridge-and-torch", minutes=[i * i + 1 for i in range(26)]),
    "limit-big-boat": [*COUPLES, "--count"],
    "limit-rings": ["rings", *TOWER],
    "limit-least": ["least", *puzzle("jealous-husbands", couples=300), "room"],
    "limit-explain": ["explain", *COUPLES],
    "limit-map-json": ["map", *puzzle("hanoi", discs=13), "-o", "map.json"],
    "limit-map-text": ["map", *puzzle("hanoi", discs=7, pegs=5), "-o", "map.txt"],
}


def measure_row(row: str, settings: Settings) -> Row:
    words = [str(settings.river), *WORK[row], "--timeout", str(SECONDS), "--max-memory", f"{MIB}M"]
    with tempfile.TemporaryDirectory() as folder:
        run = measure(Command(words, Path(folder), statuses=(0, 3)))
        require(not list(Path(folder).glob("*.part")), f"{row}: a draft was left behind")
    shares = [run.seconds / SECONDS, run.peak_mib / MIB]
    return Row([f"{share:.0%}" for share in shares], not run.over and max(shares) <= MOST_SHARE)


TABLES = [
    Table(
        "budgets",
        f"Work that is too large for `--timeout {SECONDS} --max-memory {MIB}M`: the wall time and the peak\n"
        f"resident size of the whole process, as shares of those limits. Neither may pass {MOST_SHARE:.0%}.",
        ["work", "time", "memory"],
        list(WORK),
        measure_row,
    )
]
