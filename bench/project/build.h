/* Opens a project's solvers as they are at a revision. Each is built in a copy that the cache keeps. */
#pragma once

#include "project/project.h"
#include "project/source_tree.h"

typedef struct {
    const project *owner;
    char *label;  /* as it was typed, or "the working tree" */
    char *commit; /* NULL for the working tree */
    source_tree sources;
} project_revision;

/* A NULL `name` is the working tree. Nothing is built yet. Free it after a failure too. */
bool project_revision_find(const project *owner, const char *name, project_revision *found, gb_error *error);
void project_revision_free(project_revision *revision);

/* `given` overrides the file's flags and bound, and adds to its conventions. If the build fails, the end of
 * its log goes to standard error. Outside a repository there is no tree to copy, so it is built in place. */
candidate *project_open_solver(const project_revision *revision, const project_solver *described,
                               const candidate_options *given, gb_error *error);
