#include "formats/minecraft/legacy.h"

#include <stdio.h>

#include "base/error.h"
#include "voxel/blocks/legacy.h"
#include "voxel/world/chunk.h"
#include "voxel/world/warnings.h"
#include "wendway/internal/world_tools.h"

ww_status ww_world_numeric_block(const ww_world *world, uint16_t key, ww_block *block,
                                 ww_error *error) {
    *block = key < WW_LEGACY_STATES ? ww_legacy_blocks[key] : WW_BLOCK_UNKNOWN;
    if (*block != WW_BLOCK_UNKNOWN)
        return WW_OK;
    char name[16];
    snprintf(name, sizeof name, "legacy:%d", key >> 4);
    return ww_world_foreign_block(world, ww_name_of(name), block, error);
}

/* Clockwise, seen from above. */
enum { NORTH, EAST, SOUTH, WEST, NO_SIDE };
static const char *const side_names[] = {"north", "east", "south", "west"};

/* A cell, and the means to look round it. */
typedef struct place {
    const ww_chunk *chunk;
    ww_surroundings outside;
    ww_cell cell;
} place;

static ww_block beside(const place *at, int side) {
    ww_cell cell = {at->cell.x + (side == EAST) - (side == WEST), at->cell.y,
                    at->cell.z + (side == SOUTH) - (side == NORTH)};
    if (cell.x >> 4 == at->chunk->at.x && cell.z >> 4 == at->chunk->at.z)
        return ww_chunk_block(at->chunk, cell.x, cell.y, cell.z);
    return at->outside.block(at->outside.user, cell);
}

static ww_block above(const place *at, int height) {
    return ww_chunk_block(at->chunk, at->cell.x, at->cell.y + height, at->cell.z);
}

static bool ends_with(const char *name, const char *ending) {
    size_t size = strlen(name), ending_size = strlen(ending);
    return size >= ending_size && memcmp(name + size - ending_size, ending, ending_size) == 0;
}

static bool is_a(ww_block block, const char *ending) {
    return ends_with(ww_block_name(block), ending);
}

static bool has(ww_block block, const char *property, const char *value) {
    const char *actual = ww_block_property(block, property);
    return actual && strcmp(actual, value) == 0;
}

static int facing(ww_block block) {
    int side = NORTH;
    while (side < NO_SIDE && !has(block, "facing", side_names[side]))
        side++;
    return side;
}

static ww_block with_flag(ww_block block, const char *property, bool flag) {
    return ww_block_with(block, property, flag ? "true" : "false");
}

/* Whether a fence, wall or pane holds on to `other`, which lies to its `side`, as to a cube. */
static bool gives_hold(ww_block other, int side) {
    static const char *const slippery[] = {"_leaves",        "barrier", "pumpkin",
                                           "jack_o_lantern", "melon",   "shulker_box"};
    const char *name = ww_block_name(other);
    if (ends_with(name, "_stairs"))
        return facing(other) == (side + 2) % 4;
    for (size_t i = 0; i < WW_COUNT(slippery); i++)
        if (ends_with(name, slippery[i]))
            return false;
    return ww_traits(other) & WW_TRAIT_CUBE || ends_with(name, "soul_sand");
}

static bool is_gate_in_line(ww_block other, int side) {
    return ww_traits(other) & WW_TRAIT_GATE && facing(other) % 2 != side % 2;
}

static ww_block join_fence(ww_block block, const place *at) {
    for (int side = NORTH; side < NO_SIDE; side++) {
        ww_block other = beside(at, side);
        bool alike =
            is_a(other, "_fence") && is_a(other, "brick_fence") == is_a(block, "brick_fence");
        block = with_flag(block, side_names[side],
                          alike || is_gate_in_line(other, side) || gives_hold(other, side));
    }
    return block;
}

static ww_block join_wall(ww_block block, const place *at) {
    unsigned sides = 0;
    for (int side = NORTH; side < NO_SIDE; side++) {
        ww_block other = beside(at, side);
        bool joined =
            is_a(other, "_wall") || is_gate_in_line(other, side) || gives_hold(other, side);
        block = ww_block_with(block, side_names[side], joined ? "low" : "none");
        sides |= joined ? 1u << side : 0;
    }
    bool straight = sides == (1 << NORTH | 1 << SOUTH) || sides == (1 << EAST | 1 << WEST);
    return with_flag(block, "up", !straight || above(at, 1) != WW_BLOCK_AIR);
}

static ww_block join_pane(ww_block block, const place *at) {
    for (int side = NORTH; side < NO_SIDE; side++) {
        ww_block other = beside(at, side);
        block = with_flag(block, side_names[side],
                          is_a(other, "_pane") || is_a(other, "_bars") || gives_hold(other, side));
    }
    return block;
}

static ww_block join_chorus(ww_block block, const place *at) {
    for (int side = NORTH; side < NO_SIDE; side++)
        block =
            with_flag(block, side_names[side], strstr(ww_block_name(beside(at, side)), "chorus"));
    block = with_flag(block, "up", strstr(ww_block_name(above(at, 1)), "chorus"));
    ww_block under = above(at, -1);
    return with_flag(block, "down", is_a(under, "chorus_plant") || is_a(under, "end_stone"));
}

/* The way that stairs to one side face, if they are the same way up as `block`. */
static int facing_of_stairs(ww_block block, const place *at, int side) {
    ww_block other = beside(at, side);
    bool alike = is_a(other, "_stairs") && has(other, "half", "top") == has(block, "half", "top");
    return alike ? facing(other) : NO_SIDE;
}

static ww_block join_stairs(ww_block block, const place *at) {
    int own = facing(block), left = (own + 3) % 4;
    int behind = facing_of_stairs(block, at, own);
    if (behind != NO_SIDE && behind % 2 != own % 2 &&
        facing_of_stairs(block, at, (behind + 2) % 4) != own)
        return ww_block_with(block, "shape", behind == left ? "outer_left" : "outer_right");
    int before = facing_of_stairs(block, at, (own + 2) % 4);
    if (before != NO_SIDE && before % 2 != own % 2 && facing_of_stairs(block, at, before) != own)
        return ww_block_with(block, "shape", before == left ? "inner_left" : "inner_right");
    return ww_block_with(block, "shape", "straight");
}

static ww_block copy_property(ww_block block, ww_block from, const char *property) {
    return ww_block_with(block, property, ww_block_property(from, property));
}

/* The lower half stored the facing and whether it is open; the upper one the hinge and power. */
static ww_block join_door(ww_block block, const place *at) {
    bool upper = has(block, "half", "upper");
    ww_block other = above(at, upper ? -1 : 1);
    if (!(ww_traits(other) & WW_TRAIT_DOOR) || has(other, "half", "upper") == upper)
        return block;
    block = copy_property(block, other, upper ? "facing" : "hinge");
    return copy_property(block, other, upper ? "open" : "powered");
}

static ww_block join_chest(ww_block block, const place *at) {
    for (int turn = 1; turn <= 3; turn += 2) {
        ww_block other = beside(at, (facing(block) + turn) % 4);
        if (ww_block_default(other) == ww_block_default(block) && facing(other) == facing(block))
            return ww_block_with(block, "type", turn == 1 ? "left" : "right");
    }
    return block;
}

/* Only the lower half stored which plant it is. */
static ww_block join_tall_plant(ww_block block, const place *at) {
    ww_block under = above(at, -1);
    bool stands_on_stem = has(under, "half", "lower") && !(ww_traits(under) & WW_TRAIT_SOLID);
    return has(block, "half", "upper") && stands_on_stem ? ww_block_with(under, "half", "upper")
                                                         : block;
}

static const struct joiner {
    char ending[16];
    ww_block (*join)(ww_block block, const place *at);
} joiners[] = {{"_fence", join_fence}, {"_wall", join_wall},         {"_pane", join_pane},
               {"_bars", join_pane},   {"_stairs", join_stairs},     {"_door", join_door},
               {"chest", join_chest},  {"chorus_plant", join_chorus}};

static const struct joiner tall_plant = {"", join_tall_plant};

static const struct joiner *joiner_of(ww_block block) {
    uint32_t traits = ww_traits(block);
    if (traits & (WW_TRAIT_CUBE | WW_TRAIT_AIR | WW_TRAIT_WATER | WW_TRAIT_LAVA))
        return NULL;
    if (traits & WW_TRAIT_NATURAL && has(block, "half", "upper"))
        return &tall_plant;
    const char *name = ww_block_name(block);
    for (size_t i = 0; i < WW_COUNT(joiners); i++)
        if (ends_with(name, joiners[i].ending))
            return &joiners[i];
    return NULL;
}

static bool join_section(const ww_allocator *allocator, ww_chunk *chunk, int32_t level,
                         ww_surroundings outside) {
    const ww_section **section = &chunk->sections[level];
    uint16_t joins[WW_SECTION_CELLS], waiting[WW_SECTION_CELLS], any = 0;
    for (unsigned i = 0; i < (*section)->palette_size; i++)
        any |= joins[i] = joiner_of((*section)->palette[i]) ? (*section)->palette[i] : 0;
    if (!any)
        return true;
    ww_section_expand(*section, joins, waiting);
    for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++) {
        ww_block block = waiting[cell];
        if (!block)
            continue;
        place at = {chunk,
                    outside,
                    {chunk->at.x * 16 + (int32_t)(cell & 15),
                     (chunk->bottom + level) * 16 + (int32_t)(cell >> 8),
                     chunk->at.z * 16 + (int32_t)(cell >> 4 & 15)}};
        ww_block joined = joiner_of(block)->join(block, &at);
        if (joined != block && !ww_section_set(allocator, section, cell, joined))
            return false;
    }
    return true;
}

bool ww_legacy_join(const ww_allocator *allocator, ww_chunk *chunk, ww_surroundings outside) {
    for (int32_t level = 0; level < chunk->count; level++)
        if (!join_section(allocator, chunk, level, outside))
            return false;
    return true;
}

static ww_block loaded_block(void *world, ww_cell cell) {
    const ww_chunk *chunk = ww_world_peek(world, cell.x >> 4, cell.z >> 4);
    return chunk && ww_chunk_known(chunk) ? ww_chunk_block(chunk, cell.x, cell.y, cell.z)
                                          : WW_BLOCK_AIR;
}

ww_status ww_world_join_numeric(ww_world *world, ww_chunk_pos at, ww_error *error) {
    ww_chunk *chunk = ww_world_peek(world, at.x, at.z);
    if (!chunk || !ww_chunk_known(chunk))
        return WW_OK;
    ww_world_note_edit(world, chunk);
    return ww_legacy_join(&world->host.allocator, chunk, (ww_surroundings){loaded_block, world})
               ? WW_OK
               : ww_fail_memory(error);
}
