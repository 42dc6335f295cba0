"""The programs that river is timed against. Each explores all the reachable states of a workload."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from process import Command, Run, measure

HERE = Path(__file__).resolve().parent
CC = os.environ.get("CC", "cc")
# Rumur's generated code is faster under clang on most workloads, several times on ferry.
RUMUR_CC = os.environ.get("CC") or shutil.which("clang") or CC
CXX = os.environ.get("CXX", "c++")


class Workload(NamedTuple):
    source: str  # file name without its extension
    table_bits: int  # log2 of the slots in a model checker's hash table
    state_bytes: int  # size of a Rumur state, which --set-capacity is scaled by
    sizes: dict[str, int] = {}  # constants of the source to override


WORKLOADS = {
    "hanoi": Workload("hanoi", 26, 7),
    "sliding": Workload("sliding", 23, 6),
    "sliding-large": Workload("sliding", 29, 7, {"ROWS": 3, "COLS": 4}),
    "pocket": Workload("pocket", 24, 5),
    "jugs": Workload("jugs", 25, 4),
    "ferry": Workload("ferry", 25, 4),
    "pancake": Workload("pancake", 24, 5),
    "pancake-large": Workload("pancake", 27, 6, {"PANCAKES": 11}),
    "tiny": Workload("tiny", 10, 1),
}


class Plan(NamedTuple):
    build: list[list[str]]  # commands, run in the build folder
    run: list[str]
    states: str  # pattern that finds the state count in the run's output


def defines(work: Workload) -> list[str]:
    return [f"-D{name}={value}" for name, value in work.sizes.items()]


def spin(work: Workload, folder: Path) -> Plan:
    shutil.copy(HERE / "spin" / f"{work.source}.pml", folder / "model.pml")
    # One core, exact. -DBFS_PAR on two cores is up to 2.5 times faster, but stores only hashes of states.
    generate = ["spin", *defines(work), "-a", "model.pml"]
    compile_ = [CC, *"-O2 -DSAFETY -DNOREDUCE -DBFS -DNOBOUNDCHECK -DNOFAIR -w pan.c -o pan".split()]
    return Plan([generate, compile_], ["./pan", "-n", f"-w{work.table_bits}"], r"(\S+) states, stored")


def rumur(work: Workload, folder: Path) -> Plan:
    model = (HERE / "rumur" / f"{work.source}.m").read_text()
    for name, value in work.sizes.items():
        model = re.sub(rf"\b{name}: \d+;", f"{name}: {value};", model)
    (folder / "model.m").write_text(model)
    capacity = (8 * work.state_bytes) << work.table_bits
    generate = (
        "rumur --quiet --threads 2 --deadlock-detection off --counterexample-trace off "
        f"--set-capacity {capacity} --output model.c model.m"
    ).split()
    compile_ = [RUMUR_CC, *"-std=c11 -O3 -march=native -mcx16 model.c -o model -lpthread".split()]
    return Plan([generate, compile_], ["./model"], r"(\d+) states, \d+ rules fired")


def handwritten(work: Workload, folder: Path) -> Plan:
    source = HERE / "handwritten" / f"{work.source}.cpp"
    compile_ = [CXX, "-std=c++17", "-O3", "-march=native", *defines(work), str(source), "-o", "solve"]
    return Plan([compile_], ["./solve"], r"states (\d+)")


PEERS = {"spin": spin, "rumur": rumur, "handwritten": handwritten}


class Built(NamedTuple):
    command: Command
    seconds: float  # to generate and compile it
    states_pattern: str

    def states(self, run: Run) -> int:
        found = re.search(self.states_pattern, run.output)
        # pan exits with 0 even when it gives up, and says so in words.
        if not found or "Search not completed" in run.output:
            sys.exit(f"bench: {' '.join(self.command.words)} did not finish:\n{run.output[-2000:]}")
        return int(float(found[1]))


@contextmanager
def built(peer: str, workload: str) -> Iterator[Built]:
    """Builds the peer afresh, in a folder that lasts as long as the context."""
    with tempfile.TemporaryDirectory(prefix="peer-") as name:
        folder = Path(name)
        plan = PEERS[peer](WORKLOADS[workload], folder)
        seconds = sum(measure(Command(words, folder)).seconds for words in plan.build)
        yield Built(Command(plan.run, folder), seconds, plan.states)


def handwritten_rings(run: Run) -> list[int]:
    return [int(size) for size in run.output.partition("rings")[2].split()]
