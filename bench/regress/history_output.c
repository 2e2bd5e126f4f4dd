#include "regress/history.h"

#include <string.h>

#include "regress/blame.h"
#include "regress/suggested_duel.h"
#include "support/escape.h"
#include "support/table.h"

enum { LATEST_RUNS_SHOWN = 10 };

static suggested_duel duel_for(const run_history *history, const blame *blamed) {
    const run_file *before = &history->entries.items[blamed->from].run;
    const run_file *after = &history->entries.items[blamed->to].run;
    const history_series *series = blamed->series;
    return suggest_duel(before, after, run_file_find_result(after, series->solver, series->workload));
}

/* `git bisect` looks for the commit at which a duel first says `slower`. */
static bool suits_bisection(const blame *blamed) {
    return blamed->commits > 1 && blamed->shift->after > blamed->shift->before;
}

/* ---- JSON --------------------------------------------------------------------------------- */

static json_t *entry_json(const history_entry *entry) {
    const run_file *run = &entry->run;
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o}", "file", json_text(entry->name), "label",
                     json_text(history_entry_label(entry).text), "commit", json_text(run->repository.commit),
                     "date", json_text(run->repository.date), "subject", json_text(run->repository.subject),
                     "dirty", run->repository.dirty, "created", json_text(run->created), "tags",
                     json_text_list(&entry->tags));
}

static json_t *name_json(const history_series *series) {
    return json_pack("{s:o, s:o, s:s, s:s}", "solver", json_text(series->solver), "workload",
                     json_text(series->workload), "metric", series->metric_name, "kind",
                     metric_kind_name(series->kind));
}

static json_t *series_json(const history_series *series) {
    json_t *json = name_json(series), *points = json_array();
    for (size_t i = 0; i < series->points.count; i++) {
        const history_point *point = &series->points.items[i];
        json_array_append_new(points,
                              json_pack("{s:I, s:o, s:o, s:o, s:b}", "run", (json_int_t)point->entry, "value",
                                        json_quantity(point->value), "low",
                                        json_quantity(point->timing ? point->timing->low : NAN), "high",
                                        json_quantity(point->timing ? point->timing->high : NAN),
                                        "follows_on", point->follows_on));
    }
    json_object_set_new(json, "points", points);
    return json;
}

static json_t *shift_json(const run_history *history, const blame *blamed) {
    json_t *json = name_json(blamed->series);
    json_object_update_new(
        json,
        json_pack("{s:I, s:o, s:o, s:o, s:o}", "run", (json_int_t)blamed->to, "commit",
                  json_text(history->entries.items[blamed->to].run.repository.commit), "previous_commit",
                  json_text(history->entries.items[blamed->from].run.repository.commit), "before",
                  json_quantity(blamed->shift->before), "after", json_quantity(blamed->shift->after)));
    char *place = blame_place(history, blamed);
    suggested_duel suggested = duel_for(history, blamed);
    json_object_update_new(
        json, json_pack("{s:I, s:o, s:b, s:o, s:o, s:o, s:o}", "previous_run", (json_int_t)blamed->from,
                        "commits", blamed->commits < 0 ? json_null() : json_integer(blamed->commits),
                        "blamed", !blamed->doubt, "place", json_text(place), "doubt",
                        json_text(blamed->doubt), "duel", json_text(suggested.duel), "bisect",
                        json_text(suits_bisection(blamed) ? suggested.bisect : NULL)));
    suggested_duel_free(&suggested);
    free(place);
    return json;
}

json_t *history_json(const run_history *history) {
    json_t *runs = json_array(), *shifts = json_array(), *jumps = json_array(), *series = json_array();
    blame_list blames = blame_shifts(history);
    for (size_t i = 0; i < history->entries.count; i++)
        json_array_append_new(runs, entry_json(&history->entries.items[i]));
    for (size_t i = 0; i < blames.count; i++) {
        const blame *blamed = &blames.items[i];
        json_array_append_new(blamed->shift->is_jump ? jumps : shifts, shift_json(history, blamed));
    }
    for (size_t i = 0; i < history->series.count; i++)
        json_array_append_new(series, series_json(&history->series.items[i]));
    LIST_FREE(&blames);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "runs", runs, "shifts", shifts, "notes",
                     json_text_list(&history->notes), "skipped", json_text_list(&history->skipped), "series",
                     series, "jumps", jumps);
}

/* ---- The terminal and Markdown ------------------------------------------------------------ */

static bool is_in_a_range(const blame_list *blames, size_t entry) {
    for (size_t i = 0; i < blames->count; i++)
        if (blames->items[i].from < entry && entry <= blames->items[i].to) return true;
    return false;
}

/* The latest runs, those with a tag, and those at which something may have shifted. */
static void print_runs(const run_history *history, const blame_list *blames, bool markdown, FILE *out) {
    table rows = table_create("rllll", "run", "at", "date", "tags", "subject");
    for (size_t i = 0; i < history->entries.count; i++) {
        const history_entry *entry = &history->entries.items[i];
        bool is_latest = i + LATEST_RUNS_SHOWN >= history->entries.count;
        if (!is_latest && entry->tags.count == 0 && !is_in_a_range(blames, i)) continue;
        const run_file *run = &entry->run;
        char *tags = text_list_join(&entry->tags, ", "), *subject = history_entry_subject(entry);
        table_add(&rows, "%zu", i + 1);
        table_add(&rows, "%s", history_entry_label(entry).text);
        table_add(&rows, "%.10s", run->repository.date ? run->repository.date : run->created);
        table_add(&rows, "%s", tags);
        table_add(&rows, "%s", subject);
        free(subject);
        free(tags);
    }
    print_table(&rows, markdown, out);
    table_free(&rows);
}

static void print_heading(const run_history *history, const blame *blamed, bool markdown, FILE *out) {
    char *place = blame_place(history, blamed);
    char *printable = text_printable(place, strlen(place));
    if (markdown) {
        fputs("#### ", out);
        write_markdown_text(out, printable);
        fputs("\n\n", out);
    } else {
        fprintf(out, "%s:\n", printable);
    }
    free(printable);
    free(place);
}

/* Markdown takes indented lines as code, in which nothing needs escaping. */
static void print_command(const char *command, FILE *out) {
    char *printable = text_printable(command, strlen(command));
    fputs("\n    ", out);
    for (const char *at = printable; *at; at++) {
        fputc(*at, out);
        if (*at == '\n') fputs("    ", out);
    }
    fputs("\n\n", out);
    free(printable);
}

static void print_how_to_settle(const run_history *history, const blame *blamed, FILE *out) {
    suggested_duel suggested = duel_for(history, blamed);
    fputs(blamed->doubt ? blamed->doubt : "Separate runs can mislead about a time.", out);
    if (suggested.duel) {
        fputs(" To settle it:\n", out);
        print_command(suggested.duel, out);
    } else if (blamed->commits != 0) {
        fputs("\nTo settle it, build the solver as it was in each run, and name the builds as OLD and NEW "
              "in:\n",
              out);
        char *command = text_format("gridbench duel OLD NEW %s", suggested.options);
        print_command(command, out);
        free(command);
    } else {
        fputs("\n\n", out);
    }
    if (suggested.lacks_sweep && blamed->commits != 0)
        fputs("Add the options of the workload's sweep: the experiment gives it no name to find it by.\n\n",
              out);
    if (suggested.bisect && suits_bisection(blamed)) {
        fputs("If that says slower, to find the commit:\n", out);
        print_command(suggested.bisect, out);
    }
    suggested_duel_free(&suggested);
}

static double size_of_shift(const blame *blamed) {
    return fabs(log((blamed->shift->after + 1) / (blamed->shift->before + 1)));
}

/* The blames are alike. The duel is that of the largest shift. */
static void print_group(const run_history *history, const blame *blames, size_t count, bool markdown,
                        FILE *out) {
    table rows = table_create("lllrrr", "solver", "workload", "figure", "before", "after", "change");
    const blame *largest = blames;
    for (size_t i = 0; i < count; i++) {
        const history_series *series = blames[i].series;
        const history_shift *shift = blames[i].shift;
        table_add(&rows, "%s", series->solver);
        table_add(&rows, "%s", series->workload);
        table_add(&rows, "%s", series->metric_name);
        table_add(&rows, "%s", metric_label(series->kind, shift->before).text);
        table_add(&rows, "%s", metric_label(series->kind, shift->after).text);
        table_add(&rows, "%s", label_change(shift->before, shift->after).text);
        if (size_of_shift(&blames[i]) > size_of_shift(largest)) largest = &blames[i];
    }
    print_heading(history, largest, markdown, out);
    print_table(&rows, markdown, out);
    if (largest->doubt || largest->series->kind == METRIC_TIME) print_how_to_settle(history, largest, out);
    table_free(&rows);
}

void history_print(const run_history *history, bool markdown, FILE *out) {
    blame_list blames = blame_shifts(history);
    print_runs(history, &blames, markdown, out);
    size_t first = 0, jumps = 0;
    for (size_t i = 0; i < blames.count; i++) {
        jumps += blames.items[i].shift->is_jump;
        if (i + 1 < blames.count && blames_are_alike(&blames.items[i], &blames.items[i + 1])) continue;
        print_group(history, &blames.items[first], i + 1 - first, markdown, out);
        first = i + 1;
    }
    print_notes(&history->notes, markdown, out);
    fprintf(out, "Runs: %zu. Series: %zu. Shifts: %zu.", history->entries.count, history->series.count,
            blames.count - jumps);
    if (jumps > 0) fprintf(out, " Jumps with too few runs to be sure: %zu.", jumps);
    if (history->entries.count < MIN_RUNS_FOR_TIME_SHIFT)
        fprintf(out, " A shift in time takes %d runs to show.", MIN_RUNS_FOR_TIME_SHIFT);
    fputc('\n', out);
    LIST_FREE(&blames);
}
