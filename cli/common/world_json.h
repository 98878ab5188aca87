/* The cells, boxes and routes of a world as JSON. */
#ifndef CLI_COMMON_WORLD_JSON_H
#define CLI_COMMON_WORLD_JSON_H

#include "common/json.h"
#include "wendway/planner.h"

/* [x, y, z]. */
void put_cell(json_writer *json, const char *key, ww_cell cell);

/* "min" and "max", or nulls for an empty box. */
void put_box(json_writer *json, ww_box box);

/* The entries of a route, as an array. */
void put_steps(json_writer *json, const char *key, const ww_step *steps, size_t count);

#endif
