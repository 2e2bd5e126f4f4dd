/* Reads and checks a lab.json. */
#pragma once

#include "lab/lab.h"

/* Fills in the lab from the file at its `path`. Close it after a failure too. */
bool lab_file_read(lab *opened, gb_error *error);
