/* A grid's floors and a mark for each cell, in squares of 8 by 8 that each fill one cache line.
 *
 * The rim of a huge search crosses many thousands of rows. Stored row by row, each would cost it
 * two cache lines and two pages. Here a page holds 64 by 64 cells. */
#ifndef WW_GRID_TILED_MARKS_H
#define WW_GRID_TILED_MARKS_H

#include "base/memory.h"
#include "grid/grid.h"

#define WW_TILE_SIDE 8
#define WW_BAND_TILES 8 /* tiles run column by column, within a band of this many rows of them */

typedef struct ww_tile {
    uint8_t marks[WW_TILE_SIDE * WW_TILE_SIDE / 2]; /* two to a byte */
    uint16_t floors[WW_TILE_SIDE + 2];              /* with a border of one cell */
    bool has_floors;                                /* they are copied in when first needed */
    uint8_t padding[11];
} ww_tile;

/* A cell's y above its x. */
typedef uint64_t ww_tiled_cell;

typedef struct ww_tiles {
    void *block;
    ww_tile *tiles;
    size_t count;
    unsigned x_bits;
    size_t column_tiles, band_tiles; /* in one column of a band, and in a whole band */
} ww_tiles;

/* Every mark starts as 0. Release `block` when done. False if memory ran out. */
static inline bool ww_tiles_init(ww_tiles *tiles, const ww_grid *grid) {
    size_t across = (size_t)grid->width / WW_TILE_SIDE + 1,
           down = (size_t)grid->height / WW_TILE_SIDE + 1;
    tiles->x_bits = (unsigned)ww_highest_bit((uint64_t)grid->width | WW_TILE_SIDE) + 1;
    tiles->column_tiles = WW_MIN(down, WW_BAND_TILES);
    tiles->band_tiles = across * tiles->column_tiles;
    tiles->count = (down + WW_BAND_TILES - 1) / WW_BAND_TILES * tiles->band_tiles;
    if (!(tiles->block =
              ww_allocate_zeroed(&grid->host.allocator, tiles->count + 1, sizeof(ww_tile))))
        return false;
    tiles->tiles = (ww_tile *)((char *)tiles->block + -(uintptr_t)tiles->block % sizeof(ww_tile));
    return true;
}

WW_INLINE ww_tiled_cell ww_tiled_cell_at(const ww_tiles *tiles, ww_point point) {
    return (uint64_t)point.y << tiles->x_bits | (uint64_t)point.x;
}

WW_INLINE ww_point ww_tiled_point(const ww_tiles *tiles, ww_tiled_cell cell) {
    return (ww_point){(int32_t)(cell & ((UINT64_C(1) << tiles->x_bits) - 1)),
                      (int32_t)(cell >> tiles->x_bits)};
}

/* A cell's tile, and its number there, row by row. */
typedef struct ww_tile_place {
    ww_tile *tile;
    unsigned number;
} ww_tile_place;

WW_INLINE ww_tile_place ww_tile_place_of(const ww_tiles *tiles, ww_point point) {
    uint32_t x = (uint32_t)point.x, y = (uint32_t)point.y, row = y / WW_TILE_SIDE;
    return (ww_tile_place){tiles->tiles + row / WW_BAND_TILES * tiles->band_tiles +
                               x / WW_TILE_SIDE * tiles->column_tiles + row % WW_BAND_TILES,
                           y % WW_TILE_SIDE * WW_TILE_SIDE + x % WW_TILE_SIDE};
}

WW_INLINE unsigned ww_tile_mark(ww_tile_place place) {
    return place.tile->marks[place.number / 2] >> place.number % 2 * 4 & 0xf;
}

WW_INLINE void ww_flip_tile_mark(ww_tile_place place, unsigned bits) {
    place.tile->marks[place.number / 2] ^= (uint8_t)(bits << place.number % 2 * 4);
}

/* Fills in the floors of the tile that holds `point`. */
static inline void ww_copy_tile_floors(ww_tile *tile, const ww_grid *grid, ww_point point) {
    ww_point corner = {point.x / WW_TILE_SIDE * WW_TILE_SIDE - 1,
                       point.y / WW_TILE_SIDE * WW_TILE_SIDE - 1};
    for (int32_t row = 0; row < WW_TILE_SIDE + 2 && corner.y <= grid->height; row++, corner.y++)
        tile->floors[row] = (uint16_t)ww_bits_from(grid->floors, ww_cell_at(grid, corner));
    tile->has_floors = true;
}

/* The floors of the 3x3 square round a cell, row by row. */
WW_INLINE unsigned ww_tile_square(ww_tile_place place) {
    uint64_t rows;
    memcpy(&rows,
           (const char *)place.tile + offsetof(ww_tile, floors) +
               place.number / WW_TILE_SIDE * sizeof(uint16_t),
           sizeof rows);
    rows = rows >> place.number % WW_TILE_SIDE & UINT64_C(0x700070007);
    return rows * (1 << 26 | 1 << 13 | 1) >> 26 & 0x1ff; /* moves bits 16 and 32 next to bit 0 */
}

#endif
