#include "trace/console.h"
#include "trace/playhead.h"
#include "workload/draw.h"

enum { FRONTIER_SHOWN = 8 };

static void list_steps(FILE *out, const gb_world *world, const timeline *line) {
    playhead head = playhead_create(line);
    int width = snprintf(NULL, 0, "%zu", line->steps.count);
    for (size_t played = 1; played <= line->steps.count && !ferror(out); played++) {
        playhead_seek(&head, played);
        char *sentence = playhead_sentence(&head, world);
        fprintf(out, "%*zu  %s\n", width, played, sentence);
        free(sentence);
        if (played < line->steps.count && !action_expands(line->steps.items[played].did)) continue;
        char *frontier = playhead_frontier_text(&head, world, FRONTIER_SHOWN);
        fprintf(out, "%*s    %s\n", width, "", frontier);
        free(frontier);
    }
    playhead_free(&head);
}

static void draw_answer(FILE *out, const trace *made, const recording *search) {
    drawing given = {
        made->world, search->name, &made->query, search->path.items, search->path.count, NULL, 0};
    if (!finding_exists(&search->found)) {
        given.title = NULL;
        draw_world(out, &given);
        return;
    }
    if (search->found.move < search->path.count) {
        given.marks = &search->path.items[search->found.move];
        given.mark_count = 1;
    }
    const char *title = made->best.count > 0 ? "an optimal path" : "there is no route";
    draw_pair(out, &given,
              &(drawing){made->world, title, &made->query, made->best.items, made->best.count, NULL, 0});
}

void trace_write_listing(FILE *out, const trace *made) {
    char *summary = trace_summary(made);
    fprintf(out, "%s\n\n", summary);
    free(summary);
    draw_world(out, &(drawing){.world = made->world, .query = &made->query});
    for (size_t i = 0; i < made->recordings.count; i++) {
        const recording *search = &made->recordings.items[i];
        fprintf(out, "\n%s\n", search->name);
        if (search->unwatched) fprintf(out, "No steps to show: %s.\n", search->unwatched);
        list_steps(out, made->world, &search->line);
        char *outcome = recording_outcome(search, made);
        fprintf(out, "\n%s\n", outcome);
        free(outcome);
        draw_answer(out, made, search);
    }
}
