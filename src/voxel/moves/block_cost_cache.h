/* What a player's abilities say of each block. Names are slow to compare, so answers are kept. */
#ifndef WW_VOXEL_MOVES_BLOCK_COST_CACHE_H
#define WW_VOXEL_MOVES_BLOCK_COST_CACHE_H

#include "voxel/blocks/names.h"
#include "voxel/moves/edge.h"

typedef struct ww_block_cost {
    ww_block block;
    bool known : 1, avoided : 1;
    bool melts : 1;    /* into water, when broken */
    uint32_t dig_cost; /* or WW_FORBIDDEN */
} ww_block_cost;

/* Empty when zeroed. It serves one set of abilities. */
typedef struct ww_block_cost_cache {
    ww_block_cost recent[128];
} ww_block_cost_cache;

/* Whether the set has any state of the block's name. */
bool ww_block_set_contains(ww_block_set set, ww_block block);

ww_block_cost ww_compute_block_cost(const ww_abilities *abilities, ww_block block);

/* No block outside it is judged avoided. */
ww_block_range ww_avoided_span(const ww_abilities *abilities);

WW_INLINE ww_block_cost ww_cached_block_cost(ww_block_cost_cache *block_costs,
                                             const ww_abilities *abilities, ww_block block) {
    ww_block_cost *block_cost = &block_costs->recent[block % WW_COUNT(block_costs->recent)];
    if (WW_UNLIKELY(!block_cost->known || block_cost->block != block))
        *block_cost = ww_compute_block_cost(abilities, block);
    return *block_cost;
}

#endif
