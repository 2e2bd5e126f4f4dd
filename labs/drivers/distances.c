/* Calls grid_distances() or list_distances() from the start of each query. */
#include "driver.h"
#include "grid.h"

static void answer(const request *asked) {
    grid map = {asked->header.rows, asked->header.cols, asked->cells};
    list_graph graph = asked->header.as_graph ? build_graph(&map) : (list_graph){0};
    int *distance = allocate((size_t)asked->node_count, sizeof *distance);
    for (int i = 0; i < asked->header.question_size; i += 2) {
        for (int node = 0; node < asked->node_count; node++) distance[node] = -999;
        if (asked->header.as_graph)
            list_distances(&graph, asked->question[i], distance);
        else
            grid_distances(&map, asked->question[i], distance);

        fputc('=', to_grader);
        for (int node = 0; node < asked->node_count; node++) fprintf(to_grader, " %d", distance[node]);
        fputc('\n', to_grader);
        fflush(to_grader);
    }
    free(distance);
}
