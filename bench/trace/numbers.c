#include "trace/numbers.h"

#include <float.h>

enum { LEAST_DIGITS = 6 };

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

number_table number_table_create(const query_trace *trace) {
    number_table numbers = {0};
    for (size_t i = 0; i < trace->recordings.count; i++) {
        const trace_step_list *steps = &trace->recordings.items[i].timeline.steps;
        for (size_t at = 0; at < steps->count; at++) {
            const trace_step *taken = &steps->items[at];
            LIST_PUSH(&numbers, taken->cost);
            if (taken->priority != taken->cost) LIST_PUSH(&numbers, taken->priority);
        }
    }
    if (numbers.count == 0) return numbers;
    qsort(numbers.items, numbers.count, sizeof(double), compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < numbers.count; i++)
        if (numbers.items[i] != numbers.items[kept - 1]) numbers.items[kept++] = numbers.items[i];
    numbers.count = kept;
    return numbers;
}

size_t number_index(const number_table *numbers, double number) {
    const double *found = bsearch(&number, numbers->items, numbers->count, sizeof number, compare_numbers);
    return (size_t)(found - numbers->items);
}

/* The last digit is worth less than the gap to the nearest other number, so rounding moves each of the two
 * less than half way to the other. The whole part is never rounded away. */
label number_label(const number_table *numbers, double number) {
    if (number == floor(number)) return label_exact(number);
    size_t at = number_index(numbers, number);
    double gap = 1;
    if (at > 0) gap = fmin(gap, number - numbers->items[at - 1]);
    if (at + 1 < numbers->count) gap = fmin(gap, numbers->items[at + 1] - number);
    double digits = floor(log10(fabs(number))) - floor(log10(0.999 * gap)) + 1;
    if (digits > DBL_DIG) return label_exact(number);
    label rounded;
    snprintf(rounded.text, sizeof rounded.text, "%.*g", (int)fmax(digits, LEAST_DIGITS), number);
    return rounded;
}
