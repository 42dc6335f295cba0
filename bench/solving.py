"""The speed of solving puzzles too large to explore, and its targets."""

import json
import tempfile
from collections.abc import Sequence
from itertools import combinations
from random import Random

from answers import fewest_flips, jealous_solutions, vertex_cover
from process import measure
from table import Answer, Settings, Task, answer_of, example, river, timed_table

SEEDS = range(1, 11)
SCRAMBLE_LENGTH = 11
PETERSEN = [pair for i in range(5) for pair in [[i, (i + 1) % 5], [i, i + 5], [i + 5, (i + 2) % 5 + 5]]]


def puzzle(name: str, **params: object) -> list[str]:
    return [name, *(word for key, value in params.items() for word in ["-D", f"{key}={value}"])]


def passes_judge(words: Sequence[str], answer: Answer, settings: Settings) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as plan:
        json.dump(answer, plan)
        plan.flush()
        verdict = answer_of(measure(river(settings, "judge", words[0], plan.name, *words[1:])))
    return bool(verdict["result"] == "solved" and verdict["cost"] == answer["cost"])


def solved(words: Sequence[str], moves: int, seconds: float) -> Task:
    return Task(
        ["solve", *words],
        {"moves": moves, "proof": "complete"},
        seconds,
        is_right=lambda answer, settings: passes_judge(words, answer, settings),
    )


def unsolvable(words: Sequence[str], seconds: float) -> Task:
    return Task(["solve", *words], {"result": "unsolvable"}, seconds)


def jealous_count(couples: int, room: int, seconds: float) -> Task:
    return Task(
        ["solve", *puzzle("jealous-husbands", couples=couples, room=room), "--count"],
        {"result": "solved"},
        seconds,
        is_right=lambda answer, _: int(answer["solutions"]) == jealous_solutions(couples, room),
    )


def generators(pairs_on_first_floor: int) -> list[str]:
    return puzzle(example("aoc-2016-11"), floors=pairs_on_first_floor * [[1, 1]] + 4 * [[2, 3]])


def peg_rings() -> Task:
    words = ["rings", example("peg-solitaire")]

    def is_right(answer: Answer, settings: Settings) -> bool:
        return bool(answer["rings"] == answer_of(measure(river(settings, *words, "--no-symmetry")))["rings"])

    return Task(words, {"states": 187_636_299}, 10, is_right=is_right)


def pancakes(seed: int) -> Task:
    pile = Random(seed).sample(range(1, 15), 14)
    words = puzzle("pancakes", pile=pile)

    def is_right(answer: Answer, settings: Settings) -> bool:
        return answer["moves"] == fewest_flips(pile) and passes_judge(words, answer, settings)

    return Task(["solve", *words], {"proof": "complete"}, 5, is_right=is_right)


def scramble(seed: int, length: int = SCRAMBLE_LENGTH) -> str:
    """Opposite faces turn in one order only, so that no two turns merge."""
    dice = Random(seed)
    faces = ""
    while len(faces) < length:
        face = dice.choice("URFDLB")
        if faces[-1:] != face and faces[-1:] + face not in ["DU", "LR", "BF"]:
            faces += face
    return " ".join(face + dice.choice(["", "'", "2"]) for face in faces)


def cube(seed: int) -> Task:
    words = puzzle("cube", scramble=scramble(seed))

    def is_right(answer: Answer, settings: Settings) -> bool:
        return answer["moves"] <= SCRAMBLE_LENGTH and passes_judge(words, answer, settings)

    return Task(["solve", *words], {"result": "solved", "proof": "complete"}, 5, is_right=is_right)


def alcuin(items: int, edges: Sequence[Sequence[int]], known: Answer, seconds: float) -> Task:
    """An Alcuin number equals the size of the smallest vertex cover, or passes it by one."""
    words = puzzle("alcuin", items=items, conflicts=[[a + 1, b + 1] for a, b in edges])
    return Task(
        ["least", words[0], "room", *words[1:]],
        {"result": "found", **known},
        seconds,
        is_right=lambda answer, _: answer["value"] - vertex_cover(edges) in [0, 1],
    )


def random_graph(seed: int) -> Task:
    return alcuin(24, Random(seed).sample(list(combinations(range(24), 2)), 40), {}, 10)


TABLES = [
    timed_table(
        "symmetry",
        "Puzzles with parts that are alike, or with very many of a kind.",
        {
            "couples-50": [solved(puzzle("jealous-husbands", couples=50, room=4), 97, 1)],
            "couples-50-stuck": [unsolvable(puzzle("jealous-husbands", couples=50, room=3), 1)],
            "couples-5-count": [jealous_count(5, 3, 0.02)._replace(answer={"solutions": "711480"})],
            "couples-50-count": [jealous_count(50, 4, 2)],
            "missionaries-10000": [solved(puzzle("missionaries", n=10_000, room=4), 19_997, 0.2)],
            "generators-5": [solved(generators(1), 33, 0.03)],
            "generators-7": [solved(generators(3), 57, 0.03)],
            "hanoi-4-pegs": [solved(puzzle("hanoi", discs=16, pegs=4), 161, 10)],
            "peg-rings": [peg_rings()],
        },
    ),
    timed_table(
        "both-ends",
        f"14 pancakes, and a cube scrambled by {SCRAMBLE_LENGTH} turns: the worst of {len(SEEDS)} at random.",
        {"pancakes-14": [pancakes(seed) for seed in SEEDS], "cube-11": [cube(seed) for seed in SEEDS]},
    ),
    timed_table(
        "least",
        f"Alcuin numbers: of the Petersen graph, and the worst of {len(SEEDS)} random graphs with 24 items\n"
        "and 40 conflicts.",
        {
            "alcuin-petersen": [alcuin(10, PETERSEN, {"value": 6}, 0.02)],
            "alcuin-random": [random_graph(seed) for seed in SEEDS],
        },
    ),
    timed_table(
        "invariants",
        "Puzzles that are proved unsolvable without a search.",
        {
            "fifteen-swapped": [
                unsolvable(puzzle("sliding", rows=4, columns=4, tiles=[*range(1, 14), 15, 14, 0]), 0.1)
            ],
            "cube-twisted": [unsolvable(["cube", "--start", 'twist["URF"] = 1'], 0.1)],
            "cube-flipped": [unsolvable(["cube", "--start", 'twist["UR"] = 1'], 0.1)],
        },
    ),
]
