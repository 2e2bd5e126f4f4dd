/* A solver's own way of writing a path, and the queries that it is not asked: the GB_CONVENTION_ bits
 * of solver.h. The runner applies them, so whoever calls it sees answers in the usual form. */
#pragma once

#include "support/text.h"

enum {
    EVERY_CONVENTION = (GB_CONVENTION_REACHABLE_ONLY << 1) - 1,
    CONVENTIONS_OF_PATHS =
        GB_CONVENTION_REVERSED | GB_CONVENTION_NO_START | GB_CONVENTION_WAYPOINTS | GB_CONVENTION_XY,
    CONVENTIONS_OF_QUERIES =
        GB_CONVENTION_OPEN_ENDPOINTS | GB_CONVENTION_DISTINCT_ENDPOINTS | GB_CONVENTION_REACHABLE_ONLY,
};

/* The name of one bit, such as "no-start". */
const char *convention_name(uint32_t convention);
/* The names of the bits, joined by commas as --conventions takes them. The caller frees it. */
char *conventions_to_text(uint32_t conventions);
/* Adds the bits of names that are joined by commas. */
bool conventions_parse(const char *text, uint32_t *conventions, gb_error *error);

/* False, with the reason, for a world in which such a path could not be read. */
bool conventions_allow_world(uint32_t conventions, const gb_world *world, gb_error *error);
/* Those by which the query may not be asked. For `reachable-only` this takes a search. */
uint32_t conventions_against_query(uint32_t conventions, const gb_world *world, gb_query query);

typedef LIST(gb_cell) path_cells;

/* The path in the usual form: every cell from the start to the goal, as row and column. The cells that
 * were given may be anywhere, and whatever is wrong with them is left for the judge. */
path_cells conventions_read_path(uint32_t conventions, const gb_world *world, gb_query query,
                                 const gb_cell *cells, size_t length);
gb_cell conventions_read_cell(uint32_t conventions, gb_cell cell);
