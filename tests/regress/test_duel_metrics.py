"""What a duel measures, and what it says of it. As in test_duel.py, a slow side sleeps for a thousand times
as long as a query takes, and the threshold is a factor of ten."""
import math
import shlex
import shutil

import pytest

from program import ROOT, SANITIZED

BFS = (ROOT / "docs" / "examples" / "bfs.c").read_text()
SURE = ("--for", "120s", "--threshold", 900, "--save", "lost")
TINY = ("--sizes", 8, "--queries", 4, *SURE)
HURRIED = ("duel", "flat-bfs", "flat-bfs", "--sizes", 16, "--for", "1ms")


def changed(after_query="", on_prepare="", helpers=""):
    return BFS.replace("GB_PLUGIN(", f"""
#include <stdlib.h>
#include <unistd.h>
{helpers}
static gb_status solve_changed(const gb_context *context, gb_query query, gb_path *path) {{
    gb_status status = solve(context, query, path);
    {after_query}
    return status;
}}
static gb_status prepare(gb_context *context) {{
    (void)context;
    {on_prepare}
    return GB_OK;
}}
GB_PLUGIN(.prepare = prepare, """).replace(".solve = solve)", ".solve = solve_changed)")


def duel_with(gridbench, new, *options, old=None, status=1):
    gridbench.write("old.c", old or changed())
    gridbench.write("new.c", new)
    return gridbench.json("duel", "old.c", "new.c", *options, status=status)


def slower_rows(duel):
    return [row for row in duel["comparisons"] if row["verdict"] == "slower"]


def test_rare_slow_queries_show_in_the_tail_and_one_command_repeats_them(gridbench):
    rare = changed("if (query.start.row == 3 && query.start.col < 3) usleep(3000);")
    workload = ("--families", "open", "--sizes", 16, "--queries", 256, "--metrics", "tail")
    (row,) = slower_rows(duel_with(gridbench, rare, *workload, *SURE))
    why = row["why"]
    assert row["metric"] == "tail" and why["file"].startswith("lost/slower-tail-")
    assert why["queries"] and all(lost["start"][0] == 3 and lost["new_ns"] > 3e6 for lost in why["queries"])
    assert why["work_rose"] is None  # it has no counters

    again = gridbench.json(*shlex.split(why["command"])[1:], "--metrics", "query", "--save", "lost", status=1)
    assert again["verdict"] == "slower"


def test_queries_with_no_route_have_rows_of_their_own(gridbench):
    gridbench.write("wall.grid", "gridbench map 1\ncells 1x5\n. . . # .\n"
                                 "query 0,0 0,2\nquery 0,0 0,4\nquery 0,4 0,0\nend\n")
    duel = duel_with(gridbench, changed("if (path->length == 0) usleep(500);"), "wall.grid", *SURE)
    flooded, sealed = slower_rows(duel)
    assert flooded["metric"] == sealed["metric"] == "unreachable" and "sealed starts" in sealed["workload"]
    assert [lost["goal"] for lost in flooded["why"]["queries"]] == [[0, 4]]
    assert duel["comparisons"][0]["metric"] == "query"


def test_dearer_preparing_is_slower_and_says_how_many_queries_repay_it(gridbench):
    duel = duel_with(gridbench, changed(on_prepare="usleep(10000);"), *TINY, "--metrics", "query,prepare",
                     old=changed("usleep(500);"))
    query, prepare = duel["comparisons"]
    assert (duel["verdict"], query["verdict"], prepare["verdict"]) == ("slower", "faster", "slower")
    saved = query["old_ns"] * (1 - query["ratio"])
    assert prepare["queries_to_repay"] == math.ceil((prepare["new_ns"] - prepare["old_ns"]) / saved)


@pytest.mark.skipif(SANITIZED, reason="the sanitizer's heap keeps no peak")
def test_memory_from_malloc_counts_even_if_it_is_untouched_and_freed_at_once(gridbench):
    greedy = changed("void *volatile block = malloc(4 << 20); free(block);")
    (row,) = duel_with(gridbench, greedy, *TINY, "--metrics", "memory")["comparisons"]
    assert (row["metric"], row["verdict"], row["new_ns"]) == ("memory", "slower", None)
    assert row["new_bytes"] - row["old_bytes"] == pytest.approx(4 << 20, rel=0.02)


def test_it_says_that_the_work_rose(gridbench):
    workload = ("--families", "open", "--sizes", 64, "--queries", 4, "--metrics", "query")
    page = gridbench("duel", "flat-astar", "hash-bfs", *workload, *SURE, "--threshold", 200, "--markdown",
                     status=1).stdout
    assert "#### Why query is slower" in page and "The work rose: `expanded` went from" in page
    assert "To repeat them: `gridbench duel flat-astar hash-bfs" in page and "\\`" not in page


@pytest.mark.skipif(SANITIZED or not shutil.which("valgrind"),
                    reason="needs Valgrind, and a build that it can run")
def test_the_profile_names_the_function_that_grew(gridbench):
    waste = "__attribute__((noinline)) static void waste(void) { for (volatile int i = 0; i < 300000;) i++; }"
    duel = duel_with(gridbench, changed("waste();", helpers=waste), *TINY, "--metrics", "query", "--profile")
    first = duel["comparisons"][0]["why"]["profile"][0]
    assert (first["function"], first["old"]) == ("waste", 0) and first["new"] > 300000


def test_every_metric_has_a_row_and_other_sizes_keep_the_short_queries(gridbench):
    rows = gridbench.json(*HURRIED, "--densities", 0.35)["comparisons"]
    assert {row["metric"] for row in rows} == {"query", "unreachable", "tail", "prepare", "memory"}
    assert [row["workload"] for row in rows if row["metric"] == "query"] == [
        "random 16x16 35% walls", "random 16x16 35% walls, short queries"]


@pytest.mark.parametrize("maps, distinct", [(("--maps", 3), 3), ((), 16)])
def test_each_round_has_a_new_map_unless_maps_limits_them(gridbench, maps, distinct):
    note = """unsigned hash = 0;
    for (size_t i = 0; i < gb_cell_count(context->world); i++) hash = hash * 31 + context->world->tiles[i];
    FILE *log = fopen("maps.txt", "a");
    fprintf(log, "%u\\n", hash);
    fclose(log);"""
    noting = changed(on_prepare=note, helpers="#include <stdio.h>")
    duel_with(gridbench, noting, *TINY, *maps, "--metrics", "memory", old=noting, status=0)
    assert len(set((gridbench.folder / "maps.txt").read_text().split())) == distinct


def test_an_inconclusive_duel_says_what_would_decide_it_and_may_fail(gridbench):
    assert gridbench.json(*HURRIED, "--inconclusive", "fail", status=1)["to_decide"]["seconds"] >= 1
    assert "About `--for " in gridbench(*HURRIED, "--markdown").stdout
    assert "pass" in gridbench.refusal(*HURRIED, "--inconclusive", "maybe")


def test_what_could_not_be_measured_is_named(gridbench):
    said = gridbench(*HURRIED, "--families", "open", "--metrics", "query,unreachable,edit").stdout
    assert "Not measured: unreachable on open 16x16," in said
    assert "Not measured: edit, since no workload" in said

    gridbench.write("row.grid", "gridbench map 1\ncells 1x3\n. . .\nquery 0,0 0,2\nend\n")
    duel = gridbench.json("duel", "flat-bfs", "row.grid", "--program", "echo YES 2 RR", "--for", "1ms")
    assert {entry["metric"] for entry in duel["unmeasured"]} == {"unreachable", "prepare", "memory"}

    assert "field cannot be measured" in gridbench.refusal(*HURRIED, "--metrics", "field")
    assert "--metrics" in gridbench.refusal(*HURRIED, "--metrics", "speed")
