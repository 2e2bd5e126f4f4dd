#include "regress/verdict.h"

const char *verdict_name(verdict found) {
    static const char *const names[] = {"same", "inconclusive", "faster", "slower"};
    return names[found];
}
