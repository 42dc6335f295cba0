"""The speed of going through every state, and its targets."""

from contextlib import ExitStack
from functools import cache
from statistics import geometric_mean
from typing import Any

from peers import built, handwritten_rings
from process import Command, Run, race
from table import SKIPPED, Row, Settings, Table, Task, answer_of, example, require, river, seconds
from table import timed_table, workload

SIX = ["hanoi", "sliding", "pocket", "jugs", "ferry", "pancake"]
TIMES_FASTER_THAN_RUMUR = 5
MEAN_SHARE_OF_HANDWRITTEN = 0.5
LARGE_SHARE_OF_HANDWRITTEN = 0.33
SOLVE_OVER_RINGS = 1.5
COUNT_OVER_RINGS = 3
AVX2_OVER_AVX512 = 2
CLASSIC_SECONDS = 0.005
# A run of a few milliseconds is mostly noise, so it is repeated this many times as often.
SHORT_RUN_REPEATS = 20


@cache
def race_rings(name: str, settings: Settings) -> list[Run]:
    """river, the hand-written program and, if it is wanted, Rumur."""
    with ExitStack() as stack:
        names = ["handwritten", "rumur"] if settings.checkers and name in SIX else ["handwritten"]
        peers = [stack.enter_context(built(peer, name)) for peer in names]
        runs = race([river(settings, "rings", workload(name)), peers[0].command], settings.runs)
        runs += race([peer.command for peer in peers[1:]], 1)
    rings = answer_of(runs[0])["rings"]
    require(rings == handwritten_rings(runs[1]), f"river and the hand-written {name} differ in rings")
    for peer, run in zip(peers[1:], runs[2:]):
        require(bool(run.over) or peer.states(run) == sum(rings), f"river and Rumur differ on {name}")
    return runs


def share_of_handwritten(name: str, settings: Settings) -> float:
    ours, by_hand, *_ = race_rings(name, settings)
    return ours.seconds / by_hand.seconds


def rings_row(name: str, settings: Settings) -> Row:
    if name == "mean":
        mean = geometric_mean(share_of_handwritten(each, settings) for each in SIX)
        return Row(["", "", "", f"{mean:.2f}", "", ""], mean <= MEAN_SHARE_OF_HANDWRITTEN)
    ours, by_hand, *checkers = race_rings(name, settings)
    share = share_of_handwritten(name, settings)
    cells = [f"{answer_of(ours)['states']:,}", seconds(ours), seconds(by_hand), f"{share:.2f}"]
    if not checkers:
        return Row([*cells, SKIPPED, SKIPPED], share <= 1)
    ratio = checkers[0].seconds / ours.seconds
    met = share <= 1 and ratio >= TIMES_FASTER_THAN_RUMUR
    return Row([*cells, seconds(checkers[0]), f"{ratio:.0f}"], met)


def large_row(name: str, settings: Settings) -> Row:
    ours, by_hand = race_rings(name, settings)
    share = share_of_handwritten(name, settings)
    cells = [f"{answer_of(ours)['states']:,}", seconds(ours), seconds(by_hand), f"{share:.2f}"]
    cells += [f"{ours.peak_mib:.0f}", f"{by_hand.peak_mib:.0f}"]
    return Row(cells, share <= LARGE_SHARE_OF_HANDWRITTEN and ours.peak_mib <= by_hand.peak_mib)


def goal_at(state: dict[str, Any]) -> str:
    """The goal of being in this state, as `--json` writes one."""
    spell = {name: str(value).replace("'", '"') for name, value in state.items()}
    return " and ".join(
        f"{name} {'at' if value in ['left', 'right'] else '=='} {value}" for name, value in spell.items()
    )


def paths_row(name: str, settings: Settings) -> Row:
    rings = river(settings, "rings", workload(name))
    survey = answer_of(race([rings], 1)[0])
    solve = river(settings, "solve", workload(name), "--goal", goal_at(survey["farthest"]))
    count = solve._replace(words=[*solve.words, "--count"])
    explored, solved, counted = race([rings, solve, count], settings.runs)
    require(answer_of(solved)["moves"] == len(survey["rings"]) - 1, f"{name}'s last ring is too near")
    ratios = [solved.seconds / explored.seconds, counted.seconds / explored.seconds]
    cells = [seconds(explored), seconds(solved), f"{ratios[0]:.2f}", seconds(counted), f"{ratios[1]:.2f}"]
    return Row(cells, ratios[0] <= SOLVE_OVER_RINGS and ratios[1] <= COUNT_OVER_RINGS)


def vector_row(name: str, settings: Settings) -> Row:
    widest = river(settings, "rings", workload(name))
    forced = Command(["env", "RIVER_VECTOR=AVX2", *widest.words])
    if answer_of(race([river(settings, "explain", "hanoi")], 1)[0])["search"]["vector"] != "AVX3":
        return Row([SKIPPED, SKIPPED, SKIPPED], None)
    wide, narrow = race([widest, forced], settings.runs)
    ratio = narrow.seconds / wide.seconds
    return Row([seconds(wide), seconds(narrow), f"{ratio:.2f}"], ratio <= AVX2_OVER_AVX512)


def checker_milliseconds(name: str, settings: Settings) -> str:
    if not settings.checkers:
        return SKIPPED
    totals = []
    for _ in range(settings.runs):
        with built(name, "tiny") as peer:
            totals.append(peer.seconds + race([peer.command], 1)[0].seconds)
    return f"{1000 * min(totals):.0f}"


def classic_row(_: str, settings: Settings) -> Row:
    solve = Command([str(settings.river), example("wolf-goat-cabbage")])
    [ours] = race([solve], settings.runs * SHORT_RUN_REPEATS)
    require("7 crossings" in ours.output, "river did not solve the classic in 7 crossings")
    checkers = [checker_milliseconds(name, settings) for name in ["rumur", "spin"]]
    return Row([f"{1000 * ours.seconds:.1f}", *checkers], ours.seconds <= CLASSIC_SECONDS)


def at_rate(puzzle: str, states: int, millions_a_second: float) -> list[Task]:
    return [Task(["rings", puzzle], {"states": states}, states / millions_a_second / 1e6)]


TABLES = [
    Table(
        "latency",
        "Wolf, goat and cabbage, from file to answer. The peers' times include compiling them.\n"
        f"Target: {1000 * CLASSIC_SECONDS:.0f} ms.",
        ["workload", "river ms", "Rumur ms", "SPIN ms"],
        ["classic"],
        classic_row,
    ),
    Table(
        "rings",
        "Every reachable state, by `river rings`. The peers' times leave out compiling them. Targets: no\n"
        f"slower than by hand, {MEAN_SHARE_OF_HANDWRITTEN} of its time in the geometric mean, and "
        f"{TIMES_FASTER_THAN_RUMUR} times as fast as Rumur.",
        ["workload", "states", "river s", "hand-written s", "river / hand", "Rumur s", "Rumur / river"],
        [*SIX, "mean"],
        rings_row,
    ),
    Table(
        "large",
        f"The same for large puzzles.\n"
        f"Target: {LARGE_SHARE_OF_HANDWRITTEN} of the time by hand, in no more memory.",
        ["workload", "states", "river s", "hand-written s", "river / hand", "river MiB", "hand-written MiB"],
        ["sliding-large", "pancake-large"],
        large_row,
    ),
    Table(
        "paths",
        "`river solve` and `solve --count` to a state of the last ring.\n"
        f"Targets: {SOLVE_OVER_RINGS} and {COUNT_OVER_RINGS} times `rings`.",
        ["workload", "rings s", "solve s", "solve / rings", "count s", "count / rings"],
        SIX,
        paths_row,
    ),
    timed_table(
        "puzzles",
        "Well-known puzzles. Peg solitaire's rings must also fit 2 GiB.",
        {
            "lights-out": at_rate(example("lights-out"), 8_388_608, 20),
            "bridge-22": [
                Task(["solve", "bridge-and-torch", "-D", "minutes=1..22"], {"cost": 182}, 2**23 / 5e6)
            ],
            "peg-solitaire": [Task(["rings", example("peg-solitaire")], {"states": 187_636_299}, 40, 2048)],
            "peg-count": [
                Task(["solve", example("peg-solitaire"), "--count"], {"solutions": "40861647040079968"}, 40)
            ],
            "klotski": [Task(["solve", example("klotski")], {"moves": 116}, 0.05)],
            "rush-hour": [Task(["solve", "rush-hour"], {"moves": 51}, 0.05)],
            "hanoi-14": [Task(["rings", "hanoi", "-D", "discs=14"], {"states": 3**14}, 0.2)],
        },
    ),
    timed_table(
        "kinds",
        "Puzzles of other kinds, written as a user would. Target: 10 million states a second.",
        {
            "robots": at_rate(workload("robots"), 21_831_384, 10),
            "knights": at_rate(workload("knights"), 16_824_500, 10),
            "balls": at_rate(workload("balls"), 4_102_653, 10),
            "registers": at_rate(workload("registers"), 8_994_000, 10),
            "snake": at_rate(workload("snake"), 6_339_008, 10),
        },
    ),
    Table(
        "vectors",
        f"`rings` forced to AVX2, on a machine with AVX-512. Target: {AVX2_OVER_AVX512} times as long.",
        ["workload", "AVX-512 s", "AVX2 s", "ratio"],
        SIX,
        vector_row,
    ),
]
