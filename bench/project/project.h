/* A project file: how to build a repository's solvers, what to run them on, and what the gate allows.
 * docs/projects.md describes it. */
#pragma once

#include "isolate/candidate.h"

#define PROJECT_SCHEMA 1
#define PROJECT_KIND "gridbench-project"

/* Its texts and rules are borrowed from the project. */
typedef struct {
    const char *name;
    candidate_kind kind;
    const char *target;        /* the plug-in's file, the command, or the entry's folder */
    const char *build, *flags; /* or NULL */
    double bound;              /* 0 for its own */
    uint32_t conventions;
    json_t *rules; /* such as {"moves": 8} */
} project_solver;

typedef struct {
    double threshold; /* as a share; negative if it is not set */
    double seconds;   /* 0 if it is not set */
    bool fails_if_inconclusive;
    text_list metrics;
} project_gate;

typedef struct {
    json_t *json;
    char *path, *folder; /* absolute */
    char *root;          /* of its git repository; NULL outside one */
    text_list adapter;   /* paths from the root */
    text_list left_out;  /* what is in the repository but is no source, such as this file */
    LIST(project_solver) solvers;
    project_gate gate;
} project;

/* Free it after a failure too. */
bool project_load(const char *path, project *loaded, gb_error *error);
void project_free(project *loaded);

/* Keeps a file or folder of results out of the copies, so that writing it causes no new build. */
void project_leave_out(project *owner, const char *path);

/* NULL if it has none of that name. */
const project_solver *project_find_solver(const project *owner, const char *name);
/* The same for a name in a sweep that has been read. */
const project_solver *project_solver_in_sweep(const project *owner, const char *name);
/* Its sweeps and defaults as an experiment, which the caller releases. Without sweeps it has one empty one.
 */
json_t *project_experiment(const project *owner);
/* False, with the reason, if it has no revisions. */
bool project_needs_repository(const project *owner, gb_error *error);
/* Today's file judges every revision. Adds a warning for each solver to which the commit's own file gives
 * other rules, other conventions or another bound. `commit` may be NULL. */
void project_find_changed_terms(const project *owner, const char *commit, const char *revision,
                                text_list *warnings);
