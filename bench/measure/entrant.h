/* One solver on one exam: checked first, then counted and timed. */
#pragma once

#include "check/verify.h"
#include "measure/exam.h"
#include "measure/run_file.h"
#include "measure/stopwatch.h"

typedef struct entrant entrant;

/* A batch, as this entrant runs it. */
typedef struct {
    entrant *owner;
    const batch *source;
    timing_kind timing;
    size_t rounds; /* a quick batch is run several times in one lap */
    runner_step *steps;
    verified_answer *expected; /* for one round */
    size_t laps;               /* so far, and what they took: for showing progress */
    double laps_ns;
} entrant_batch;

typedef enum {
    ENTRANT_RUNNING,
    ENTRANT_EXCUSED, /* skipped, or over a limit: `status` says which */
    ENTRANT_WRONG,
    ENTRANT_NOT_RUN, /* through no fault of its own */
} entrant_state;

struct entrant {
    const char *name;
    const candidate *solver;
    const exam *paper;
    bool is_peer;
    void (*on_lap)(void *listener, const char *name); /* between laps, so never on the clock */
    void *listener;

    runner *run;
    entrant_state state;
    result_status status;
    verification seen; /* seen.found is the reason for any state but ENTRANT_RUNNING */
    entrant_batch batches[BATCH_KINDS];

    char chosen[64];
    runner_memory prepared, used;
    run_counters counters[BATCH_FIRST];
    sample_list samples[TIMING_KINDS];
    double process_user_ns, process_system_ns;
    double instructions; /* 0 if they were not counted */
};

/* For an entrant with the first group of fields set and the rest zero. It prepares the solver, has
 * every answer judged, and takes its counters and bytes. It leaves the solver warm and loaded. */
void entrant_admit(entrant *one, const runner_options *options);

/* Times the later queries of one of the first two batches. */
stopwatch_job entrant_batch_job(entrant *one, batch_kind kind);
/* Times preparing afresh, and the first query after it. */
stopwatch_job entrant_fresh_job(entrant *one);

/* Has every answer judged again, move by move: timed answers come without their cells. */
void entrant_recheck(entrant *one);

/* Ends the solver's process. The measurements stay. */
void entrant_dismiss(entrant *one);
void entrant_free(entrant *one);
