/* What a player's abilities make of an edge, and of the cells that it sweeps. */
#include <math.h>

#include "voxel/plan/cost_model.h"

enum {
    BREATH_REGAINED = 4, /* in each tick with the head in the air */
    BUCKET_COST = 20 * WW_TICK,
    HEALING_COST =
        10 * WW_TICK, /* for a half heart, which a well-fed player regains in that time */

    /* Time spent in fire or lava counts this many times over, so the quickest way out comes first.
     */
    HARM_WEIGHT = 64
};

uint32_t ww_forbidden_flags(const ww_abilities *abilities) {
    const struct {
        bool is_allowed;
        uint32_t flag;
    } needs[] = {{abilities->creative, WW_EDGE_HURTS},
                 {abilities->sprint, WW_EDGE_SPRINTS},
                 {abilities->speed >= 1, WW_EDGE_FULL_SPEED},
                 {abilities->gap_jumps, WW_EDGE_GAP},
                 {abilities->exact_jumps, WW_EDGE_EXACT},
                 {abilities->all_climbables, WW_EDGE_RARE_CLIMB},
                 {abilities->climbs_trapdoors, WW_EDGE_TRAPDOOR_CLIMB},
                 {abilities->climbs_free_vines, WW_EDGE_FREE_VINE},
                 {abilities->crouches, WW_EDGE_CROUCH},
                 {abilities->powder_snow || abilities->creative, WW_EDGE_POWDER_SNOW}};
    uint32_t flags = 0;
    for (size_t i = 0; i < WW_COUNT(needs); i++)
        flags |= needs[i].is_allowed ? 0 : needs[i].flag;
    return flags;
}

static bool uses_bucket(const ww_abilities *abilities, ww_edge edge) {
    return (edge.flags & WW_EDGE_BUCKET) && abilities->water_bucket && !abilities->creative;
}

uint32_t ww_edge_damage(const ww_cost_model *model, ww_edge edge) {
    return model->abilities.creative || uses_bucket(&model->abilities, edge) ? 0 : edge.damage;
}

static uint32_t duration(const ww_cost_model *model, ww_edge edge) {
    if ((edge.flags & WW_EDGE_DEEP_WATER) && ww_sprint_swims(&model->abilities))
        return ww_run_cost(edge.dx && edge.dz ? WW_DIAGONAL_RUN : WW_STRAIGHT_RUN,
                           WW_SPRINT_SWIM_PACE);
    bool dives = (edge.flags & WW_EDGE_SINKS) && model->abilities.crouches;
    return edge.fixed + ww_run_cost(edge.run, model->pace) -
           (dives ? WW_SINK_COST - WW_DIVE_COST : 0);
}

uint32_t ww_edge_air(const ww_cost_model *model, ww_edge edge) {
    enum { EYES_STILL_DRY = 24 * WW_TICK }; /* while sinking the first block */
    if (model->abilities.creative || !(edge.flags & (WW_EDGE_FROM_UNDER | WW_EDGE_TO_UNDER)))
        return 0;
    bool ducks = (edge.flags & (WW_EDGE_FROM_UNDER | WW_EDGE_SINKS)) == WW_EDGE_SINKS &&
                 edge.move == WW_MOVE_SWIM && !model->abilities.crouches;
    return duration(model, edge) - (ducks ? EYES_STILL_DRY : 0);
}

uint32_t ww_edge_penalty(const ww_cost_model *model, ww_edge edge) {
    bool is_hurt = (edge.flags & WW_EDGE_ESCAPES) && !model->abilities.creative;
    return edge.penalties * WW_LAST_RESORT_COST +
           (is_hurt ? duration(model, edge) * (HARM_WEIGHT - 1) : 0);
}

uint32_t ww_edge_base_cost(const ww_cost_model *model, ww_edge edge) {
    const ww_abilities *abilities = &model->abilities;
    int32_t max_drop =
        edge.flags & WW_EDGE_TO_WATER ? abilities->max_water_drop : abilities->max_drop;
    uint32_t most_damage = (uint32_t)WW_MIN(abilities->max_damage, WW_FATAL_DAMAGE - 1);
    if ((edge.flags & model->forbidden_flags) || (max_drop && -edge.dy > max_drop) ||
        ww_edge_damage(model, edge) > most_damage)
        return WW_FORBIDDEN;
    return duration(model, edge) + ww_edge_penalty(model, edge) +
           ww_edge_air(model, edge) / BREATH_REGAINED + ww_edge_damage(model, edge) * HEALING_COST +
           (uses_bucket(abilities, edge) ? BUCKET_COST : 0);
}

ww_step ww_step_along(const ww_cost_model *model, ww_edge edge, ww_cell end) {
    return (ww_step){.cell = end,
                     .move = (ww_move)edge.move,
                     .feet = end.y + (double)edge.fraction / WW_SHAPE_UNITS,
                     .damage = (uint8_t)ww_edge_damage(model, edge),
                     .side = (int8_t)edge.side,
                     .from_top_rung = edge.flags & WW_EDGE_FROM_TOP_RUNG,
                     .hops = edge.flags & WW_EDGE_HOPS,
                     .takeoff_x = (int8_t)(edge.takeoff ? ww_heading_x[edge.takeoff - 1] : 0),
                     .takeoff_z = (int8_t)(edge.takeoff ? ww_heading_z[edge.takeoff - 1] : 0),
                     .needs_sprint = edge.flags & WW_EDGE_SPRINTS,
                     .needs_sneak = edge.flags & WW_EDGE_CROUCH,
                     .needs_bucket = uses_bucket(&model->abilities, edge),
                     .waits_for_door = edge.flags & WW_EDGE_PLATE_DOOR,
                     .submerged = edge.flags & WW_EDGE_TO_UNDER};
}

/* ---- The swept cells ---- */

bool ww_block_is_avoided(ww_cost_model *model, ww_block block) {
    return block >= model->avoided_span.first && block <= model->avoided_span.last &&
           ww_cost_model_block(model, block).avoided;
}

static bool box_meets(const ww_box *box, ww_cell column, int32_t highest) {
    return column.x >= box->min.x && column.x <= box->max.x && column.z >= box->min.z &&
           column.z <= box->max.z && highest >= box->min.y && column.y <= box->max.y;
}

static bool column_is_avoided(ww_cost_model *model, ww_overlay *overlay, ww_cell from,
                              ww_swept_column column) {
    const ww_abilities *abilities = &model->abilities;
    for (size_t i = 0; i < abilities->avoid_box_count; i++) {
        const ww_box *box = &abilities->avoid_boxes[i];
        if (box_meets(box, column.lowest, column.highest) && !box_meets(box, from, from.y + 1))
            return true;
    }
    if (!abilities->avoid.count)
        return false;
    for (ww_cell cell = column.lowest; cell.y <= column.highest; cell.y++)
        if (ww_block_is_avoided(model, ww_overlay_block(overlay, cell)))
            return true;
    ww_block under = ww_overlay_block(overlay, ww_cell_above(column.lowest, -1));
    return column.is_trodden && (ww_traits(under) & WW_TRAIT_SOLID) &&
           ww_block_is_avoided(model, under);
}

bool ww_move_is_avoided(ww_cost_model *model, ww_overlay *overlay, ww_cell from, ww_edge edge) {
    if (!model->abilities.avoid.count && !model->abilities.avoid_box_count)
        return false;
    ww_swept_column columns[WW_MAX_SWEPT_COLUMNS];
    for (int i = ww_swept_columns(from, edge, columns); i-- > 0;)
        if (column_is_avoided(model, overlay, from, columns[i]))
            return true;
    return false;
}

double ww_swept_cell_ticks(const ww_extra_costs *extra, ww_cell from, ww_edge edge) {
    ww_swept_column columns[WW_MAX_SWEPT_COLUMNS];
    double sum = 0;
    for (int i = extra->cell ? ww_swept_columns(from, edge, columns) : 0; i-- > 0;)
        for (ww_cell cell = columns[i].lowest; cell.y <= columns[i].highest; cell.y++) {
            double ticks = extra->cell(extra->user, cell);
            if (!(ticks < INFINITY))
                return INFINITY;
            sum += ticks > 0 && !columns[i].is_brushed ? ticks : 0;
        }
    return sum;
}
