/* What the readers of the four schematic formats share. */
#ifndef WW_FORMATS_MINECRAFT_SCHEMATIC_H
#define WW_FORMATS_MINECRAFT_SCHEMATIC_H

#include "formats/minecraft/palette.h"
#include "voxel/world/chunk.h"
#include "wendway/saves.h"

/* A box of blocks, each at `x + z * width + y * width * length`. */
typedef struct ww_brick {
    int32_t width, height, length;
    size_t count;
    ww_block *blocks;
} ww_brick;

/* A world that is being read. Whoever starts a reader frees the brick and palette after it. */
typedef struct ww_schematic {
    ww_world *world;
    ww_brick brick;
    WW_LIST(ww_block) palette;
} ww_schematic;

/* Checks a size against the limits and sets the brick's; its blocks are not yet there. */
ww_status ww_brick_measure(ww_brick *brick, int64_t width, int64_t height, int64_t length,
                           ww_error *error);

/* The same for the Width, Height and Length of a Sponge or MCEdit file. */
ww_status ww_brick_read_sides(const ww_tag *root, ww_brick *brick, ww_error *error);

/* `fault` is "short" or "long". */
ww_status ww_brick_fail_count(const ww_brick *brick, const char *fault, ww_error *error);

/* Makes room for the blocks, once the file has shown that it holds as many. */
ww_status ww_brick_allocate(ww_schematic *schematic, ww_error *error);

/* Puts all of the brick but its air into the world, from `corner` up. */
ww_status ww_brick_paste(ww_schematic *schematic, ww_cell corner, ww_error *error);

/* Replaces the palette with the entries of `list`, which may be NULL. */
ww_status ww_schematic_palette(ww_schematic *schematic, const ww_tag *list, ww_error *error);

/* Each fills an empty world and sets its version. */
ww_status ww_read_sponge(const ww_tag *root, ww_schematic *schematic, ww_error *error);
ww_status ww_read_mcedit(const ww_tag *root, ww_schematic *schematic, ww_error *error);
ww_status ww_read_litematic(const ww_tag *root, ww_schematic *schematic, ww_error *error);
ww_status ww_read_structure(const ww_tag *root, ww_schematic *schematic, ww_error *error);

/* Whether the bytes begin as NBT does, packed or not; and as a region file does. */
bool ww_looks_like_nbt(const uint8_t *bytes, size_t size);
bool ww_looks_like_region(const uint8_t *bytes, size_t size);

#endif
