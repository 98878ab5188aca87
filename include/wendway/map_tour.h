/* Tours and quests on a map as it was read from a file, and their pictures. */
#ifndef WENDWAY_MAP_TOUR_H
#define WENDWAY_MAP_TOUR_H

#include "wendway/map.h"
#include "wendway/picture.h"
#include "wendway/quest.h"

/* ww_grid_tour in the points of a 2D map: on a map of rooms, every point and cost counts rooms.
 * NULL options mean the defaults, with the neighbours of the map's format. */
WW_API ww_status ww_map_tour(const ww_map *map, const ww_point *stops, size_t count,
                             const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                             ww_error *error);

/* The map with the path of a tour between `stops`. They are numbered from 1 in the order of their
 * visits; in text, those past 9 are 'a' to 'z', and then '*'. */
WW_API ww_status ww_map_draw_tour(const ww_map *map, const ww_point *stops, size_t count,
                                  const ww_grid_itinerary *itinerary, ww_picture **picture,
                                  ww_error *error);

/* A map whose start is the top left and whose goal is the dragon. It takes over the quest, and
 * destroys it on failure. */
WW_API ww_status ww_map_from_quest(const ww_host *host, ww_quest *quest, ww_map **map,
                                   ww_error *error);

/* ww_quest_set_letter on a map that holds a quest, which keeps its grid and marks in step. */
WW_API ww_status ww_map_set_letter(ww_map *map, ww_point cell, char letter, ww_error *error);

/* A quest with the path of its solution, which may be NULL. In text a wall is '#', a bush '"' and
 * the path '.'; elsewhere the princesses are numbered in the order in which they are saved. */
WW_API ww_status ww_quest_draw(const ww_quest *quest, const ww_quest_solution *solution,
                               ww_picture **picture, ww_error *error);

/* ---- Lists of stops ---- */

typedef struct ww_listed_stop {
    int32_t at[3];
    int dimensions; /* 2 or 3 */
    size_t line;    /* from 1 */
} ww_listed_stop;

typedef struct ww_stop_list {
    ww_listed_stop *stops;
    size_t count;
    ww_allocator allocator;
    ww_error skipped; /* its message, unless empty, warns of a line that was left out */
} ww_stop_list;

/* Reads text with two or three whole numbers a line, apart by spaces, commas or semicolons, in
 * brackets or not. Blank lines, comments after '#', and titles above the first stop are skipped.
 * Column names decide the order. */
WW_API ww_status ww_stop_list_read(const ww_host *host, const void *bytes, size_t size,
                                   ww_stop_list *list, ww_error *error);

WW_API void ww_stop_list_release(ww_stop_list *list);

#endif
