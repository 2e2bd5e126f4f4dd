/* Joins the shards of one sweep into the run that it would have been unsplit. */
#pragma once

#include "measure/run_file.h"
#include "support/text.h"

/* Refuses shards that are missing, doubled, or from another plan or build, and names them. */
bool merge_shards(const text_list *paths, run_file *merged, gb_error *error);
