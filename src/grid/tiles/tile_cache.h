/* The tiles that one search has built, kept from query to query and through edits. */
#ifndef WW_GRID_TILES_TILE_CACHE_H
#define WW_GRID_TILES_TILE_CACHE_H

#include "grid/tiles/tile.h"

#define WW_OPEN_TILES 8

/* It holds the tile whose number is `tag` less the cache's `first_tag`. */
typedef struct ww_tile_slot {
    uint64_t tag;
    const ww_tile *tile;
    ww_tile *storage; /* NULL until the slot needs a tile of its own */
} ww_tile_slot;

/* Empty when zeroed. All uses of one must be on grids of one size. */
typedef struct ww_tile_cache {
    uint32_t columns, rows; /* of tiles, which are numbered row by row */
    ww_steps steps;
    double scale; /* from costs to whole numbers */
    uint64_t revision, version;

    ww_tile_slot *slots; /* a tile's is its number modulo theirs */
    uint32_t slot_count; /* a power of 2 */
    uint64_t first_tag;
    ww_tile *storage; /* handed out in order, so that few pages are touched */
    size_t stored;

    /* Tiles of open ground with one cost are all alike. The first of `storage` are kept for them.
     */
    double open_costs[WW_OPEN_TILES];
    size_t open_count;
} ww_tile_cache;

/* Drops the tiles that no longer hold. A caller changes `version` when a grid at the same address
 * is not the same one edited, and when links or step costs change. False if memory ran out. */
bool ww_tile_cache_update(ww_tile_cache *cache, const ww_grid *grid, uint64_t version,
                          const ww_movement *movement);

/* NULL if its costs are not exact at the cache's scale. It lasts until the next call. */
const ww_tile *ww_cached_tile(ww_tile_cache *cache, uint32_t number);

void ww_tile_cache_release(ww_tile_cache *cache, const ww_allocator *allocator);

WW_INLINE ww_point ww_tile_origin(const ww_tile_cache *cache, uint32_t number) {
    return (ww_point){(int32_t)(number % cache->columns * WW_TILE_PITCH),
                      (int32_t)(number / cache->columns * WW_TILE_PITCH)};
}

/* The columns and rows of the tiles that hold a cell: one, two or four. */
WW_INLINE ww_rect ww_tiles_holding(const ww_tile_cache *cache, ww_point cell) {
    return (ww_rect){{(cell.x - 1) / WW_TILE_PITCH, (cell.y - 1) / WW_TILE_PITCH},
                     {WW_MIN(cell.x / WW_TILE_PITCH, (int32_t)cache->columns - 1),
                      WW_MIN(cell.y / WW_TILE_PITCH, (int32_t)cache->rows - 1)}};
}

#endif
