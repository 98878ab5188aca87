#include "voxel/moves/block_cost_cache.h"

#include <string.h>

#include "voxel/moves/spot.h"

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

static uint32_t dig_cost(const ww_abilities *abilities, ww_block block) {
    enum { PAUSE = 5 }; /* the game's, before the next block */
    uint32_t traits = ww_traits(block);
    if (!abilities->dig || !(abilities->dig_built || (traits & WW_TRAIT_NATURAL)) ||
        (traits & (WW_TRAIT_UNKNOWN | WW_LIQUID)) || ww_block_digging_of(block)->hardness < 0 ||
        ww_block_set_contains(abilities->keep, block))
        return WW_FORBIDDEN;
    double ticks = abilities->creative
                       ? 0
                       : ww_dig_ticks(block, abilities->tools, abilities->tool_count, NULL);
    return (uint32_t)(ticks + PAUSE) * WW_TICK;
}

ww_block_cost ww_compute_block_cost(const ww_abilities *abilities, ww_block block) {
    const char *name = ww_block_name(block);
    return (ww_block_cost){.block = block,
                           .known = true,
                           .avoided = !is_harmful_anyway(abilities, block) &&
                                      ww_block_set_contains(abilities->avoid, block),
                           .melts = !strcmp(name, "ice") || !strcmp(name, "frosted_ice"),
                           .dig_cost = dig_cost(abilities, block)};
}
