"""Install the build in RIVER_BUILD into a scratch prefix, move the prefix, and use each thing in it."""

import json
import os
import pty
import re
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("CMAKE", "cmake")
SILENT_SECONDS = 60

# What is typed after `river `, and what Tab makes of it.
COMPLETIONS = {
    "exp": "explain",
    "pan": "pancakes",
    "fer": "ferry.river",
    "rings han": "rings hanoi",
    "rings exp": "rings exp",
    "hanoi --cou": "hanoi --count",
    "rings hanoi --cou": "rings hanoi --cou",
    "map hanoi --unr": "map hanoi --unreachable",
    "--threads 2 map hanoi --let": "--threads 2 map hanoi --letters",
    "solve -D n=4 mis": "solve -D n=4 missionaries",
    "hanoi --strategy bi": "hanoi --strategy bidirectional",
    "hanoi --strategy=id": "hanoi --strategy=idastar",
    "solve --goal han": "solve --goal han",
    "map hanoi -o ferry.t": "map hanoi -o ferry.txt",
    "judge ferry.river ferry.t": "judge ferry.river ferry.txt",
    "solve hanoi fer": "solve hanoi fer",
    "test hanoi fer": "test hanoi ferry.river",
}

# Each line, a part of it, and the part's group in Vim.
HIGHLIGHTS = [
    ("boat holds 2  # never more", "boat", "riverStatement"),
    ("boat holds 2  # never more", "holds", "riverClause"),
    ("boat holds 2  # never more", "2", "riverNumber"),
    ("boat holds 2  # never more", "never", "riverComment"),
    ("use rush-hour", "hour", "riverModule"),
    ("move flip { on = not on }", "on", ""),
    ("move flip { on = not on }", "not", "riverReserved"),
    ('show "#{if x then "}" else len(y)} if"', "len", "riverFunction"),
    ('show "#{if x then "}" else len(y)} if"', 'if"', "riverText"),
    ('const map = """ # " {x} """ + true', "{x}", "riverRawText"),
    ('const map = """ # " {x} """ + true', "true", "riverTruth"),
]


class Installed(unittest.TestCase):
    folder: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="river-install-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        # By component, which leaves the build's install_manifest.txt as a real installation wrote it.
        for component in ["program", "library"]:
            cls.output(CMAKE, "--install", os.environ["RIVER_BUILD"], "--prefix", cls.folder / "first",
                       "--component", component)
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        (cls.folder / "ferry.river").touch()
        (cls.folder / "ferry.txt").touch()

    @classmethod
    def environment(cls) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DESTDIR"))}
        return kept | {"HOME": str(cls.folder), "TERM": "dumb", "LC_ALL": "C.UTF-8"}

    @classmethod
    def output(cls, *command: str | Path) -> str:
        done = subprocess.run(command, cwd=cls.folder, env=cls.environment(), stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        if done.returncode != 0:
            raise AssertionError(f"{command} failed:\n{done.stdout}")
        return done.stdout

    def check_tab_key(self, shell: list[str], setup: str) -> None:
        """Types each line at the shell's prompt, with a `river` that prints its words."""
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(shell, cwd=self.folder, env=self.environment(), stdin=device, stdout=device,
                              stderr=device, start_new_session=True) as process:
            os.close(device)

            def answer(keys: str) -> str:
                os.write(terminal, keys.encode())
                shown = ""
                while not (found := re.search(r"<<(.*)>>.*ready:", shown, re.DOTALL)):
                    self.assertTrue(select.select([terminal], [], [], SILENT_SECONDS)[0], shown)
                    shown += os.read(terminal, 4096).decode(errors="replace")
                return found[1]

            try:
                answer(f"""{setup}; PS1=ready:; river() {{ echo '<'"<$*>"'>'; }}; river\n""")
                self.assertEqual({typed: answer(f"river {typed}\t\n") for typed in COMPLETIONS}, COMPLETIONS)
            finally:
                process.kill()

    def test_bash(self) -> None:
        self.check_tab_key(["bash", "--norc", "-i"],
                           f"XDG_DATA_DIRS={self.prefix}/share; . /usr/share/bash-completion/bash_completion")

    def test_zsh(self) -> None:
        functions = self.prefix / "share/zsh/site-functions"
        self.check_tab_key(["zsh", "-f", "-i"], f"fpath=({functions} $fpath); autoload compinit; compinit -u")

    def test_fish(self) -> None:
        script = f"""source {self.prefix}/share/fish/vendor_completions.d/river.fish
                     for typed in $argv; echo (complete -C "river $typed" | string split -f1 \\t); end"""
        offers = self.output("fish", "--no-config", "-c", script, "--", *COMPLETIONS).splitlines()
        for (typed, completed), line in zip(COMPLETIONS.items(), offers, strict=True):
            # fish also offers loose matches, and prefers those that begin with what was typed.
            fitting = [offer for offer in line.split() if offer.startswith(typed.split()[-1])]
            self.assertEqual(fitting, [] if completed == typed else completed.split()[-1:], typed)

    def test_examples(self) -> None:
        examples = self.prefix / "share/doc/river/examples"
        self.assertEqual(sorted(os.listdir(examples)), sorted(os.listdir(ROOT / "examples")))
        solution = self.output(self.prefix / "bin/river", examples / "wolf-goat-cabbage.river")
        self.assertIn("7 crossings", solution)

    def test_man_page(self) -> None:
        page = self.output("man", "--warnings=w", "-M", self.prefix / "share/man", "river")
        self.assertNotIn("warning", page)
        for option in re.findall(r"\n +(-\S+)", self.output(self.prefix / "bin/river", "--help")):
            self.assertRegex(page, rf"\n +{option}\s")

    def test_no_blank_is_left(self) -> None:
        for path in (self.prefix / "share").rglob("*"):
            if path.is_file() and "doc" not in path.relative_to(self.prefix).parts:
                self.assertNotRegex(path.read_text(encoding="utf-8"), r"@[A-Z_]+@", path)

    def test_vim(self) -> None:
        (self.folder / "colours.river").write_text("".join(line + "\n" for line, _, _ in HIGHLIGHTS))
        places = [[row, line.index(part) + 1] for row, (line, part, _) in enumerate(HIGHLIGHTS, 1)]
        groups = f"map({places}, {{_, at -> synIDattr(synID(at[0], at[1], 1), 'name')}})"
        self.output("vim", "--clean", "-es", "-c", f"set runtimepath+={self.prefix}/share/vim/vimfiles",
                    "-c", "filetype off", "-c", "syntax on", "-c", "edit colours.river",
                    "-c", f"call writefile({groups}, 'groups')", "-c", "quit")
        found = (self.folder / "groups").read_text().splitlines()
        self.assertEqual(found, [group for _, _, group in HIGHLIGHTS])

    def test_vscode_extension(self) -> None:
        extension = self.prefix / "share/river/vscode"
        parts = json.loads((extension / "package.json").read_text())["contributes"]
        grammar = json.loads((extension / parts["grammars"][0]["path"]).read_text())
        self.assertEqual(grammar["scopeName"], parts["grammars"][0]["scopeName"])
        configuration = json.loads((extension / parts["languages"][0]["configuration"]).read_text())
        self.assertEqual(configuration["comments"], {"lineComment": "#"})

    def test_documented_program(self) -> None:
        page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
        program, project, printed = re.findall(r"^```\w+\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)[:3]
        user = self.folder / "user"
        user.mkdir()
        (user / "main.cpp").write_text(program)
        (user / "CMakeLists.txt").write_text(project)
        self.output(CMAKE, "-S", user, "-B", user / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.output(CMAKE, "--build", user / "build")
        self.assertEqual(self.output(user / "build/ferry"), printed)


if __name__ == "__main__":
    unittest.main()
