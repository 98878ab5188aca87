/* Saves on disk. */
#ifndef WW_HOST_SAVES_H
#define WW_HOST_SAVES_H

#include <stdbool.h>

/* Whether ww_world_open would read `path` in place, a chunk at a time: a folder, a level.dat or a
 * region file. */
bool ww_path_is_save(const char *path);

#endif
