"""What `bench` times: queries that the solver has not met, on several maps, compared in pairs."""
import itertools
import json
import os
import random
import re
from collections import Counter

import pytest

from measure.runs import bench, plugin

# Writes "MAP START GOAL FOUND" for each query, where MAP is a hash of the tiles.
LOG = """
    unsigned hash = 0;
    for (size_t i = 0; i < cells; i++) hash = hash * 31 + world->tiles[i];
    FILE *log = fopen(getenv("QUERY_LOG"), "a");
    fprintf(log, "%u %zu %zu %d\\n", hash, start, gb_index(world, query.goal), path->length > 0);
    fclose(log);"""


def logged(gridbench, *options, code=LOG):
    """The run, and the numbers that `code` logged for each query that the solver was asked."""
    log = gridbench.write("queries.log", "")
    run = bench(gridbench, "--solver", plugin(gridbench, after=code), "--no-precheck", *options,
                env={"QUERY_LOG": str(log)})
    return run, [tuple(map(int, line.split())) for line in log.read_text().splitlines()]


def test_a_solver_that_remembers_its_queries_gains_nothing(gridbench):
    remembers = plugin(gridbench, before="""
        static bool met[48 * 48][48 * 48];
        bool *known = &met[gb_index(world, query.start)][gb_index(world, query.goal)];
        if (!*known) usleep(1000);
        *known = true;""")
    result, = bench(gridbench, "--sizes", 48, "--solver", remembers, "--no-precheck", "--maps", 1,
                    "--repetitions", 6)["results"]
    for kind in ("query", "unreachable", "first_query"):
        assert len(result[kind]["samples_ns"]) == 6 and min(result[kind]["samples_ns"]) >= 1e6


@pytest.mark.skipif(tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (5, 14),
                    reason="needs MADV_POPULATE_WRITE")
def test_memory_that_is_first_used_in_a_sample_has_been_faulted_in(gridbench):
    """Each query looks at a page that none has used: of a block from malloc, and of a far larger mapping."""
    _, seen = logged(gridbench, "--sizes", 24, code="""
        int mincore(void *, size_t, unsigned char *), getpagesize(void);
        static char reserved[512 << 20], *block;
        if (!block) block = malloc(64 << 20);
        size_t page = (size_t)getpagesize(), offset = (4 << 20) + calls * page;
        unsigned char in_block = 0, in_reserved = 0;
        mincore((void *)(((size_t)block + offset) / page * page), 1, &in_block);
        mincore((void *)(((size_t)reserved + offset) / page * page), 1, &in_reserved);
        FILE *log = fopen(getenv("QUERY_LOG"), "a");
        fprintf(log, "%d %d\\n", in_block & 1, in_reserved & 1);
        fclose(log);""")
    assert [resident for resident, _ in itertools.groupby(seen)] == [(0, 0), (1, 0)] * 2


@pytest.mark.parametrize("options, maps, samples, covers", [
    (("--repetitions", 5), 5, 5, "maps"), (("--repetitions", 5, "--maps", 2), 2, 5, "maps"),
    (("--maps", 7), 7, 7, "maps"), (("--maps", 1), 1, 2, "queries")])
def test_the_samples_span_the_maps_that_the_run_file_says(gridbench, options, maps, samples, covers):
    run, asked = logged(gridbench, "--sizes", 24, *options)
    assert run["workloads"][0]["timing"] == {"method": "fresh", "covers": covers, "maps": maps, "queries": 4}
    assert len({tiles for tiles, *_ in asked}) == maps
    assert len(run["results"][0]["query"]["samples_ns"]) == samples


def test_each_sample_has_a_process_of_its_own(gridbench):
    _, pids = logged(gridbench, "--sizes", 24, "--repetitions", 5, code="""
        FILE *log = fopen(getenv("QUERY_LOG"), "a");
        fprintf(log, "%d\\n", (int)getpid());
        fclose(log);""")
    assert len(set(pids)) == 1 + 5  # the counted batch has the first


def test_the_counted_batch_does_not_depend_on_the_samples(gridbench):
    options = ("--sizes", 24, "--solvers", "flat-dfs")
    usual, other = bench(gridbench, *options), bench(gridbench, *options, "--maps", 3, "--timed-queries", 11)
    assert usual["workloads"][0]["fingerprint"] == other["workloads"][0]["fingerprint"]
    assert other["workloads"][0]["timing"]["queries"] == 11
    for key in ("answers", "counters", "unreachable_counters", "bytes_peak", "bytes_held"):
        assert usual["results"][0][key] == other["results"][0][key]
    assert usual["plan"]["fingerprint"] != other["plan"]["fingerprint"]


def test_each_sampled_pair_with_no_route_is_asked_both_ways(gridbench):
    _, asked = logged(gridbench, "--sizes", 32, "--densities", 0.3, "--timed-queries", 64)
    first_map = asked[0][0]
    no_route = Counter((start, goal) for tiles, start, goal, found in asked
                       if tiles != first_map and not found)
    assert len(no_route) == 4 and no_route == Counter({(goal, start): 2 for start, goal in no_route})


def test_a_scenario_keeps_its_queries_and_says_what_its_interval_covers(gridbench):
    gridbench.write("a.grid", "gridbench map 1\ncells 1x4\n. . . .\nquery 0,0 0,3\nquery 0,2 0,1\nend\n")
    run, asked = logged(gridbench, "a.grid")
    assert {query[1:3] for query in asked} == {(0, 3), (2, 1)}
    timing = run["workloads"][0]["timing"]
    assert timing == {"method": "repeated", "covers": "repeats", "maps": 1, "queries": 2}
    assert "covers only the repeating" in gridbench("bench", "a.grid", "--solver", "flat-bfs").stdout
    assert "--maps is for generated maps" in gridbench.refusal("bench", "a.grid", "--maps", 3)


def test_an_answer_that_is_wrong_only_on_a_later_map_is_caught_and_the_map_named(gridbench):
    """The path keeps its length, so only replaying it shows the fault."""
    walls = gridbench("gen", "random", "--size", 24, "--density", 0.2).stdout.count("#")
    picky = plugin(gridbench, after=f"""
        int walls = 0;
        for (size_t i = 0; i < cells; i++) walls += world->tiles[i] == GB_TILE_WALL;
        if (walls != {walls} && path->length > 2) path->cells[1].row += 3;""")
    options = ("bench", "--sizes", 24, "--densities", 0.2, "--solver", picky, "--no-precheck", "--queries", 4)
    gridbench(*options, "--maps", 1)
    seed, = re.findall(r"the map of --seed (\d+)", gridbench(*options, status=1).stderr)
    assert "the map of" not in gridbench(*options, "--maps", 1, "--seed", seed, status=1).stderr


def test_the_time_for_a_node_is_of_the_timed_queries(gridbench):
    result, = bench(gridbench, "--sizes", 24, "--solvers", "flat-bfs", "--timed-queries", 1)["results"]
    nodes = [query / node for query, node in zip(result["query"]["samples_ns"],
                                                 result["query"]["node"]["samples_ns"])]
    assert len(nodes) == 2 and all(1 <= count <= 24 * 24 for count in nodes)
    assert nodes == [pytest.approx(round(count), rel=2e-3) for count in nodes]


def verdicts(gridbench, ratios):
    """What the summary says of a workload for each list of ratios, graph over grid. The samples' own
    times vary ten times as much as anything in the ratios."""
    run = bench(gridbench, "--sizes", 8, "--solvers", "csr-bfs,flat-bfs", "--shard", "1/1")
    (workload,), results = run["workloads"], run["results"]
    run.update(workloads=[], results=[])
    run["plan"]["workloads"] = len(ratios)
    chance = random.Random(1)
    for position, shares in enumerate(ratios):
        run["workloads"].append({**workload, "name": f"w{position}", "position": position})
        grid = [chance.uniform(500, 1500) for _ in shares]
        for result, samples in zip(results, ([ns * share for ns, share in zip(grid, shares)], grid)):
            low, median, high = (sorted(samples)[rank] for rank in (1, 4, 7))
            timing = {"median_ns": median, "low_ns": low, "high_ns": high, "samples_ns": samples}
            run["results"].append({**result, "workload": f"w{position}", "query": timing})
    gridbench.write("shard.json", json.dumps(run))
    summary = gridbench("merge", "shard.json", "-o", "run.json", "--force").stdout
    return re.findall(r"^w\d+ +(grid|graph|too close)", summary, re.MULTILINE)


def around(ratio, spread):
    return [ratio + spread * step / 4 for step in (0, -4, 3, -1, 2, -3, 4, 1, -2)]


def test_pairs_show_a_difference_that_the_intervals_hide(gridbench):
    one_outlier = around(1.1, 0.02)[:-1] + [0.4]
    ratios = [around(1.1, 0.02), around(0.9, 0.02), one_outlier, around(1.02, 0.001), around(1.1, 0.3)]
    assert verdicts(gridbench, ratios) == ["grid", "graph", "grid", "too close", "too close"]


def test_no_lead_is_claimed_beside_equal_medians(gridbench):
    """The fifth sample is the grid's median, and the sixth is the one below it."""
    assert verdicts(gridbench, [[1.2, 1.2, 1.2, 1.2, 1, 1, 1.2, 1.2, 1.2]]) == ["too close"]


def test_weak_evidence_is_enough_for_one_comparison_but_not_among_many(gridbench):
    weak = around(1.08, 0.05)
    assert verdicts(gridbench, [weak]) == ["grid"]
    assert verdicts(gridbench, [weak] + [around(1, 0.05)] * 40) == ["too close"] * 41
    assert verdicts(gridbench, [weak] + [around(2, 0.05)] * 40) == ["grid"] * 41


@pytest.mark.parametrize("workload", [("--sizes", 24, "--densities", 0.3), ("a.grid",)], ids=["fresh", "own"])
def test_a_solver_is_timed_by_its_conventions(gridbench, workload):
    gridbench.write("a.grid", "gridbench map 1\ncells 1x4\n. . # .\n"
                              "query 0,0 0,3\nquery 0,0 0,1\nquery 0,1 0,1\nend\n")
    quirky = plugin(gridbench, after="if (path->length < 2) abort(); gb_path_reverse(path);")
    options = (*workload, "--solver", quirky)
    gridbench("bench", *options, status=1)
    run = bench(gridbench, *options, "--conventions", "reversed,reachable-only,distinct-endpoints")
    result, = run["results"]
    assert len(result["query"]["samples_ns"]) == 2 and result["unreachable"] is None
