/* Writes a new project: its file, an adapter that works as it is, and a workflow for GitHub Actions. */
#pragma once

#include "support/text.h"

/* "c", "c++", "python", "javascript" and NULL. */
extern const char *const project_language_names[];

enum { LANGUAGE_OF_MOST_FILES = -1 };

typedef struct {
    const char *folder;
    int language;              /* its place among the names */
    const char *build, *flags; /* for the project file; or NULL */
    const char *url, *ref;     /* where the workflow gets gridbench; or NULL */
    bool skips_workflow;
} init_request;

typedef struct {
    const char *language;
    char *project, *adapter, *workflow; /* paths; the last may be NULL */
    bool kept_workflow;                 /* one was there already */
} init_result;

/* If the project file or the adapter exists, nothing is written. Free the result either way. */
bool project_init(const init_request *request, init_result *result, gb_error *error);
void init_result_free(init_result *result);
