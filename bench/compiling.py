"""How the time and memory of compiling grow with the puzzle."""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path

from process import Command, Run, race
from table import Row, Settings, Table, seconds

GROWTH = 10
# Linear, with room for noise and for the caches of the processor.
ALLOWED = 1.5 * GROWTH


def sokoban(scale: int) -> str:
    """An open room of 200 squares, with a box on every tenth."""
    side = round(math.sqrt(200 * scale))
    squares = ["@", *("    $    ."[i % 10] for i in range(side * side // 10 * 10 - 10))]
    floor = "".join(squares).ljust(side * side)
    rows = [f"#{floor[at : at + side]}#" for at in range(0, side * side, side)]
    level = "\\n".join(["#" * (side + 2), *rows, "#" * (side + 2)])
    return f'use sokoban(level = "{level}")'


def sliding(scale: int) -> str:
    """5 rows of 5 tiles."""
    return f"use sliding(rows = 5, columns = {5 * scale})"


def couples(scale: int) -> str:
    """50 couples. Each wife's rule names every husband, so the puzzle grows as the square of the couples."""
    return f"use jealous-husbands(couples = {round(50 * math.sqrt(scale))}, room = 4)"


def rules(scale: int) -> str:
    """1,000 rules, each about two of 100 lamps."""
    return f"""
        var lamp[{100 * scale + 10}]: bool = false
        move switch(i in 1..len(lamp)) {{ lamp[i] = not lamp[i] }}
        for i in 1..{100 * scale}, gap in 1..10 {{ never lamp[i] and lamp[i + gap] }}"""


def moves(scale: int) -> str:
    """4,000 moves among 200 heaps."""
    return f"""
        var heap[{200 * scale + 20}]: 0..9 = 1
        move take(i in 1..{200 * scale}, gap in 1..20) if heap[i] > 0 and heap[i + gap] < 9 {{
          heap[i] -= 1; heap[i + gap] += 1
        }}"""


def lines(scale: int) -> str:
    """1,000 lines, with no loop."""
    return "\n".join(
        f"var x{i}: 0..3 = 0\nmove m{i} if x{i} < 3 {{ x{i} += 1 }}" for i in range(500 * scale)
    )


SHAPES: dict[str, Callable[[int], str]] = {
    "compile-sokoban": sokoban,
    "compile-sliding": sliding,
    "compile-couples": couples,
    "compile-rules": rules,
    "compile-moves": moves,
    "compile-lines": lines,
}


def compile_times(texts: list[str], settings: Settings) -> list[Run]:
    """`river test` compiles a file, and with no `expect` line does no more."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.river") for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text + "\ngoal true" * ("use " not in text))
        return race([Command([str(settings.river), "test", str(path)]) for path in paths], settings.runs)


def measure_row(row: str, settings: Settings) -> Row:
    small, large = compile_times([SHAPES[row](1), SHAPES[row](GROWTH)], settings)
    growth = large.seconds / small.seconds
    return Row(
        [seconds(small), seconds(large), f"{growth:.1f}", f"{small.peak_mib:,.0f}", f"{large.peak_mib:,.0f}"],
        growth <= ALLOWED and large.peak_mib <= ALLOWED * small.peak_mib,
    )


TABLES = [
    Table(
        "compiling",
        f"Compiling a large puzzle, and one {GROWTH} times as large.\n"
        f"The target is at most {ALLOWED:g} times the time and the memory.",
        ["puzzle", "s", f"s at {GROWTH}×", "growth", "MiB", f"MiB at {GROWTH}×"],
        list(SHAPES),
        measure_row,
    )
]
