/* The maze algorithms. Each names every passage from one of its two rooms. */
#ifndef WW_MAZE_CARVE_CARVE_H
#define WW_MAZE_CARVE_CARVE_H

#include "base/random.h"
#include "base/services.h"
#include "maze/floorplan.h"
#include "maze/rooms_to_cells.h"

/* Joins all rooms of a plan that has no doors. The generator comes by value so that it can live in
 * a register: a store to a room's byte could otherwise change it. */
typedef ww_status ww_carver(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                            ww_error *error);

ww_carver ww_carve_backtracker, ww_carve_kruskal, ww_carve_prim, ww_carve_wilson, ww_carve_division;

/* Prim's algorithm from the rooms that are marked WW_JOINED, of which there is at least one. */
ww_carver ww_carve_around_joined;

/* Sends `height` rows of rooms to `cells`, keeping only one. */
typedef ww_status ww_row_carver(ww_cells *cells, int64_t height, ww_random random,
                                const ww_progress *progress, ww_error *error);

ww_row_carver ww_carve_eller, ww_carve_sidewinder;

/* Call with each count from 0 up. Reports now and then, and is false when the work must stop. */
WW_INLINE bool ww_keep_carving(const ww_progress *progress, size_t done, size_t total) {
    enum { INTERVAL = 1 << 17 };
    return WW_LIKELY(done % INTERVAL != 0) || ww_report(progress, (double)done / (double)total);
}

/* The same after each row. */
WW_INLINE bool ww_keep_carving_rows(const ww_progress *progress, int32_t width, int64_t y,
                                    int64_t height) {
    return y % ((1 << 17) / width + 1) != 0 || ww_report(progress, (double)y / (double)height);
}

WW_INLINE int32_t ww_random_room(const ww_floorplan *plan, ww_random *random) {
    int32_t x = (int32_t)ww_random_below(random, (uint32_t)plan->width);
    int32_t y = (int32_t)ww_random_below(random, (uint32_t)plan->height);
    return ww_floorplan_index(plan, x, y);
}

#endif
