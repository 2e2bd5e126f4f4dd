#include "seed_options.h"

#include <string.h>

#include "lab/cases.h"

/* The argument is overwritten once read, since any user can see a running program's arguments. */
static bool read_secret_seed(const char *text, void *field, gb_error *error) {
    lab_seed *seed = field;
    seed->given = read_seed(text, &seed->value, error);
    if (seed->given) memset((char *)text, 'x', strlen(text));
    return seed->given;
}

static bool read_seed_file(const char *text, void *field, gb_error *error) {
    lab_seed *seed = field;
    seed->given = seed_read(text, &seed->value, error);
    return seed->given;
}

const option lab_seed_options[] = {
    {"seed", "N", "the secret number that the cases are made from", read_secret_seed, 0},
    {"seed-file", "FILE", "read that number from a file", read_seed_file, 0},
    {0},
};
