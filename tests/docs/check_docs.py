"""Run the examples in Markdown pages, and check their links to files.

A ```river block is a whole puzzle: it must compile and meet its `expect` lines. Words after `river`:
  file=NAME   saves it under that name, for the page's later blocks
  unchecked   it is only part of a puzzle, or is wrong on purpose

A ```console block holds `$ command` lines, each followed by all that it prints. The commands run as if
from the repository's root. A line of just … stands for any number of lines.
"""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(?P<info>[^\n]*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#]+)[^)]*\)")
GAP = "…"
COMMAND_SECONDS = 60


def fits(shown: list[str], printed: list[str]) -> bool:
    pattern = "".join("(?:.*\n)*?" if line.strip() == GAP else re.escape(line + "\n") for line in shown)
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None


def abridged(shown: list[str], printed: list[str]) -> list[str]:
    """What was printed, cut in the same place if the page has one gap."""
    gaps = [i for i, line in enumerate(shown) if line.strip() == GAP]
    if len(gaps) != 1 or len(printed) < len(shown):
        return printed
    after = len(shown) - gaps[0] - 1
    return [*printed[:gaps[0]], shown[gaps[0]], *printed[len(printed) - after:]]


@dataclass
class Page:
    path: Path
    river: Path
    folder: Path  # where the commands run
    examples: int = 0
    faults: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # faults that rewriting mends

    def run(self, command: str) -> tuple[int, list[str]]:
        self.examples += 1
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=os.environ | {"PATH": f"{self.river.parent}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=COMMAND_SECONDS,
        )
        return done.returncode, [line.rstrip() for line in done.stdout.rstrip().splitlines()]

    def check_puzzle(self, place: str, words: list[str], text: str) -> None:
        name = next((word.removeprefix("file=") for word in words if word.startswith("file=")), "block.river")
        (self.folder / name).write_text(text, encoding="utf-8")
        if "unchecked" not in words:
            verb = "test" if re.search(r"^expect ", text, re.MULTILINE) else "explain"
            status, printed = self.run(f"river {verb} {name}")
            if status != 0:
                self.faults.append("\n".join([f"{place}: this puzzle fails", *printed]))

    def check_console(self, place: str, text: str) -> str:
        """Returns the block as it should read."""
        lines = []
        for exchange in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, *shown = exchange.rstrip().splitlines()
            _, printed = self.run(command)
            if not fits(shown, printed):
                difference = difflib.unified_diff(shown, printed, "shown", "printed", lineterm="")
                self.outdated.append("\n".join([f"{place}: $ {command}", *difference]))
                shown = abridged(shown, printed)
            lines += [f"$ {command}", *shown, ""]
        return "\n".join(lines)

    def check_block(self, block: re.Match[str]) -> str:
        line = block.string.count("\n", 0, block.start()) + 1
        language, *words = block["info"].split() or [""]
        if language == "river":
            self.check_puzzle(f"{self.path}:{line}", words, block["body"])
        elif language == "console":
            return f"```{block['info']}\n{self.check_console(f'{self.path}:{line}', block['body'])}```"
        return block[0]

    def check(self) -> str:
        """Returns the page as it should read."""
        for name in ["examples", "stdlib", "bench", "tests"]:
            (self.folder / name).symlink_to(ROOT / name)
        text = self.path.read_text(encoding="utf-8")
        for target in LINK.findall(re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))):
            if not (self.path.parent / target).exists():
                self.faults.append(f"{self.path}: the link to {target} leads nowhere")
        return FENCE.sub(self.check_block, text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE")
    parser.add_argument("--river", type=Path, default=ROOT / "build" / "river", help="the program to run")
    parser.add_argument("--rewrite", action="store_true", help="put the commands' real output in the pages")
    args = parser.parse_args()
    if not args.river.is_file():
        parser.error(f"{args.river} is not built")

    examples = 0
    faults = []
    for path in args.pages:
        with tempfile.TemporaryDirectory(prefix="river-docs-") as folder:
            page = Page(path, args.river.resolve(), Path(folder))
            text = page.check()
        examples += page.examples
        faults += page.faults
        if page.outdated and args.rewrite:
            path.write_text(text, encoding="utf-8")
            print(f"rewrote {path}")
        elif page.outdated:
            faults += [*page.outdated, f"If the new output is right: python3 {__file__} --rewrite {path}"]
    print(*faults, f"{examples} examples were run, and {'some' if faults else 'none'} failed", sep="\n\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
