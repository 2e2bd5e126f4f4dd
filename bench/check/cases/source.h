/* The two kinds of case behind cases.h, and what they share. */
#pragma once

#include "check/cases/cases.h"
#include "check/sketch.h"

size_t seeded_batch_count(const case_source *source);
batch seeded_batch_at(const case_source *source, size_t number);
bool seeded_case(const case_source *source, size_t batch_number, size_t place, trial *made, gb_error *why);

size_t exhaustive_batch_count(const case_source *source);
batch exhaustive_batch_at(const case_source *source, size_t number);
bool exhaustive_case(const case_source *source, size_t batch_number, size_t place, trial *made,
                     gb_error *why);

/* The features that cases may have, and those that the user's rules give to every one. */
uint32_t source_allowed_features(const case_source *source);
uint32_t source_wanted_features(const case_source *source);
size_t source_max_cells(const case_source *source);

/* Builds the sketch under the user's rules, for the mode that `made` already has, and without the
 * queries that the solver cannot be asked. False if the solver does not take it. */
bool source_build(const case_source *source, const sketch *draft, trial *made, gb_error *why);
