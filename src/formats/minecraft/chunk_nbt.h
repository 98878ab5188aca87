/* A chunk's NBT, in every layout from numeric ids to the newest. */
#ifndef WW_FORMATS_MINECRAFT_CHUNK_NBT_H
#define WW_FORMATS_MINECRAFT_CHUNK_NBT_H

#include "formats/minecraft/nbt.h"
#include "voxel/world/world.h"

typedef struct ww_chunk_nbt {
    const ww_tag *level;    /* the root, or its child "Level" */
    const ww_tag *sections; /* may be NULL */
    int32_t data_version;   /* 0 if there is none */
    bool finished;
    bool is_shallow; /* finished only from y 0 up */
    bool numeric;    /* and so still to be joined to its neighbours; see legacy.h */
} ww_chunk_nbt;

/* Fails only where the layout is unknown. */
ww_status ww_chunk_nbt_open(const ww_tag *root, ww_chunk_nbt *nbt, ww_error *error);

/* Makes `chunk` known and fills it in, finished or not. After a failure the caller clears it. */
ww_status ww_chunk_nbt_read(const ww_world *world, const ww_chunk_nbt *nbt, ww_chunk *chunk,
                            ww_error *error);

#endif
