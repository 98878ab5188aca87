/* Moving the player's box among the blocks' boxes, one axis at a time. */
#include "voxel/physics/physics.h"
#include "wendway/internal/world_tools.h"

/* Boxes that overlap by less than this only touch. It hides the rounding of a position. */
#define CONTACT 1e-7

/* Sneaking shortens a move in steps of this until the player stays on the edge. */
#define EDGE_STEP 0.05

/* No walk or fall meets this many boxes in a tick. A hurled player's move is made in parts. */
#define MAX_OBSTACLES 512
#define LONGEST_MOVE 4.0

#define WALL_GAP 1e-5
#define SERVER_TOLERANCE 0.24 /* a server refuses a move that it ends a quarter block elsewhere */

typedef struct obstacles {
    size_t count;
    ww_bounds boxes[MAX_OBSTACLES];
} obstacles;

/* What decides whether scaffolding is there: it bears only a player above it who does not sneak. */
typedef struct stance {
    double feet;
    bool sneaking;
} stance;

WW_INLINE bool overlap_along(const ww_bounds *a, const ww_bounds *b, int axis) {
    return a->max[axis] > b->min[axis] + CONTACT && a->min[axis] < b->max[axis] - CONTACT;
}

WW_INLINE void shift(ww_bounds *box, int axis, double by) {
    box->min[axis] += by;
    box->max[axis] += by;
}

WW_INLINE ww_bounds swept(ww_bounds box, ww_vector move) {
    const double by[3] = {move.x, move.y, move.z};
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += WW_MIN(by[axis], 0);
        box.max[axis] += WW_MAX(by[axis], 0);
    }
    return box;
}

WW_INLINE void add_if_within(obstacles *found, const ww_bounds *box, const ww_bounds *area) {
    if (overlap_along(box, area, WW_Y) && overlap_along(box, area, WW_X) &&
        overlap_along(box, area, WW_Z) && found->count < MAX_OBSTACLES)
        found->boxes[found->count++] = *box;
}

static void add_shape(const ww_physics *physics, const ww_block_form *form, ww_cell cell,
                      const ww_bounds *area, obstacles *found) {
    double offset[2] = {0, 0};
    if (form->max_shift) {
        /* The JavaScript engines shift every column as the game does the one at 0,0. */
        ww_cell column = physics->rules.engine != WW_ENGINE_GAME ? (ww_cell){0, 0, 0} : cell;
        ww_block_shift(form, column.x, column.z, offset);
    }
    const double corner[3] = {cell.x + offset[0], cell.y, cell.z + offset[1]};
    const ww_shape_box *parts = ww_block_boxes(form);
    for (int part = 0; part < form->box_count; part++) {
        ww_bounds box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = corner[axis] + parts[part].min[axis] * (1.0 / WW_SHAPE_UNITS);
            box.max[axis] = corner[axis] + parts[part].max[axis] * (1.0 / WW_SHAPE_UNITS);
        }
        add_if_within(found, &box, area);
    }
}

static void gather(ww_physics *physics, ww_bounds area, stance player, obstacles *found) {
    ww_box cells = ww_cells_of(&area);
    cells.min.y = ww_floor(area.min[WW_Y] - 0.5); /* fences reach into the cell above */
    found->count = 0;
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        if (!(form->traits & WW_TRAIT_SOLID))
            continue;
        if (form->traits & WW_TRAIT_CUBE)
            add_if_within(found, &(ww_bounds){{x, y, z}, {x + 1, y + 1, z + 1}}, &area);
        else if (!(form->traits & WW_TRAIT_SCAFFOLDING) ||
                 physics->rules.engine != WW_ENGINE_GAME ||
                 (!player.sneaking && player.feet > y + 1 - CONTACT))
            add_shape(physics, form, (ww_cell){x, y, z}, &area, found);
    }
}

bool ww_is_obstructed(ww_physics *physics, ww_bounds bounds) {
    obstacles found;
    gather(physics, bounds, (stance){bounds.max[WW_Y], false}, &found);
    return found.count > 0;
}

/* How much of `distance` along `axis` is free. A box that the body is already in stops nothing. */
WW_INLINE double free_distance(const obstacles *near, const ww_bounds *body, int axis,
                               double distance) {
    for (size_t i = 0; i < near->count; i++) {
        const ww_bounds *box = &near->boxes[i];
        if (!overlap_along(box, body, (axis + 1) % 3) || !overlap_along(box, body, (axis + 2) % 3))
            continue;
        double ahead = box->min[axis] - body->max[axis], behind = box->max[axis] - body->min[axis];
        if (distance > 0 && ahead > -CONTACT)
            distance = WW_MIN(distance, ahead);
        else if (distance < 0 && behind < CONTACT)
            distance = WW_MAX(distance, behind);
    }
    return distance;
}

WW_INLINE double slide(const obstacles *near, ww_bounds *body, int axis, double distance) {
    distance = free_distance(near, body, axis, distance);
    shift(body, axis, distance);
    return distance;
}

/* Where a move ends, and how far it went along each axis. */
typedef struct passage {
    ww_bounds body;
    ww_vector moved;
} passage;

static double level_reach(const passage *way) {
    return way->moved.x * way->moved.x + way->moved.z * way->moved.z;
}

static passage pass(const obstacles *near, ww_bounds body, ww_vector move, bool z_first) {
    move.y = slide(near, &body, WW_Y, move.y);
    if (z_first)
        move.z = slide(near, &body, WW_Z, move.z);
    move.x = slide(near, &body, WW_X, move.x);
    if (!z_first)
        move.z = slide(near, &body, WW_Z, move.z);
    return (passage){body, move};
}

/* The move again from a step higher, and then down to the height of `move`. The player rises either
 * as far as the present ceiling allows, or only as far as the one over `ahead` does, whichever
 * leads further. */
static passage step_up(const obstacles *near, ww_bounds body, ww_vector move, ww_vector ahead,
                       double height, bool z_first) {
    ww_bounds path = swept(body, (ww_vector){ahead.x, 0, ahead.z});
    double headroom = free_distance(near, &path, WW_Y, height);
    passage low = pass(near, body, (ww_vector){move.x, headroom, move.z}, z_first);
    passage high = pass(near, body, (ww_vector){move.x, height, move.z}, z_first);
    passage best = level_reach(&low) > level_reach(&high) ? low : high;
    best.moved.y += slide(near, &best.body, WW_Y, move.y - best.moved.y);
    return best;
}

bool ww_has_footing(ww_physics *physics, ww_vector feet, double depth) {
    ww_bounds under = ww_body_at(feet, 0, 0);
    under.max[WW_Y] = feet.y;
    under.min[WW_Y] = feet.y - depth;
    return ww_is_obstructed(physics, under);
}

static bool has_step(ww_physics *physics, ww_vector feet, double dx, double dz) {
    return ww_has_footing(physics, (ww_vector){feet.x + dx, feet.y, feet.z + dz}, WW_STEP_HEIGHT);
}

static double shortened(double distance) {
    return fabs(distance) <= EDGE_STEP ? 0 : distance - copysign(EDGE_STEP, distance);
}

static ww_vector keep_to_edge(ww_physics *physics, ww_vector feet, ww_vector move) {
    while (move.x != 0 && !has_step(physics, feet, move.x, 0))
        move.x = shortened(move.x);
    while (move.z != 0 && !has_step(physics, feet, 0, move.z))
        move.z = shortened(move.z);
    while (move.x != 0 && move.z != 0 && !has_step(physics, feet, move.x, move.z))
        move = (ww_vector){shortened(move.x), move.y, shortened(move.z)};
    return move;
}

static void stop_vertically(ww_physics *physics, ww_player *player, bool sneaking) {
    uint32_t floor =
        sneaking || player->flying ? 0 : ww_form_above(physics, player->position, -0.2)->traits;
    double bounce = floor & WW_TRAIT_SLIME                                               ? 1
                    : floor & WW_TRAIT_BOUNCY && physics->rules.engine == WW_ENGINE_GAME ? 0.66
                                                                                         : 0;
    player->velocity.y = bounce > 0 ? -bounce * player->velocity.y : 0;
}

static bool is_refused_by_server(const obstacles *near, ww_bounds body, ww_vector moved) {
    if (fabs(moved.x) >= fabs(moved.z) || fabs(moved.z) < SERVER_TOLERANCE)
        return false;
    return fabs(pass(near, body, moved, true).moved.z - moved.z) > SERVER_TOLERANCE;
}

static void collide_once(ww_physics *physics, ww_player *player, ww_vector move, bool sneaking) {
    bool prismarine = physics->rules.engine == WW_ENGINE_PRISMARINE;
    bool longer_first =
        physics->rules.version >= 14 || physics->rules.engine == WW_ENGINE_PHYSICS_UTIL;
    bool z_first = !prismarine && longer_first && fabs(move.x) < fabs(move.z);
    stance feet = {player->position.y, sneaking};
    ww_bounds body = ww_body_in_pose(player->position, player->pose);
    obstacles near;
    ww_bounds path = swept(body, move);
    path.min[WW_Y] -= 2 * CONTACT; /* a fall that only just reaches the floor lands */
    gather(physics, path, feet, &near);
    passage way = pass(&near, body, move, z_first);
    if (prismarine && longer_first)
        physics->moved_wrongly |= is_refused_by_server(&near, body, way.moved);

    bool stopped = way.moved.y != move.y;
    bool can_step = player->on_ground || (stopped && move.y < 0);
    if (can_step && (way.moved.x != move.x || way.moved.z != move.z)) {
        double height = ww_step_height(player);
        gather(physics, swept(path, (ww_vector){0, height, 0}), feet, &near);
        ww_vector over = {move.x, prismarine ? 0 : move.y, move.z};
        passage stepped =
            step_up(&near, body, over, prismarine ? way.moved : move, height, z_first);
        if (level_reach(&stepped) > level_reach(&way) + CONTACT * CONTACT) {
            way = stepped;
            stopped = prismarine || fabs(way.moved.y - move.y) > CONTACT;
        }
    }

    const double *corner = way.body.min;
    player->position = (ww_vector){corner[WW_X] + WW_BODY_HALF_WIDTH, corner[WW_Y],
                                   corner[WW_Z] + WW_BODY_HALF_WIDTH};
    player->against_wall = way.moved.x != move.x || way.moved.z != move.z;
    bool stays_down =
        physics->rules.engine == WW_ENGINE_PHYSICS_UTIL && player->on_ground && move.y == 0;
    player->on_ground = (stopped && move.y < 0) ||
                        (stays_down && ww_has_footing(physics, player->position, 10 * CONTACT));
    if (way.moved.x != move.x)
        player->velocity.x = 0;
    if (way.moved.z != move.z)
        player->velocity.z = 0;
    if (stopped)
        stop_vertically(physics, player, sneaking);
}

void ww_collide(ww_physics *physics, ww_player *player, ww_vector move, bool sneaking) {
    if (sneaking && player->on_ground &&
        (move.y <= 0 || physics->rules.engine == WW_ENGINE_PRISMARINE))
        move = keep_to_edge(physics, player->position, move);
    int parts = 1 + (int)((fabs(move.x) + fabs(move.z)) / LONGEST_MOVE);
    ww_vector part = {move.x / parts, move.y / parts, move.z / parts};
    for (int i = 0; i < parts; i++)
        collide_once(physics, player, part, sneaking);
}

ww_vector ww_wall_clearance(ww_physics *physics, const ww_player *player) {
    ww_bounds body = ww_body_in_pose(player->position, player->pose);
    ww_bounds wider = swept(swept(body, (ww_vector){WALL_GAP, 0, WALL_GAP}),
                            (ww_vector){-WALL_GAP, 0, -WALL_GAP});
    obstacles near;
    gather(physics, wider, (stance){player->position.y, false}, &near);
    double away[3] = {0, 0, 0};
    for (size_t i = 0; i < near.count; i++) {
        for (int axis = WW_X; axis <= WW_Z; axis += WW_Z) {
            double ahead = near.boxes[i].min[axis] - body.max[axis];
            double behind = body.min[axis] - near.boxes[i].max[axis];
            if (ahead > -CONTACT)
                away[axis] = ahead - WALL_GAP;
            else if (behind > -CONTACT)
                away[axis] = WALL_GAP - behind;
        }
    }
    return (ww_vector){away[WW_X], 0, away[WW_Z]};
}
