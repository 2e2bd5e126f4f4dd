"""How often `gridbench duel` is right: on identical code, on planted faults, and after harmless changes.

    python3 bench/regress/duel/error_rates.py build duel-rates

Every duel has the default options and a seed of its own. Every other duel of identical code has a busy loop
beside it. Each result is saved at once in the work folder, so the same command carries on where it stopped.
The exit status is 1 if a kind of trial was right less often than it should be.
"""
import argparse
import contextlib
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[3]
PLANTED = SOURCE / "tests/regress/plugins/planted_bfs.c"
EXAMPLE = SOURCE / "docs/examples/bfs.c"
VERDICTS = ["same", "inconclusive", "slower", "faster"]
MAX_SECONDS = 30

Sides = tuple[Path | str, Path | str]
Result = dict[str, Any]


@dataclass
class Kind:
    part: str
    make_sides: Callable[[int], Sides]
    slower_by: str | None = None  # the metric that should be slower; None if the duel should say `same`
    least_right: float = 0.95

    def is_right(self, result: Result) -> bool:
        return self.slower_by in result["slower_by"] if self.slower_by else bool(result["verdict"] == "same")

    def holds(self, results: list[Result]) -> bool:
        if not self.slower_by and any(result["verdict"] in ("slower", "faster") for result in results):
            return False
        is_quick = all(result["seconds"] <= MAX_SECONDS for result in results)
        return is_quick and sum(map(self.is_right, results)) / len(results) >= self.least_right


def run(*words: Path | str) -> None:
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def unrelated_code(seed: int) -> str:
    """Functions and data that are never used, in an amount that the seed decides."""
    chance = random.Random(seed)
    lines = [f"__attribute__((used)) static volatile int unrelated[{chance.randint(1, 999)}] = {{1}};"]
    for number in range(chance.randint(1, 12)):
        body = " ".join(f"unrelated[0] += {chance.randint(1, 9999)};" for _ in range(chance.randint(1, 40)))
        lines.append(f"__attribute__((used)) static void unrelated_{number}(void) {{ {body} }}")
    return "\n".join(lines) + "\n"


class Sources:
    """Makes the two sides of each kind of trial."""

    def __init__(self, build: Path, work: Path) -> None:
        self.build, self.work = build, work

    def plugin(self, change: str, amount: str) -> Path:
        plugin = self.work / f"{change}-{amount}.so"
        if not plugin.exists():
            run("cc", "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", f"-DPLANTED={change}", f"-D{amount}",
                "-I", SOURCE / "algorithms/include", PLANTED, self.build / "algorithms/libgridbench.a",
                "-lm", "-o", plugin)
        return plugin

    def planted(self, change: str, times: int = 1) -> Callable[[int], Sides]:
        return lambda _: (self.plugin("NOTHING", "TIMES=1"), self.plugin(change, f"TIMES={times}"))

    def slowed(self, percent: int) -> Callable[[int], Sides]:
        """Both sides read the clock, so that only the slowdown differs."""
        change = "EVEN_SLOWDOWN"
        return lambda _: (self.plugin(change, "PERCENT=0"), self.plugin(change, f"PERCENT={percent}"))

    def program_with(self, addition: str, name: str) -> Path:
        """gridbench, built in a copy of the source, with code added before flat-bfs and in its own file."""
        copy, program = self.work / "source", self.work / name
        if not (copy / "build/gridbench").exists():
            for part in "algorithms", "bench", "cmake", "labs":
                shutil.copytree(SOURCE / part, copy / part, dirs_exist_ok=True)
            shutil.copy(SOURCE / "CMakeLists.txt", copy)
            run("cmake", "-S", copy, "-B", copy / "build", "-DGRIDBENCH_TESTS=OFF", "-DGRIDBENCH_INSTALL=OFF")
        for file in "bench/cli/main.c", "algorithms/solvers/textbook/on_flat.c":
            (copy / file).write_text(addition + (SOURCE / file).read_text())
        run("cmake", "--build", copy / "build", "--target", "gridbench", "--parallel", "2")
        shutil.copy(copy / "build/gridbench", program)
        return program

    def rebuilt_program(self, trial: int) -> Sides:
        old = self.work / "old"
        if not old.exists():
            self.program_with("", "old")
        return f"{old}:flat-bfs", f"{self.program_with(unrelated_code(trial), 'new')}:flat-bfs"

    def edited_example(self, text: str) -> Sides:
        (self.work / "edited.c").write_text(text)
        return EXAMPLE, self.work / "edited.c"

    def renamed(self, trial: int) -> Sides:
        suffix = "_" + "x" * (trial + 1)
        text = re.sub(r"(?<!\.)\b(solve|came_by|queue|steps)\b", rf"\1{suffix}", EXAMPLE.read_text())
        return self.edited_example(text)

    def unused_table(self, trial: int) -> Sides:
        """Of up to 4 MiB, and by turns constant or not."""
        size = int(2 ** random.Random(trial).uniform(6, 20))
        table = f"__attribute__((used)) static {'const ' * (trial % 2)}int table[{size}] = {{1, 2, 3}};\n"
        return self.edited_example(table + EXAMPLE.read_text())

    def unused_code(self, trial: int) -> Sides:
        return self.edited_example(unrelated_code(trial) + EXAMPLE.read_text())

    def kinds(self) -> dict[str, Kind]:
        return {
            "identical": Kind("identical", lambda _: ("flat-bfs", "flat-bfs"), least_right=0),
            "slower-3": Kind("even", self.slowed(3), "query", least_right=0.9),
            "rare-by-cells": Kind("planted", self.planted("SLOW_BY_CELLS", 50), "tail"),
            "rare-by-calls": Kind("planted", self.planted("SLOW_BY_CALLS", 50), "tail"),
            "no-route": Kind("planted", self.planted("SLOW_NO_ROUTE", 3), "unreachable"),
            "preparing": Kind("planted", self.planted("SLOW_PREPARE", 246), "prepare"),
            "memory-held": Kind("planted", self.planted("MEMORY_HELD"), "memory"),
            "memory-brief": Kind("planted", self.planted("MEMORY_BRIEF"), "memory"),
            "renamed": Kind("harmless", self.renamed),
            "unused-table": Kind("harmless", self.unused_table),
            "unused-code": Kind("harmless", self.unused_code),
            "rebuilt-program": Kind("harmless", self.rebuilt_program),
        }


@contextlib.contextmanager
def busy_core(wanted: bool) -> Iterator[None]:
    spinner = subprocess.Popen(["sh", "-c", "while :; do :; done"]) if wanted else None
    try:
        yield
    finally:
        if spinner:
            spinner.kill()
            spinner.wait()


def run_duel(program: Path, sides: Sides, seed: int, busy: bool, work: Path) -> Result:
    options = ["--seed", str(seed), "--save", str(work / "lost"), "--json"]
    with busy_core(busy):
        started = time.monotonic()
        done = subprocess.run([program, "duel", *sides, *options], stdout=subprocess.PIPE)
        seconds = time.monotonic() - started
    if done.returncode not in (0, 1):
        sys.exit(f"the duel of {sides[0]} and {sides[1]} could not be run")
    duel = json.loads(done.stdout)
    if duel["wrong"]:
        sys.exit(duel["wrong"]["message"])

    def metrics(verdict: str) -> list[str]:
        return [row["metric"] for row in duel["comparisons"] if row["verdict"] == verdict]

    return {"seed": seed, "busy": busy, "verdict": duel["verdict"], "ratio": duel["comparisons"][0]["ratio"],
            "slower_by": metrics("slower"), "undecided": metrics("inconclusive"), "seconds": seconds}


def summarise(kinds: dict[str, Kind], results: list[Result]) -> bool:
    """Prints the table, and is true if every kind that was tried holds."""
    print("| trial | should be | duels | right |", " | ".join(VERDICTS), "| median time | longest |")
    print("|---|---" + "|--:" * (len(VERDICTS) + 4) + "|")
    missed = []
    for name, kind in kinds.items():
        chosen = [result for result in results if result["kind"] == name]
        if not chosen:
            continue
        counts = Counter(result["verdict"] for result in chosen)
        seconds = [result["seconds"] for result in chosen]
        wanted = f"slower, by {kind.slower_by}" if kind.slower_by else "same"
        print(f"| {name} | {wanted} | {len(chosen)} | {sum(map(kind.is_right, chosen))} |",
              " | ".join(str(counts[verdict]) for verdict in VERDICTS),
              f"| {statistics.median(seconds):.1f} s | {max(seconds):.1f} s |")
        if not kind.holds(chosen):
            missed.append(name)
    if missed:
        print("\nToo often wrong, or too slow:", ", ".join(missed))
    return not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("build", type=Path, help="a Release build of this source")
    parser.add_argument("work", type=Path, help="keeps the results and the rebuilt programs")
    parser.add_argument("--duels", type=int, default=300, help="of identical code (default 300)")
    parser.add_argument("--repeats", type=int, default=20, help="of each change (default 20)")
    parser.add_argument("--only", action="append", metavar="NAME",
                        help="identical, even, planted or harmless, or one kind of trial; repeatable")
    parser.add_argument("--pause-after", type=float, default=float("inf"), metavar="SECONDS")
    options = parser.parse_args()

    options.work.mkdir(parents=True, exist_ok=True)
    sources = Sources(options.build.resolve(), options.work.resolve())
    kinds = sources.kinds()
    names = {*kinds, *(kind.part for kind in kinds.values())}
    only = set(options.only or names)
    if not only <= names:
        parser.error("--only takes " + ", ".join(sorted(names)))
    journal = options.work / "results.jsonl"
    results = [json.loads(line) for line in journal.read_text().splitlines()] if journal.exists() else []
    done = Counter(result["kind"] for result in results)
    deadline = time.monotonic() + options.pause_after
    for trial in range(max(options.duels, options.repeats)):
        for name, kind in kinds.items():
            is_due = done[name] <= trial < (options.duels if name == "identical" else options.repeats)
            if is_due and only & {name, kind.part} and time.monotonic() < deadline:
                busy = name == "identical" and trial % 2 == 1
                result = run_duel(sources.build / "gridbench", kind.make_sides(trial), trial + 1, busy,
                                  sources.work)
                results.append({"kind": name, **result})
                with journal.open("a") as out:
                    print(json.dumps(results[-1]), file=out)
    return 0 if summarise(kinds, results) else 1


if __name__ == "__main__":
    sys.exit(main())
