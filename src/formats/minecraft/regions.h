/* A folder of Anvil region files as a world's source of chunks. A game that is writing to it
 * can at worst make one chunk look damaged. */
#ifndef WW_FORMATS_MINECRAFT_REGIONS_H
#define WW_FORMATS_MINECRAFT_REGIONS_H

#include "wendway/saves.h"

enum { WW_PATH_SIZE = 1024, WW_SECTOR = 4096 };

/* Reads "r.X.Z.mca". */
bool ww_region_name(const char *name, ww_chunk_pos *region);

/* A world of the regions in `path`, which is "" or ends in '/'; or of `only_file` there, if that is
 * not NULL. Fails if no chunk there is of a known layout. Takes over `folder` even on failure. */
ww_status ww_regions_open(const ww_host *host, const ww_folder *folder, const char *path,
                          const char *only_file, ww_world **world, ww_error *error);

static inline void ww_folder_release(const ww_folder *folder) {
    if (folder->release)
        folder->release(folder->user);
}

/* The names in a folder, one after another with their zeroes. On failure `names` is released. */
ww_status ww_folder_names(const ww_folder *folder, const char *path, ww_buffer *names,
                          ww_error *error);

#define WW_EACH_NAME(name, names)                                                                  \
    for (const char *(name) = (const char *)(names).bytes;                                         \
         (name) && (name) < (const char *)(names).bytes + (names).size;                            \
         (name) += strlen(name) + 1)

/* Reads a whole file of up to WW_CHUNK_MAX_BYTES, in place of what `contents` held. */
ww_status ww_folder_read_all(const ww_folder *folder, const char *path, ww_buffer *contents,
                             ww_error *error);

#endif
