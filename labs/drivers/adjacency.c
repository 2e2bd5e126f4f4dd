/* Calls build_graph(), and reports the list of each node in the question. */
#include "driver.h"
#include "grid.h"

static void answer(const request *asked) {
    grid map = {asked->header.rows, asked->header.cols, asked->cells};
    list_graph graph = build_graph(&map);
    if (graph.node_count != asked->node_count)
        complain("the graph has %d nodes for %d cells: every cell gets one, walls too", graph.node_count,
                 asked->node_count);
    if (!graph.lists) complain("the graph's lists are NULL");

    fputc('=', to_grader);
    for (int i = 0; i < asked->header.question_size; i++) {
        node_list list = graph.lists[asked->question[i]];
        if (list.count < 0 || list.count > 16)
            complain("node %d has a count of %d: was it ever set?", asked->question[i], list.count);
        fprintf(to_grader, " %d", list.count);
        for (int k = 0; k < list.count; k++)
            fprintf(to_grader, " %d %d", list.nodes[k] / map.cols, list.nodes[k] % map.cols);
    }
    fputc('\n', to_grader);
}
