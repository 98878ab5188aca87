/* Blocks of before 1.13: numeric ids, and shapes that the game took from the neighbours. */
#ifndef WW_FORMATS_MINECRAFT_LEGACY_H
#define WW_FORMATS_MINECRAFT_LEGACY_H

#include "voxel/world/world.h"
#include "wendway/saves.h"

/* Gives the blocks outside the chunk that is being joined. */
typedef struct ww_surroundings {
    ww_block (*block)(void *user, ww_cell cell);
    void *user;
} ww_surroundings;

/* Joins up the chunk's fences, walls, panes, stairs, doors, chests and tall plants. The result is
 * the same whether or not the surroundings have been joined. False if memory ran out. */
bool ww_legacy_join(const ww_allocator *allocator, ww_chunk *chunk, ww_surroundings outside);

#endif
