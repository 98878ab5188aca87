/* Blocks as they were numbered before 1.13. */
#ifndef WW_VOXEL_BLOCKS_LEGACY_H
#define WW_VOXEL_BLOCKS_LEGACY_H

#include "wendway/blocks.h"

enum { WW_LEGACY_STATES = 256 * 16 };

/* By `id * 16 + data`; WW_BLOCK_UNKNOWN for an id that the game never used. */
extern const ww_block ww_legacy_blocks[WW_LEGACY_STATES];

#endif
