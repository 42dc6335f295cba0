"""Times whole processes."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

TIME_LIMIT_S = 120
MEMORY_LIMIT_MIB = 12 * 1024


class Command(NamedTuple):
    words: Sequence[str]
    folder: Path | None = None
    statuses: Sequence[int] = (0,)  # the exit statuses that are answers, not failures


class Run(NamedTuple):
    output: str
    seconds: float
    peak_mib: float  # resident memory; it never reads below this interpreter's own
    over: str | None  # the limit at which it was stopped: "time" or "memory"


def resident_mib(pid: int) -> float:
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(command: Command) -> Run:
    """Runs the command once. If it fails, so does the benchmark."""
    finished = threading.Event()
    over: str | None = None

    def watch() -> None:
        nonlocal over
        while not over and not finished.wait(0.25):
            if time.perf_counter() - start > TIME_LIMIT_S:
                over = "time"
            elif resident_mib(child.pid) > MEMORY_LIMIT_MIB:
                over = "memory"
        if over:
            os.kill(child.pid, signal.SIGKILL)

    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        threading.Thread(target=watch, daemon=True).start()
        start = time.perf_counter()
        try:
            child = subprocess.Popen(command.words, cwd=command.folder, stdout=out, stderr=err)
        except FileNotFoundError:
            sys.exit(f"bench: {command.words[0]} is not installed")
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        finished.set()
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        output, errors = out.read(), err.read()
    if not over and child.returncode not in command.statuses:
        sys.exit(f"bench: {' '.join(command.words)} failed:\n{output[-2000:]}{errors[-2000:]}")
    return Run(output, seconds, usage.ru_maxrss / 1024, over)


def race(commands: Sequence[Command], runs: int) -> list[Run]:
    """The best run of each command. They take turns, so a slow spell of the machine slows them all."""
    best = [measure(command) for command in commands]
    for _ in range(runs - 1):
        for i, command in enumerate(commands):
            if not best[i].over:
                best[i] = min(best[i], measure(command), key=lambda run: run.seconds)
    return best
