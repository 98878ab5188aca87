#include "voxel/moves/verdicts.h"

#include <string.h>

#include "voxel/moves/spot.h"

static bool is_named(ww_block_set set, ww_block block) {
    ww_block name = ww_block_default(block);
    for (size_t i = 0; i < set.count; i++)
        if (ww_block_default(set.blocks[i]) == name)
            return true;
    return false;
}

static uint32_t dig_cost(const ww_abilities *abilities, ww_block block) {
    enum { PAUSE = 5 }; /* the game's, before the next block */
    uint32_t traits = ww_traits(block);
    if (!abilities->dig || !(abilities->dig_built || (traits & WW_TRAIT_NATURAL)) ||
        (traits & (WW_TRAIT_UNKNOWN | WW_LIQUID)) || ww_block_digging_of(block)->hardness < 0 ||
        is_named(abilities->keep, block))
        return WW_FORBIDDEN;
    double ticks = abilities->creative
                       ? 0
                       : ww_dig_ticks(block, abilities->tools, abilities->tool_count, NULL);
    return (uint32_t)(ticks + PAUSE) * WW_TICK;
}

ww_verdict ww_judge_block(const ww_abilities *abilities, ww_block block) {
    const char *name = ww_block_name(block);
    return (ww_verdict){.block = block,
                        .known = true,
                        .avoided = is_named(abilities->avoid, block),
                        .melts = !strcmp(name, "ice") || !strcmp(name, "frosted_ice"),
                        .dig_cost = dig_cost(abilities, block)};
}
