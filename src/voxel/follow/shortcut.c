/* Where a player may leave the path to cut a corner. The physics knows what hurts, but not what
 * the caller has ruled out, nor what a stumble there would cost. */
#include "voxel/follow/trajectory.h"
#include "voxel/moves/block_cost_cache.h"

#define DEEPEST_FLOOR 4
#define HALF_LANE 0.75 /* a line crosses no cell whose centre is further from it */

static bool is_between(int32_t value, int32_t a, int32_t b) {
    return value >= WW_MIN(a, b) && value <= WW_MAX(a, b);
}

/* Whether a move from step `first` to step `last` crosses the column of `cell`. */
static bool is_on_path(const ww_step *steps, size_t first, size_t last, ww_cell cell) {
    for (size_t i = first; i <= last; i++) {
        ww_cell a = steps[i > first ? i - 1 : i].cell, b = steps[i].cell;
        double dx = b.x - a.x, dz = b.z - a.z, aside = (cell.x - a.x) * dz - (cell.z - a.z) * dx;
        if (is_between(cell.x, a.x, b.x) && is_between(cell.z, a.z, b.z) &&
            aside * aside <= HALF_LANE * HALF_LANE * (dx * dx + dz * dz))
            return true;
    }
    return false;
}

static bool is_avoided(const ww_steering_query *query, ww_cell cell) {
    ww_block_set avoid = query->abilities->avoid;
    return avoid.count && ww_block_set_contains(avoid, ww_world_block(query->physics->world, cell));
}

static bool is_in_avoided_box(const ww_abilities *abilities, ww_cell feet) {
    for (size_t i = 0; i < abilities->avoid_box_count; i++) {
        const ww_box *box = &abilities->avoid_boxes[i];
        if (is_between(feet.x, box->min.x, box->max.x) &&
            is_between(feet.z, box->min.z, box->max.z) && feet.y + 1 >= box->min.y &&
            feet.y <= box->max.y)
            return true;
    }
    return false;
}

static bool is_threatened(const ww_steering_query *query, ww_cell feet) {
    ww_vector at = {feet.x + 0.5, feet.y, feet.z + 0.5};
    return ww_threat_depth(query->abilities->threats, query->abilities->threat_count, at) > 0 ||
           ww_threat_depth(query->forecast.items, query->forecast.count, at) > 0;
}

/* Looks down from the head: a floor or water must come before anything unwelcome. */
static bool has_good_floor(const ww_steering_query *query, ww_cell feet) {
    uint32_t unwelcome = WW_TRAIT_PORTAL | WW_TRAIT_GIVES_WAY | WW_TRAIT_UNKNOWN |
                         (query->player->effects.creative ? 0 : WW_TRAIT_HURTS);
    for (ww_cell cell = {feet.x, feet.y + 1, feet.z}; cell.y >= feet.y - DEEPEST_FLOOR; cell.y--) {
        uint32_t traits = ww_form_at(query->physics, cell.x, cell.y, cell.z)->traits;
        if (traits & unwelcome || is_avoided(query, cell))
            return false;
        if (cell.y <= feet.y && traits & (WW_TRAIT_SOLID | WW_TRAIT_WATER))
            return true;
    }
    return false;
}

static bool costs_extra(const ww_extra_costs *extra, ww_cell from, ww_cell to) {
    ww_cell head = {to.x, to.y + 1, to.z};
    return (extra->step && !(extra->step(extra->user, from, to) <= 0)) ||
           (extra->cell &&
            !(extra->cell(extra->user, to) <= 0 && extra->cell(extra->user, head) <= 0));
}

bool ww_may_cut_corner(const ww_steering_query *query, size_t first, size_t last, ww_cell from,
                       ww_cell to) {
    const ww_abilities *abilities = query->abilities;
    return is_on_path(query->path->steps.items, first, last, to) ||
           (has_good_floor(query, to) && !is_in_avoided_box(abilities, to) &&
            !is_threatened(query, to) && !costs_extra(&abilities->extra, from, to));
}
