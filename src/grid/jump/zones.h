/* Zones: the few places where a jump point search must heed the costs of cells.
 *
 * A zone is a box of cells that cost what the grid says, and its rim holds no dear one. Everywhere
 * else a floor counts as the usual. A jump ends at the first cell of a zone that it enters, within
 * a zone routes go a step at a time, and from its rim they jump outward again.
 *
 * That is exact: jump point search prunes a route only for another that differs in one cell, next
 * to the one that it replaces, so outside the rims it never relies on a dear cell. The jump graph
 * knows nothing of zones, and so serves every query. */
#ifndef WW_GRID_JUMP_ZONES_H
#define WW_GRID_JUMP_ZONES_H

#include "grid/jump/jump_graph.h"

/* A dearer step counts as this long, so that no sum overflows. Longer routes are not exact. */
#define WW_LONGEST_ZONE_STEP (UINT64_C(1) << 40)

#define WW_MOST_ZONE_CELLS 4096
#define WW_MOST_ZONES 256

typedef struct ww_zone {
    ww_rect box;   /* with the rim */
    ww_rect reach; /* around all cells from which a ray can enter it */
    int32_t first_point;
} ww_zone;

/* The jump point in a cell of a zone; 0 until it has been looked up. */
typedef struct ww_zone_point {
    uint32_t point, twin;
} ww_zone_point;

/* Empty when zeroed. */
typedef struct ww_zones {
    const ww_grid *grid;
    ww_movement movement;
    bool backward; /* the search runs against the route, so a step pays for the cell it leaves */

    ww_zone items[WW_MOST_ZONES];
    ww_zone_point points[WW_MOST_ZONE_CELLS]; /* zone by zone, row by row */
    size_t count, cells;

    /* Bit i of a sector is set if a jump from there might enter a zone whose number is i modulo 64.
     */
    uint64_t sectors[WW_SECTORS][WW_SECTORS];
    int sector_shift;

    /* For the point in hand. */
    const ww_zone *near[WW_MOST_ZONES];
    size_t near_count;
    WW_LIST(ww_jump) jumps;
} ww_zones;

/* Removes all zones, for a new query. */
void ww_zones_begin(ww_zones *zones, const ww_grid *grid, const ww_movement *movement,
                    bool backward);

/* Adds a zone around a dear cell and those that adjoin it. False if that would pass the limits. */
bool ww_add_zone(ww_zones *zones, const ww_bitboards *boards, ww_point dear);

/* Before each search, which may number the graph's points anew. */
void ww_forget_zone_points(ww_zones *zones);

bool ww_is_in_zone(const ww_zones *zones, ww_point cell);

/* Takes a scanned point in hand. False if none of its jumps can enter a zone. */
bool ww_find_near_zones(ww_zones *zones, const ww_jump_point *point, uint64_t candidates);

WW_INLINE bool ww_is_near_zones(ww_zones *zones, const ww_jump_point *point) {
    const int shift = zones->sector_shift;
    uint64_t candidates = zones->sectors[point->cell.y >> shift][point->cell.x >> shift];
    return candidates && ww_find_near_zones(zones, point, candidates);
}

/* Whether the jump from the point in hand to `end` would enter a zone. */
bool ww_enters_zone(const ww_zones *zones, ww_point from, ww_point end);

/* Sets `jumps` to those of the point in hand, as the zones cut them. False if memory ran out. */
bool ww_cut_jumps(ww_zones *zones, ww_jump_graph *graph, uint32_t number);

#endif
