/* What a player's abilities say of each block. Names are slow to compare, so answers are kept. */
#ifndef WW_VOXEL_MOVES_VERDICTS_H
#define WW_VOXEL_MOVES_VERDICTS_H

#include "voxel/blocks/names.h"
#include "voxel/moves/edge.h"

typedef struct ww_verdict {
    ww_block block;
    bool known : 1, avoided : 1;
    bool melts : 1;    /* into water, when broken */
    uint32_t dig_cost; /* or WW_FORBIDDEN */
} ww_verdict;

/* Empty when zeroed. It serves one set of abilities. */
typedef struct ww_verdicts {
    ww_verdict recent[128];
} ww_verdicts;

/* Whether the set has any state of the block's name. */
bool ww_set_names(ww_block_set set, ww_block block);

ww_verdict ww_judge_block(const ww_abilities *abilities, ww_block block);

/* No block outside it is judged avoided. */
ww_block_range ww_avoided_span(const ww_abilities *abilities);

WW_INLINE ww_verdict ww_verdict_on(ww_verdicts *verdicts, const ww_abilities *abilities,
                                   ww_block block) {
    ww_verdict *verdict = &verdicts->recent[block % WW_COUNT(verdicts->recent)];
    if (WW_UNLIKELY(!verdict->known || verdict->block != block))
        *verdict = ww_judge_block(abilities, block);
    return *verdict;
}

#endif
