/* Streaming JSON, so that a long path is never built as a tree. Each call writes one value: with a
 * `key` inside an object, and with NULL inside an array. Keys are plain ASCII. Commas are added. */
#ifndef CLI_COMMON_JSON_H
#define CLI_COMMON_JSON_H

#include "wendway/internal/printer.h"
#include "wendway/route.h"

typedef struct json_writer {
    ww_printer *out;
    bool after_value;
    int32_t layer_rows; /* of a volume, whose points are written [x, y, z]; else 0 */
} json_writer;

void put_object(json_writer *json, const char *key);
void end_object(json_writer *json);
void put_array(json_writer *json, const char *key);
void end_array(json_writer *json);

void put_null(json_writer *json, const char *key);
void put_bool(json_writer *json, const char *key, bool value);
void put_integer(json_writer *json, const char *key, int64_t value);
void put_unsigned(json_writer *json, const char *key, uint64_t value);

/* Infinity and NaN become null. */
void put_number(json_writer *json, const char *key, double value);
void put_rounded(json_writer *json, const char *key, double value, int places);

/* NULL, or text that is not UTF-8, becomes null. */
void put_string(json_writer *json, const char *key, const char *text);

/* A string of one code point. */
void put_character(json_writer *json, const char *key, uint32_t character);

/* [x, y], and a list of those. */
void put_point(json_writer *json, const char *key, ww_point point);
void put_points(json_writer *json, const char *key, const ww_point *points, size_t count);

/* "path": every cell of the route, for which `cells` has room, or if smoothed its lines' ends. */
void put_route_path(json_writer *json, const ww_route *route, ww_point *cells);

/* "trace": the pairs [cell, came from]. */
void put_trace(json_writer *json, const ww_route *route);

#endif
