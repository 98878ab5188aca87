#include "voxel/plan/cost_model.h"

#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/world/chunk.h"

enum { FULL_BREATH = 300, SPARE_BREATH = 10, SWING_TICKS = 4 };

ww_status ww_cost_model_make(const ww_abilities *abilities, ww_cost_model *model, ww_error *error) {
    WW_TRY(ww_abilities_check(abilities, error));
    if (abilities->fly && !abilities->creative)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`fly` needs `creative=true`");
    uint32_t flight_pace = abilities->sprint ? WW_SPRINT_FLIGHT_PACE : WW_FLIGHT_PACE;
    double pace = (abilities->sprint ? WW_SPRINT_PACE : WW_WALK_PACE) / abilities->speed;
    *model =
        (ww_cost_model){.abilities = *abilities,
                        .pace = (uint32_t)(pace + 0.5),
                        .flight_pace = abilities->fly ? flight_pace : WW_FORBIDDEN,
                        .forbidden_flags = ww_forbidden_flags(abilities),
                        .air = (FULL_BREATH - SPARE_BREATH) * WW_TICK,
                        .envelope = ww_moves_envelope(),
                        .avoided_span = ww_avoided_span(abilities),
                        .works = ww_can_work(abilities),
                        .depends_on_place = abilities->avoid.count || abilities->avoid_box_count ||
                                            abilities->threat_count || abilities->extra.step ||
                                            abilities->extra.cell};
    return WW_OK;
}

uint32_t ww_tunnel_cost_per_block(ww_cost_model *model) {
    uint32_t dig = ww_cost_model_block(model, WW_BLOCK_STONE).dig_cost;
    uint32_t work = dig == WW_FORBIDDEN ? WW_PLACE_COST : 2 * dig;
    return (WW_STOP_COST + work + model->pace) * 3 / 2;
}

static bool has_avoided_block(ww_cost_model *model, const ww_chunk *chunk, int32_t lowest,
                              int32_t highest) {
    for (int32_t y = lowest >> 4; y <= highest >> 4; y++) {
        const ww_section *section = ww_chunk_section(chunk, y);
        for (unsigned i = 0; i < section->palette_size; i++)
            if (ww_block_is_avoided(model, section->palette[i]))
                return true;
    }
    return false;
}

/* How far along one axis a point lies from the positions that cells `min` to `max` stand for. */
static double gap_to(double at, double min, double max) {
    return fmax(fmax(min - at, at - max), 0);
}

/* The most that the threats add to a move which ends in the box. */
static double threat_ticks(const ww_abilities *abilities, ww_box box) {
    double ticks = 0;
    for (size_t i = 0; i < abilities->threat_count; i++) {
        const ww_threat *threat = &abilities->threats[i];
        double dx = gap_to(threat->x - 0.5, box.min.x, box.max.x);
        double dy = gap_to(threat->y, box.min.y, box.max.y);
        double dz = gap_to(threat->z - 0.5, box.min.z, box.max.z);
        double distance = sqrt(dx * dx + dy * dy + dz * dz);
        if (distance < threat->radius && threat->cost > 0)
            ticks += threat->cost * (1 - distance / threat->radius);
    }
    return ticks;
}

bool ww_costs_are_uniform_in(ww_cost_model *model, const ww_world *world, ww_box box) {
    const ww_abilities *abilities = &model->abilities;
    if (threat_ticks(abilities, box) > 0)
        return false;
    for (size_t i = 0; i < abilities->avoid_box_count; i++)
        if (!ww_box_is_empty(ww_box_overlap(box, abilities->avoid_boxes[i])))
            return false;
    for (int32_t z = box.min.z >> 4; abilities->avoid.count && z <= box.max.z >> 4; z++)
        for (int32_t x = box.min.x >> 4; x <= box.max.x >> 4; x++) {
            const ww_chunk *chunk = ww_world_chunk(world, x, z);
            if (!chunk || has_avoided_block(model, chunk, box.min.y, box.max.y))
                return false;
        }
    return !abilities->extra.step && !abilities->extra.cell;
}

/* A caller's cost: what is below 0 counts as 0, and NaN stays. */
static double at_least_zero(double ticks) {
    return ticks < 0 ? 0 : ticks;
}

static bool is_afloat(ww_overlay *overlay, ww_cell cell) {
    ww_spot spot;
    return (ww_overlay_form(overlay, cell)->traits & WW_TRAIT_WATER) &&
           ww_spot_at(overlay, cell, &spot) && !spot.floor;
}

static double work_ticks(ww_cost_model *model, ww_overlay *overlay, ww_cell from,
                         const ww_change *change) {
    const ww_extra_costs *extra = &model->abilities.extra;
    switch (change->kind) {
    case WW_CHANGE_USE: return model->abilities.doors ? SWING_TICKS : INFINITY;
    case WW_CHANGE_PLACE:
        return (double)WW_PLACE_COST / WW_TICK +
               (extra->place ? at_least_zero(extra->place(extra->user, change->cell)) : 0);
    case WW_CHANGE_DIG: {
        ww_block block = ww_overlay_block(overlay, change->cell);
        ww_dig_rules rules = ww_dig_rules_of(model);
        return (double)ww_dig_cost_at(&rules, change->cell, block, is_afloat(overlay, from)) /
                   WW_TICK +
               (extra->dig ? at_least_zero(extra->dig(extra->user, change->cell, block)) : 0);
    }
    default: return 0;
    }
}

uint32_t ww_move_cost(ww_cost_model *model, ww_overlay *overlay, ww_cell from,
                      const ww_successor *successor) {
    const ww_abilities *abilities = &model->abilities;
    uint32_t price = ww_edge_base_cost(model, successor->edge);
    if (price == WW_FORBIDDEN || (!successor->changes.count && !model->depends_on_place))
        return price;
    overlay->tried = successor->changes;
    bool avoided = ww_move_is_avoided(model, overlay, from, successor->edge);
    overlay->tried.count = 0;
    if (avoided)
        return WW_FORBIDDEN;
    double ticks = ww_is_work(&successor->changes) ? (double)WW_STOP_COST / WW_TICK : 0;
    ww_cell end = ww_edge_end(from, successor->edge);
    ticks += threat_ticks(abilities, (ww_box){end, end});
    for (int i = 0; i < successor->changes.count; i++)
        ticks += work_ticks(model, overlay, from, &successor->changes.items[i]);
    ticks += ww_swept_cell_ticks(&abilities->extra, from, successor->edge);
    if (abilities->extra.step)
        ticks += at_least_zero(
            abilities->extra.step(abilities->extra.user, from, ww_edge_end(from, successor->edge)));
    return ticks * WW_TICK < WW_MAX_ROUTE_COST ? price + (uint32_t)(ticks * WW_TICK + 0.5)
                                               : WW_FORBIDDEN;
}
