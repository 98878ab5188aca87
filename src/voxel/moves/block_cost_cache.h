/* What a player's abilities say of each block. Names are slow to compare, so answers are kept. */
#ifndef WW_VOXEL_MOVES_BLOCK_COST_CACHE_H
#define WW_VOXEL_MOVES_BLOCK_COST_CACHE_H

#include "voxel/blocks/names.h"
#include "voxel/moves/edge.h"

/* What tells a build from nature. Crafted blocks are those that builders use and terrain lacks. */
typedef enum ww_material {
    WW_MATERIAL_OTHER,
    WW_MATERIAL_CRAFTED,
    WW_MATERIAL_LOG,
    WW_MATERIAL_LEAVES /* that grew on a tree */
} ww_material;

typedef struct ww_block_cost {
    ww_block block;
    bool known : 1, avoided : 1;
    uint8_t material;
    uint32_t dig_cost; /* from dry ground, or WW_FORBIDDEN */
} ww_block_cost;

/* Empty when zeroed. It serves one set of abilities. */
typedef struct ww_block_cost_cache {
    ww_block_cost recent[509];
} ww_block_cost_cache;

/* Whether the set has any state of the block's name. */
bool ww_block_set_contains(ww_block_set set, ww_block block);

ww_block_cost ww_compute_block_cost(const ww_abilities *abilities, ww_block block);

/* The time to break a block, whether or not that is allowed; WW_FORBIDDEN if nothing breaks it. */
uint32_t ww_break_cost(const ww_abilities *abilities, ww_block block, bool afloat);

/* False if no section that meets the box has a crafted block in its palette. */
bool ww_may_hold_crafted_blocks(ww_block_cost_cache *block_costs, const ww_abilities *abilities,
                                const ww_world *world, ww_box box);

/* No block outside this range is avoided. */
ww_block_range ww_avoided_span(const ww_abilities *abilities);

WW_INLINE ww_block_cost ww_cached_block_cost(ww_block_cost_cache *block_costs,
                                             const ww_abilities *abilities, ww_block block) {
    ww_block_cost *block_cost = &block_costs->recent[block % WW_COUNT(block_costs->recent)];
    if (WW_UNLIKELY(!block_cost->known || block_cost->block != block))
        *block_cost = ww_compute_block_cost(abilities, block);
    return *block_cost;
}

#endif
