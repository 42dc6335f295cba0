"""Run whole processes out of time, memory and disk, and interrupt them. The argument is the program."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

RIVER = Path(sys.argv[1]).resolve()
PATIENCE_SECONDS = 120
MIB = 1 << 20
# A sanitizer maps terabytes, and ends the program when it is refused memory.
SANITIZED = any(name in RIVER.read_bytes() for name in [b"__asan_init", b"__tsan_init"])

ENDLESS = "var x: 0..1000000000000 = 0\nmove up if x < 1000000000000 { x += 2 }\ngoal x % 2 == 1\n"
WIDE = """var cell[2000]: 0..255 = 0
move bump(i in 1..2000) if cell[i] < 255 { cell[i] += 1 }
goal sum(cell[i] * i for i in 1..2000) == 100000
"""
# Its goals are too many to list, so it has no tables. A search that stores its states needs over 40 MiB.
KEYS = """var x: 0..999999999999 = 1
move a { x = (3 * x + 1) % 1000000000000 }
move b { x = (7 * x + 2) % 1000000000000 }
move c { x = (11 * x + 5) % 1000000000000 }
goal x % 2000003 == 4242
"""
SCRAMBLE = "R U2 F' L D B2 R' U F2 D' L2 B U' R2 F D2 L' B' U R"
CUBE = ["cube", "-D", f"scramble={SCRAMBLE}"]
SHORT_CUBE = ["cube", "-D", "scramble=R U2 F' L D B2 R' U F2 D' L2 B"]
SLOW_MAP = ["map", "hanoi", "-D", "discs=10", "-o", "map.txt"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self) -> Any:
        return json.loads(self.out)


class RunningOut(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = os.environ["PATH"]
        for name, text in {"endless": ENDLESS, "wide": WIDE, "keys": KEYS}.items():
            (self.folder / f"{name}.river").write_text(text)

    def start(self, *words: str, limits: Mapping[int, int] = {}, out: Any = subprocess.PIPE) -> Any:
        def set_limits() -> None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            for kind, most in limits.items():
                resource.setrlimit(kind, (most, most))

        process = subprocess.Popen(
            [str(RIVER), *words], cwd=self.folder, text=True, preexec_fn=set_limits,
            env=os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache"), "PATH": self.path},
            stdin=subprocess.PIPE, stdout=out, stderr=subprocess.PIPE,
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process: Any, typed: str = "") -> Outcome:
        out, err = process.communicate(typed, timeout=PATIENCE_SECONDS)
        return Outcome(process.returncode, out, err)

    def river(self, *words: str, typed: str = "", **how: Any) -> Outcome:
        return self.finish(self.start(*words, **how), typed)

    def wait_until(self, holds: Callable[[], object]) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), end)
            time.sleep(0.005)

    def drafts(self) -> list[Path]:
        return list(self.folder.rglob("*.part"))

    def stand_in_for_graphviz(self, script: str) -> None:
        (self.folder / "dot").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "dot").chmod(0o755)
        self.path = f"{self.folder}:{self.path}"

    def test_time_runs_out_before_any_search(self) -> None:
        process = self.start("-", "--timeout", "0.05", "--json")
        process.wait(PATIENCE_SECONDS)
        outcome = self.finish(process)
        self.assertEqual((outcome.status, outcome.json()), (3, {"result": "limit", "limit": "time"}))

    def test_ctrl_c_before_any_search(self) -> None:
        os.mkfifo(self.folder / "slow.river")
        process = self.start("slow.river")
        with open(self.folder / "slow.river", "w"):
            process.send_signal(signal.SIGINT)
            self.assertEqual(self.finish(process), (3, "", "error: river was interrupted\n"))

    def test_a_bound_is_true_wherever_time_runs_out(self) -> None:
        best = self.river(*SHORT_CUBE, "--json").json()["cost"]
        for strategy in ["auto", "bfs", "bidirectional", "astar", "idastar"]:
            for seconds in ["0.05", "0.2"]:
                outcome = self.river(*SHORT_CUBE, "--strategy", strategy, "--timeout", seconds, "--json")
                if outcome.status == 3:
                    self.assertLessEqual(outcome.json().get("lower_bound", 0), best)
                else:
                    self.assertEqual(outcome.json()["cost"], best)

    def test_a_signal_leaves_no_draft(self) -> None:
        (self.folder / "map.txt").write_text("old")
        for number, status in [(signal.SIGINT, 3), (signal.SIGTERM, -15), (signal.SIGHUP, -1)]:
            process = self.start(*SLOW_MAP)
            self.wait_until(self.drafts)
            process.send_signal(number)
            self.assertEqual(self.finish(process).status, status)
            self.assertEqual(self.drafts(), [])
            self.assertEqual((self.folder / "map.txt").read_text(), "old")

    def test_graphviz_is_stopped_too(self) -> None:
        self.stand_in_for_graphviz("echo $$ > number; mv number started; exec sleep 1000")
        process = self.start("map", "hanoi", "-o", "map.svg")
        self.wait_until((self.folder / "started").exists)
        process.send_signal(signal.SIGINT)
        outcome = self.finish(process)
        self.assertEqual(outcome, (3, "", "No map: river was interrupted while writing its 27 states.\n"))
        status = Path("/proc", (self.folder / "started").read_text().strip(), "status")
        self.wait_until(lambda: not status.exists() or "zombie" in status.read_text())

    def test_the_repl_outlasts_its_limits(self) -> None:
        outcome = self.river("repl", "endless.river", "--timeout", "0.2", typed=":solve\n:rings\n6 * 7\n")
        self.assertEqual(outcome.out.count("ran out of time"), 2)
        self.assertTrue(outcome.out.endswith("42\n"))

    @unittest.skipIf(SANITIZED, "needs the plain allocator")
    def test_the_memory_limit_is_for_the_whole_process(self) -> None:
        for words in [["endless.river"], ["wide.river"], [*CUBE, "--strategy", "bfs", "--threads", "16"]]:
            process = self.start(*words, "--max-memory", "48M", "--json", out=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            self.finish(process)
            self.assertEqual(os.waitstatus_to_exitcode(status), 3)
            self.assertLess(usage.ru_maxrss * 1024, 1.1 * 48 * MIB)

    @unittest.skipIf(SANITIZED, "needs the plain allocator")
    def test_ulimit_ends_in_a_message(self) -> None:
        for kind in [resource.RLIMIT_AS, resource.RLIMIT_DATA]:
            for mib in [28, 40, 100]:
                for words in [["wide.river"], ["rings", *CUBE, "--threads", "64"]]:
                    outcome = self.river(*words, "--json", limits={kind: mib * MIB})
                    self.assertEqual((outcome.status, outcome.json()["limit"]), (3, "memory"))

    @unittest.skipIf(SANITIZED, "needs the plain allocator")
    def test_threads_that_cannot_start_change_no_answer(self) -> None:
        words = ["rings", "hanoi", "-D", "discs=9", "-D", "pegs=4", "--threads", "4", "--no-symmetry"]
        # Each thread asks for a stack as large as the main one may be.
        limits = {resource.RLIMIT_AS: 1000 * MIB, resource.RLIMIT_STACK: 400 * MIB}
        self.assertEqual(self.river(*words, limits=limits), self.river(*words))

    @unittest.skipIf(SANITIZED, "needs the plain allocator")
    def test_auto_goes_on_with_less_memory(self) -> None:
        for words in [["keys.river"], SHORT_CUBE]:
            self.assertEqual(self.river(*words, "--max-memory", "32M", "--strategy", "bfs").status, 3)
            tight = self.river(*words, "--max-memory", "32M", "--json").json()
            best = self.river(*words, "--json").json()["cost"]
            self.assertEqual((tight["cost"], tight["proof"]), (best, "complete"))

    def test_a_closed_pipe_is_quiet(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        outcome = self.river("hanoi", out=writer)
        os.close(writer)
        self.assertEqual((outcome.status, outcome.err), (-signal.SIGPIPE, ""))

    def test_a_full_standard_output_is_an_error(self) -> None:
        for words in [["hanoi"], ["missionaries", "-D", "n=4"], ["map", "hanoi"], ["test", "hanoi"]]:
            with open("/dev/full", "w") as full:
                outcome = self.river(*words, out=full)
            self.assertEqual(outcome.status, 2)
            self.assertIn("error: cannot write the results: no space left on device", outcome.err)

    def test_a_file_that_does_not_fit_is_left_as_it_was(self) -> None:
        self.stand_in_for_graphviz("head -c 100000 /dev/zero; exit 0")
        for name, most in [("map.json", 100), ("map.html", 100), ("map.svg", 50_000)]:
            (self.folder / name).write_text("old")
            outcome = self.river("map", "hanoi", "-o", name, limits={resource.RLIMIT_FSIZE: most})
            self.assertEqual(outcome, (2, "", f"error: cannot write `{name}`: file too large\n"))
            self.assertEqual((self.folder / name).read_text(), "old")
        saving = self.river("repl", "hanoi", typed=":save mine.river\n", limits={resource.RLIMIT_FSIZE: 20})
        self.assertEqual(saving.status, 2)
        self.assertFalse((self.folder / "mine.river").exists())
        self.assertEqual(self.drafts(), [])

    def test_a_spoiled_cache_changes_no_answer(self) -> None:
        def cut(file: Path) -> None:
            os.truncate(file, file.stat().st_size // 2)

        def blank(file: Path) -> None:
            whole = file.read_bytes()
            file.write_bytes(whole[:-1008] + bytes(1000) + whole[-8:])

        def fifo(file: Path) -> None:
            file.unlink()
            os.mkfifo(file)

        def folder(file: Path) -> None:
            file.unlink()
            (file / "inner").mkdir(parents=True)

        words = [*SHORT_CUBE, "--strategy", "idastar"]
        right = self.river(*words, "--no-cache")
        for process in [self.start(*words) for _ in range(2)]:
            self.assertEqual(self.finish(process), right)
        for spoil in [cut, blank, fifo, folder]:
            tables = list(self.folder.rglob("*.table"))
            self.assertTrue(tables)
            for table in tables:
                spoil(table)
            self.assertEqual(self.river(*words), right)
        self.assertEqual(self.drafts(), [])


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
