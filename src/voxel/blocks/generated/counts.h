/* Written by scripts/blocks/generate.mjs from minecraft-data (PrismarineJS, MIT licence),
 * for Minecraft 26.1. Do not edit. */
/* clang-format off */
#ifndef WW_VOXEL_BLOCKS_GENERATED_COUNTS_H
#define WW_VOXEL_BLOCKS_GENERATED_COUNTS_H

#define WW_STATE_COUNT 29873
#define WW_TYPE_COUNT 1168
#define WW_FORM_COUNT 604
#define WW_NAME_SLOTS 4096
#define WW_OLD_NAME_COUNT 5
#define WW_RELEASE_COUNT 65
#define WW_TABLE_DATA_VERSION 4786

#endif
