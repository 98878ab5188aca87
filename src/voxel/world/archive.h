/* Chunks that a live client has unloaded, kept compressed so that routes can still cross them. */
#ifndef WW_VOXEL_WORLD_ARCHIVE_H
#define WW_VOXEL_WORLD_ARCHIVE_H

#include "voxel/world/chunk.h"

typedef struct ww_archived_chunk {
    ww_chunk_pos at;
    int32_t bottom, count; /* as in ww_chunk */
    uint8_t *packed;
    size_t packed_size, plain_size;
} ww_archived_chunk;

typedef struct ww_archive {
    WW_LIST(ww_archived_chunk) chunks;
} ww_archive;

/* NULL if the chunk is not in the world's archive. */
const ww_archived_chunk *ww_archive_find(const ww_world *world, ww_chunk_pos at);

/* Fills an empty chunk. */
ww_status ww_archive_unpack(const ww_world *world, const ww_archived_chunk *entry, ww_chunk *chunk,
                            ww_error *error);

/* Writes a ww_chunk_pos for each archived chunk. */
bool ww_archive_list(const ww_world *world, const ww_sink *positions);

void ww_archive_destroy(ww_world *world);

#endif
