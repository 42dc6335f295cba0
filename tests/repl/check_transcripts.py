"""Replay the ```repl blocks of Markdown pages.

A `$ command` line runs in a shell. Its input is the `river> ` lines after it, each with its `  ...> ` lines.
Every other line is what gets printed. The blocks of a page share a folder, which has `examples`.
"""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"(?<=^```repl\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
PROMPT, MORE = "river> ", "  ...> "
# An expression that prints itself, and so shows where one reply ends.
MARK = '"§"\n'
COMMAND_SECONDS = 60


def replay(command: str, lines: list[str], river: Path, folder: Path) -> str:
    entries: list[list[str]] = []
    for line in lines:
        if line.startswith(PROMPT):
            entries.append([])
        if line.startswith((PROMPT, MORE)):
            entries[-1].append(line)
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": f"{river.parent}{os.pathsep}{os.environ['PATH']}",
                          "XDG_CACHE_HOME": str(Path(folder, "cache"))},
        input="".join(MARK + "".join(line[len(PROMPT):] for line in entry) for entry in entries),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=COMMAND_SECONDS,
    )
    opening, *replies = done.stdout.split(MARK)
    replies += ["(never read)\n"] * (len(entries) - len(replies))
    exchanges = ["".join(entry) + reply for entry, reply in zip(entries, replies)]
    return "".join([f"$ {command}", opening, *exchanges])


def replay_page(text: str, river: Path) -> str:
    """Returns the page as it should read."""
    with tempfile.TemporaryDirectory(prefix="river-repl-") as name:
        folder = Path(name)
        (folder / "examples").symlink_to(ROOT / "examples")

        def replay_block(block: re.Match[str]) -> str:
            runs = [run.splitlines(keepends=True) for run in re.split(r"(?m)^\$ ", block[0])[1:]]
            return "".join(replay(run[0], run[1:], river, folder) for run in runs)

        return BLOCK.sub(replay_block, text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE")
    parser.add_argument("--river", type=Path, default=ROOT / "build" / "river", help="the program to run")
    parser.add_argument("--rewrite", action="store_true", help="put the real replies in the pages")
    args = parser.parse_args()

    failed = False
    for path in args.pages:
        shown = path.read_text(encoding="utf-8")
        printed = replay_page(shown, args.river.resolve())
        if printed != shown and args.rewrite:
            path.write_text(printed, encoding="utf-8")
        elif printed != shown:
            failed = True
            old, new = shown.splitlines(), printed.splitlines()
            print(*difflib.unified_diff(old, new, str(path), "printed", lineterm=""), sep="\n")
            print(f"If the new replies are right: python3 {__file__} --rewrite {path}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
