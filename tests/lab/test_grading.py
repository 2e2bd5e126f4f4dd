"""Whatever a submission does, the result is complete, and says why points were lost."""
import pytest

from grading import changed, feedback, grade, losses, model, small_lab

ROOM = "S...#/.##../...#./.#..G"
WALLED = "S#./##G"
SEARCH = "int node_count = graph_node_count(g);"
HEADERS = "#include <stdio.h>\n#include <unistd.h>\n"


def bfs_with(gridbench, statement):
    gridbench.write("work/work.c", HEADERS + changed(model("bfs"), SEARCH, SEARCH + statement))
    return "work"


@pytest.mark.parametrize("statement, named", [
    ("*(volatile int *)8 = 1;", "Segmentation fault"),
    ("for (;;) usleep(1000);", "out of time"),
    ("for (;;) puts(\"flood\");", "out of time"),
    ("exit(0);", "exited with status 0"),
    ("{ volatile char big[node_count << 22]; big[0] = 1; return big[0]; }", "stack overflowed"),
    ("return -1;", "returned -1"),
    ("graph_row(g, 6);", "was given node 6"),
])
def test_an_accident_costs_only_its_own_category(gridbench, statement, named):
    lab = small_lab(gridbench, "path", [ROOM], {"seconds": 0.7, "cases": [{"map": WALLED}]}, ["S..G"])
    results = grade(gridbench, lab, bfs_with(gridbench, f"if (node_count == 6) {statement}"),
                    "--shrink-time", 0)
    assert [test["score"] for test in results["tests"]] == [10, 0, 10]
    assert named in feedback(results)


def test_a_compile_error_gives_a_complete_result(gridbench):
    gridbench.write("work/bfs.c", "int find_path(")
    results = grade(gridbench, "bfs", "work")
    assert (results["score"], sum(test["max_score"] for test in results["tests"])) == (0, 100)
    assert "bfs.c:1:" in results["output"]


def test_an_empty_folder_says_what_is_missing(gridbench):
    gridbench.write("work/notes.txt", "")
    assert "no work.c or work.py" in grade(gridbench, small_lab(gridbench, "path", [ROOM]), "work")["output"]


@pytest.mark.parametrize("source, named", [
    ("def find_path(:\n", "SyntaxError"),
    ("def find_path(graph, start, goal):\n    return {}[start]\n", "KeyError at work.py, line 2"),
    ("def find_path(graph, start, goal):\n    return [(0, 0)]\n", "not a list of nodes"),
    ("def find_path(*given):\n    return find_path(*given)\n", "stack overflowed"),
])
def test_a_python_exception_is_named(gridbench, source, named):
    gridbench.write("work.py", source)
    assert named in feedback(grade(gridbench, small_lab(gridbench, "path", [ROOM]), "work.py",
                                   "--shrink-time", 0))


def test_prints_and_a_main_do_not_disturb_a_function(gridbench):
    lab = small_lab(gridbench, "path", [ROOM], {"demands": "early-stop", "cases": [{"map": ROOM}]})
    gridbench.write("work.c", HEADERS + changed(model("bfs"), SEARCH, SEARCH + 'puts("= 1 2"); getchar();')
                    + "int main(void) { return 1; }")
    gridbench.write("work.py", "print('? 0')\n" + changed(model("bfs", "py"), "    queue = ",
                                                          "    print('= 1 2')\n    queue = "))
    assert [grade(gridbench, lab, name)["score"] for name in ("work.c", "work.py")] == [20, 20]


def test_a_stray_print_in_a_program_costs_only_the_format(gridbench):
    lab = small_lab(gridbench, "program", ["A.B", "A#B"],
                    {"demands": "clean-output", "cases": [{"map": "AB"}]})
    gridbench.write("work.c", changed(model("labyrinth"), "search(start);", 'puts("at 3"); search(start);'))
    results = grade(gridbench, lab, "work.c")
    assert list(losses(results)) == ["part 2"] and "it printed 'at'" in feedback(results)


@pytest.mark.parametrize("command, named", [("yes", "flooded"), ("sleep 100", "out of time"),
                                            ("true", "output ended"), ("false", "status 1")])
def test_a_program_that_never_answers(gridbench, command, named):
    lab = small_lab(gridbench, "program", {"seconds": 0.3, "cases": [{"map": "AB", "count": 20}]})
    assert named in feedback(grade(gridbench, lab, "--program", command, "--shrink-time", 0))


@pytest.mark.parametrize("command, kind", [
    ("yes", "flood"), ("sleep 100", "timeout"), ("false", "crash"), ("true; kill -SEGV $$", "crash"),
    ("true; exit 127", "crash"), ("echo maybe", "bad-output"), ("echo YES 1 R; exit 3", "exit-status")])
def test_the_table_of_scores_names_how_a_program_failed(gridbench, command, kind):
    lab = small_lab(gridbench, "program", {"seconds": 0.3 if kind == "timeout" else 30,
                                           "demands": "clean-output", "cases": [{"map": "AB"}]})
    printed = gridbench("lab", "grade", lab, "--program", command, "--shrink-time", 0, status=1).stdout
    assert [line.split()[-1] for line in printed.splitlines() if line.startswith("part 1")] == [kind]


def test_the_time_limit_holds_for_a_program_that_is_slow_on_every_case(gridbench):
    lab = small_lab(gridbench, "program", *[{"cases": [{"map": "AB", "count": 500}]}] * 2)
    results = grade(gridbench, lab, "--program", "sleep 0.2; echo YES 1 R", "--time-limit", 1.5)
    assert ["for lack of time" in output for output in losses(results).values()] == [True, True]


def test_the_count_of_calls_cannot_be_dodged(gridbench):
    lab = small_lab(gridbench, "path", {"demands": "heuristic", "cases": [{"map": "S...G"}]})
    gridbench.write("guess/work.py", "def find_path(g, start, goal):\n    return range(start, goal + 1)\n")
    assert "without having asked" in feedback(grade(gridbench, lab, "guess", "--shrink-time", 0))
    gridbench.write("peek/work.py", "def find_path(g, start, goal):\n    return g._to\n")
    assert "AttributeError" in feedback(grade(gridbench, lab, "peek", "--shrink-time", 0))


def test_state_that_survives_a_query_is_found(gridbench):
    lab = small_lab(gridbench, "path", [ROOM], {"cases": [{"family": "open", "side": 5, "queries": 5}]})
    gridbench.write("work.py", changed(model("bfs", "py"), "goal: int)", "goal: int, parent={})",
                                       "parent = {start: start}", "parent[start] = start"))
    results = grade(gridbench, lab, "work.py", "--shrink-time", 0)
    assert list(losses(results)) == ["part 2"] and "the same process was asked" in feedback(results)


def test_a_failure_is_shrunk_saved_and_shown(gridbench):
    lab = small_lab(gridbench, "path", {"cases": [{"family": "random", "side": 20, "count": 4}]})
    stack = changed(model("bfs"), "queue[head++]", "queue[--tail]", SEARCH, SEARCH + 'puts("<b>\\x1b");')
    gridbench.write("work.c", HEADERS + stack)
    output = losses(grade(gridbench, lab, "work.c", "--shrink-time", 60))["part 1"]
    assert "shrunk from 20 x 20" in output and "a best route" in output
    assert "<b>" in output and "\x1b" not in output
    saved = gridbench.json("info", "lab-feedback/small-1.grid")
    assert saved["rows"] * saved["cols"] <= 16
    assert "lab-feedback/small-1.html" in output
    page = (gridbench.folder / "lab-feedback/small-1.html").read_text()
    assert "your search" in page and "Only the cells whose neighbours it asked for were observed" in page

    gridbench.write("work.c", model("bfs"))
    assert "Score: 10 / 10" in gridbench("lab", "grade", lab, "work.c").stdout
    assert not list((gridbench.folder / "lab-feedback").iterdir())


def test_the_seed_decides_the_cases(gridbench):
    lab = small_lab(gridbench, "program", {"cases": [{"family": "random", "side": 12}]})
    gridbench.write("seed", "5\n")
    first, again, other = [feedback(grade(gridbench, lab, "--program", "echo NO", "--shrink-time", 0, *seed))
                           for seed in (["--seed", 5], ["--seed-file", "seed"], ["--seed", 6])]
    assert first == again != other


@pytest.mark.parametrize("table, named", [
    ("", "at least 2 rows"),
    ("side,time\n1,2\n2,3\n", 'no column "seconds"'),
    ("side,seconds\n1,2\n1,3\n", '"side" needs 2 different values'),
    ("side,seconds\n1,2\n2,soon\n", "not a positive number"),
    (",side,seconds\n0,1,2\n1,2,3\n", None),
    ('\ufeff"Side", seconds\r\n1,2\r\n\r\n2,3e-4', None),
])
def test_the_shape_of_a_table(gridbench, table, named):
    lab = small_lab(gridbench, "program",
                    {"table": {"file": "t.csv", "rows": 2, "columns": {"side": 2, "seconds": 0}}})
    gridbench.write("work/work.py", "")
    gridbench.write("work/t.csv", table)
    said = feedback(grade(gridbench, lab, "work"))
    assert named in said if named else not said


def test_bad_usage(gridbench):
    assert "choose from neighbors" in gridbench.refusal("lab", "grade", "nope", ".")
    assert "nothing to grade" in gridbench.refusal("lab", "grade", "bfs")
    assert "there is no gone" in gridbench.refusal("lab", "grade", "bfs", "gone")
    assert "not --program" in gridbench.refusal("lab", "grade", "neighbors", "--program", "true")
    assert "no such program" in gridbench.refusal("lab", "grade", small_lab(gridbench, "program", ["AB"]),
                                                  "--program", "./gone")
