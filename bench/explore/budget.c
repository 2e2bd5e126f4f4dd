#include "explore/budget.h"

#include "support/text.h"

void *budget_allocate(gb_meter *budget, size_t count, size_t item_size, gb_error *error) {
    void *block = gb_allocate(&budget->allocator, count, item_size);
    if (!block)
        budget_allows(budget, gb_fail(error, GB_NO_MEMORY, "no memory for a table of the cells"), error);
    return block;
}

bool budget_allows(const gb_meter *budget, gb_status status, gb_error *error) {
    if (status == GB_NO_MEMORY && budget->refused > 0) {
        gb_error cause = *error;
        gb_fail(error, status, "%s: at least %s are needed, and the budget is %s (see --memory)",
                cause.message, label_bytes((double)budget->refused).text,
                label_bytes((double)budget->budget).text);
    }
    return status == GB_OK;
}
