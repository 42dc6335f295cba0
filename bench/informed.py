"""The speed of searches that are led by a lower bound, and its targets."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

from answers import fewest_flips
from process import Run, measure
from solving import SEEDS, passes_judge, puzzle, scramble
from table import SKIPPED, Answer, Row, Settings, Table, empty_cache, require, river, slowness, workload

Measure = Callable[[Settings], Row]

DATA_FILES = ["korf100.txt", "cube-scrambles.txt", "microban.xsb", "microban-optimal.txt"]
FULL_SCRAMBLE = 60
FULL_SHUFFLE = 200
LEVEL_SECONDS = 10
GIVE_UP_SECONDS = 100  # within the limit at which a process is killed
GAVE_UP = 3  # river's exit status
UNHINTED_SEEDS = range(1, 4)
SKIPPED_ROW = Row(4 * [SKIPPED], None)


def solve(
    words: Sequence[str], settings: Settings, *options: str, timeout: float = GIVE_UP_SECONDS
) -> tuple[Run, Answer | None]:
    """Solves a puzzle that has a solution. There is no answer if river gives up."""
    command = river(settings, "solve", *words, *options, "--timeout", f"{timeout:.3f}")
    run = measure(command._replace(statuses=(0, GAVE_UP)))
    answer = None if run.over else json.loads(run.output)
    if not answer or answer["result"] == "limit":
        return run, None
    require(passes_judge(words, answer, settings), f"river {' '.join(words)}: the solution fails its check")
    return run, answer


def check_best(words: Sequence[str], answer: Answer, cost: int | None, proof: str = "complete") -> None:
    require(answer["proof"] == proof, f"river {' '.join(words)}: the proof is not {proof}")
    require(cost in [None, answer["cost"]], f"river {' '.join(words)}: the cost is not {cost}")


def time_best(words: Sequence[str], cost: int | None, settings: Settings, proof: str = "complete") -> float:
    run, answer = solve(words, settings)
    if not answer:
        return math.inf
    check_best(words, answer, cost, proof)
    return run.seconds


def timed(result: str, seconds: float, target: float, is_good: bool = True) -> Row:
    allowed = target * slowness()
    return Row([result, f"{seconds:.3f}", f"{target:.3g}", f"{allowed:.3g}"], is_good and seconds <= allowed)


def all_best(times: Sequence[float], seconds: float, target: float) -> Row:
    solved = sum(map(math.isfinite, times))
    return timed(f"{solved} of {len(times)} best, the slowest in {max(times):.2f} s", seconds, target)


def records(path: Path, separator: str | None = None) -> list[list[str]]:
    lines = path.read_text().splitlines()
    return [line.split(separator) for line in lines if line.strip() and not line.startswith("#")]


def with_data(row: Callable[[Path, Settings], Row]) -> Measure:
    return lambda settings: row(settings.data, settings) if settings.data else SKIPPED_ROW


def korf(data: Path, settings: Settings) -> Row:
    times = [
        time_best(puzzle("sliding", tiles=",".join(tiles), solved="0..15"), int(best), settings)
        for _, *tiles, best in records(data / "korf100.txt")
    ]
    return all_best(times, sum(times), 8)


def cube_scrambles(data: Path, settings: Settings) -> Row:
    """The target is half of twsearch's time, which the file lists."""
    scrambles = records(data / "cube-scrambles.txt", "|")
    times = []
    for turns, best, _ in scrambles:
        with empty_cache():
            times.append(time_best(puzzle("cube", scramble=turns), int(best), settings))
    target = sum(float(twsearch) for _, _, twsearch in scrambles) / 2
    return all_best(times, sum(times), target)


def quick(words: Sequence[str], settings: Settings) -> tuple[float, float]:
    """The moves and the seconds."""
    run, answer = solve(words, settings, "--quick")
    return answer["moves"] if answer else math.inf, run.seconds


def worst_quick(results: Sequence[tuple[float, float]], most_moves: int, target: float) -> Row:
    moves, seconds = max(result[0] for result in results), max(result[1] for result in results)
    return timed(f"{moves} moves, of {most_moves} allowed", seconds, target, moves <= most_moves)


def quick_cube(seed: int, settings: Settings) -> tuple[float, float]:
    return quick(puzzle("cube", scramble=scramble(seed, FULL_SCRAMBLE)), settings)


def cold_cubes(settings: Settings) -> Row:
    results = []
    for seed in SEEDS:
        with empty_cache():
            results.append(quick_cube(seed, settings))
    return worst_quick(results, 30, 10)


def warm_cubes(settings: Settings) -> Row:
    quick_cube(0, settings)
    return worst_quick([quick_cube(seed, settings) for seed in SEEDS], 30, 1)


def even_shuffle(seed: int, size: int) -> list[int]:
    order = Random(seed).sample(range(1, size + 1), size)
    if sum(a > b for i, a in enumerate(order) for b in order[i:]) % 2:
        order[0], order[1] = order[1], order[0]
    return order


def quick_tiles(settings: Settings) -> Row:
    """On a board of odd width, tiles in an even order can be solved wherever the gap is."""
    boards = [even_shuffle(seed, 24) for seed in SEEDS]
    for seed, tiles in zip(SEEDS, boards):
        tiles.insert(Random(f"gap {seed}").randrange(25), 0)
    return worst_quick([quick(puzzle("sliding", tiles=tiles), settings) for tiles in boards], 160, 5)


def microban(fewest: str, options: Sequence[str], target: int, data: Path, settings: Settings) -> Row:
    allowed = LEVEL_SECONDS * slowness()
    levels = records(data / "microban-optimal.txt")
    times = []
    for number, moves, pushes in levels:
        known = moves if fewest == "moves" else pushes
        best = None if known == "-" else int(known)
        words = puzzle("sokoban", level=f"@{data / 'microban.xsb'}", number=number, fewest=fewest)
        run, answer = solve(words, settings, *options, timeout=allowed)
        if answer and not (options and answer["proof"] == "none"):
            check_best(words, answer, best)
        if answer and run.seconds <= allowed:
            times.append(run.seconds)
    result = f"{len(times)} of {len(levels)} levels, of {target} needed"
    return timed(result, max(times, default=0), LEVEL_SECONDS, len(times) >= target)


def pile(seed: int, size: int) -> list[int]:
    return Random(seed).sample(range(1, size + 1), size)


def hinted_pancakes(settings: Settings) -> Row:
    piles = [pile(seed, 30) for seed in SEEDS]
    hinted = partial(puzzle, workload("pancake-gaps"))
    times = [time_best(hinted(sizes=each), fewest_flips(each), settings, "trusts-estimate") for each in piles]
    return all_best(times, max(times), 5)


def plain_pancakes(settings: Settings) -> Row:
    piles = [pile(seed, 16) for seed in SEEDS]
    times = [time_best(puzzle("pancakes", pile=each), fewest_flips(each), settings) for each in piles]
    return all_best(times, max(times), 30)


def spun(seed: int) -> list[str]:
    dice = Random(seed)
    loop = list(range(1, 17))
    for _ in range(FULL_SHUFFLE):
        first = dice.randrange(16)
        a, b, c, d = ((first + i) % 16 for i in range(4))
        loop[a], loop[b], loop[c], loop[d] = loop[d], loop[c], loop[b], loop[a]
    return puzzle(workload("top-spin"), loop=loop)


def slid(seed: int) -> list[str]:
    dice = Random(seed)
    tiles = list(range(1, 17))
    for turn in range(FULL_SHUFFLE):
        line = dice.randrange(4)
        squares = slice(4 * line, 4 * line + 4) if turn % 2 else slice(line, 16, 4)
        by = dice.choice([1, -1])
        tiles[squares] = tiles[squares][by:] + tiles[squares][:by]
    return puzzle(workload("torus"), tiles=tiles)


def unhinted(name: str, settings: Settings) -> Row:
    """Where the search from both ends gives up, its time so far is counted."""
    informed = blind = 0.0
    finished = True
    for seed in UNHINTED_SEEDS:
        words = UNHINTED[name](seed)
        run, answer = solve(words, settings, "--strategy", "bidirectional")
        blind += run.seconds
        finished &= answer is not None
        with empty_cache():
            informed += time_best(words, answer["cost"] if answer else None, settings)
    return Row([f"{informed:.3f}", f"{'' if finished else 'over '}{blind:.3f}"], informed < blind)


UNHINTED = {"top-spin": spun, "torus": slid}

ROWS: dict[str, Measure] = {
    "korf-100": with_data(korf),
    "cube-scrambles": with_data(cube_scrambles),
    "cube-quick": cold_cubes,
    "cube-quick-cached": warm_cubes,
    "tiles-24-quick": quick_tiles,
    "microban-moves": with_data(partial(microban, "moves", [], 149)),
    "microban-pushes": with_data(partial(microban, "pushes", [], 149)),
    "microban-quick": with_data(partial(microban, "moves", ["--quick"], 153)),
    "pancakes-30-gaps": hinted_pancakes,
    "pancakes-16": plain_pancakes,
}

TABLES = [
    Table(
        "informed",
        "Tiles, cubes, Sokoban and pancakes, with one process for each position. Korf's positions and the\n"
        f"cube scrambles show their total; other rows show the worst, of {len(SEEDS)} where they are random.",
        ["work", "result", "s", "target s", "scaled s"],
        list(ROWS),
        lambda name, settings: ROWS[name](settings),
    ),
    Table(
        "unhinted",
        f"Puzzles of other kinds, with no hints: the total for {len(UNHINTED_SEEDS)} scrambles, each from\n"
        "an empty cache. The target is to beat the search from both ends.",
        ["work", "s", "bidirectional s"],
        list(UNHINTED),
        unhinted,
    ),
]
