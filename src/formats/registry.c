/* The list of formats, and reading and writing through it. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/options.h"
#include "formats/format.h"
#include "formats/grids/grids.h"
#include "formats/grids/map_rows.h"
#include "formats/image/image.h"
#include "formats/level/code.h"
#include "formats/minecraft/formats.h"
#include "formats/quest/text.h"
#include "grid/grid.h"
#include "wendway/internal/map_tools.h"

/* In the order of sniffing: those with a signature first, and text mazes, which take any text,
 * last. */
static const ww_format *const formats[] = {
#ifndef WW_NO_WORLDS
    &ww_schem_format, &ww_litematic_format,   &ww_structure_format, &ww_schematic_format,
    &ww_anvil_format,
#endif
    &ww_png_format,   &ww_jpeg_format,        &ww_pgm_format,       &ww_ros_format,
    &ww_esri_format,  &ww_movingai_format,    &ww_code_format,      &ww_long_code_format,
    &ww_quest_format, &ww_underscores_format, &ww_posts_format,     &ww_table_format,
    &ww_text_format,
};

const char *ww_format_name(size_t index) {
    return index < WW_COUNT(formats) ? formats[index]->name : NULL;
}

static ww_span span_of(const char *text) {
    return (ww_span){text, strlen(text)};
}

const ww_format *ww_format_named(const char *name) {
    for (size_t i = 0; name && i < WW_COUNT(formats); i++)
        if (ww_span_is(span_of(name), formats[i]->name))
            return formats[i];
    return NULL;
}

bool ww_format_can_read(const char *name) {
    const ww_format *format = ww_format_named(name);
    return format && (format->read || format->read_sheet);
}

bool ww_format_can_write(const char *name) {
    const ww_format *format = ww_format_named(name);
    return format && format->write;
}

/* A level code is told by its letters alone, so costs for letters rule it out. */
static const ww_format *detect(ww_span bytes, bool has_costs) {
    if (!bytes.size || ww_unsupported_file_reason(bytes))
        return NULL;
    for (size_t i = 0; i < WW_COUNT(formats); i++) {
        const ww_format *format = formats[i];
        if (format->sniff && !(has_costs && format->stands_for_path) && format->sniff(bytes))
            return format;
    }
    return NULL;
}

const char *ww_format_detect(const void *bytes, size_t size) {
    const ww_format *format = detect((ww_span){bytes, size}, false);
    return format ? format->name : NULL;
}

const char *ww_format_for_file(const char *file_name) {
    const char *dot = strrchr(file_name, '.');
    for (size_t i = 0; dot && i < WW_COUNT(formats); i++)
        if (formats[i]->write && formats[i]->extension &&
            ww_span_is(span_of(dot), formats[i]->extension))
            return formats[i]->name;
    return NULL;
}

static ww_status refuse_format(const char *name, const char *verb, bool (*can)(const char *name),
                               ww_error *error) {
    char known[256] = "";
    for (size_t i = 0; i < WW_COUNT(formats); i++) {
        size_t used = strlen(known);
        if (can(formats[i]->name))
            snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", formats[i]->name);
    }
    return WW_FAIL(error, WW_BAD_ARGUMENT, "cannot %s the format '%.40s'; choose from %s", verb,
                   name ? name : "", known);
}

void ww_warn(const ww_read_options *options, const char *format, ...) {
    ww_error warning;
    char text[sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ww_error_set(&warning, WW_OK, "%s", text);
    if (options->name)
        ww_error_prefix(&warning, "%s", options->name);
    if (options->warn)
        options->warn(options->warn_user, warning.message);
}

void ww_warn_of_skipped(const ww_read_options *options, ww_skipped_lines skipped,
                        const char *role) {
    if (skipped.first < skipped.last)
        ww_warn(options, "lines %zu to %zu are skipped as a %s: '%.*s'...", skipped.first,
                skipped.last, role, WW_QUOTE(skipped.text));
    else if (skipped.first)
        ww_warn(options, "line %zu is skipped as a %s: '%.*s'", skipped.first, role,
                WW_QUOTE(skipped.text));
}

ww_status ww_check_format_options(const ww_format *format, const ww_read_options *options,
                                  ww_error *error) {
    const char *unused = options->costs && !format->has_legend          ? "costs"
                         : options->threshold && !format->has_threshold ? "threshold"
                         : options->walls && !format->has_threshold     ? "walls"
                         : format->has_headings                         ? NULL
                         : options->header == WW_PRESENCE_YES           ? "header"
                         : options->index_column == WW_PRESENCE_YES     ? "index_column"
                                                                        : NULL;
    return unused ? WW_FAIL(error, WW_BAD_ARGUMENT, "the %s format takes no `%s`", format->name,
                            unused)
                  : WW_OK;
}

static ww_status read_map(const ww_host *host, ww_span bytes, const ww_read_options *options,
                          ww_map **map, ww_error *error) {
    if (options->format && !ww_format_can_read(options->format))
        return refuse_format(options->format, "read", ww_format_can_read, error);
    if (!bytes.size)
        return WW_FAIL(error, WW_BAD_DATA, "it is empty");
    const ww_format *format =
        options->format ? ww_format_named(options->format) : detect(bytes, options->costs);
    bool has_headings =
        options->header == WW_PRESENCE_YES || options->index_column == WW_PRESENCE_YES;
    if (!options->format && has_headings &&
        (format == &ww_text_format || format == &ww_quest_format))
        format = &ww_table_format;
    if (!format)
        return WW_FAIL(
            error, WW_BAD_DATA, "%s",
            ww_unsupported_file_reason(bytes)
                ? ww_unsupported_file_reason(bytes)
                : "not a map in any known format; save text as UTF-8, and an image as PNG or JPEG");
    WW_TRY(ww_check_format_options(format, options, error));
    WW_TRY(ww_map_create(host, format->name, map, error));
    return format->read ? format->read(bytes, options, *map, error)
                        : ww_read_sheet(format, bytes, options, *map, error);
}

ww_status ww_map_read(const ww_host *host, const void *bytes, size_t size,
                      const ww_read_options *options, ww_map **map, ww_error *error) {
    *map = NULL;
    WW_TRY(ww_read_options_check(options, error));
    ww_read_options chosen = options ? *options : ww_read_defaults();
    ww_status status = read_map(host, (ww_span){bytes, size}, &chosen, map, error);
    if (status == WW_OK)
        return WW_OK;
    ww_map_destroy(*map);
    *map = NULL;
    if (chosen.name)
        ww_error_prefix(error, "%s", chosen.name);
    return status;
}

ww_status ww_map_write(const ww_map *map, const char *format, ww_sink sink, ww_error *error) {
    if (!ww_format_can_write(format))
        return refuse_format(format, "write", ww_format_can_write, error);
    const ww_grid *grid = map->grid;
    if (grid && (grid->depth || grid->links || grid->factors))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "no format holds a grid's %s",
                       grid->depth   ? "layers"
                       : grid->links ? "links"
                                     : "step costs");
    ww_printer out = {.sink = sink};
    WW_TRY(ww_format_named(format)->write(map, &out, error));
    return ww_printer_finish(&out, error);
}
