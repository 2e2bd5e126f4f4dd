#include "regress/blame.h"

#include <string.h>

static int64_t count_commits(const run_file *before, const run_file *after) {
    if (!before->repository.commit || !after->repository.commit) return -1;
    if (strcmp(before->repository.commit, after->repository.commit) == 0) return 0;
    bool is_later = before->repository.order > 0 && after->repository.order > before->repository.order;
    return is_later ? after->repository.order - before->repository.order : -1;
}

static const char *find_doubt(const blame *blamed, const run_file *before, const run_file *after) {
    const history_shift *shift = blamed->shift;
    bool is_time = blamed->series->kind == METRIC_TIME;
    if (shift->is_jump) return "There are too few runs to be sure: a busy machine can slow one or two.";
    if (!before->repository.commit || !after->repository.commit)
        return "A run that was made outside a repository has no commit to blame.";
    if (before->repository.dirty || after->repository.dirty)
        return "A run was made with uncommitted changes, which may be the cause.";
    if (blamed->commits < 0) return "The runs do not say how many commits lie between them.";
    if (blamed->commits == 0) return "Both runs are of one commit, so no commit is the cause.";
    if (blamed->commits > 1 && shift->to - shift->from > 1)
        return "The runs cannot tell these commits apart.";
    if (blamed->commits > 1) return "The commits between these runs were not measured.";
    double apart = fmax(shift->before, shift->after) / fmin(shift->before, shift->after) - 1;
    if (is_time && apart < DEFAULT_TIME_THRESHOLD)
        return "A machine that is busy for a while can move a time this much.";
    return NULL;
}

static int compare_places(const blame *a, const blame *b) {
    if (a->to != b->to) return a->to < b->to ? -1 : 1;
    if (a->from != b->from) return a->from > b->from ? -1 : 1;
    return strcmp(a->doubt ? a->doubt : "", b->doubt ? b->doubt : "");
}

static int by_place_then_series(const void *left, const void *right) {
    const blame *a = left, *b = right;
    int order = compare_places(a, b);
    return order != 0 ? order : (a->series > b->series) - (a->series < b->series);
}

bool blames_are_alike(const blame *one, const blame *other) { return compare_places(one, other) == 0; }

blame_list blame_shifts(const run_history *history) {
    blame_list all = {0};
    for (size_t i = 0; i < history->series.count; i++) {
        const history_series *series = &history->series.items[i];
        for (size_t k = 0; k < series->shifts.count; k++) {
            const history_shift *shift = &series->shifts.items[k];
            blame blamed = {series, shift, .from = series->points.items[shift->from].entry,
                            .to = series->points.items[shift->to].entry};
            const run_file *before = &history->entries.items[blamed.from].run;
            const run_file *after = &history->entries.items[blamed.to].run;
            blamed.commits = count_commits(before, after);
            blamed.doubt = find_doubt(&blamed, before, after);
            LIST_PUSH(&all, blamed);
        }
    }
    if (all.count > 0) qsort(all.items, all.count, sizeof *all.items, by_place_then_series);
    return all;
}

char *blame_place(const run_history *history, const blame *blamed) {
    const history_entry *from = &history->entries.items[blamed->from];
    const history_entry *to = &history->entries.items[blamed->to];
    char *first = history_entry_title(from), *last = history_entry_title(to);
    bool is_next_file = !to->run.repository.commit && blamed->to == blamed->from + 1;
    char *place;
    if (!blamed->doubt || is_next_file) {
        place = text_format("At %s", last);
    } else if (blamed->commits > 1) {
        place =
            text_format("In the %lld commits after %s, up to %s", (long long)blamed->commits, first, last);
    } else {
        place = text_format("Between %s and %s", first, last);
    }
    free(first);
    free(last);
    return place;
}
