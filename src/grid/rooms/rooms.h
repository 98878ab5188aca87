/* The one layer between rooms and cells (ww_grid_use_rooms). This folder defines the public routes,
 * fields and matrices. They convert the query, call their ww_cells_... namesake, and convert the
 * answer back; on any other grid they only pass the call on. Batches and tours are built on them.
 *
 * A move from room to room is two steps on the grid, through a door. Every post is a wall, so
 * routes turn only in rooms, and all costs and distances are doubled. */
#ifndef WW_GRID_ROOMS_ROOMS_H
#define WW_GRID_ROOMS_ROOMS_H

#include "grid/grid.h"
#include "grid/points.h"
#include "wendway/batch.h"
#include "wendway/field.h"

/* A goal may lie far off the map, so doubling must not overflow. */
static inline int32_t ww_room_centre(int32_t room) {
    return 2 * WW_MAX(WW_MIN(room, INT32_MAX / 4), INT32_MIN / 4) + 1;
}

static inline ww_point ww_cell_of_point(const ww_grid *grid, ww_point point) {
    return grid->rooms ? (ww_point){ww_room_centre(point.x), ww_room_centre(point.y)} : point;
}

/* That a point, which is a room on a grid of rooms, lies on the map. The message calls it `role`.
 */
ww_status ww_check_point(const ww_grid *grid, ww_point point, const char *role, ww_error *error);

/* On a grid of rooms, refuses the ways of moving that mean nothing there. */
ww_status ww_check_room_movement(const ww_grid *grid, const ww_movement *movement, ww_error *error);

/* On a grid of rooms, refuses `what`, such as "links". */
ww_status ww_refuse_in_rooms(const ww_grid *grid, const char *what, ww_error *error);

/* Appends each point's cell. With a `role`, the points must lie on the map. */
ww_status ww_append_cells(const ww_grid *grid, const ww_point *points, size_t count,
                          const char *role, ww_points *cells, ww_error *error);

/* What a search keeps for converting. Empty when zeroed. */
typedef struct ww_room_scratch {
    ww_points cells, rooms;
    WW_LIST(ww_discovery) trace;
    bool cost_only;
} ww_room_scratch;

void ww_room_scratch_release(ww_room_scratch *scratch, const ww_allocator *allocator);

/* ---- The searches themselves, which count cells on any grid ---- */

ww_status ww_cells_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                               size_t goal_count, const ww_route_options *options, ww_error *error);
ww_status ww_cells_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
                                  ww_error *error);

ww_status ww_cells_cost_matrix(const ww_grid *grid, const ww_point *from, size_t from_count,
                               const ww_point *to, size_t to_count,
                               const ww_matrix_options *options, double *costs, ww_error *error);

typedef struct ww_cell_field ww_cell_field;

ww_status ww_cells_cost_field(const ww_grid *grid, const ww_point *sources, size_t source_count,
                              const ww_field_options *options, ww_cell_field **field,
                              ww_error *error);
void ww_cell_field_destroy(ww_cell_field *field);
double ww_cell_field_cost(const ww_cell_field *field, ww_point cell);
void ww_cell_field_row_costs(const ww_cell_field *field, int32_t y, double *costs);
bool ww_cell_field_next(const ww_cell_field *field, ww_point cell, ww_point *next);
void ww_cell_field_sources(const ww_cell_field *field, int32_t *winners);
ww_field_summary ww_cell_field_summarize(const ww_cell_field *field);

#endif
