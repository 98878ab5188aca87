#include "voxel/plan/relaxed_window.h"

enum { REACH = WW_GAP_REACH };

/* One plane of a chunk, at the levels of a window. */
typedef struct source {
    const ww_relaxed_chunk *chunk;
    const uint16_t *rows;
    size_t height;
    int32_t lowest; /* layer */
} source;

WW_INLINE source source_near(ww_relaxed_search *search, ww_relaxed_cell cell, ww_row_plane plane,
                             int32_t x, int32_t z) {
    const ww_relaxed_chunk *chunk = ww_relaxed_chunk_near(search, cell.chunk, x, z);
    return (source){chunk, chunk->rows[plane], (size_t)chunk->height,
                    cell.y - WW_UNDER_FEET - chunk->bottom};
}

WW_INLINE ww_row load_row(source from, int32_t z) {
    const uint16_t *rows = &from.rows[(size_t)(z & 15) * from.height];
    ww_row loaded;
    if (WW_LIKELY((uint32_t)from.lowest <= from.height - 8))
        memcpy(&loaded, &rows[from.lowest], sizeof loaded);
    else
        for (int i = 0; i < 8; i++)
            loaded[i] = rows[ww_relaxed_layer(from.chunk, from.chunk->bottom + from.lowest + i)];
    return loaded;
}

void ww_load_window(ww_relaxed_search *search, ww_relaxed_cell cell, ww_row_plane plane,
                    ww_window_rows *loaded) {
    const uint16_t columns = (1 << WW_WINDOW_SIDE) - 1;
    int shift = (cell.x - REACH) & 15;
    ww_row *next = loaded->rows;
    *next++ = (ww_row){0};
    for (int32_t z = cell.z - REACH; z <= cell.z + REACH;) {
        source west = source_near(search, cell, plane, cell.x - REACH, z);
        source east = source_near(search, cell, plane, cell.x + REACH, z);
        for (int32_t last = WW_MIN(z | 15, cell.z + REACH); z <= last; z++)
            *next++ =
                (load_row(west, z) >> shift | load_row(east, z) << 1 << (15 - shift)) & columns;
    }
    *next = (ww_row){0};
}

bool ww_keep_within_reach(ww_window_rows *takeoffs, ww_row levels) {
    static const int half_widths[REACH + 1] = {5, 5, 5, 4, 4, 2}; /* as in ww_straight_gaps */
    ww_row any = {0};
#pragma GCC unroll 11
    for (int dz = -REACH; dz <= REACH; dz++) {
        int half = half_widths[abs(dz)];
        any |= takeoffs->rows[WW_WINDOW_MIDDLE + dz] &=
            levels & (uint16_t)(((2 << 2 * half) - 1) << (REACH - half));
    }
    return !ww_row_is_empty(any);
}
