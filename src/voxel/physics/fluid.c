/* Water: its currents, its bubble columns, and whether it covers the eyes. */
#include "voxel/physics/physics.h"

#define CURRENT_PUSH 0.014
#define FALLING 8 /* the first fluid level of falling water */
#define DRY (-1)

static const struct { int x, z; } SIDES[] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};

/* How many ninths of a block the surface lies below that of a source, or DRY. */
static int depth_of(const ww_block_form *form) {
    if (!(form->traits & WW_TRAIT_WATER))
        return DRY;
    return form->fluid_level >= FALLING ? 0 : form->fluid_level;
}

static ww_vector unit(ww_vector vector) {
    double length = sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    if (length == 0)
        return vector;
    return (ww_vector){vector.x / length, vector.y / length, vector.z / length};
}

/* How steeply water of depth `depth` runs toward the cell beside it. */
static int slope_toward(ww_physics *physics, ww_cell side, int depth) {
    const ww_block_form *form = ww_form_at(physics, side.x, side.y, side.z);
    if (depth_of(form) != DRY)
        return depth_of(form) - depth;
    /* In the game water pours over an open edge; in prismarine-physics, under a solid one. */
    bool solid = form->traits & WW_TRAIT_SOLID;
    if (solid != physics->rules.prismarine)
        return 0;
    int below = depth_of(ww_form_at(physics, side.x, side.y - 1, side.z));
    return below == DRY ? 0 : below - depth + FALLING;
}

static ww_vector flow_in(ww_physics *physics, ww_cell cell, const ww_block_form *form) {
    ww_vector flow = {0, 0, 0};
    for (size_t i = 0; i < WW_COUNT(SIDES); i++) {
        ww_cell side = {cell.x + SIDES[i].x, cell.y, cell.z + SIDES[i].z};
        int slope = slope_toward(physics, side, depth_of(form));
        flow.x += SIDES[i].x * slope;
        flow.z += SIDES[i].z * slope;
    }
    for (size_t i = 0; form->fluid_level >= FALLING && i < WW_COUNT(SIDES); i++) {
        int32_t x = cell.x + SIDES[i].x, z = cell.z + SIDES[i].z;
        uint32_t wall = ww_form_at(physics, x, cell.y, z)->traits |
                        ww_form_at(physics, x, cell.y + 1, z)->traits;
        if (wall & WW_TRAIT_SOLID) {
            flow = unit(flow);
            flow.y -= 6;
        }
    }
    return unit(flow);
}

void ww_drift_with_current(ww_physics *physics, ww_player *player) {
    ww_bounds body = ww_swimming_body(player->position);
    ww_box cells = ww_cells_of(&body);
    ww_vector sum = {0, 0, 0};
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        if (!(form->traits & WW_TRAIT_WATER))
            continue;
        ww_vector flow = flow_in(physics, (ww_cell){x, y, z}, form);
        sum = (ww_vector){sum.x + flow.x, sum.y + flow.y, sum.z + flow.z};
    }
    sum = unit(sum);
    player->velocity.x += sum.x * CURRENT_PUSH;
    player->velocity.y += sum.y * CURRENT_PUSH;
    player->velocity.z += sum.z * CURRENT_PUSH;
}

void ww_drift_with_bubbles(ww_physics *physics, ww_player *player) {
    ww_bounds body = ww_body_at(player->position, 0.001, 0.001);
    ww_box cells = ww_cells_of(&body);
    double *rise = &player->velocity.y;
    WW_EACH_CELL (cells) {
        uint32_t traits = ww_form_at(physics, x, y, z)->traits;
        bool at_surface = ww_form_at(physics, x, y + 1, z)->traits & WW_TRAIT_AIR;
        if (traits & WW_TRAIT_BUBBLES_UP)
            *rise = at_surface ? fmin(*rise + 0.1, 1.8) : fmin(*rise + 0.06, 0.7);
        else if (traits & WW_TRAIT_BUBBLES_DOWN)
            *rise = fmax(*rise - 0.03, at_surface ? -0.9 : -0.3);
    }
}

bool ww_is_submerged(ww_physics *physics, ww_vector feet) {
    const ww_block_form *form = ww_form_above(physics, feet, WW_PLAYER_EYE_HEIGHT);
    if (depth_of(form) == DRY || form->traits & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN))
        return false;
    double eyes = feet.y + WW_PLAYER_EYE_HEIGHT;
    return eyes - ww_floor(eyes) < (8 - depth_of(form)) / 9.0 ||
           depth_of(ww_form_above(physics, feet, WW_PLAYER_EYE_HEIGHT + 1)) != DRY;
}
