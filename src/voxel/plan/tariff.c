#include "voxel/plan/tariff.h"

#include <math.h>

#include "base/error.h"
#include "voxel/moves/work.h"
#include "voxel/world/chunk.h"

enum { FULL_BREATH = 300, SPARE_BREATH = 10, MOST_PLACED = 65535, SWING_TICKS = 4 };

ww_abilities ww_abilities_defaults(void) {
    return (ww_abilities){.sprint = true,
                          .gap_jumps = true,
                          .doors = true,
                          .all_climbables = true,
                          .speed = 1,
                          .pillars = true,
                          .breath = FULL_BREATH};
}

static ww_status check(const ww_abilities *abilities, ww_error *error) {
    if (!(abilities->speed >= 0.05 && abilities->speed <= 20))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the speed must be from 0.05 to 20, not %g",
                       abilities->speed);
    if (abilities->place < 0 || abilities->place > MOST_PLACED)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the blocks to place must be from 0 to %d, not %d",
                       MOST_PLACED, (int)abilities->place);
    if (abilities->breath < 0 || abilities->breath > FULL_BREATH)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the breath must be from 0 to %d ticks, not %d",
                       FULL_BREATH, (int)abilities->breath);
    if (abilities->max_drop < 0 || abilities->max_water_drop < 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a maximum drop cannot be negative");
    return WW_OK;
}

ww_status ww_tariff_make(const ww_abilities *abilities, ww_tariff *tariff, ww_error *error) {
    WW_TRY(check(abilities, error));
    double pace = (abilities->sprint ? WW_SPRINT_PACE : WW_WALK_PACE) / abilities->speed;
    *tariff = (ww_tariff){.abilities = *abilities,
                          .pace = (uint32_t)(pace + 0.5),
                          .forbidden_flags = (abilities->creative ? 0 : WW_EDGE_HURTS) |
                                             (abilities->sprint ? 0 : WW_EDGE_SPRINTS) |
                                             (abilities->speed >= 1 ? 0 : WW_EDGE_FULL_SPEED) |
                                             (abilities->all_climbables ? 0 : WW_EDGE_RARE_CLIMB),
                          .air = (FULL_BREATH - SPARE_BREATH) * WW_TICK,
                          .avoided_span = ww_avoided_span(abilities),
                          .works = abilities->dig || abilities->place,
                          .depends_on_place = abilities->avoid.count ||
                                              abilities->avoid_box_count || abilities->extra.step};
    return WW_OK;
}

uint32_t ww_tariff_price(const ww_tariff *tariff, ww_edge edge) {
    const ww_abilities *abilities = &tariff->abilities;
    int32_t max_drop =
        edge.flags & WW_EDGE_TO_WATER ? abilities->max_water_drop : abilities->max_drop;
    if ((edge.flags & tariff->forbidden_flags) || (max_drop && -edge.dy > max_drop) ||
        (edge.move == WW_MOVE_GAP && !abilities->gap_jumps))
        return WW_FORBIDDEN;
    return edge.fixed + ww_run_cost(edge.run, tariff->pace);
}

uint32_t ww_tariff_headway(ww_tariff *tariff) {
    uint32_t dig = ww_tariff_verdict(tariff, WW_BLOCK_STONE).dig_cost;
    uint32_t work = dig == WW_FORBIDDEN ? WW_PLACE_COST : 2 * dig;
    return (WW_STOP_COST + work + tariff->pace) * 3 / 2;
}

uint32_t ww_air_for(ww_edge edge, uint32_t price) {
    enum { EYES_STILL_DRY = 24 * WW_TICK }; /* while sinking the first block */
    if (!(edge.flags & (WW_EDGE_FROM_UNDER | WW_EDGE_TO_UNDER)))
        return 0;
    bool ducks = !(edge.flags & WW_EDGE_FROM_UNDER) && edge.move == WW_MOVE_SWIM && edge.dy < 0 &&
                 !edge.dx && !edge.dz;
    return ducks ? price - EYES_STILL_DRY : price;
}

static bool is_avoided(ww_tariff *tariff, ww_block block) {
    return block >= tariff->avoided_span.first && block <= tariff->avoided_span.last &&
           ww_tariff_verdict(tariff, block).avoided;
}

static bool box_meets(const ww_box *box, ww_cell column, int32_t lowest, int32_t highest) {
    return column.x >= box->min.x && column.x <= box->max.x && column.z >= box->min.z &&
           column.z <= box->max.z && highest >= box->min.y && lowest <= box->max.y;
}

/* The feet pass through a column from `column.y` to `highest`. */
static bool column_is_avoided(ww_tariff *tariff, ww_sight *sight, ww_cell from, ww_cell column,
                              int32_t highest) {
    const ww_abilities *abilities = &tariff->abilities;
    for (size_t i = 0; i < abilities->avoid_box_count; i++) {
        const ww_box *box = &abilities->avoid_boxes[i];
        if (box_meets(box, column, column.y, highest + 1) &&
            !box_meets(box, from, from.y, from.y + 1))
            return true;
    }
    for (; abilities->avoid.count && column.y <= highest + 1; column.y++)
        if (is_avoided(tariff, ww_sight_block(sight, column)))
            return true;
    return false;
}

static bool floor_is_avoided(ww_tariff *tariff, ww_sight *sight, ww_cell cell) {
    ww_block under = ww_sight_block(sight, ww_cell_above(cell, -1));
    return (ww_traits(under) & WW_TRAIT_SOLID) && is_avoided(tariff, under);
}

bool ww_tariff_avoid(ww_tariff *tariff, ww_sight *sight, ww_cell from, ww_edge edge) {
    const ww_abilities *abilities = &tariff->abilities;
    if (!abilities->avoid.count && !abilities->avoid_box_count)
        return false;
    ww_cell to = ww_edge_end(from, edge);
    int32_t high = WW_MAX(from.y + (edge.move == WW_MOVE_GAP), to.y);
    if (column_is_avoided(tariff, sight, from, to,
                          edge.dx || edge.dz ? high : WW_MAX(from.y - 2, to.y)) ||
        floor_is_avoided(tariff, sight, to))
        return true;
    /* What is left of the rectangle between the ends: a gap's cells, or a diagonal's corners. */
    for (int32_t z = WW_MIN(from.z, to.z); z <= WW_MAX(from.z, to.z); z++)
        for (int32_t x = WW_MIN(from.x, to.x); x <= WW_MAX(from.x, to.x); x++) {
            ww_cell passed = {x, from.y, z};
            if (!(x == from.x && z == from.z) && !(x == to.x && z == to.z) &&
                (column_is_avoided(tariff, sight, from, passed, high) ||
                 (edge.move != WW_MOVE_GAP && floor_is_avoided(tariff, sight, passed))))
                return true;
        }
    return false;
}

static bool has_avoided_block(ww_tariff *tariff, const ww_chunk *chunk, int32_t lowest,
                              int32_t highest) {
    for (int32_t y = lowest >> 4; y <= highest >> 4; y++) {
        const ww_section *section = ww_chunk_section(chunk, y);
        for (unsigned i = 0; i < section->palette_size; i++)
            if (is_avoided(tariff, section->palette[i]))
                return true;
    }
    return false;
}

bool ww_tariff_is_even_in(ww_tariff *tariff, const ww_world *world, ww_box box) {
    const ww_abilities *abilities = &tariff->abilities;
    for (size_t i = 0; i < abilities->avoid_box_count; i++)
        if (!ww_box_is_empty(ww_box_overlap(box, abilities->avoid_boxes[i])))
            return false;
    for (int32_t z = box.min.z >> 4; abilities->avoid.count && z <= box.max.z >> 4; z++)
        for (int32_t x = box.min.x >> 4; x <= box.max.x >> 4; x++) {
            const ww_chunk *chunk = ww_world_chunk(world, x, z);
            if (!chunk || has_avoided_block(tariff, chunk, box.min.y, box.max.y))
                return false;
        }
    return !abilities->extra.step;
}

/* A caller's cost: what is below 0 counts as 0, and NaN stays. */
static double at_least_zero(double ticks) {
    return ticks < 0 ? 0 : ticks;
}

static double work_ticks(ww_tariff *tariff, ww_sight *sight, const ww_change *change) {
    const ww_extra_costs *extra = &tariff->abilities.extra;
    switch (change->kind) {
    case WW_CHANGE_USE: return tariff->abilities.doors ? SWING_TICKS : INFINITY;
    case WW_CHANGE_PLACE:
        return (double)WW_PLACE_COST / WW_TICK +
               (extra->place ? at_least_zero(extra->place(extra->user, change->cell)) : 0);
    case WW_CHANGE_DIG: {
        ww_block block = ww_sight_block(sight, change->cell);
        return (double)ww_tariff_verdict(tariff, block).dig_cost / WW_TICK +
               (extra->dig ? at_least_zero(extra->dig(extra->user, change->cell, block)) : 0);
    }
    default: return 0;
    }
}

uint32_t ww_tariff_cost(ww_tariff *tariff, ww_sight *sight, ww_cell from, const ww_choice *choice) {
    const ww_abilities *abilities = &tariff->abilities;
    uint32_t price = ww_tariff_price(tariff, choice->edge);
    if (price == WW_FORBIDDEN || (!choice->changes.count && !tariff->depends_on_place))
        return price;
    sight->tried = choice->changes;
    bool avoided = ww_tariff_avoid(tariff, sight, from, choice->edge);
    sight->tried.count = 0;
    if (avoided)
        return WW_FORBIDDEN;
    bool works = choice->changes.count && choice->changes.items[0].kind >= WW_CHANGE_DIG;
    double ticks = works ? (double)WW_STOP_COST / WW_TICK : 0;
    for (int i = 0; i < choice->changes.count; i++)
        ticks += work_ticks(tariff, sight, &choice->changes.items[i]);
    if (abilities->extra.step)
        ticks += at_least_zero(
            abilities->extra.step(abilities->extra.user, from, ww_edge_end(from, choice->edge)));
    return ticks * WW_TICK < WW_MAX_ROUTE_COST ? price + (uint32_t)(ticks * WW_TICK + 0.5)
                                               : WW_FORBIDDEN;
}
