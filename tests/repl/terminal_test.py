"""Type at the REPL through a real pseudo-terminal. The argument is the program."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

RIVER = Path(sys.argv[1]).resolve()
PATIENCE_SECONDS = 30
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Terminal:
    def __init__(self, folder: Path, *arguments: str) -> None:
        self.keyboard, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        self.process = subprocess.Popen(
            [str(RIVER), *arguments],
            cwd=folder,
            env=os.environ | {"XDG_STATE_HOME": str(folder), "HOME": str(folder), "TERM": "xterm",
                              "XDG_CACHE_HOME": str(folder / "cache"),
                              "NO_COLOR": "1", "LC_ALL": "C"},
            stdin=device,
            stdout=device,
            stderr=device,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(device)
        self.unread = b""

    def until(self, text: str) -> str:
        """What is printed up to this text."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text.encode() not in self.unread:
            if time.monotonic() > deadline or not select.select([self.keyboard], [], [], PATIENCE_SECONDS)[0]:
                raise AssertionError(f"{text!r} never came, after {self.unread!r}")
            self.unread += os.read(self.keyboard, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def prompt(self, text: str = "river> ") -> str:
        printed = self.until(text)
        # The prompt is drawn just before the terminal stops gathering lines.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while termios.tcgetattr(self.keyboard)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.001)
        return printed

    def press(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def enter(self, keys: str, prompt: str = "river> ") -> str:
        self.press(keys + "\r")
        self.until("\n")
        return self.prompt(prompt)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


class TerminalTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="river-terminal-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments: str) -> Terminal:
        terminal = Terminal(self.folder, *arguments)
        self.addCleanup(terminal.close)
        terminal.prompt()
        return terminal

    def test_completes_commands_names_and_moves_in_any_script(self) -> None:
        terminal = self.start()
        terminal.enter("enti\t bäuerin, 山羊, 山猫")
        terminal.enter("boat holds 2 rowed by bä\t")
        self.assertIn("1. bäuerin, 山羊 -> right", terminal.enter(":g\tb\t, 山羊\t"))
        self.assertIn("true", terminal.enter("山羊 at ri\t"))
        terminal.press("山\t")
        terminal.until("山猫")
        terminal.until("山羊")
        terminal.prompt()
        self.assertIn("false", terminal.enter("猫 at right"))

    def test_history_outlives_the_program(self) -> None:
        first = self.start()
        first.enter('len("größe") * 111')
        self.assertIn("555", first.enter(UP))
        first.press(CTRL_D)
        self.assertEqual(first.process.wait(PATIENCE_SECONDS), 0)
        self.assertTrue((self.folder / "river" / "history").is_file())
        self.assertIn("555", self.start().enter(UP))

    def test_ctrl_c_stops_a_search_and_keeps_the_position(self) -> None:
        terminal = self.start("repl", "hanoi", "-D", "discs=30")
        terminal.enter(":go disc 1 to peg 3")
        terminal.press(":rings\r")
        terminal.until(" states")
        terminal.press(CTRL_C)
        self.assertIn("unfinished", terminal.prompt())
        self.assertIn("33", terminal.enter("peg[1] + discs"))

    def test_ctrl_c_drops_an_open_block(self) -> None:
        terminal = self.start()
        terminal.enter("move up {", "...> ")
        terminal.press("x +=")
        terminal.until("x +=")
        time.sleep(0.2)  # until it waits for a key
        terminal.press(CTRL_C)
        terminal.prompt()
        self.assertIn("empty", terminal.enter(":list"))

    def test_asks_before_losing_work(self) -> None:
        other = self.folder / "other.river"
        other.write_text("# precious\n")
        terminal = self.start()
        terminal.enter("const n = 1")
        terminal.press(CTRL_D)
        self.assertIn("unsaved", terminal.prompt())
        self.assertIn("unsaved", terminal.enter(":quit", "(y/n) "))
        terminal.enter("n")
        terminal.enter(":save oth\t", "(y/n) ")
        terminal.enter("")
        self.assertEqual(other.read_text(), "# precious\n")
        terminal.enter(":save other.river", "(y/n) ")
        terminal.enter("y")
        self.assertEqual(other.read_text(), "const n = 1\n")
        terminal.press(":quit\r")
        self.assertEqual(terminal.process.wait(PATIENCE_SECONDS), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
