/* Streaming JSON, so that a long path is never built as a tree. Each call writes one value: with a
 * `key` inside an object, and with NULL inside an array. Keys are plain ASCII. Commas are added. */
#ifndef CLI_FRAME_JSON_H
#define CLI_FRAME_JSON_H

#include "wendway/grid.h"
#include "wendway/printer.h"

typedef struct json {
    ww_printer *out;
    bool after_value;
} json;

void put_object(json *json, const char *key);
void end_object(json *json);
void put_array(json *json, const char *key);
void end_array(json *json);

void put_null(json *json, const char *key);
void put_bool(json *json, const char *key, bool value);
void put_integer(json *json, const char *key, int64_t value);
void put_unsigned(json *json, const char *key, uint64_t value);

/* Infinity and NaN become null. */
void put_number(json *json, const char *key, double value);
void put_rounded(json *json, const char *key, double value, int places);

/* NULL, or text that is not UTF-8, becomes null. */
void put_string(json *json, const char *key, const char *text);

/* A string of one code point. */
void put_character(json *json, const char *key, uint32_t character);

/* [x, y], a list of those, and [x, y, z]. */
void put_point(json *json, const char *key, ww_point point);
void put_points(json *json, const char *key, const ww_point *points, size_t count);
void put_xyz(json *json, const char *key, int32_t x, int32_t y, int32_t z);

#endif
