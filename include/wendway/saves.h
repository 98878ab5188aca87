/* Minecraft Java saves and schematics, by path or from any store of bytes.
 *
 * All need a host with codecs. A save is only ever read, a chunk at a time as it is needed. */
#ifndef WENDWAY_SAVES_H
#define WENDWAY_SAVES_H

#include "wendway/world.h"

/* Limits on what NBT may unpack to. */
#define WW_CHUNK_MAX_BYTES (64 << 20)
#define WW_CHUNK_WARY_BYTES (1 << 20) /* once two chunks have been decompression bombs */
#define WW_SCHEMATIC_MAX_BYTES (256 << 20)
#define WW_SCHEMATIC_MAX_BLOCKS (1 << 28)

/* A folder and what lies under it. Paths start from it, use '/', and may begin with "../". Several
 * threads may call at once. */
typedef struct ww_folder {
    /* Writes each name in the folder at `path`, which is "" or ends in '/', with its closing zero.
     * A folder that is not there has no names. */
    ww_status (*list)(void *user, const char *path, ww_sink names, ww_error *error);

    /* Reads up to `*size` bytes from `offset`, and sets `*size` to the number read: fewer only at
     * the end of the file. A file that is not there is empty. */
    ww_status (*read)(void *user, const char *path, uint64_t offset, void *bytes, size_t *size,
                      ww_error *error);

    void (*release)(void *user); /* may be NULL */
    void *user;
} ww_folder;

/* Opens a save's folder, a server's, a dimension's or a `region` folder.
 *
 * `name` is the folder's own, or NULL: beside "world" the nether may lie in "world_nether".
 * `dimension` is "overworld", "nether" or "end"; NULL means the first of these that is there. The
 * world owns the folder from here on, and releases it even on failure. */
WW_API ww_status ww_world_from_folder(const ww_host *host, const ww_folder *folder,
                                      const char *name, const char *dimension, ww_world **world,
                                      ww_error *error);

/* The same for a world of just one region file of the folder. */
WW_API ww_status ww_world_from_region(const ww_host *host, const ww_folder *folder,
                                      const char *file_name, ww_world **world, ww_error *error);

/* Reads a .schem, .litematic, structure .nbt or .schematic, whose lowest corner becomes 0,0,0; or a
 * region file. Keeps no pointer to `bytes`. */
WW_API ww_status ww_world_read(const ww_host *host, const void *bytes, size_t size,
                               ww_world **world, ww_error *error);

/* Opens any of the above, or a save by its level.dat. Not part of WebAssembly builds. */
WW_API ww_status ww_world_open(const ww_host *host, const char *path, const char *dimension,
                               ww_world **world, ww_error *error);

typedef struct ww_memory_file {
    const char *path; /* such as "region/r.0.0.mca" or "level.dat" */
    const void *bytes;
    size_t size;
} ww_memory_file;

/* A folder that holds copies of these files. */
WW_API ww_status ww_folder_from_memory(const ww_host *host, const ww_memory_file *files,
                                       size_t count, ww_folder *folder, ww_error *error);

/* Writes `area` of a world, or with NULL all of it, as a Sponge schematic of version 2. Unknown
 * ground becomes air. An area of every height is cut to those that the world has there. */
WW_API ww_status ww_world_write_schem(const ww_world *world, const ww_box *area, ww_sink sink,
                                      ww_error *error);

#endif
