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
                     json_text(series->workload), "metric", series->figure, "kind",
                     metric_kind_name(series->kind));
}

static json_t *series_json(const history_series *series) {
    json_t *described = name_json(series), *points = json_array();
    for (size_t i = 0; i < series->points.count; i++) {
        const history_point *point = &series->points.items[i];
        json_array_append_new(points,
                              json_pack("{s:I, s:o, s:o, s:o, s:b}", "run", (json_int_t)point->entry, "value",
                                        json_quantity(point->value), "low",
                                        json_quantity(point->timing ? point->timing->low : NAN), "high",
                                        json_quantity(point->timing ? point->timing->high : NAN),
                                        "follows_on", point->follows_on));
    }
    json_object_set_new(described, "points", points);
    return described;
}

typedef struct {
    const history_series *series;
    const history_shift *shift;
    size_t entry, last_entry_before;
} placed_shift;
typedef LIST(placed_shift) placed_shift_list;

static placed_shift_list shifts_by_commit(const run_history *history) {
    placed_shift_list placed = {0};
    for (size_t entry = 0; entry < history->entries.count; entry++) {
        for (size_t i = 0; i < history->series.count; i++) {
            const history_series *series = &history->series.items[i];
            for (size_t k = 0; k < series->shifts.count; k++) {
                const history_point *point = &series->points.items[series->shifts.items[k].point];
                if (point->entry == entry)
                    LIST_PUSH(&placed,
                              (placed_shift){series, &series->shifts.items[k], entry, point[-1].entry});
            }
        }
    }
    return placed;
}

static json_t *shift_json(const run_history *history, const placed_shift *placed) {
    json_t *described = name_json(placed->series);
    json_object_update_new(
        described,
        json_pack("{s:I, s:o, s:o, s:o, s:o}", "run", (json_int_t)placed->entry, "commit",
                  json_text(history->entries.items[placed->entry].run.repository.commit), "previous_commit",
                  json_text(history->entries.items[placed->last_entry_before].run.repository.commit),
                  "before", json_quantity(placed->shift->before), "after",
                  json_quantity(placed->shift->after)));
    return described;
}

json_t *history_json(const run_history *history) {
    json_t *runs = json_array(), *shifts = json_array(), *series = json_array();
    placed_shift_list placed = shifts_by_commit(history);
    for (size_t i = 0; i < history->entries.count; i++)
        json_array_append_new(runs, entry_json(&history->entries.items[i]));
    for (size_t i = 0; i < placed.count; i++)
        json_array_append_new(shifts, shift_json(history, &placed.items[i]));
    for (size_t i = 0; i < history->series.count; i++)
        json_array_append_new(series, series_json(&history->series.items[i]));
    LIST_FREE(&placed);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "runs", runs, "shifts", shifts, "notes",
                     json_text_list(&history->notes), "skipped", json_text_list(&history->skipped), "series",
                     series);
}

static void add_shift_row(table *rows, const history_entry *entry, const placed_shift *placed,
                          bool first_of_entry) {
    const history_series *series = placed->series;
    const char *subject = entry->run.repository.subject;
    table_add(rows, "%s", first_of_entry ? history_entry_label(entry).text : "");
    table_add(rows, "%.40s", first_of_entry && subject ? subject : "");
    table_add(rows, "%s", series->solver);
    table_add(rows, "%s", series->workload);
    table_add(rows, "%s", series->figure);
    table_add(rows, "%s", metric_label(series->kind, placed->shift->before).text);
    table_add(rows, "%s", metric_label(series->kind, placed->shift->after).text);
    table_add(rows, "%s", label_change(placed->shift->before, placed->shift->after).text);
}

void history_print(const run_history *history, bool markdown, FILE *out) {
    placed_shift_list placed = shifts_by_commit(history);
    table rows = table_create("lllllrrr", "at", "subject", "solver", "workload", "figure", "before", "after",
                              "change");
    size_t shifted_runs = 0;
    for (size_t i = 0; i < placed.count; i++) {
        bool first_of_entry = i == 0 || placed.items[i - 1].entry != placed.items[i].entry;
        shifted_runs += first_of_entry;
        add_shift_row(&rows, &history->entries.items[placed.items[i].entry], &placed.items[i],
                      first_of_entry);
    }
    if (placed.count > 0) {
        (markdown ? table_print_markdown : table_print)(&rows, out);
        fputc('\n', out);
    }
    print_notes(&history->notes, markdown, out);
    fprintf(out, "Runs: %zu. Series: %zu. Runs at which something shifted: %zu.\n", history->entries.count,
            history->series.count, shifted_runs);
    table_free(&rows);
    LIST_FREE(&placed);
}
