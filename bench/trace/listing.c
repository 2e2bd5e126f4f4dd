#include "trace/output.h"
#include "trace/wording.h"
#include "workload/draw.h"

enum { FRONTIER_SHOWN = 8 };

static void list_steps(FILE *out, const gb_world *world, const number_table *numbers,
                       const search_timeline *timeline) {
    timeline_cursor cursor = cursor_create(timeline);
    int width = snprintf(NULL, 0, "%zu", timeline->steps.count);
    for (size_t played = 1; played <= timeline->steps.count && !ferror(out); played++) {
        cursor_seek(&cursor, played);
        fprintf(out, "%*zu  ", width, played);
        print_last_step(out, world, numbers, &cursor);
        if (played < timeline->steps.count && !action_expands(timeline->steps.items[played].action)) continue;
        fprintf(out, "%*s    ", width, "");
        print_frontier(out, world, numbers, &cursor, FRONTIER_SHOWN);
    }
    cursor_free(&cursor);
}

static void draw_answer(FILE *out, const query_trace *trace, const recording *search) {
    drawing given = {
        trace->world, search->name, &trace->query, search->path.items, search->path.count, NULL, 0};
    if (!finding_exists(&search->found)) {
        given.title = NULL;
        draw_world(out, &given);
        return;
    }
    if (search->found.move < search->path.count) {
        given.marks = &search->path.items[search->found.move];
        given.mark_count = 1;
    }
    const char *title = trace->optimal_path.count > 0 ? "an optimal path" : "there is no route";
    draw_pair(out, &given,
              &(drawing){trace->world, title, &trace->query, trace->optimal_path.items,
                         trace->optimal_path.count, NULL, 0});
}

void trace_write_listing(FILE *out, const query_trace *trace) {
    number_table numbers = number_table_create(trace);
    fprintf(out, "%s\n\n", trace->summary);
    draw_world(out, &(drawing){.world = trace->world, .query = &trace->query});
    for (size_t i = 0; i < trace->recordings.count; i++) {
        const recording *search = &trace->recordings.items[i];
        fprintf(out, "\n%s\n", search->name);
        if (search->why_no_steps) fprintf(out, "No steps to show: %s.\n", search->why_no_steps);
        if (search->caveat) fprintf(out, "%s\n", search->caveat);
        list_steps(out, trace->world, &numbers, &search->timeline);
        fprintf(out, "\n%s\n", search->outcome);
        draw_answer(out, trace, search);
    }
    LIST_FREE(&numbers);
}
