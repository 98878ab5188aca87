/* Quests as maps, and pictures of tours and quests. */
#ifndef WENDWAY_MAP_TOUR_H
#define WENDWAY_MAP_TOUR_H

#include "wendway/map.h"
#include "wendway/picture.h"
#include "wendway/quest.h"

/* The map with the path of a tour between `stops`. They are numbered from 1 in the order of their
 * visits; in text, those past 9 are 'a' to 'z', and then '*'. */
WW_API ww_status ww_map_draw_tour(const ww_map *map, const ww_point *stops, size_t count,
                                  const ww_grid_itinerary *itinerary, ww_picture **picture,
                                  ww_error *error);

/* A map whose start is the top left and whose goal is the dragon. It takes over the quest, and
 * destroys it on failure. */
WW_API ww_status ww_map_from_quest(const ww_host *host, ww_quest *quest, ww_map **map,
                                   ww_error *error);

/* A quest with the path of its solution, which may be NULL. In text a wall is '#', a bush '"' and
 * the path '.'; elsewhere the princesses are numbered in the order in which they are saved. */
WW_API ww_status ww_quest_draw(const ww_quest *quest, const ww_quest_solution *solution,
                               ww_picture **picture, ww_error *error);

#endif
