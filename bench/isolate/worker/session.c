/* Opens the solver, hands out the requests, and words what goes wrong. */
#include "isolate/worker/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "isolate/built_in.h"
#include "isolate/worker/plugin.h"
#include "support/text.h"

bool session_fail(session *work, run_error_kind kind, const char *format, ...) {
    wire_header *header = work->shared->header;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(header->detail, sizeof header->detail, format, arguments);
    va_end(arguments);
    header->outcome = kind;
    return false;
}

bool session_malformed(session *work) {
    return session_fail(work, RUN_ERROR_NOT_RUN, "the worker cannot read the request");
}

static bool report_status(session *work, gb_status status, const gb_error *error) {
    if (status == GB_NO_MEMORY && work->meter.refused)
        return session_fail(work, RUN_ERROR_MEMORY, "asked for %s in all, and the limit is %s",
                            label_bytes((double)work->meter.refused).text,
                            label_bytes((double)work->meter.budget).text);
    /* A world may be turned down whenever it is prepared, but a query in it may not. */
    uint32_t operation = work->shared->header->operation;
    bool declined = (status == GB_UNSUPPORTED || status == GB_TOO_LARGE) && operation != WIRE_SOLVE;
    run_error_kind kind = status == GB_NO_MEMORY ? RUN_ERROR_MEMORY
                          : declined             ? RUN_ERROR_DECLINED
                                                 : RUN_ERROR_ERROR_STATUS;
    if (status == GB_UNSUPPORTED && !declined)
        return session_fail(work, kind,
                            "returned GB_UNSUPPORTED for a query in a world that it had accepted");
    return session_fail(work, kind, "%s", error->message);
}

bool session_review(session *work, gb_status status, const gb_error *error) {
    gb_error damage;
    if (work->fencing && !fence_is_intact(&work->fence, &damage))
        return session_fail(work, RUN_ERROR_CRASH, "%s", damage.message);
    if (work->printed_size > 0) {
        const char *text = work->printed + strspn(work->printed, "\r\n");
        return session_fail(work, RUN_ERROR_STRAY_PRINT, "printed '%.*s' to standard output",
                            (int)strcspn(text, "\r\n"), text);
    }
    return status == GB_OK || report_status(work, status, error);
}

static void describe(const gb_solver *solver, wire_description *about) {
    *about = (wire_description){.bound = solver->bound,
                                .features = solver->features,
                                .flags = solver->flags,
                                .max_side = solver->max_side,
                                .max_cells = solver->max_cells,
                                .observable = solver->solve_observed || solver->delegate,
                                .computes_fields = solver->field || solver->delegate};
    snprintf(about->name, sizeof about->name, "%s", solver->name);
    snprintf(about->representation, sizeof about->representation, "%s",
             solver->representation ? solver->representation : "");
    snprintf(about->search, sizeof about->search, "%s", solver->search ? solver->search : "");
    snprintf(about->summary, sizeof about->summary, "%s", solver->summary ? solver->summary : "");
}

static bool serve_open(session *work) {
    const wire_open *settings = board_take(work->shared, 1, sizeof *settings);
    const char *name = settings ? board_take(work->shared, settings->name_size, 1) : NULL;
    if (!name || !memchr(name, '\0', settings->name_size)) return session_malformed(work);
    work->settings = *settings;
    work->guarding = work->isolated && !settings->for_timing;

    gb_error error;
    if (settings->is_plugin) {
        if (!plugin_load(name, &work->plugin, &error))
            return session_fail(work, RUN_ERROR_NOT_RUN, "%s", error.message);
        work->solver = &work->plugin;
    }
    if (!work->solver) work->solver = find_built_in(name);
    if (!work->solver) return session_fail(work, RUN_ERROR_NOT_RUN, "it has no solver called '%s'", name);
    describe(work->solver, board_add(work->shared, NULL, sizeof(wire_description)));
    return true;
}

static bool dispatch(session *work, uint32_t operation) {
    if (operation == WIRE_OPEN) return serve_open(work);
    if (!work->solver) return session_malformed(work);
    if (operation == WIRE_LOAD) return serve_load(work);
    if (!work->pathfinder) return session_malformed(work);
    switch (operation) {
    case WIRE_EDIT: return serve_edit(work);
    case WIRE_SOLVE: return serve_solve(work);
    case WIRE_OBSERVE: return serve_observe(work);
    case WIRE_FIELD: return serve_field(work);
    case WIRE_TIME: return serve_time(work);
    case WIRE_MEASURE: return serve_measure(work);
    case WIRE_UNLOAD: return serve_unload(work);
    default: return session_fail(work, RUN_ERROR_DECLINED, "gridbench %s cannot do that", GRIDBENCH_VERSION);
    }
}

void session_serve(session *work) {
    uint32_t version = work->shared->header->version;
    work->shared->header->version = WIRE_VERSION; /* so that a later runner can fall back to ours */
    if (version != WIRE_VERSION)
        session_fail(work, RUN_ERROR_NOT_RUN, "gridbench %s speaks worker protocol %d, not %u",
                     GRIDBENCH_VERSION, WIRE_VERSION, version);
    else if (!board_rewind(work->shared, sizeof(wire_header)))
        session_malformed(work);
    else
        dispatch(work, work->shared->header->operation);
}

void session_end(session *work) {
    session_drop_world(work);
    if (!work->guarding) gb_path_destroy(&work->path);
    guarded_world_free(&work->guarded_world);
    guarded_pages_free(&work->guarded_path.pages);
    guarded_pages_free(&work->distances);
}
