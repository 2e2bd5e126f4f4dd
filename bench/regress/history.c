#include "regress/history.h"

#include <string.h>

#include "measure/comparable.h"
#include "measure/provenance.h"
#include "support/files.h"
#include "support/terminal.h"

enum { SUBJECT_BYTES_SHOWN = 60 };

static int compare_texts(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : ""); }

/* Orders runs by their count of commits, which rises from parent to child whatever the clocks said.
 * A shallow clone cannot count its commits, so if any run is from one, the commits' dates decide. */
static int by_commit(const void *left, const void *right, void *trust_counts) {
    const history_entry *a = left, *b = right;
    const run_file *one = &a->run, *other = &b->run;
    int order = !one->repository.commit - !other->repository.commit;
    int by_count =
        (one->repository.order > other->repository.order) - (one->repository.order < other->repository.order);
    if (order == 0 && *(const bool *)trust_counts) order = by_count;
    if (order == 0) order = compare_texts(one->repository.date, other->repository.date);
    if (order == 0) order = by_count;
    if (order == 0) order = one->repository.dirty - other->repository.dirty;
    if (order == 0) order = compare_texts(one->created, other->created);
    return order != 0 ? order : strverscmp(a->name, b->name);
}

static bool all_have_commit_counts(const run_history *history) {
    for (size_t i = 0; i < history->entries.count; i++) {
        const run_file *run = &history->entries.items[i].run;
        if (run->repository.commit && run->repository.order < 1) return false;
    }
    return true;
}

static bool load_entries(const char *folder, run_history *history, gb_error *error) {
    text_list names = {0};
    if (!folder_list(folder, &names, error)) return false;
    for (size_t i = 0; i < names.count; i++) {
        if (!text_ends_with(names.items[i], ".json")) continue;
        char *path = path_join(folder, names.items[i]);
        history_entry entry = {0};
        gb_error load_error;
        if (run_file_load(path, &entry.run, &load_error)) {
            entry.name = text_copy(names.items[i]);
            LIST_PUSH(&history->entries, entry);
        } else {
            text_list_add(&history->skipped, load_error.message);
            print_warning("skipped %s", load_error.message);
        }
        free(path);
    }
    text_list_free(&names);
    if (history->entries.count == 0) return fail(error, "%s has no run file that can be read", folder);
    bool trust_counts = all_have_commit_counts(history);
    qsort_r(history->entries.items, history->entries.count, sizeof(history_entry), by_commit, &trust_counts);
    return true;
}

static void add_tags(history_entry *entry, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        bool is_new = name != NULL;
        for (size_t k = 0; is_new && k < entry->tags.count; k++)
            is_new = strcmp(entry->tags.items[k], name) != 0;
        if (is_new) text_list_add(&entry->tags, name);
    }
}

/* Git is asked too, since a commit is often tagged after its run, and older runs recorded no tags. */
static void find_tags(const char *folder, run_history *history) {
    json_t *known = tags_by_commit(".");
    json_object_update_missing_new(known, tags_by_commit(folder));
    for (size_t i = 0; i < history->entries.count; i++) {
        history_entry *entry = &history->entries.items[i];
        if (!entry->run.repository.commit) continue;
        add_tags(entry, json_object_get(json_object_get(entry->run.json, "repository"), "tags"));
        add_tags(entry, json_object_get(known, entry->run.repository.commit));
    }
    json_decref(known);
}

label history_entry_label(const history_entry *entry) {
    const run_file *run = &entry->run;
    label name;
    if (run->repository.commit) {
        snprintf(name.text, sizeof name.text, "%.10s%s", run->repository.commit,
                 run->repository.dirty ? "+" : "");
    } else {
        snprintf(name.text, sizeof name.text, "%.*s", (int)sizeof name.text - 1, entry->name);
    }
    return name;
}

char *history_entry_subject(const history_entry *entry) {
    const char *subject = entry->run.repository.subject;
    if (!subject) return text_copy("");
    size_t length = strnlen(subject, SUBJECT_BYTES_SHOWN);
    while (length > 0 && (subject[length] & 0xC0) == 0x80) length--; /* not within a UTF-8 character */
    return text_format("%.*s%s", (int)length, subject, subject[length] ? "..." : "");
}

char *history_entry_title(const history_entry *entry) {
    char *subject = history_entry_subject(entry);
    text_list parts = {0};
    text_list_add(&parts, history_entry_label(entry).text);
    for (size_t i = 0; i < entry->tags.count; i++)
        text_list_take(&parts, text_format("[%s]", entry->tags.items[i]));
    if (*subject) text_list_take(&parts, text_format("(%s)", subject));
    free(subject);
    char *title = text_list_join(&parts, " ");
    text_list_free(&parts);
    return title;
}

static void add_point(const run_history *history, history_series *series, size_t entry,
                      const run_result *result, metric measured) {
    history_point point = {entry, measured.value, measured.timing, false};
    if (series->points.count > 0) {
        const run_file *last =
            &history->entries.items[series->points.items[series->points.count - 1].entry].run;
        const run_file *run = &history->entries.items[entry].run;
        unsigned required = metric_depends_on_machine(measured.kind) ? SAME_MACHINE_AND_COMPILER : 0;
        bool by_other_method =
            measured.kind == METRIC_TIME && (timing_method_changed(last, result->workload) ||
                                             clock_changed(last, result, measured.timing_kind));
        point.follows_on = runs_are_comparable(last->json, run->json, required, NULL) &&
                           !workload_changed(last, result->workload) && !by_other_method;
    }
    LIST_PUSH(&series->points, point);
}

/* Adds every series of this solver on this workload, from the entry where it first appears. */
static void add_series(run_history *history, const run_result *first, size_t first_entry) {
    history_series all[METRIC_COUNT];
    bool was_measured[METRIC_COUNT] = {0};
    for (size_t i = 0; i < METRIC_COUNT; i++)
        all[i] = (history_series){first->solver, first->workload->name, metric_of(first, i).name,
                                  .kind = metric_of(first, i).kind};
    for (size_t entry = first_entry; entry < history->entries.count; entry++) {
        const run_result *result =
            run_file_find_result(&history->entries.items[entry].run, first->solver, first->workload->name);
        for (size_t i = 0; result && result->status == RESULT_OK && i < METRIC_COUNT; i++) {
            metric measured = metric_of(result, i);
            if (isnan(measured.value)) continue;
            add_point(history, &all[i], entry, result, measured);
            was_measured[i] |= !measured.stands_in;
        }
    }
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        if (was_measured[i]) {
            series_find_shifts(&all[i]);
            LIST_PUSH(&history->series, all[i]);
        } else {
            LIST_FREE(&all[i].points);
        }
    }
}

static void note_changes(run_history *history, size_t entry) {
    const run_file *before = &history->entries.items[entry - 1].run,
                   *after = &history->entries.items[entry].run;
    text_list changes = {0};
    runs_are_comparable(before->json, after->json, SAME_MACHINE_AND_COMPILER, &changes);
    note_method_change(before, after, &changes);
    note_clock_change(before, after, &changes);
    for (size_t i = 0; i < after->workloads.count; i++) {
        const run_workload *workload = &after->workloads.items[i];
        if (workload_changed(before, workload))
            text_list_take(&changes, text_format("the workload %s changed", workload->name));
    }
    for (size_t i = 0; i < changes.count; i++)
        text_list_take(&history->notes,
                       text_format("at %s, %s", history_entry_label(&history->entries.items[entry]).text,
                                   changes.items[i]));
    text_list_free(&changes);
}

bool history_load(const char *folder, run_history *history, gb_error *error) {
    *history = (run_history){0};
    if (!load_entries(folder, history, error)) return false;
    find_tags(folder, history);
    json_t *seen = json_object();
    for (size_t entry = 0; entry < history->entries.count; entry++) {
        if (entry > 0) note_changes(history, entry);
        const run_file *run = &history->entries.items[entry].run;
        for (size_t i = 0; i < run->results.count; i++) {
            const run_result *result = &run->results.items[i];
            char *key = text_format("%s\n%s", result->solver, result->workload->name);
            if (!json_object_get(seen, key)) add_series(history, result, entry);
            json_object_set_new(seen, key, json_true());
            free(key);
        }
    }
    json_decref(seen);
    return true;
}

void history_free(run_history *history) {
    for (size_t i = 0; i < history->entries.count; i++) {
        free(history->entries.items[i].name);
        run_file_free(&history->entries.items[i].run);
        text_list_free(&history->entries.items[i].tags);
    }
    for (size_t i = 0; i < history->series.count; i++) {
        LIST_FREE(&history->series.items[i].points);
        LIST_FREE(&history->series.items[i].shifts);
    }
    LIST_FREE(&history->entries);
    LIST_FREE(&history->series);
    text_list_free(&history->skipped);
    text_list_free(&history->notes);
}
