/* What an edge costs one player, and whether they may take it. */
#ifndef WW_VOXEL_PLAN_TARIFF_H
#define WW_VOXEL_PLAN_TARIFF_H

#include "voxel/moves/moves.h"
#include "voxel/moves/verdicts.h"

/* No route costs more: about 19 days of play. */
enum { WW_MAX_ROUTE_COST = 1 << 30 };

typedef struct ww_tariff {
    ww_abilities abilities;
    uint32_t pace;            /* the cost of a block on foot */
    uint32_t forbidden_flags; /* of ww_edge_flag */
    uint32_t air;             /* how long the head may stay under water, as a cost */
    bool works;               /* may dig or place */
    bool depends_on_place;    /* equal edges may differ, by what is avoided or a caller's costs */
    ww_block_range avoided_span;
    ww_verdicts verdicts;
} ww_tariff;

WW_INLINE ww_verdict ww_tariff_verdict(ww_tariff *tariff, ww_block block) {
    return ww_verdict_on(&tariff->verdicts, &tariff->abilities, block);
}

ww_status ww_tariff_make(const ww_abilities *abilities, ww_tariff *tariff, ww_error *error);

/* The part of the cost that is the same everywhere, or WW_FORBIDDEN. */
uint32_t ww_tariff_price(const ww_tariff *tariff, ww_edge edge);

/* Whether the move enters or stands on something to be avoided. */
bool ww_tariff_avoid(ww_tariff *tariff, ww_sight *sight, ww_cell from, ww_edge edge);

/* Whether equal edges cost the same, wherever in the box they run. */
bool ww_tariff_is_even_in(ww_tariff *tariff, const ww_world *world, ww_box box);

/* The whole cost, or WW_FORBIDDEN. The sight is that of before the choice. */
uint32_t ww_tariff_cost(ww_tariff *tariff, ww_sight *sight, ww_cell from, const ww_choice *choice);

/* Somewhat more than it takes to get one block further by work, as a tunnel through stone does. */
uint32_t ww_tariff_headway(ww_tariff *tariff);

/* The air that an edge of this price takes. */
uint32_t ww_air_for(ww_edge edge, uint32_t price);

#endif
