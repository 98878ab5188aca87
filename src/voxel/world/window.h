/* A window: one reader's own view of a world. It shares the chunks that the world has loaded, and
 * loads the rest for itself, so it can drop them again while other threads read the world. The
 * world must not be edited while a window on it is open. */
#ifndef WW_VOXEL_WORLD_WINDOW_H
#define WW_VOXEL_WORLD_WINDOW_H

#include "voxel/world/world.h"

/* NULL if memory ran out. */
ww_world *ww_window_open(const ww_world *world);
void ww_window_close(ww_world *window);

/* Drops the window's own chunks that `is_wanted` refuses. It needs the window to itself. */
void ww_window_trim(ww_world *window, bool (*is_wanted)(void *user, ww_chunk_pos at), void *user);

#endif
