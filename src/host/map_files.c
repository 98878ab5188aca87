/* Opening and saving maps by path. */
#include <string.h>
#include <unistd.h>

#include "base/services.h"
#include "formats/minecraft/formats.h"
#include "host/saves.h"
#include "wendway/files.h"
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

ww_status ww_map_open(const ww_host *host, const char *path, const ww_read_options *options,
                      ww_map **map, ww_error *error) {
    ww_read_options chosen = options ? *options : ww_read_defaults();
    *map = NULL;
    if (is_written_out(path, &chosen))
        return ww_map_read(host, path, strlen(path), &chosen, map, error);
    if (ww_path_is_save(path) &&
        (!chosen.format || ww_format_named(chosen.format) == &ww_anvil_format))
        return open_save(host, path, &chosen, map, error);
    if (!chosen.name)
        chosen.name = strcmp(path, "-") == 0 ? "standard input" : path;

    ww_buffer contents = {.allocator = ww_host_copy(host).allocator};
    WW_TRY(ww_file_read(path, &contents, error));
    ww_status status = ww_map_read(host, contents.bytes, contents.size, &chosen, map, error);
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
