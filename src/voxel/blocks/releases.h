/* The game's releases by their DataVersion, newest first. */
#ifndef WW_VOXEL_BLOCKS_RELEASES_H
#define WW_VOXEL_BLOCKS_RELEASES_H

#include <stdint.h>

#include "voxel/blocks/generated/counts.h"

typedef struct ww_game_release {
    int32_t data_version;
    char name[12];
} ww_game_release;

extern const ww_game_release ww_game_releases[WW_RELEASE_COUNT];

#endif
