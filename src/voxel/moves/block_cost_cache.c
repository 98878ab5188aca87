#include "voxel/moves/block_cost_cache.h"

#include <string.h>

#include "voxel/moves/spot.h"
#include "voxel/moves/tools.h"

bool ww_block_set_contains(ww_block_set set, ww_block block) {
    ww_block_range states = ww_block_states(block);
    for (size_t i = 0; i < set.count; i++)
        if (set.blocks[i] >= states.first && set.blocks[i] <= states.last)
            return true;
    return false;
}

/* No move in survival enters fire or lava, so a search need not slow down near them. */
static bool is_harmful_anyway(const ww_abilities *abilities, ww_block block) {
    uint32_t traits = ww_traits(block) & (WW_TRAIT_HURTS_INSIDE | WW_TRAIT_SOLID);
    return !abilities->creative && traits == WW_TRAIT_HURTS_INSIDE;
}

ww_block_range ww_avoided_span(const ww_abilities *abilities) {
    ww_block_range span = {UINT16_MAX, 0};
    for (size_t i = 0; i < abilities->avoid.count; i++) {
        ww_block_range states = ww_block_states(abilities->avoid.blocks[i]);
        for (uint32_t block = states.first; block <= states.last; block++)
            if (!is_harmful_anyway(abilities, (ww_block)block))
                span = (ww_block_range){(ww_block)WW_MIN(span.first, block),
                                        (ww_block)WW_MAX(span.last, block)};
    }
    return span;
}

uint32_t ww_break_cost(const ww_abilities *abilities, ww_block block, bool afloat) {
    enum { PAUSE = 5, AFLOAT_SLOWDOWN = 5 }; /* the game's; the pause comes after each block */
    enum { MOST_TICKS = 1 << 20 };
    if ((ww_traits(block) & (WW_TRAIT_UNKNOWN | WW_LIQUID)) ||
        ww_block_digging_of(block)->hardness < 0)
        return WW_FORBIDDEN;
    double speed = abilities->dig_speed / (afloat ? AFLOAT_SLOWDOWN : 1);
    double ticks = abilities->creative ? 0
                                       : ww_dig_ticks_at_speed(block, abilities->tools,
                                                               abilities->tool_count, speed, NULL);
    return ticks < MOST_TICKS ? (uint32_t)(ticks + PAUSE) * WW_TICK : WW_FORBIDDEN;
}

static bool ends_with_any(const char *name, const char *const *endings) {
    for (size_t length = strlen(name); *endings; endings++)
        if (length >= strlen(*endings) && !strcmp(name + length - strlen(*endings), *endings))
            return true;
    return false;
}

/* Cobblestone is not among the crafted blocks, since players leave it wherever they bridge. */
static ww_material material_of(ww_block block, const char *name) {
    static const char *const logs[] = {"_log", "crimson_stem", "warped_stem", NULL};
    static const char *const leaves[] = {"_leaves", "_wart_block", "shroomlight", NULL};
    static const char *const crafted[] = {"_planks", "glass", "_pane", "door",      "_stairs",
                                          "_slab",   "_wool", "_bed",  "bricks",    "_fence",
                                          "_gate",   "_wall", "_bars", "_concrete", NULL};
    if (ww_traits(block) & WW_TRAIT_NATURAL) {
        if (ends_with_any(name, leaves))
            return WW_MATERIAL_LEAVES;
    } else if (ends_with_any(name, crafted)) {
        const char *half = ww_block_property(block, "half"); /* a door counts once */
        return half && !strcmp(half, "upper") ? WW_MATERIAL_OTHER : WW_MATERIAL_CRAFTED;
    }
    return ends_with_any(name, logs) ? WW_MATERIAL_LOG : WW_MATERIAL_OTHER;
}

ww_block_cost ww_compute_block_cost(const ww_abilities *abilities, ww_block block) {
    const char *name = ww_block_name(block);
    bool melts = !strcmp(name, "ice") || !strcmp(name, "frosted_ice");
    bool may_dig = abilities->dig && !melts && !ww_block_set_contains(abilities->keep, block) &&
                   (abilities->dig_built || (ww_traits(block) & WW_TRAIT_NATURAL));
    return (ww_block_cost){
        .block = block,
        .known = true,
        .avoided =
            !is_harmful_anyway(abilities, block) && ww_block_set_contains(abilities->avoid, block),
        .material = abilities->dig ? material_of(block, name) : WW_MATERIAL_OTHER,
        .dig_cost = may_dig ? ww_break_cost(abilities, block, false) : WW_FORBIDDEN};
}

bool ww_may_hold_crafted_blocks(ww_block_cost_cache *block_costs, const ww_abilities *abilities,
                                const ww_world *world, ww_box box) {
    for (int32_t z = box.min.z >> 4; z <= box.max.z >> 4; z++)
        for (int32_t x = box.min.x >> 4; x <= box.max.x >> 4; x++) {
            const ww_chunk *chunk = ww_world_chunk(world, x, z);
            if (!chunk)
                return true;
            for (int32_t y = box.min.y >> 4; y <= box.max.y >> 4; y++) {
                const ww_section *section = ww_chunk_section(chunk, y);
                for (unsigned i = 0; i < section->palette_size; i++)
                    if (ww_cached_block_cost(block_costs, abilities, section->palette[i])
                            .material == WW_MATERIAL_CRAFTED)
                        return true;
            }
        }
    return false;
}
