/* What an edge costs one player, and whether they may take it. */
#ifndef WW_VOXEL_PLAN_COST_MODEL_H
#define WW_VOXEL_PLAN_COST_MODEL_H

#include "voxel/moves/dig_rules.h"
#include "voxel/moves/moves.h"

/* No route costs more: about 19 days of play. */
enum { WW_MAX_ROUTE_COST = 1 << 30 };

/* A block of flight: level at 10.9 a second, or 21.6 sprinting, and up or down at 7.5. */
enum { WW_FLIGHT_PACE = 59, WW_SPRINT_FLIGHT_PACE = 30, WW_FLIGHT_RISE_PACE = 85 };

enum { WW_MAX_SPARED = 32, WW_MAX_GOAL_CELLS = 32 };

typedef struct ww_cost_model {
    ww_abilities abilities;
    uint32_t pace;            /* the cost of a block on foot */
    uint32_t flight_pace;     /* that of a level block in the air, or WW_FORBIDDEN */
    uint32_t forbidden_flags; /* of ww_edge_flag */
    uint32_t air;             /* how long the head may stay under water, as a cost */
    bool works;               /* may dig, place or fly */
    bool depends_on_place;    /* equal edges may differ, by what is avoided or a caller's costs */
    ww_envelope envelope;
    ww_block_range avoided_span;
    ww_block_cost_cache block_costs;

    /* Cells that a route changed and then needed as they were. */
    ww_cell spared[WW_MAX_SPARED];
    size_t spared_count;
    ww_cell goal_cells[WW_MAX_GOAL_CELLS]; /* see ww_dig_rules */
    size_t goal_cell_count;
} ww_cost_model;

static inline ww_dig_rules ww_dig_rules_of(ww_cost_model *model) {
    return (ww_dig_rules){&model->abilities,   &model->block_costs, model->spared,
                          model->spared_count, model->goal_cells,   model->goal_cell_count};
}

static inline bool ww_can_work(const ww_abilities *abilities) {
    return ww_can_dig(abilities) || abilities->place || abilities->fly;
}

WW_INLINE ww_block_cost ww_cost_model_block(ww_cost_model *model, ww_block block) {
    return ww_cached_block_cost(&model->block_costs, &model->abilities, block);
}

ww_status ww_cost_model_make(const ww_abilities *abilities, ww_cost_model *model, ww_error *error);

/* Of ww_edge_flag. */
uint32_t ww_forbidden_flags(const ww_abilities *abilities);

static inline bool ww_sprint_swims(const ww_abilities *abilities) {
    return abilities->sprint && abilities->sprint_swims;
}

/* The air that an edge takes, as a cost, and the half hearts. */
uint32_t ww_edge_air(const ww_cost_model *model, ww_edge edge);
uint32_t ww_edge_damage(const ww_cost_model *model, ww_edge edge);

/* A route's entry for an edge that leads to `end`, without its cost and changes. */
ww_step ww_step_along(const ww_cost_model *model, ww_edge edge, ww_cell end);

/* What `extra->cell` adds to a move. */
double ww_swept_cell_ticks(const ww_extra_costs *extra, ww_cell from, ww_edge edge);

bool ww_block_is_avoided(ww_cost_model *model, ww_block block);

/* The part of the cost which is no time. */
uint32_t ww_edge_penalty(const ww_cost_model *model, ww_edge edge);

/* The part of the cost that is the same everywhere, or WW_FORBIDDEN. */
uint32_t ww_edge_base_cost(const ww_cost_model *model, ww_edge edge);

/* Whether the move enters or stands on something to be avoided. */
bool ww_move_is_avoided(ww_cost_model *model, ww_overlay *overlay, ww_cell from, ww_edge edge);

/* Whether equal edges cost the same, wherever in the box they run. */
bool ww_costs_are_uniform_in(ww_cost_model *model, const ww_world *world, ww_box box);

/* The whole cost, or WW_FORBIDDEN. The overlay is that of before the choice. */
uint32_t ww_move_cost(ww_cost_model *model, ww_overlay *overlay, ww_cell from,
                      const ww_successor *successor);

/* Somewhat more than it takes to get one block further by work, as a tunnel through stone does. */
uint32_t ww_tunnel_cost_per_block(ww_cost_model *model);

#endif
