/* A world's warnings, and the names of its foreign blocks. Any thread may add to them. */
#ifndef WW_VOXEL_WORLD_WARNINGS_H
#define WW_VOXEL_WORLD_WARNINGS_H

#include "voxel/blocks/names.h"
#include "voxel/world/world.h"

typedef struct ww_world_warnings ww_world_warnings;

ww_world_warnings *ww_warnings_create(const ww_allocator *allocator);
void ww_warnings_destroy(const ww_allocator *allocator, ww_world_warnings *messages);

/* Queues a warning, unless the same one was ever queued before or memory ran out. */
void ww_world_warn(const ww_world *world, const ww_error *warning);

/* The world's own state for a name that the table lacks. */
ww_status ww_world_foreign_block(const ww_world *world, ww_name name, ww_block *block,
                                 ww_error *error);

/* ww_world_parse_block, for the game of `data_version`. */
ww_status ww_world_block_from_text(const ww_world *world, ww_name text, int32_t data_version,
                                   ww_block *block, ww_error *error);

#endif
