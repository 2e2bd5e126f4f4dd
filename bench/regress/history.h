/* A folder of run files, in the order of their commits, and where each metric shifted. */
#pragma once

#include "regress/metrics.h"

typedef struct {
    char *name; /* of the file, within the folder */
    run_file run;
    text_list tags; /* of its commit */
} history_entry;

typedef struct {
    size_t entry;
    double value;
    const run_timing *timing;
    bool follows_on; /* whether it may be compared with the point before */
} history_point;

typedef struct {
    size_t from, to; /* the last point that is surely at the old level, and the first surely at the new */
    double before, after;
    bool is_jump; /* too few runs lie on one side of it to be sure of it */
} history_shift;

/* One metric of one solver on one workload. */
typedef struct {
    const char *solver, *workload, *metric_name;
    metric_kind kind;
    LIST(history_point) points;
    LIST(history_shift) shifts;
} history_series;

typedef struct {
    LIST(history_entry) entries;
    LIST(history_series) series;
    text_list skipped; /* for each file that could not be read, why */
    text_list notes;   /* where the workload, the timing method, the machine or the compiler changed */
} run_history;

/* Reads every .json file in the folder, and warns of each that is no run. Fails only if none is.
 * The caller frees the history either way. */
bool history_load(const char *folder, run_history *history, gb_error *error);
void history_free(run_history *history);

/* Copies a run into the folder, named after its commit, and never over another file. `stored` gets
 * the path, which the caller frees. */
bool history_add(const char *folder, const char *run_path, char **stored, gb_error *error);

/* The same for a run in memory. `stored` starts as NULL. */
bool history_store(const char *folder, const run_file *run, char **stored, gb_error *error);

/* The short commit, with a + if the checkout had changes; or else the file's name. */
label history_entry_label(const history_entry *entry);
/* The subject of its commit, cut short if it is long; or "". The caller frees it. */
char *history_entry_subject(const history_entry *entry);
/* The label with the commit's tags and subject: "4afe885f29 [v1.1] (Flood the map)". The caller frees it. */
char *history_entry_title(const history_entry *entry);

json_t *history_json(const run_history *history);
void history_print(const run_history *history, bool markdown, FILE *out);

/* Half of them at each level. */
enum { MIN_RUNS_FOR_TIME_SHIFT = 6 };

/* Fills in the shifts of a series that has its points. */
void series_find_shifts(history_series *series);
