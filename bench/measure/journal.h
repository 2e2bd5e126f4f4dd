/* The journal of a sweep, RUN.json.partial: a line of JSON with the run's header, and then a line
 * for each finished workload. Lines are only ever added, so a kill or a full disk can spoil only the
 * last, which is dropped on reading. */
#pragma once

#include "support/json.h"

typedef struct {
    char *path;
    int descriptor;
    json_t *header;  /* NULL if the journal is empty */
    json_t *entries; /* an array */
} journal;

/* Creates the file if need be, locks it against another sweep, and reads what it holds. */
bool journal_open(const char *run_path, journal *partial, gb_error *error);
/* A journal that is kept only in memory. */
journal journal_without_file(void);

/* Restarting empties the journal first. Both take the JSON value, and return once it is on the disk. */
bool journal_restart(journal *partial, json_t *header, gb_error *error);
bool journal_append(journal *partial, json_t *entry, gb_error *error);

/* The file is removed unless `keep` is set. */
void journal_close(journal *partial, bool keep);
