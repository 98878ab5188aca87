/* What the blocks under and around a player do to their movement. */
#include <string.h>

#include "voxel/physics/physics.h"

#define FELT_DEPTH 0.500001 /* under the soles, of the block whose friction counts */
#define TOUCH 1e-6

static bool is_named(const ww_physics *physics, ww_cell cell, const char *name) {
    return strcmp(ww_block_name(ww_world_block(physics->world, cell)), name) == 0;
}

/* The squared distance from the middle of `area` to the nearest of a block's boxes that touch it.
 */
static double distance_to_shape(const ww_block_form *form, ww_cell cell, const ww_bounds *area) {
    const ww_shape_box *boxes = ww_block_boxes(form);
    const double corner[3] = {cell.x, cell.y, cell.z};
    double least = INFINITY;
    for (int i = 0; i < form->box_count; i++) {
        double distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            double min = corner[axis] + boxes[i].min[axis] / (double)WW_SHAPE_UNITS;
            double max = corner[axis] + boxes[i].max[axis] / (double)WW_SHAPE_UNITS;
            double offset = (min + max - area->min[axis] - area->max[axis]) / 2;
            distance += min > area->max[axis] || max < area->min[axis] ? INFINITY : offset * offset;
        }
        least = fmin(least, distance);
    }
    return least;
}

/* The nearest block that the soles touch. physics-util also takes a wall beside the legs. */
void ww_update_support(ww_physics *physics, ww_player *player) {
    ww_vector at = player->position;
    bool walls_count = physics->rules.engine == WW_ENGINE_PHYSICS_UTIL;
    ww_cell under = ww_cell_of((ww_vector){at.x, at.y - TOUCH, at.z});
    if (!(walls_count && player->against_wall) && at.y - under.y > 1 - TOUCH &&
        ww_form_at(physics, under.x, under.y, under.z)->traits & WW_TRAIT_CUBE) {
        player->support = under;
        return;
    }
    ww_bounds soles = ww_body_at(at, walls_count ? -TOUCH : TOUCH, 0);
    soles.min[WW_Y] = at.y - TOUCH;
    soles.max[WW_Y] = at.y + (walls_count ? 1 : -TOUCH);
    ww_box cells = ww_cells_of(&soles);
    cells.min.y = ww_floor(at.y - FELT_DEPTH); /* fences reach into the cell above */
    double least = INFINITY;
    WW_EACH_CELL (cells) {
        double distance =
            distance_to_shape(ww_form_at(physics, x, y, z), (ww_cell){x, y, z}, &soles);
        if (distance < least) {
            least = distance;
            player->support = (ww_cell){x, y, z};
        }
    }
}

static bool is_near(int32_t cell, double point) {
    return fabs(cell + 0.5 - point) < 2;
}

/* The block whose friction the player feels. From 1.20, on an edge, it is the one that bears them.
 */
static const ww_block_form *block_underfoot(ww_physics *physics, const ww_player *player) {
    ww_vector at = player->position;
    ww_cell support = player->support;
    bool borne = player->on_ground && is_near(support.x, at.x) && is_near(support.y, at.y) &&
                 is_near(support.z, at.z);
    if (physics->rules.engine == WW_ENGINE_PHYSICS_UTIL)
        return borne ? ww_form_at(physics, support.x, support.y, support.z)
                     : ww_form_above(physics, at, -FELT_DEPTH);
    if (physics->rules.engine == WW_ENGINE_PRISMARINE || physics->rules.version < 15)
        return ww_form_above(physics, at, -1);
    if (borne && physics->rules.version >= 20)
        return ww_form_at(physics, support.x, ww_floor(at.y - FELT_DEPTH), support.z);
    return ww_form_above(physics, at, -FELT_DEPTH);
}

double ww_slipperiness(ww_physics *physics, const ww_player *player) {
    return block_underfoot(physics, player)->slipperiness / 1000.0;
}

static const ww_block_form *sticky_block(ww_physics *physics, const ww_player *player) {
    const ww_block_form *inside = ww_form_above(physics, player->position, 0);
    bool counts = physics->rules.engine != WW_ENGINE_PRISMARINE && inside->speed_percent != 100;
    return counts ? inside : block_underfoot(physics, player);
}

double ww_block_speed_factor(ww_physics *physics, const ww_player *player) {
    if (player->flying ||
        (physics->rules.engine != WW_ENGINE_GAME && physics->rules.version >= 21) ||
        (physics->rules.engine == WW_ENGINE_PHYSICS_UTIL && physics->rules.version < 16))
        return 1;
    if (physics->rules.version >= 15)
        return sticky_block(physics, player)->speed_percent / 100.0;
    ww_bounds body = ww_body_at(player->position, 0.001, 0.001);
    ww_box cells = ww_cells_of(&body);
    double share = 1;
    WW_EACH_CELL (cells)
        share *= ww_form_at(physics, x, y, z)->speed_percent / 100.0;
    return share;
}

double ww_jump_velocity(ww_physics *physics, const ww_player *player) {
    double strength = WW_JUMP_VELOCITY + player->effects.extra_jump;
    if (sticky_block(physics, player)->traits & WW_TRAIT_HONEY)
        strength *= physics->rules.engine == WW_ENGINE_PRISMARINE ? 0.4 : 0.5;
    return strength + 0.1 * player->effects.jump_boost;
}

bool ww_is_entangled(ww_physics *physics, ww_vector feet, ww_vector *factors) {
    uint32_t around = ww_traits_around(physics, feet);
    *factors = (ww_vector){0.25, 0.05, 0.25};
    if (around & WW_TRAIT_COBWEB)
        return true;
    if (physics->rules.engine == WW_ENGINE_PRISMARINE ||
        !(around & (WW_TRAIT_HURTS_INSIDE | WW_TRAIT_POWDER_SNOW)))
        return false;
    *factors = (ww_vector){0.9, 1.5, 0.9};
    if (ww_form_above(physics, feet, 0)->traits & WW_TRAIT_POWDER_SNOW)
        return true;
    *factors = (ww_vector){0.8, 0.75, 0.8};
    ww_bounds body = ww_body_at(feet, 0.001, 0.001);
    ww_box cells = ww_cells_of(&body);
    WW_EACH_CELL (cells)
        if (is_named(physics, (ww_cell){x, y, z}, "sweet_berry_bush"))
            return true;
    return false;
}

/* An open trapdoor continues the ladder under it, if both lie against the same side. */
static bool continues_ladder(ww_physics *physics, ww_cell cell, const ww_block_form *trapdoor) {
    const ww_block_form *below = ww_form_at(physics, cell.x, cell.y - 1, cell.z);
    return below->traits & WW_TRAIT_LADDER && below->shape == trapdoor->shape &&
           ww_climbs_trapdoors(physics->rules);
}

bool ww_is_climbing(ww_physics *physics, ww_vector feet) {
    ww_cell cell = ww_cell_of(feet);
    const ww_block_form *form = ww_form_at(physics, cell.x, cell.y, cell.z);
    if (form->traits & WW_TRAIT_TRAPDOOR)
        return continues_ladder(physics, cell, form);
    if (!(form->traits & WW_TRAIT_CLIMBABLE))
        return false;
    return physics->rules.engine == WW_ENGINE_GAME || form->traits & WW_TRAIT_SOLID ||
           is_named(physics, cell, "vine");
}
