/* Opening and saving maps by path. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/options.h"
#include "base/services.h"
#include "formats/image/image.h"
#include "formats/minecraft/formats.h"
#include "host/ros_map.h"
#include "host/saves.h"
#include "wendway/files.h"
#include "wendway/internal/map_tools.h"
#include "wendway/saves.h"

/* Whether `path` is no file, but a map's own text. */
static bool is_written_out(const char *path, const ww_read_options *options) {
    if (strcmp(path, "-") == 0 || access(path, F_OK) == 0)
        return false;
    const ww_format *format =
        ww_format_named(options->format ? options->format : ww_format_detect(path, strlen(path)));
    return format && format->stands_for_path;
}

static ww_status open_save(const ww_host *host, const char *path, const ww_read_options *options,
                           ww_map **map, ww_error *error) {
    ww_world *world = NULL;
    WW_TRY(ww_world_open(host, path, options->dimension, &world, error));
    ww_world_on_warning(world, options->warn, options->warn_user);
    return ww_map_from_world(host, world, map, error);
}

/* A video or an archive is refused by its first bytes, since reading it whole takes seconds. */
static ww_status check_large_file(const ww_host *host, const char *path,
                                  const ww_read_options *options, ww_error *error) {
    enum { LARGE = 1 << 26, HEAD = 1 << 20 };
    struct stat facts;
    if (options->format || strcmp(path, "-") == 0 || stat(path, &facts) != 0 ||
        facts.st_size < LARGE || (uint64_t)facts.st_size > WW_FILE_MAX_SIZE)
        return WW_OK;
    ww_allocator allocator = ww_host_copy(host).allocator;
    char *head = ww_allocate(&allocator, HEAD, 1);
    if (!head)
        return ww_fail_memory(error);
    FILE *file = fopen(path, "rb");
    bool is_unknown = file && fread(head, 1, HEAD, file) == HEAD && !ww_format_detect(head, HEAD);
    if (file)
        fclose(file);
    ww_map *none = NULL;
    ww_status status = is_unknown ? ww_map_read(host, head, HEAD, options, &none, error) : WW_OK;
    ww_release(&allocator, head);
    return status;
}

ww_status ww_map_open(const ww_host *host, const char *path, const ww_read_options *options,
                      ww_map **map, ww_error *error) {
    *map = NULL;
    WW_TRY(ww_read_options_check(options, error));
    ww_read_options chosen = options ? *options : ww_read_defaults();
    if (is_written_out(path, &chosen))
        return ww_map_read(host, path, strlen(path), &chosen, map, error);
    if (ww_path_is_save(path) &&
        (!chosen.format || ww_format_named(chosen.format) == &ww_anvil_format))
        return open_save(host, path, &chosen, map, error);
    if (!chosen.name)
        chosen.name = strcmp(path, "-") == 0 ? "standard input" : path;

    WW_TRY(check_large_file(host, path, &chosen, error));
    ww_buffer contents = {.allocator = ww_host_copy(host).allocator};
    WW_TRY(ww_file_read(path, &contents, error));
    ww_span bytes = {(const char *)contents.bytes, contents.size};
    bool is_ros = chosen.format ? ww_format_named(chosen.format) == &ww_ros_format
                                : bytes.size && ww_ros_format.sniff(bytes);
    ww_status status = is_ros ? ww_ros_map_open(host, path, bytes, &chosen, map, error)
                              : ww_map_read(host, bytes.at, bytes.size, &chosen, map, error);
    if (is_ros && status != WW_OK)
        ww_error_prefix(error, "%s", chosen.name);
    ww_buffer_release(&contents);
    return status;
}

typedef struct map_saving {
    const ww_map *map;
    const char *format;
} map_saving;

static ww_status write_map(void *user, ww_sink sink, ww_error *error) {
    const map_saving *saving = user;
    return ww_map_write(saving->map, saving->format, sink, error);
}

ww_status ww_map_save(const ww_map *map, const char *path, const char *format, ww_error *error) {
    map_saving saving = {map, format ? format : ww_format_for_file(path)};
    if (!saving.format)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%.300s: the name does not tell a format", path);
    return ww_file_write(path, write_map, &saving, error);
}
