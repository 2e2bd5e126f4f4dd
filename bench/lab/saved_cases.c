#include "lab/feedback.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lab/tasks/driver.h"
#include "support/escape.h"
#include "support/files.h"
#include "trace/case_page.h"
#include "workload/write.h"

typedef LIST(gb_event) event_list;

/* All that we see of a search is whose neighbours it asks for. Costs and parents are the best that those
 * calls had revealed. Which keys it held cannot be told, so a world with doors gives no events. */
static event_list infer_events(const gb_world *world, gb_cell start, const route *asked) {
    event_list events = {0};
    if (asked->count == 0 || world->features & GB_KEYS) return events;
    double *best = must_allocate(gb_cell_count(world), sizeof *best);
    for (size_t index = 0; index < gb_cell_count(world); index++) best[index] = INFINITY;
    best[gb_index(world, start)] = 0;
    LIST_PUSH(&events, (gb_event){GB_EVENT_REACH, {.cell = start}, {.cell = start}, 0, 0});

    for (size_t i = 0; i < asked->count; i++) {
        gb_state from = {.cell = asked->items[i]};
        double so_far = best[gb_index(world, from.cell)], prices[MAX_NEIGHBORS];
        if (isinf(so_far)) continue;
        LIST_PUSH(&events, (gb_event){GB_EVENT_EXPAND, from, from, so_far, so_far});
        gb_cell next[MAX_NEIGHBORS];
        for (int32_t k = 0, count = list_moves(world, from.cell, next, prices); k < count; k++) {
            double cost = so_far + prices[k], *known = &best[gb_index(world, next[k])];
            if (cost >= *known) continue;
            *known = cost;
            LIST_PUSH(&events, (gb_event){GB_EVENT_REACH, {.cell = next[k]}, from, cost, cost});
        }
    }
    free(best);
    return events;
}

/* False for a case that is too large for a page. */
static bool save_page(const problem *example, const case_outcome *mistake, const char *page) {
    event_list events =
        infer_events(example->world, example->steps.items[mistake->found.step].query.start, &mistake->asked);
    wrong_answer given = {.name = "your search",
                          .sentence = mistake->found.sentence,
                          .cells = mistake->path.items,
                          .length = mistake->path.count,
                          .events = events.items,
                          .event_count = events.count};
    bool saved = case_page_save(page, example, &given, NULL);
    LIST_FREE(&events);
    return saved;
}

static bool save_case(category_grade *result, const char *map, const char *page, gb_error *error) {
    enum { MAX_PAGE_CELLS = 128 * 128 };
    problem example = result->example.problem;
    if (example.steps.count > 0) example.steps.count = result->mistake.found.step + 1;
    if (!problem_save(&example, FORMAT_NATIVE, map, error)) return false;

    char *quoted_map = shell_quote(map), *quoted_page = shell_quote(page);
    if (example.steps.count == 0)
        result->follow_up = text_format("See it as a graph: gridbench info %s\n", quoted_map);
    else if (gb_cell_count(example.world) > MAX_PAGE_CELLS)
        result->follow_up = text_format("The case is saved in %s\n", map);
    else if (save_page(&example, &result->mistake, page))
        result->follow_up = text_format("Watch it in a browser: %s\nOr in the terminal: gridbench trace %s\n",
                                        page, quoted_map);
    else
        result->follow_up =
            text_format("Watch a right search on it: gridbench trace %s -o %s\n", quoted_map, quoted_page);
    free(quoted_page);
    free(quoted_map);
    return true;
}

bool save_cases(grade *graded, const char *folder, gb_error *error) {
    /* The folder may be one that a student handed in. */
    struct stat about;
    if (lstat(folder, &about) == 0 && S_ISLNK(about.st_mode)) return fail(error, "%s is a link", folder);

    bool saved = true;
    for (size_t place = 0; saved && place < graded->categories.count; place++) {
        category_grade *result = &graded->categories.items[place];
        char *map = text_format("%s/%s-%zu.grid", folder, graded->assignment->name, place + 1);
        char *page = text_format("%s/%s-%zu.html", folder, graded->assignment->name, place + 1);
        unlink(map);
        unlink(page);
        if (result->example.problem.world && strcmp(result->category->visibility, "visible") == 0)
            saved = folder_create(folder, error) && save_case(result, map, page, error);
        free(page);
        free(map);
    }
    return saved;
}
