/* A cell in one word, row above column, so that a move is one addition. */
#pragma once

#include <gridbench/solver.h>

#include "base/compiler.h"

typedef uint32_t gb_packed_cell;

GB_INLINE gb_packed_cell gb_pack_cell(gb_cell cell) {
    return (gb_packed_cell)cell.row << 16 | (gb_packed_cell)cell.col;
}
GB_INLINE gb_cell gb_unpack_cell(gb_packed_cell packed) {
    return (gb_cell){(int32_t)(packed >> 16), (int32_t)(packed & 0xffff)};
}
GB_INLINE size_t gb_packed_index(gb_packed_cell packed, size_t cols) {
    return (packed >> 16) * cols + (packed & 0xffff);
}
