#include "solvers/textbook/compile.h"

COMPILE_SEARCH(hash_bfs, BFS, HASH)

compiled_search *const gb_hash_searches[] = {hash_bfs};
