/* Every verdict on a run, as JSON for the Python in reports/, which draws them and makes none.
 * They are worked out when a report is drawn, and never stored, so old run files get them too. */
#pragma once

#include "measure/run_file.h"

/* An object with an entry for each workload's name. Solvers and workloads are given by name.
 *
 *   sides                   {solver: "graph" or "grid"}, for those that are on a side
 *   textbook                the textbook solvers
 *   rankings                {timing: [{solver, clearly_faster_than}]}, fastest first
 *   graph_or_grid           [{graph, grid, winner, search}] at queries: one for each search that both ran
 *   best_graph_or_grid      the same at any exact search, with a null search; null if they ran only one
 *   graph_or_grid_at_edits  likewise, at edits
 *   payback                 [{graph, grid, verdict, queries, fewest_queries, most_queries}]
 *   series_competitors      the solvers that can be the series_winner
 *   series_winner           {fastest, next, clear}, or null
 *   on_one_thread           the workload to compare with, or null
 *   without_teleporters     likewise
 *   slowed_by_teleporters   the solvers that are clearly faster for each node on that workload
 *   node_times              {solver: [median, low, high]}, for each node expanded
 *   event_rates             {solver: {unit, instructions, l1_misses, ...}}, from --explain
 *   gaps                    [{faster, slower, verdict, lead, expected_lead, causes, reason}], as in causes.h
 */
json_t *verdicts_json(const run_file *run);
