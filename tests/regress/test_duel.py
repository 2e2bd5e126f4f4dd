"""What `duel` does with its sides. No test here depends on how fast a solver is: a slow side sleeps for a
thousand times as long as a query takes, and the threshold is a factor of ten."""
import shutil
import subprocess

import pytest

from program import BINARY, ROOT

BFS = (ROOT / "docs" / "examples" / "bfs.c").read_text()
# It stops as soon as it is sure, so the long limit is spent only on a crowded machine.
TINY = ("--sizes", 8, "--queries", 4, "--for", "120s", "--threshold", 900, "--metrics", "query")

SLOW_BFS = BFS.replace("GB_PLUGIN(", """
#include <unistd.h>
static gb_status solve_late(const gb_context *context, gb_query query, gb_path *path) {
    usleep(2000);
    return solve(context, query, path);
}
GB_PLUGIN(""").replace(".solve = solve", ".solve = solve_late")
WRONG_BFS = BFS.replace("gb_path_reverse(path);", "")

# Each is right for as long as the check lasts, which is at most 5 calls, and wrong when it is timed.
PATHS_GO_WRONG = BFS.replace("gb_path_reverse(path);", """
    gb_path_reverse(path);
    static int calls;
    if (++calls > 5) path->length = 0;""")
FIELDS_GO_WRONG = BFS.replace("GB_PLUGIN(", """
static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    static int calls;
    gb_cell source = query->sources[0];
    for (size_t i = 0; i < gb_cell_count(context->world); i++) {
        gb_cell cell = gb_cell_at(context->world, i);
        distances[i] = __builtin_abs(cell.row - source.row) + __builtin_abs(cell.col - source.col);
    }
    distances[0] += ++calls > 5;
    return GB_OK;
}
GB_PLUGIN(.field = field, """)


def test_the_same_solver_in_another_program_is_the_same(gridbench):
    shutil.copy(BINARY, gridbench.folder / "other")
    duel = gridbench.json("duel", "flat-bfs", "other", *TINY)
    row = duel["comparisons"][0]
    assert duel["verdict"] == row["verdict"] == "same" and row["new_solver"] == "flat-bfs"
    assert row["low"] <= row["ratio"] <= row["high"] and len(row["rounds"]) >= 16


def test_slower_is_a_finding_and_faster_is_not(gridbench):
    gridbench.write("slow.c", SLOW_BFS)
    assert gridbench.json("duel", f"{BINARY}:flat-bfs", "slow.c", *TINY, status=1)["verdict"] == "slower"
    page = gridbench("duel", "slow.c", "flat-bfs", *TINY, "--markdown").stdout
    assert page.startswith("### gridbench duel: faster") and "| random 8x8" in page


@pytest.mark.parametrize("source, task, kind", [(PATHS_GO_WRONG, "queries", "timed-differs"),
                                                (FIELDS_GO_WRONG, "fields", "wrong-field")],
                         ids=["paths", "fields"])
def test_an_answer_that_is_wrong_only_when_timed_is_caught_as_bench_catches_it(gridbench, source, task, kind):
    gridbench.write("late.c", source)
    workload = ("--families", "open", "--sizes", 8, "--queries", 4, "--tasks", task)
    wrong = gridbench.json("duel", "flat-bfs", "late.c", *workload, status=1)["wrong"]
    assert (wrong["side"], wrong["kind"]) == ("new", kind)
    refused = gridbench("bench", "--solver", "late.c", "--no-precheck", "--timed-queries", 8, *workload,
                        status=1)
    assert "my-bfs is wrong on open 8x8" in refused.stderr


def test_too_little_time_is_inconclusive(gridbench):
    hurried = ("duel", "flat-bfs", "hash-bfs", "--sizes", 16, "--for", "1ms")
    assert "too few rounds" in gridbench(*hurried).stdout
    assert gridbench.json(*hurried, "--bisect", status=125)["verdict"] == "inconclusive"


def test_every_task_is_timed_and_an_unsupported_one_is_skipped(gridbench):
    tasks = ("--sizes", 16, "--tasks", "queries,edits,fields", "--for", "1ms")
    rows = gridbench.json("duel", "flat-bfs", ROOT / "docs" / "examples" / "bfs.c", *tasks)["comparisons"]
    assert [row["skipped"] for row in rows if "skipped" in row] == ["my-bfs does not support fields"]
    rows = gridbench.json("duel", BINARY, BINARY, "--solvers", "flat-bfs,csr-dijkstra", *tasks)["comparisons"]
    for metric, count in ("query", 4), ("edit", 2), ("field", 2), ("prepare", 6):
        timed = [row for row in rows if row["metric"] == metric and row["old_ns"] > 0 and row["new_ns"] > 0]
        assert len(timed) == count


def test_a_program_can_be_a_side(gridbench):
    gridbench.write("row.grid", "gridbench map 1\ncells 1x3\n. . .\nquery 0,0 0,2\nquery 0,1 0,1\nend\n")
    duel = gridbench.json("duel", "flat-bfs", "row.grid", "--program", "echo YES 2 RR", "--for", "1ms")
    assert duel["new"] == "echo YES 2 RR" and duel["wrong"] is None and duel["comparisons"][0]["new_ns"] > 0


def test_a_wrong_side_is_not_timed(gridbench):
    gridbench.write("wrong.c", WRONG_BFS)
    duel = gridbench.json("duel", "flat-bfs", "wrong.c", *TINY, status=1)
    assert duel["wrong"]["side"] == "new" and duel["comparisons"] == []
    skipped = gridbench("duel", "wrong.c", "flat-bfs", *TINY, "--bisect", status=125)
    assert "wrong.c is wrong on" in skipped.stdout


@pytest.mark.parametrize("arguments, message", [
    (("flat-bfs",), "two sides"),
    (("flat-bfs", "flat-bsf"), "'flat-bsf' is not a solver"),
    (("flat-bfs", "HEAD~1:solver.c"), "'HEAD~1' is neither"),
    (("flat-bfs", f"{BINARY}:absent"), "no solver called 'absent'"),
    (("flat-bfs", "/bin/true"), "not a gridbench program"),
    (("flat-bfs", "flat-bfs", "--moves", 8, "--sizes", 8), "does not support"),
])
def test_what_cannot_be_a_duel_is_refused(gridbench, arguments, message):
    assert message in gridbench.refusal("duel", *arguments)


def test_bad_usage_stops_a_bisection_rather_than_blame_a_commit(gridbench):
    gridbench("duel", "flat-bfs", "flat-bfs", "--sizes", "many", "--bisect", status=128)


class Repository:
    def __init__(self, gridbench):
        self.gridbench = gridbench
        self.git("init", "-q")

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *identity, *map(str, arguments)], cwd=self.gridbench.folder, check=True,
                              capture_output=True, text=True).stdout.strip()

    def commit(self, files):
        for name, content in files.items():
            self.gridbench.write(name, content)
        self.git("add", ".")
        self.git("commit", "-q", "-m", "change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def repository(gridbench):
    if not shutil.which("git"):
        pytest.skip("needs git")
    return Repository(gridbench)


def test_a_revision_is_built_aside_with_its_own_headers(gridbench, repository):
    repository.commit({"src/solver.c": '#include "body.h"\n', "src/body.h": BFS})
    gridbench.write("src/body.h", SLOW_BFS)
    gridbench.write("staged.txt", "")
    repository.git("add", "staged.txt")

    def snapshot():
        return {path: path.read_bytes() for path in gridbench.folder.rglob("*") if path.is_file()}

    before = snapshot()
    assert gridbench.json("duel", "HEAD:src/solver.c", "src/solver.c", *TINY, status=1)["verdict"] == "slower"
    assert snapshot() == before
    assert "HEAD:absent.c: that revision has no" in gridbench.refusal("duel", "HEAD:absent.c", "flat-bfs")
    assert "HEAD~1:solver.c" in gridbench.refusal("duel", "HEAD", "flat-bfs")


def test_git_bisect_finds_the_slowing_commit_past_one_that_does_not_build(repository):
    sources = [BFS, BFS + "\n", "broken\n", BFS + "\n\n", SLOW_BFS, SLOW_BFS + "\n"]
    commits = [repository.commit({"solver.c": source}) for source in sources]
    repository.git("bisect", "start", commits[-1], commits[0])
    duel = (BINARY, "duel", f"{commits[0]}:solver.c", "solver.c", *TINY, "--bisect")
    log = repository.git("bisect", "run", *duel)
    assert f"{commits[4]} is the first bad commit" in log
    assert "skip" in repository.git("bisect", "log")


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")
def test_a_revision_of_gridbench_is_built_with_cmake(gridbench, repository):
    """Its build only copies the program under test, which takes a moment and not a minute."""
    marker = "bench/isolate/worker.c"  # by which every release of duel knows gridbench's own repository
    assert (ROOT / marker).exists()
    recipe = ("cmake_minimum_required(VERSION 3.22)\nproject(gridbench NONE)\n"
              f'add_custom_target(gridbench ${{CMAKE_COMMAND}} -E copy "{BINARY}" gridbench)\n')
    repository.commit({"CMakeLists.txt": "message(FATAL_ERROR unfinished)\n", marker: ""})
    repository.commit({"CMakeLists.txt": recipe})
    duel = gridbench.json("duel", "HEAD", "hash-bfs", "--solver", "flat-bfs", "--sizes", 16, "--for", "1ms")
    assert duel["comparisons"][0]["old_solver"] == "flat-bfs"
    assert "unfinished" in gridbench("duel", "flat-bfs", "HEAD~1", "--bisect", status=125).stderr
    assert repository.git("status", "--porcelain") == ""


def test_calibrate_reports_false_alarms_and_the_smallest_slowdown(gridbench):
    found = gridbench.json("calibrate", "--sizes", 16, "--metrics", "query",
                           "--trials", 1, "--for", "4s", "--threshold", 900)
    assert found["trials"] == found["same"] == 1 and found["false_alarm_rate"] == 0
    assert 1 < found["smallest_slowdown"] < 100  # near the threshold of 9
    assert "too few rounds" in gridbench("calibrate", "--sizes", 16, "--trials", 2, "--for", "1ms").stdout
