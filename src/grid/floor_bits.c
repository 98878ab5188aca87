#include "grid/floor_bits.h"

#include "grid/grid.h"

ww_floor_bits ww_floor_bits_of(const ww_grid *grid) {
    return (ww_floor_bits){grid->floors, (uint32_t)grid->width, (uint32_t)grid->height,
                           grid->stride, ww_cell_at(grid, (ww_point){0, 0})};
}
