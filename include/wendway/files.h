/* Files, for native programs. Not part of WebAssembly builds. A message names the path. */
#ifndef WENDWAY_FILES_H
#define WENDWAY_FILES_H

#include "wendway/map.h"

/* The most bytes that one file may hold. */
#define WW_FILE_MAX_SIZE ((size_t)INT32_MAX)

/* Produces a file's bytes. */
typedef ww_status ww_file_writer(void *user, ww_sink sink, ww_error *error);

/* Writes a file whole or not at all: if `writer` or the disk fails, an older file at `path` stays
 * as it was. A replaced file keeps its permissions, and a symbolic link is followed. Devices and
 * pipes are written directly. */
WW_API ww_status ww_file_write(const char *path, ww_file_writer *writer, void *user,
                               ww_error *error);

/* Reads a map from a file, a save's folder, or "-" for standard input. A level code may stand in
 * place of a path. NULL options mean the defaults. */
WW_API ww_status ww_map_open(const ww_host *host, const char *path, const ww_read_options *options,
                             ww_map **map, ww_error *error);

/* Writes as ww_file_write does. With a NULL format, the path's extension tells. */
WW_API ww_status ww_map_save(const ww_map *map, const char *path, const char *format,
                             ww_error *error);

/* Loads a file as ww_grid_load_index (prepare.h) does bytes. The path "-" is standard input. */
WW_API ww_status ww_grid_open_index(ww_grid *grid, const char *path, ww_error *error);

#endif
