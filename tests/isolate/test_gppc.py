"""Entries to GPPC's classic track: their own builds, their preprocessing, and their faults."""
import csv
import json
import shutil
from pathlib import Path

import pytest

from measure.runs import BRIEF

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")

PLAIN = Path(__file__).parent / "gppc"

HEADER = """
#include <string>
#include <vector>
struct xyLoc { short x, y; };
void PreprocessMap(std::vector<bool> &bits, int width, int &height, const char *filename);
void *PrepareForSearch(std::vector<bool> bits, int width, int height, std::string &filename);
bool GetPath(void *data, xyLoc &start, const xyLoc &goal, std::vector<xyLoc> &path);
const char *GetName();
"""

# Right on a map with no walls. Its index is written only as its process ends.
SOURCE = """
#include <cstdio>
#include <cstdlib>
#include "Entry.h"
#include "generated.h"
int toward(int from, int to);

static struct Saver {
    std::string name;
    size_t size;
    ~Saver() { if (size) std::fputs(std::string(size, 'x').c_str(), std::fopen(name.c_str(), "w")); }
} saver;

void PreprocessMap(std::vector<bool> &bits, int width, int &, const char *filename) {
    if (width == 3) std::abort();
    std::fprintf(std::fopen(std::getenv("CALLS"), "a"), "%d\\n", width);
    saver.name = filename;
    saver.size = bits.size();
}

void *PrepareForSearch(std::vector<bool>, int, int, std::string &filename) {
    if (saver.size || !std::fopen(filename.c_str(), "r") || !std::fopen("data/table", "r")) std::abort();
    return 0;
}

bool GetPath(void *, xyLoc &at, const xyLoc &goal, std::vector<xyLoc> &path) {
    if (at.x == goal.x && at.y == goal.y) return true;
    if (path.empty()) path.push_back(at);
    at.x = toward(at.x, goal.x);
    at.y = toward(at.y, goal.y);
    path.push_back(at);
    return false;
}

const char *GetName() { return NAME; }
"""

MAKEFILE = """
CXX = c++
CXXFLAGS = -std=c++98 -pedantic -Wall -Wextra -Werror -fvisibility=hidden -DSTEP=1
run: main.o Entry.o lib/toward.o
\t$(CXX) -static $^ -o $@
"""

# It makes a tool and runs it, and ends by running its program.
SCRIPT = r"""set -e
echo 'int puts(const char *); int main(void) { puts("#define NAME \"own/build\""); }' > tool.c
cc tool.c -o tool
./tool > generated.h
make
./run
"""


def own_entry(gridbench):
    files = {"Entry.h": HEADER, "Entry.cpp": SOURCE, "Makefile": MAKEFILE, "compile.sh": SCRIPT,
             "main.cpp": "int main() {}", "data/table": "", "index_data/own-build-map": "of another map",
             "lib/toward.cpp": "int toward(int a, int b) { return a + STEP * ((b > a) - (b < a)); }",
             "lib/toward.o": "of an earlier build", "run": "likewise"}
    for name, text in files.items():
        gridbench.write(f"my entry/{name}", text)
    (gridbench.folder / "my entry/data/loop").symlink_to("..")
    (gridbench.folder / "my entry/dangling").symlink_to("nowhere")
    return gridbench.folder / "my entry"


def dates(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def test_an_entry_with_no_build_of_its_own(gridbench):
    for seed in 1, 2:
        gridbench("gen", "random", "--size", "20x31", "--moves", 8, "--seed", seed, "--queries", 20,
                  "--query-kind", "any", "--edits", seed - 1, "-o", f"{seed}.grid")
    assert gridbench.json("check", "1.grid", "2.grid", "--gppc", PLAIN)["passed"]
    assert not (gridbench.folder / "index_data").exists()


def test_an_entry_is_built_aside_and_preprocesses_each_map_once(gridbench):
    entry, calls = own_entry(gridbench), gridbench.folder / "calls"
    before = dates(entry)
    done = gridbench("bench", *BRIEF, "--gppc", entry, "--solvers", "flat-astar", "--sizes", "7,9",
                     "--densities", 0, "--moves", 8, "--no-precheck", "-o", "run.json",
                     env={"CALLS": str(calls)})
    assert dates(entry) == before and "warning: " + str(entry) not in done.stderr
    assert sorted(calls.read_text().split()) == ["7", "9"]
    assert "preprocess" in done.stdout and "81 B" in done.stdout

    results = json.loads((gridbench.folder / "run.json").read_text())["results"]
    sizes = [(result["solver"], result.get("disk_bytes")) for result in results]
    assert set(sizes) == {("flat-astar", None), ("own/build", 49), ("own/build", 81)}
    for result in (result for result in results if result["solver"] == "own/build"):
        assert len(result["preprocess"]["samples_ns"]) == 1 and result["preprocess"]["median_ns"] > 0

    gridbench("report", "run.json", "-o", "report")
    assert len(next(gridbench.folder.rglob("preprocessing.csv")).read_text().splitlines()) == 3
    rows = csv.DictReader(next(gridbench.folder.rglob("results.csv")).read_text("utf-8-sig").splitlines())
    assert sorted(row["disk_bytes"] for row in rows) == ["", "", "49", "81"]


def test_an_entry_that_hands_over_in_globals_runs_with_a_warning(gridbench):
    shutil.copytree(PLAIN, gridbench.folder / "entry")
    source = (PLAIN / "Entry.cpp").read_text().replace("    cols = width;\n    rows = height;\n", "")
    source = source.replace("int, int, const std::string &filename) {",
                            "int w, int h, const std::string &filename) { cols = w, rows = h;")
    gridbench.write("entry/Entry.cpp", source)
    done = gridbench("bench", *BRIEF, "--gppc", "entry", "--cflags=-O0", "--sizes", "7,9", "--moves", 8,
                     "--no-precheck", "-o", "run.json")
    assert done.stderr.count("The competition would fail it") == 1
    results = json.loads((gridbench.folder / "run.json").read_text())["results"]
    assert len(results) == 2 and all("query" in result and "preprocess" not in result for result in results)


def test_an_entrys_faults_show(gridbench):
    for name, rows, query in (("same", ["....", "...."], "1 1 1 1"), ("wall", [".@..", "...."], "0 0 2 0"),
                              ("narrow", ["...", "..."], "0 0 1 0")):
        width, cost = len(rows[0]), {"same": 0, "wall": 4, "narrow": 1}[name]
        gridbench.write(f"{name}.map", f"type octile\nheight 2\nwidth {width}\nmap\n" + "\n".join(rows))
        gridbench.write(f"{name}.map.scen", f"version 1\n0 {name}.map {width} 2 {query} {cost}\n")
    checked = gridbench.json("check", "same.map.scen", "wall.map.scen", "narrow.map.scen", "--keep-going",
                             "--no-shrink", "--gppc", own_entry(gridbench), status=1, env={"CALLS": "calls"})
    wall, crash = sorted(checked["failures"], key=lambda failure: failure["kind"] == "crash")
    assert wall["kind"] == "through-wall"
    assert crash["kind"] == "crash" and "in PreprocessMap" in json.dumps(crash)


def test_a_build_that_fails_gives_the_end_of_its_log(gridbench):
    entry = own_entry(gridbench)
    (entry / "compile.sh").write_text("seq 1000 1999; echo no such tool >&2; exit 3")
    message = gridbench.refusal("check", "--gppc", entry)
    assert "no such tool" in message and "exited with status 3" in message and "1000\n" not in message


def test_sources_that_compile_without_their_makefile_still_run(gridbench):
    shutil.copytree(PLAIN, gridbench.folder / "entry")
    gridbench.write("entry/Makefile", "all:\n\tabsent-compiler *.cpp\n")
    done = gridbench("check", gridbench.map("S../.#G"), "--moves", 8, "--gppc", "entry/Entry.cpp")
    assert "absent-compiler" in done.stderr and "without its own flags" in done.stderr


def test_an_any_angle_entry_is_refused(gridbench):
    gridbench.write("Entry.h", "#ifndef GPPC_AA_ENTRY_H\n#endif\n")
    assert "any-angle" in gridbench.refusal("check", "--gppc", ".")
