/* Pictures of worlds, routes and contours, and functions that show them in the game. Drawing counts
 * as reading the world. */
#ifndef WENDWAY_WORLD_PICTURE_H
#define WENDWAY_WORLD_PICTURE_H

#include "wendway/contour.h"
#include "wendway/map_picture.h"
#include "wendway/world_batch.h"
#include "wendway/world_tour.h"

/* ---- From above: a cell for each column of `area`, with north at the top ----
 *
 * The eye is at `area.max.y`; give WW_WORLD_MAX_Y for the surface. Where the eye is in rock, and
 * under the nether's roof, it looks into the first hollow that is not below `area.min.y`. */

/* Writes red, green, blue and alpha for each column, row by row. Alpha is 0 where there is no block
 * or the ground is unknown. Adjoining areas fit together. */
WW_API ww_status ww_world_shade(const ww_world *world, const ww_box *area, uint8_t *rgba,
                                ww_error *error);

/* `progress` may be NULL. */
WW_API ww_status ww_world_draw_top(const ww_world *world, const ww_box *area,
                                   const ww_progress *progress, ww_picture **picture,
                                   ww_error *error);

/* ---- A slice: `area` is one block thick along z, x or y, the first of these that fits ----
 *
 * An upright slice has up at the top and x or z rising to the right; a level one has north at the
 * top. Open cells are drawn as air or a faint tint, so that the solid ones are those that a contour
 * follows. */

WW_API ww_status ww_world_shade_slice(const ww_world *world, const ww_box *area, uint8_t *rgba,
                                      ww_error *error);

/* ---- Routes and contours ---- */

typedef enum ww_view {
    WW_VIEW_TOP, /* the ground round the route; where it runs under cover, with the roof cut away */
    WW_VIEW_SIDE /* the columns that it passes through, unrolled from left to right */
} ww_view;

/* `count` is at least 1. */
WW_API ww_status ww_world_draw_route(const ww_world *world, const ww_step *steps, size_t count,
                                     ww_view view, ww_picture **picture, ww_error *error);

/* From above, each column in the colour of its cheapest cell. */
WW_API ww_status ww_world_draw_field(const ww_world *world, const ww_world_field *field,
                                     ww_picture **picture, ww_error *error);

/* A tour that was found, from above, with its stops numbered in the order of their visits. */
WW_API ww_status ww_world_draw_tour(const ww_world *world, const ww_world_itinerary *itinerary,
                                    ww_picture **picture, ww_error *error);

WW_API ww_status ww_world_draw_contour(const ww_world *world, const ww_contour *contour,
                                       ww_picture **picture, ww_error *error);

/* The same for the world or the grid of a map. */
WW_API ww_status ww_map_draw_contour(const ww_map *map, const ww_contour *contour,
                                     ww_picture **picture, ww_error *error);

/* ---- In the game ----
 *
 * An .mcfunction of `particle` commands, thinned out to the 65,536 that the game runs at once. In a
 * world with air all round, such as a schematic, places count from where the function is run. */

WW_API ww_status ww_world_write_route_function(const ww_world *world, const ww_step *steps,
                                               size_t count, ww_sink sink, ww_error *error);

WW_API ww_status ww_world_write_contour_function(const ww_world *world, const ww_contour *contour,
                                                 ww_sink sink, ww_error *error);

#endif
