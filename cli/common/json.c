#include "common/json.h"

#include <jansson.h>
#include <math.h>

static void begin_value(json_writer *json, const char *key) {
    if (json->after_value)
        ww_print_bytes(json->out, ", ", 2);
    if (key) {
        ww_print_repeated(json->out, '"', 1);
        ww_print(json->out, key);
        ww_print_bytes(json->out, "\": ", 3);
    }
    json->after_value = true;
}

static void open_bracket(json_writer *json, const char *key, char bracket) {
    begin_value(json, key);
    ww_print_repeated(json->out, bracket, 1);
    json->after_value = false;
}

static void close_bracket(json_writer *json, char bracket) {
    ww_print_repeated(json->out, bracket, 1);
    json->after_value = true;
}

void put_object(json_writer *json, const char *key) {
    open_bracket(json, key, '{');
}

void end_object(json_writer *json) {
    close_bracket(json, '}');
}

void put_array(json_writer *json, const char *key) {
    open_bracket(json, key, '[');
}

void end_array(json_writer *json) {
    close_bracket(json, ']');
}

void put_null(json_writer *json, const char *key) {
    begin_value(json, key);
    ww_print(json->out, "null");
}

void put_bool(json_writer *json, const char *key, bool value) {
    begin_value(json, key);
    ww_print(json->out, value ? "true" : "false");
}

void put_integer(json_writer *json, const char *key, int64_t value) {
    begin_value(json, key);
    ww_print_integer(json->out, value);
}

void put_unsigned(json_writer *json, const char *key, uint64_t value) {
    begin_value(json, key);
    ww_printf(json->out, "%llu", (unsigned long long)value);
}

void put_number(json_writer *json, const char *key, double value) {
    begin_value(json, key);
    if (isfinite(value))
        ww_print_number(json->out, value);
    else
        ww_print(json->out, "null");
}

void put_rounded(json_writer *json, const char *key, double value, int places) {
    begin_value(json, key);
    if (isfinite(value))
        ww_print_rounded(json->out, value, places);
    else
        ww_print(json->out, "null");
}

static int print_piece(const char *bytes, size_t size, void *out) {
    ww_print_bytes(out, bytes, size);
    return 0;
}

void put_string(json_writer *json, const char *key, const char *text) {
    json_t *string = json_string(text);
    begin_value(json, key);
    if (string)
        json_dump_callback(string, print_piece, json->out, JSON_ENCODE_ANY);
    else
        ww_print(json->out, "null");
    json_decref(string);
}

void put_character(json_writer *json, const char *key, uint32_t character) {
    if (character < ' ' || character == '"' || character == '\\') {
        put_string(json, key, (char[]){(char)character, 0});
        return;
    }
    begin_value(json, key);
    ww_print_repeated(json->out, '"', 1);
    ww_print_character(json->out, character);
    ww_print_repeated(json->out, '"', 1);
}

void put_point(json_writer *json, const char *key, ww_point point) {
    put_array(json, key);
    put_integer(json, NULL, point.x);
    put_integer(json, NULL, json->layer_rows ? point.y % json->layer_rows : point.y);
    if (json->layer_rows)
        put_integer(json, NULL, point.y / json->layer_rows);
    end_array(json);
}

void put_points(json_writer *json, const char *key, const ww_point *points, size_t count) {
    put_array(json, key);
    for (size_t i = 0; i < count; i++)
        put_point(json, NULL, points[i]);
    end_array(json);
}

void put_route_path(json_writer *json, const ww_route *route, ww_point *cells) {
    if (route->smoothed)
        put_points(json, "path", route->points, route->count);
    else
        put_points(json, "path", cells, ww_route_cells(route, cells, SIZE_MAX));
}

void put_trace(json_writer *json, const ww_route *route) {
    put_array(json, "trace");
    for (size_t i = 0; i < route->trace_count; i++) {
        const ww_point pair[] = {route->trace[i].cell, route->trace[i].came_from};
        put_points(json, NULL, pair, 2);
    }
    end_array(json);
}
