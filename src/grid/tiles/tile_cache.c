#include "grid/tiles/tile_cache.h"

/* 16 MiB: all of a 630x630 map, and on a larger one the tiles around a search's frontier. */
#define MOST_SLOTS 8192

/* Touching fresh memory takes as long as building a tile, so a first query, which may be the only
 * one, keeps little more than its frontier. */
#define FIRST_SLOTS 512

static uint32_t tiles_along(int32_t cells) {
    return (uint32_t)WW_MAX(cells - 2, 0) / WW_TILE_PITCH + 1;
}

/* A straight step over the cheapest floor gets a multiple of WW_STRAIGHT, which makes diagonals
 * exact too. A larger multiple makes more fractions exact, such as a cost of 3 beside one of 2, but
 * leaves less room for long routes. */
static double choose_scale(const ww_grid *grid, const ww_movement *movement) {
    int32_t span = grid->width + grid->height;
    double fractions = span <= 1100 ? 60 : span <= 4200 ? 12 : 2;
    return WW_STRAIGHT * fractions /
           (grid->cheapest * grid->least_factor * WW_MIN(movement->spacing_x, movement->spacing_y));
}

static bool allocate_slots(ww_tile_cache *cache, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    cache->columns = tiles_along(grid->width);
    cache->rows = tiles_along(grid->height);
    size_t count = WW_MIN((size_t)cache->columns * cache->rows, MOST_SLOTS);
    if (!cache->slots)
        cache->slots = ww_allocate_zeroed(allocator, count, sizeof *cache->slots);
    if (!cache->storage)
        cache->storage = ww_allocate(allocator, WW_OPEN_TILES + count, sizeof *cache->storage);
    return cache->slots && cache->storage;
}

static void drop_tiles_holding(ww_tile_cache *cache, ww_point cell) {
    ww_rect tiles = ww_tiles_holding(cache, cell);
    for (int32_t y = tiles.least.y; y <= tiles.most.y; y++)
        for (int32_t x = tiles.least.x; x <= tiles.most.x; x++)
            cache->slots[((uint32_t)y * cache->columns + (uint32_t)x) % MOST_SLOTS].tag = 0;
}

bool ww_tile_cache_update(ww_tile_cache *cache, const ww_grid *grid, uint64_t version,
                          const ww_movement *movement) {
    cache->slot_count = cache->slot_count ? MOST_SLOTS : FIRST_SLOTS;
    if (!allocate_slots(cache, grid))
        return false;
    double scale = choose_scale(grid, movement);
    if (cache->steps.grid == grid && cache->version == version && cache->scale == scale &&
        ww_same_movement(&cache->steps.movement, movement) &&
        ww_remembers_edits(grid, cache->revision)) {
        for (; cache->revision < grid->revision; cache->revision++)
            drop_tiles_holding(cache, ww_edit_at(grid, cache->revision)->cell);
        return true;
    }
    ww_make_steps(&cache->steps, grid, movement);
    cache->scale = scale;
    cache->revision = grid->revision;
    cache->version = version;
    cache->open_count = 0;
    cache->first_tag += UINT64_C(1) << 32;
    return true;
}

/* The one cost of all the tile's cells, or WW_WALL if anything sets it apart from open ground. */
static double open_cost(const ww_steps *steps, ww_point origin) {
    const ww_grid *grid = steps->grid;
    if (steps->movement.hex || grid->factors || origin.y + WW_TILE_SIDE > grid->height)
        return WW_WALL;
    ww_cell_id first = ww_cell_at(grid, origin);
    const double cost = ww_floor_cost(grid, first);
    for (int y = 0; y < WW_TILE_SIDE; y++, first += grid->stride) {
        unsigned differences = (uint8_t)~ww_bits_from(grid->floors, first);
        if (grid->links)
            differences |= (uint8_t)ww_bits_from(grid->links->has_link[0], first);
        for (uint32_t x = 0; grid->costs && x < WW_TILE_SIDE; x++)
            differences |= grid->costs[first + x] != cost;
        if (differences)
            return WW_WALL;
    }
    return cost;
}

/* NULL if the tile is not open ground, or there is no room for its cost. */
static const ww_tile *open_tile(ww_tile_cache *cache, ww_point origin) {
    double cost = open_cost(&cache->steps, origin);
    for (size_t i = 0; i < cache->open_count; i++)
        if (cache->open_costs[i] == cost)
            return &cache->storage[i];
    if (cost == WW_WALL || cache->open_count == WW_OPEN_TILES ||
        !ww_build_tile(&cache->storage[cache->open_count], &cache->steps, cache->scale, origin))
        return NULL;
    cache->open_costs[cache->open_count] = cost;
    return &cache->storage[cache->open_count++];
}

const ww_tile *ww_cached_tile(ww_tile_cache *cache, uint32_t number) {
    ww_tile_slot *slot = &cache->slots[number & (cache->slot_count - 1)];
    if (slot->tag == cache->first_tag + number)
        return slot->tile;
    ww_point origin = ww_tile_origin(cache, number);
    slot->tag = cache->first_tag + number;
    if ((slot->tile = open_tile(cache, origin)))
        return slot->tile;
    if (!slot->storage)
        slot->storage = &cache->storage[WW_OPEN_TILES + cache->stored++];
    return slot->tile = ww_build_tile(slot->storage, &cache->steps, cache->scale, origin)
                            ? slot->storage
                            : NULL;
}

void ww_tile_cache_release(ww_tile_cache *cache, const ww_allocator *allocator) {
    ww_release(allocator, cache->slots);
    ww_release(allocator, cache->storage);
}
