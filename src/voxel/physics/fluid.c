/* Water: its currents, its bubble columns, and whether it covers the eyes. */
#include "voxel/physics/physics.h"

#define CURRENT_PUSH 0.014
#define FALLING 8 /* the first fluid level of falling water */
#define DRY (-1)
#define LEAST_CURRENT 0.0045 /* on a player who is still */
#define WADING_DEPTH 0.4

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
    if (solid != (physics->rules.engine == WW_ENGINE_PRISMARINE))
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
            if (physics->rules.engine != WW_ENGINE_PRISMARINE)
                break;
        }
    }
    return unit(flow);
}

/* The height of the water's surface in a cell that holds some. */
static double surface_in(ww_physics *physics, ww_cell cell, const ww_block_form *form) {
    bool full = ww_form_at(physics, cell.x, cell.y + 1, cell.z)->traits & WW_TRAIT_WATER;
    return cell.y + (full ? 1 : (8 - depth_of(form)) / 9.0);
}

/* physics-util forgets the pose between ticks. */
static ww_pose pose_in_fluid(const ww_physics *physics, const ww_player *player) {
    return physics->rules.engine == WW_ENGINE_GAME ? player->pose : WW_POSE_STANDING;
}

/* The cells whose water acts on the player. */
static ww_box wetted_cells(const ww_physics *physics, const ww_player *player) {
    bool prismarine = physics->rules.engine == WW_ENGINE_PRISMARINE;
    ww_bounds body = ww_body_at(player->position, 0.001, prismarine ? 0.401 : 0.001);
    if (!prismarine)
        body.max[WW_Y] =
            ww_body_in_pose(player->position, pose_in_fluid(physics, player)).max[WW_Y] - 0.001;
    return ww_cells_of(&body);
}

/* How far the water stands above the soles; below 0 if it does not reach them. */
static double water_depth(ww_physics *physics, const ww_player *player) {
    ww_box cells = wetted_cells(physics, player);
    double depth = -1;
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        if (form->traits & WW_TRAIT_WATER)
            depth = fmax(depth, surface_in(physics, (ww_cell){x, y, z}, form) - player->position.y -
                                    0.001);
    }
    return depth;
}

ww_immersion ww_immersion_of(ww_physics *physics, const ww_player *player) {
    ww_vector feet = player->position;
    uint32_t around = ww_traits_around(physics, feet);
    if (!(around & (WW_TRAIT_WATER | WW_TRAIT_LAVA)) || player->flying)
        return (ww_immersion){0};
    if (physics->rules.engine == WW_ENGINE_PRISMARINE) {
        bool water = ww_traits_in(physics, ww_body_at(feet, 0.001, 0.401)) & WW_TRAIT_WATER;
        bool lava = ww_traits_in(physics, ww_body_at(feet, 0.1, 0.4)) & WW_TRAIT_LAVA;
        return (ww_immersion){.water = water, .lava = lava, .swims = water || lava};
    }
    double depth = water_depth(physics, player);
    bool wades =
        physics->rules.engine == WW_ENGINE_GAME && player->on_ground && depth <= WADING_DEPTH;
    bool water = depth >= 0, lava = around & WW_TRAIT_LAVA;
    return (ww_immersion){.water = water,
                          .lava = lava,
                          .swims = lava || (water && !wades),
                          .under_water =
                              depth + 0.001 > ww_eye_height(pose_in_fluid(physics, player))};
}

/* prismarine-physics gives every current its full strength. The game takes the mean over the wetted
 * cells, and less in shallow water. */
static ww_vector current_on(ww_physics *physics, const ww_player *player) {
    bool prismarine = physics->rules.engine == WW_ENGINE_PRISMARINE;
    ww_box cells = wetted_cells(physics, player);
    ww_vector sum = {0, 0, 0};
    double count = 0, deepest = 0;
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        if (!(form->traits & WW_TRAIT_WATER))
            continue;
        double depth = surface_in(physics, (ww_cell){x, y, z}, form) - player->position.y - 0.001;
        if (depth < 0 && !prismarine)
            continue;
        deepest = fmax(deepest, depth);
        double share = prismarine || deepest >= WADING_DEPTH ? 1 : deepest;
        ww_vector flow = flow_in(physics, (ww_cell){x, y, z}, form);
        sum = (ww_vector){sum.x + flow.x * share, sum.y + flow.y * share, sum.z + flow.z * share};
        count++;
    }
    return prismarine || count == 0 ? unit(sum)
                                    : (ww_vector){sum.x / count, sum.y / count, sum.z / count};
}

void ww_drift_with_current(ww_physics *physics, ww_player *player) {
    ww_vector current = current_on(physics, player), *velocity = &player->velocity;
    double push = CURRENT_PUSH;
    double strength = sqrt(current.x * current.x + current.y * current.y + current.z * current.z);
    if (strength > 0 && strength * push < LEAST_CURRENT && fabs(velocity->x) < 0.003 &&
        fabs(velocity->z) < 0.003)
        push = LEAST_CURRENT / strength;
    velocity->x += current.x * push;
    velocity->y += current.y * push;
    velocity->z += current.z * push;
}

void ww_drift_with_bubbles(ww_physics *physics, ww_player *player) {
    ww_bounds body = ww_body_at(player->position, 0.001, 0.001);
    body.max[WW_Y] = ww_body_in_pose(player->position, player->pose).max[WW_Y] - 0.001;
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

bool ww_is_submerged(ww_physics *physics, ww_vector feet, ww_pose pose) {
    ww_vector eyes = {feet.x, feet.y + ww_eye_height(pose), feet.z};
    const ww_block_form *form = ww_form_above(physics, eyes, 0);
    if (depth_of(form) == DRY || form->traits & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN))
        return false;
    return eyes.y < surface_in(physics, ww_cell_of(eyes), form);
}
