/* What only the faces and the readers need of blocks and worlds. */
#ifndef WENDWAY_INTERNAL_WORLD_TOOLS_H
#define WENDWAY_INTERNAL_WORLD_TOOLS_H

#include "wendway/world.h"

/* The table's states are the numbers below this. */
size_t ww_block_count(void);

/* Bamboo and dripstone stand off centre, by an amount that depends on their column. Gives what to
 * add to the x and z of their boxes, in blocks: never more than `max_shift` either way. */
void ww_block_shift(const ww_block_form *form, int32_t x, int32_t z, double shift[2]);

/* The colour of the block on a map, as 0xRRGGBB. */
uint32_t ww_block_color(ww_block block);

/* Whether an array or schematic of this size is within the limits. */
ww_status ww_world_check_size(int64_t width, int64_t height, int64_t length, ww_error *error);

/* The y of the highest block in a column that has any of `traits`, such as WW_TRAIT_SOLID. False if
 * there is none, or the column is unknown. */
bool ww_world_top(const ww_world *world, int32_t x, int32_t z, uint32_t traits, int32_t *y);

/* Like ww_world_block, but a lack of memory is a failure and not unknown ground. */
ww_status ww_world_read_block(const ww_world *world, ww_cell cell, ww_block *block,
                              ww_error *error);

/* WW_NO_MEMORY if any reader has ever taken a chunk for unknown because it could not be loaded. */
ww_status ww_world_check_loads(const ww_world *world, ww_error *error);

/* Writes all that was edited since the world was made or read from its file, with blocks by name.
 * Applied to a world made in the same way, it gives an equal one. For an array's world, that is an
 * empty one with WW_SURROUND_AIR. */
ww_status ww_world_write_edits(const ww_world *world, ww_sink sink, ww_error *error);

/* A failure may leave some of the edits applied. */
ww_status ww_world_apply_edits(ww_world *world, const void *bytes, size_t size, ww_error *error);

/* For a client of a game before 1.13: the block numbered `id * 16 + data`. A mod's id becomes a
 * foreign block, "legacy:ID". Counts as reading. */
ww_status ww_world_numeric_block(const ww_world *world, uint16_t key, ww_block *block,
                                 ww_error *error);

/* Those numbers leave out how fences, walls, panes, stairs and doors join their neighbours. This
 * works it out for one chunk; call it when that chunk or one beside it has changed. It loads no
 * chunk, and counts as an edit. A failure may leave some blocks joined. */
ww_status ww_world_join_numeric(ww_world *world, ww_chunk_pos at, ww_error *error);

/* Refuses a block's text that names a property or value which that block lacks. */
ww_status ww_check_block_properties(const char *text, ww_error *error);

#endif
