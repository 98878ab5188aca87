/* Pictures of 2D maps. A picture's cells are those of the map's grid; what is passed in counts the
 * map's points, as its searches give them. */
#ifndef WENDWAY_MAP_PICTURE_H
#define WENDWAY_MAP_PICTURE_H

#include "wendway/field.h"
#include "wendway/map.h"
#include "wendway/picture.h"

/* What to show besides walls and weights. Start from zeroes. */
typedef struct ww_map_layers {
    const ww_ends *ends;   /* the start and goals to mark; NULL means the map's own marks */
    const ww_route *route; /* as dots in text, with the explored cells if it has a trace */
    const ww_field *field; /* as a heat map; in text, digits that rise from 0 to 9 */
    bool blank_floor;      /* draw a floor of dots as spaces, as happens under a route */
} ww_map_layers;

/* NULL layers mean none. */
WW_API ww_status ww_map_draw(const ww_map *map, const ww_map_layers *layers, ww_picture **picture,
                             ww_error *error);

#endif
