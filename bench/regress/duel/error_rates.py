"""How often `gridbench duel` is right: on identical code, on known slowdowns, and after harmless rebuilds.

    python3 bench/regress/duel/error_rates.py build duel-rates

Every duel is flat-bfs on a random 256x256 map with 20% walls, and every other one has a busy loop beside
it. Each result is saved at once in the work folder, so the same command carries on where it stopped.
"""
import argparse
import contextlib
import json
import random
import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[3]
PLUGINS = SOURCE / "tests/regress/plugins"
WORKLOAD = ["--sizes", "256", "--densities", "0.2"]
VERDICTS = ["same", "inconclusive", "slower", "faster"]

Sides = tuple[Path | str, Path | str]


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

    def paced(self, percent: int) -> Path:
        plugin = self.work / f"paced-{percent}.so"
        if not plugin.exists():
            run("cc", "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-DPLANTED=EVEN_SLOWDOWN",
                f"-DPERCENT={percent}",
                "-I", SOURCE / "algorithms/include", PLUGINS / "planted_bfs.c",
                self.build / "algorithms/libgridbench.a", "-lm", "-o", plugin)
        return plugin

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

    def rebuilt_plugin(self, trial: int) -> Sides:
        old, new = SOURCE / "docs/examples/bfs.c", self.work / "moved.c"
        new.write_text(unrelated_code(trial) + old.read_text())
        return old, new

    def kinds(self) -> dict[str, Callable[[int], Sides]]:
        return {
            "identical": lambda _: ("flat-bfs", "flat-bfs"),
            "slower-5": lambda _: (self.paced(0), self.paced(5)),
            "slower-3": lambda _: (self.paced(0), self.paced(3)),
            "rebuilt-program": self.rebuilt_program,
            "rebuilt-plugin": self.rebuilt_plugin,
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


def run_duel(program: Path, sides: Sides, busy: bool) -> dict[str, Any]:
    with busy_core(busy):
        started = time.monotonic()
        done = subprocess.run([program, "duel", *sides, *WORKLOAD, "--json"], stdout=subprocess.PIPE)
        seconds = time.monotonic() - started
    duel = json.loads(done.stdout)
    ratio = duel["comparisons"][0]["ratio"]
    return {"busy": busy, "verdict": duel["verdict"], "ratio": ratio, "seconds": seconds}


def summarise(results: list[dict[str, Any]]) -> None:
    print("| trial | duels |", " | ".join(VERDICTS), "| change seen | median time | longest |")
    print("|---" + "|--:" * (len(VERDICTS) + 4) + "|")
    for kind in dict.fromkeys(result["kind"] for result in results):
        chosen = [result for result in results if result["kind"] == kind]
        counts = Counter(result["verdict"] for result in chosen)
        changes = [100 * (result["ratio"] - 1) for result in chosen]
        seconds = [result["seconds"] for result in chosen]
        print(f"| {kind} | {len(chosen)} |", " | ".join(str(counts[verdict]) for verdict in VERDICTS),
              f"| {min(changes):+.1f}% to {max(changes):+.1f}%",
              f"| {statistics.median(seconds):.1f} s | {max(seconds):.1f} s |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("build", type=Path, help="a Release build of this source")
    parser.add_argument("work", type=Path, help="keeps the results and the rebuilt programs")
    parser.add_argument("--duels", type=int, default=100, help="of identical code, and of each slowdown")
    parser.add_argument("--rebuilds", type=int, default=20, help="of the program, and of a plug-in")
    parser.add_argument("--only", action="append", metavar="KIND", help="one kind of trial; repeatable")
    parser.add_argument("--pause-after", type=float, default=float("inf"), metavar="SECONDS")
    options = parser.parse_args()

    options.work.mkdir(parents=True, exist_ok=True)
    sources = Sources(options.build.resolve(), options.work.resolve())
    if not set(options.only or []) <= set(sources.kinds()):
        parser.error("the kinds are " + ", ".join(sources.kinds()))
    journal = options.work / "results.jsonl"
    results = [json.loads(line) for line in journal.read_text().splitlines()] if journal.exists() else []
    done = Counter(result["kind"] for result in results)
    deadline = time.monotonic() + options.pause_after
    for trial in range(max(options.duels, options.rebuilds)):
        for kind, make_sides in sources.kinds().items():
            wanted = options.rebuilds if kind.startswith("rebuilt") else options.duels
            is_due = done[kind] <= trial < wanted and kind in (options.only or [kind])
            if is_due and time.monotonic() < deadline:
                result = run_duel(sources.build / "gridbench", make_sides(trial), busy=trial % 2 == 1)
                results.append({"kind": kind, **result})
                with journal.open("a") as out:
                    print(json.dumps(results[-1]), file=out)
    summarise(results)


if __name__ == "__main__":
    main()
