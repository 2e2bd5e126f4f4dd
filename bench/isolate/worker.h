#pragma once

#include "support/fail.h"

/* Makes this process a worker, which serves the runner that started it and then exits. It returns
 * only if there is no such runner. */
void worker_serve(gb_error *error);
