#include "explore/loaded_solver.h"
#include "support/text.h"

void *metered_allocate(gb_meter *meter, size_t count, size_t item_size, gb_error *error) {
    void *block = gb_allocate(&meter->allocator, count, item_size);
    if (!block) metered_ok(meter, gb_fail(error, GB_NO_MEMORY, "no memory for a table of the cells"), error);
    return block;
}

bool metered_ok(const gb_meter *meter, gb_status status, gb_error *error) {
    if (status == GB_NO_MEMORY && meter->refused > 0) {
        gb_error cause = *error;
        gb_fail(error, status, "%s: at least %s are needed, and the budget is %s (see --memory)",
                cause.message, label_bytes((double)meter->refused).text,
                label_bytes((double)meter->budget).text);
    }
    return status == GB_OK;
}
