"""Time river beside its peers, and print the figures as Markdown tables.

A time is that of the whole process, and the best of several runs taken in turn with the peers.
Each row starts with no cached tables. Rows on published positions are skipped without --data.
The exit status is 1 if an answer is wrong or a target is missed.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import budgets
import compiling
import exploring
import informed
import solving
from table import ROOT, SKIPPED, Settings, Table, empty_cache

TABLES = [*exploring.TABLES, *solving.TABLES, *informed.TABLES, *compiling.TABLES, *budgets.TABLES]
VERDICTS = {True: "met", False: "**missed**", None: SKIPPED}


def print_line(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_table(table: Table, rows: Sequence[str], settings: Settings) -> bool:
    """Prints each row as soon as it is measured. Returns whether none missed its target."""
    print(f"{table.title}\n")
    print_line([*table.columns, "target"])
    print_line(["---", *("---:" for _ in table.columns)])
    verdicts = []
    for name in rows:
        with empty_cache():
            row = table.measure(name, settings)
        print_line([name, *row.cells, VERDICTS[row.met]])
        verdicts.append(row.met)
    print()
    return False not in verdicts


def main() -> int:
    known = list(dict.fromkeys(name for table in TABLES for name in [table.name, *table.rows]))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"a table or a row: {', '.join(known)}")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the best of (default 3)")
    parser.add_argument("--skip-checkers", action="store_true", help="leave out Rumur and SPIN: they're slow")
    parser.add_argument("--river", type=Path, default=ROOT / "build" / "river", help="the program to time")
    parser.add_argument(
        "--data", type=Path, metavar="PATH", help=f"a folder with {', '.join(informed.DATA_FILES)}"
    )
    args = parser.parse_args()
    for name in args.names:
        if name not in known:
            parser.error(f"no table or row is called {name}; choose from {', '.join(known)}")
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    for name in informed.DATA_FILES:
        if args.data and not (args.data / name).is_file():
            parser.error(f"--data: {args.data} has no {name}")

    settings = Settings(args.river.resolve(), args.runs, not args.skip_checkers, args.data)
    met = True
    for table in TABLES:
        rows = [row for row in table.rows if not args.names or {row, table.name} & set(args.names)]
        if rows:
            met &= print_table(table, rows, settings)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
