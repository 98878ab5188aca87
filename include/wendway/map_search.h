/* Searching a 2D map in its own points. Each function is its namesake in route.h, field.h,
 * batch.h or prepare.h, except that on a map of rooms every point, cost and distance, given or
 * returned, counts rooms. Such a map refuses 8 neighbours, wide agents and smoothing. */
#ifndef WENDWAY_MAP_SEARCH_H
#define WENDWAY_MAP_SEARCH_H

#include "wendway/batch.h"
#include "wendway/field.h"
#include "wendway/map.h"
#include "wendway/prepare.h"

/* The default movement, with the neighbours of the map's format. NULL options below mean this. */
WW_API ww_movement ww_map_movement(const ww_map *map);

/* ---- Routes ---- */

/* One thread's scratch memory for routes on one map, which must outlive it. */
typedef struct ww_map_search ww_map_search;

WW_API ww_status ww_map_search_create(const ww_map *map, ww_map_search **search, ww_error *error);
WW_API void ww_map_search_destroy(ww_map_search *search);

/* On a small text maze WW_AUTO is breadth-first search wherever that is exact, so that of several
 * shortest routes it gives the one that textbooks do. */
WW_API ww_status ww_map_route(ww_map_search *search, ww_point from, const ww_point *goals,
                              size_t goal_count, const ww_route_options *options, ww_route *route,
                              ww_error *error);

WW_API ww_status ww_map_route_begin(ww_map_search *search, ww_point from, const ww_point *goals,
                                    size_t goal_count, const ww_route_options *options,
                                    ww_error *error);
WW_API ww_status ww_map_route_continue(ww_map_search *search, uint64_t nodes, ww_route *route,
                                       ww_error *error);

/* ---- Fields ---- */

/* The field is one of the map's grid: read it through the functions below, and free it with
 * ww_field_destroy. */
WW_API ww_status ww_map_field(const ww_map *map, const ww_point *sources, size_t source_count,
                              const ww_field_options *options, ww_field **field, ww_error *error);

WW_API double ww_map_field_cost(const ww_map *map, const ww_field *field, ww_point point);
WW_API void ww_map_field_row_costs(const ww_map *map, const ww_field *field, int32_t y,
                                   double *costs);
WW_API bool ww_map_field_next(const ww_map *map, const ww_field *field, ww_point point,
                              ww_point *next);
WW_API ww_field_summary ww_map_field_summarize(const ww_map *map, const ww_field *field);

/* ---- Many routes ---- */

typedef struct ww_map_routes {
    const ww_route *routes; /* one for each query, in their order */

    /* Private. */
    ww_batch *batch;
    void *in_rooms;
    ww_allocator allocator;
} ww_map_routes;

WW_API ww_status ww_map_batch(const ww_map *map, const ww_query *queries, size_t count,
                              const ww_batch_options *options, ww_map_routes *routes,
                              ww_error *error);

WW_API void ww_map_routes_release(ww_map_routes *routes);

WW_API ww_status ww_map_cost_matrix(const ww_map *map, const ww_point *from, size_t from_count,
                                    const ww_point *to, size_t to_count,
                                    const ww_matrix_options *options, double *costs,
                                    ww_error *error);

/* ---- Preparing. The index is that of the map's grid: describe, save and load it there. ---- */

WW_API ww_status ww_map_prepare(ww_map *map, const ww_prepare_options *options, ww_error *error);

WW_API ww_status ww_map_prepare_for_batch(ww_map *map, const ww_query *queries, size_t count,
                                          const ww_batch_options *options, ww_prepare_mode mode,
                                          ww_error *error);

#endif
