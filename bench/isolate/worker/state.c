#include "isolate/worker/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool worker_fail(worker_state *worker, run_error_kind kind, const char *format, ...) {
    wire_header *header = worker->shared->header;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(header->detail, sizeof header->detail, format, arguments);
    va_end(arguments);
    header->outcome = kind;
    return false;
}

bool worker_fail_malformed(worker_state *worker) {
    return worker_fail(worker, RUN_ERROR_NOT_RUN, "the worker cannot read the request");
}

static bool report_status(worker_state *worker, gb_status status, const gb_error *error) {
    if (status == GB_NO_MEMORY && worker->meter.refused)
        return worker_fail(worker, RUN_ERROR_MEMORY, "asked for %s in all, and the limit is %s",
                           label_bytes((double)worker->meter.refused).text,
                           label_bytes((double)worker->meter.budget).text);
    /* A solver may decline a world whenever it is prepared, but not a query in a world that it accepted. */
    uint32_t operation = worker->shared->header->operation;
    bool declined = (status == GB_UNSUPPORTED || status == GB_TOO_LARGE) && operation != WIRE_SOLVE;
    if (declined) return worker_fail(worker, RUN_ERROR_DECLINED, "%s", error->message);
    if (status == GB_NO_MEMORY) return worker_fail(worker, RUN_ERROR_MEMORY, "%s", error->message);
    if (status == GB_UNSUPPORTED)
        return worker_fail(worker, RUN_ERROR_ERROR_STATUS,
                           "returned GB_UNSUPPORTED for a query in a world that it had accepted");
    return worker_fail(worker, RUN_ERROR_ERROR_STATUS, "%s", error->message);
}

bool worker_check_call(worker_state *worker, gb_status status, const gb_error *error) {
    gb_error damage;
    if (worker->has_redzones && !redzone_is_intact(&worker->redzones, &damage))
        return worker_fail(worker, RUN_ERROR_CRASH, "%s", damage.message);
    if (worker->printed_size > 0) {
        const char *text = worker->printed + strspn(worker->printed, "\r\n");
        return worker_fail(worker, RUN_ERROR_STRAY_PRINT, "printed '%.*s' to standard output",
                           (int)strcspn(text, "\r\n"), text);
    }
    return status == GB_OK || report_status(worker, status, error);
}
