#include "host/ros_map.h"

#include <stdio.h>
#include <string.h>
#include <yaml.h>

#include "formats/image/image.h"
#include "wendway/files.h"
#include "wendway/internal/map_tools.h"

/* map_saver writes unknown cells in this shade. Some versions also write a free_thresh of 0.25,
 * which would make them free. */
enum { UNKNOWN_SHADE = 205, LARGEST_YAML = 1 << 14, LONGEST_PATH = 4096 };

typedef struct ros_settings {
    char image[LONGEST_PATH];
    double free_threshold;
    bool negates, is_raw;
} ros_settings;

/* Empty if the key is missing. */
static ww_span value_of(yaml_document_t *document, const char *name) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return (ww_span){"", 0};
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        if (key->type == YAML_SCALAR_NODE && value->type == YAML_SCALAR_NODE &&
            strcmp((const char *)key->data.scalar.value, name) == 0)
            return (ww_span){(const char *)value->data.scalar.value, value->data.scalar.length};
    }
    return (ww_span){"", 0};
}

static ww_status take_settings(yaml_document_t *document, const char *path, ros_settings *settings,
                               ww_error *error) {
    ww_span image = value_of(document, "image"), mode = value_of(document, "mode");
    ww_span negate = value_of(document, "negate");
    if (!image.size ||
        !ww_parse_number(value_of(document, "free_thresh"), &settings->free_threshold))
        return WW_FAIL(error, WW_BAD_DATA,
                       "a ROS map needs an image, and a number for free_thresh");
    settings->negates = ww_span_is(negate, "1") || ww_span_is(negate, "true");
    if (negate.size && !settings->negates && !ww_span_is(negate, "0") &&
        !ww_span_is(negate, "false"))
        return WW_FAIL(error, WW_BAD_DATA, "negate is 0 or 1, not '%.*s'", WW_QUOTE(negate));
    settings->is_raw = ww_span_is(mode, "raw");
    if (mode.size && !settings->is_raw && !ww_span_is(mode, "trinary") &&
        !ww_span_is(mode, "scale"))
        return WW_FAIL(error, WW_BAD_DATA, "the mode is trinary, scale or raw, not '%.*s'",
                       WW_QUOTE(mode));
    const char *slash = strrchr(path, '/');
    int folder = slash && image.at[0] != '/' ? (int)(slash + 1 - path) : 0;
    if (snprintf(settings->image, LONGEST_PATH, "%.*s%s", folder, path, image.at) >= LONGEST_PATH)
        return WW_FAIL(error, WW_BAD_DATA, "the image's path is too long");
    return WW_OK;
}

static ww_status read_settings(const char *path, ww_span yaml, ros_settings *settings,
                               ww_error *error) {
    if (yaml.size > LARGEST_YAML) /* libyaml takes quadratic time on deep nesting */
        return WW_FAIL(error, WW_TOO_LARGE, "a ROS map's YAML can have %d bytes", LARGEST_YAML);
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        return ww_fail_memory(error);
    yaml_parser_set_input_string(&parser, (const unsigned char *)(yaml.size ? yaml.at : ""),
                                 yaml.size);
    ww_status status = WW_OK;
    if (yaml_parser_load(&parser, &document)) {
        status = take_settings(&document, path, settings, error);
        yaml_document_delete(&document);
    } else {
        status = parser.error == YAML_MEMORY_ERROR
                     ? ww_fail_memory(error)
                     : WW_FAIL(error, WW_BAD_DATA, "line %zu: bad YAML: %s",
                               parser.problem_mark.line + 1, parser.problem);
    }
    yaml_parser_delete(&parser);
    return status;
}

static ww_status read_image(const ros_settings *settings, ww_map *map, ww_error *error) {
    bool is_floor[256];
    for (int pixel = 0; pixel < 256; pixel++) {
        int shade = ww_shade_of(pixel);
        double occupancy = settings->is_raw    ? shade / 100.0
                           : settings->negates ? shade / 255.0
                                               : (255 - shade) / 255.0;
        is_floor[pixel] = occupancy < settings->free_threshold && shade != UNKNOWN_SHADE;
    }
    ww_buffer file = {.allocator = map->host.allocator};
    WW_TRY(ww_file_read(settings->image, &file, error));
    ww_image image = {.allocator = &map->host.allocator, .paper = UNKNOWN_SHADE};
    ww_status status =
        ww_image_decode((ww_span){(const char *)file.bytes, file.size}, &image, error);
    if (status == WW_OK)
        status = ww_image_to_grid(&image, is_floor, map, error);
    else
        ww_error_prefix(error, "%.200s", settings->image);
    ww_image_release(&image);
    ww_buffer_release(&file);
    return status;
}

ww_status ww_ros_map_open(const ww_host *host, const char *path, ww_span yaml,
                          const ww_read_options *options, ww_map **map, ww_error *error) {
    ros_settings settings;
    WW_TRY(ww_check_format_options(&ww_ros_format, options, error));
    WW_TRY(read_settings(path, yaml, &settings, error));
    WW_TRY(ww_map_create(host, ww_ros_format.name, map, error));
    snprintf((*map)->walls, sizeof(*map)->walls, "occupied and unknown cells");
    ww_status status = read_image(&settings, *map, error);
    if (status != WW_OK) {
        ww_map_destroy(*map);
        *map = NULL;
    }
    return status;
}
