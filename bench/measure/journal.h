/* The side file of a sweep, RUN.json.partial: a line of JSON with the run's header, and then a line
 * for each finished workload. Lines are only ever added, so a kill or a full disk can spoil no more
 * than the last, which is dropped on reading. */
#pragma once

#include "support/json.h"

typedef struct {
    char *path;
    int descriptor;
    json_t *header;  /* NULL if it holds nothing */
    json_t *entries; /* an array */
} journal;

/* Creates it if need be, locks it against another sweep, and reads what it holds. */
bool journal_open(const char *run_path, journal *side, gb_error *error);
/* One that lives in memory alone. */
journal journal_without_file(void);

/* Forgets all that it held. Both take the value; what they wrote is on the disk when they return. */
bool journal_restart(journal *side, json_t *header, gb_error *error);
bool journal_append(journal *side, json_t *entry, gb_error *error);

/* The file is removed unless `keep` is set. */
void journal_close(journal *side, bool keep);
