#include "regress/history.h"

#include "support/table.h"

static json_t *entry_json(const history_entry *entry) {
    const run_file *run = &entry->run;
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:b, s:o}", "file", json_text(entry->name), "label",
                     json_text(history_entry_label(entry).text), "commit", json_text(run->repository.commit),
                     "date", json_text(run->repository.date), "subject", json_text(run->repository.subject),
                     "dirty", run->repository.dirty, "created", json_text(run->created));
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

/* A shift, with the entries that it lies between. */
typedef struct {
    const history_series *series;
    const history_shift *shift;
    size_t entry, last_entry_before;
} located_shift;
typedef LIST(located_shift) located_shift_list;

static located_shift_list shifts_by_commit(const run_history *history) {
    located_shift_list located = {0};
    for (size_t entry = 0; entry < history->entries.count; entry++) {
        for (size_t i = 0; i < history->series.count; i++) {
            const history_series *series = &history->series.items[i];
            for (size_t k = 0; k < series->shifts.count; k++) {
                const history_point *point = &series->points.items[series->shifts.items[k].point];
                if (point->entry == entry)
                    LIST_PUSH(&located,
                              (located_shift){series, &series->shifts.items[k], entry, point[-1].entry});
            }
        }
    }
    return located;
}

static json_t *shift_json(const run_history *history, const located_shift *located) {
    json_t *json = name_json(located->series);
    json_object_update_new(
        json,
        json_pack("{s:I, s:o, s:o, s:o, s:o}", "run", (json_int_t)located->entry, "commit",
                  json_text(history->entries.items[located->entry].run.repository.commit), "previous_commit",
                  json_text(history->entries.items[located->last_entry_before].run.repository.commit),
                  "before", json_quantity(located->shift->before), "after",
                  json_quantity(located->shift->after)));
    return json;
}

json_t *history_json(const run_history *history) {
    json_t *runs = json_array(), *shifts = json_array(), *series = json_array();
    located_shift_list located = shifts_by_commit(history);
    for (size_t i = 0; i < history->entries.count; i++)
        json_array_append_new(runs, entry_json(&history->entries.items[i]));
    for (size_t i = 0; i < located.count; i++)
        json_array_append_new(shifts, shift_json(history, &located.items[i]));
    for (size_t i = 0; i < history->series.count; i++)
        json_array_append_new(series, series_json(&history->series.items[i]));
    LIST_FREE(&located);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "runs", runs, "shifts", shifts, "notes",
                     json_text_list(&history->notes), "skipped", json_text_list(&history->skipped), "series",
                     series);
}

static void add_shift_row(table *rows, const history_entry *entry, const located_shift *located,
                          bool first_of_entry) {
    const history_series *series = located->series;
    const char *subject = entry->run.repository.subject;
    table_add(rows, "%s", first_of_entry ? history_entry_label(entry).text : "");
    table_add(rows, "%.40s", first_of_entry && subject ? subject : "");
    table_add(rows, "%s", series->solver);
    table_add(rows, "%s", series->workload);
    table_add(rows, "%s", series->metric_name);
    table_add(rows, "%s", metric_label(series->kind, located->shift->before).text);
    table_add(rows, "%s", metric_label(series->kind, located->shift->after).text);
    table_add(rows, "%s", label_change(located->shift->before, located->shift->after).text);
}

void history_print(const run_history *history, bool markdown, FILE *out) {
    located_shift_list located = shifts_by_commit(history);
    table rows = table_create("lllllrrr", "at", "subject", "solver", "workload", "figure", "before", "after",
                              "change");
    size_t shifted_runs = 0;
    for (size_t i = 0; i < located.count; i++) {
        bool first_of_entry = i == 0 || located.items[i - 1].entry != located.items[i].entry;
        shifted_runs += first_of_entry;
        add_shift_row(&rows, &history->entries.items[located.items[i].entry], &located.items[i],
                      first_of_entry);
    }
    if (located.count > 0) print_table(&rows, markdown, out);
    print_notes(&history->notes, markdown, out);
    fprintf(out, "Runs: %zu. Series: %zu. Runs at which something shifted: %zu.\n", history->entries.count,
            history->series.count, shifted_runs);
    table_free(&rows);
    LIST_FREE(&located);
}
