/* Turning options into cells and boxes of a world, and writing cells as JSON. */
#ifndef CLI_FRAME_WORLD_PLACES_H
#define CLI_FRAME_WORLD_PLACES_H

#include "frame/output.h"

/* --area, which has every height unless it names some; or else all of the call's world. */
ww_status world_area_option(const call *call, ww_box *area, ww_error *error);

/* The size and extent of the call's world, with a progress bar. */
ww_status summarize_world(const call *call, ww_world_summary *summary, ww_error *error);

/* "min" and "max", or nulls for an empty box. */
void put_box(json *json, ww_box box);

#endif
