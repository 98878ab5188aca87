/* Simulating a maneuver, and what makes it fail. */
#include "voxel/follow/maneuver.h"
#include "voxel/moves/triggers.h"

#define DEEPEST_PLUNGE 20 /* into water, from any height */
#define STALLED_TICKS 5
#define LEAST_MOTION 0.002

#define TRAMPLING_FALL 0.5

/* One maneuver's simulation. */
typedef struct trial {
    ww_rollout *rollout;
    const ww_maneuver *maneuver;
    ww_player start;
    bool exposed;      /* it starts within the margin of harm, and must be let out of that */
    bool hurting;      /* or in harm itself */
    bool near_unknown; /* or within the margin of unknown ground */
} trial;

/* The body, wider by `margin`, with the block that it stands on. */
static ww_bounds contact_area(ww_vector feet, double margin) {
    ww_bounds area = ww_body_at(feet, 0.001 - margin, 0.001);
    area.min[WW_Y] = feet.y - 0.001;
    return area;
}

static bool is_set_off(ww_physics *physics, ww_cell cell, double feet) {
    uint32_t traits = ww_form_at(physics, cell.x, cell.y, cell.z)->traits;
    if (!(traits & WW_TRAIT_TRIGGER) || traits & WW_TRAIT_SOLID)
        return traits & WW_TRAIT_TRIGGER;
    return feet < cell.y + ww_trigger_height(ww_world_block(physics->world, cell)) / 160.0;
}

bool ww_touches_trigger(ww_physics *physics, ww_vector feet, double margin) {
    ww_bounds area = contact_area(feet, margin);
    ww_box cells = ww_cells_of(&area);
    WW_EACH_CELL (cells)
        if (is_set_off(physics, (ww_cell){x, y, z}, feet.y))
            return true;
    return false;
}

static bool is_over_column(ww_vector feet, int32_t x, int32_t z, double margin) {
    double reach = 0.5 + WW_BODY_HALF_WIDTH + margin - 0.001;
    return fabs(feet.x - x - 0.5) < reach && fabs(feet.z - z - 0.5) < reach;
}

/* The route's own ends of a move are accepted, and so is a trigger that is pressed already. One
 * that is only close at the start may stay close. */
static bool sets_off_trigger(const trial *run, ww_vector feet) {
    const ww_maneuver *maneuver = run->maneuver;
    double margin = run->rollout->margin;
    ww_bounds area = contact_area(feet, margin);
    ww_box cells = ww_cells_of(&area);
    WW_EACH_CELL (cells) {
        if (!is_set_off(run->rollout->physics, (ww_cell){x, y, z}, feet.y))
            continue;
        bool on_route = maneuver->planned && (is_over_column(maneuver->from, x, z, 0) ||
                                              is_over_column(maneuver->target.at, x, z, 0));
        ww_vector start = run->start.position;
        bool was_close = is_set_off(run->rollout->physics, (ww_cell){x, y, z}, start.y) &&
                         is_over_column(start, x, z, is_over_column(feet, x, z, 0) ? 0 : margin);
        if (!on_route && !was_close)
            return true;
    }
    return false;
}

/* A landing that the route itself makes there is accepted, but not one after a jump for speed. */
static bool tramples(const trial *run, const ww_player *player, double fall) {
    const ww_maneuver *maneuver = run->maneuver;
    if (!player->on_ground || fall <= TRAMPLING_FALL || maneuver->crosses_harm)
        return false;
    ww_physics *physics = run->rollout->physics;
    ww_bounds soles = contact_area(player->position, 0);
    soles.max[WW_Y] = player->position.y;
    bool intended = maneuver->planned && maneuver->passes_edge &&
                    ww_form_above(physics, maneuver->target.at, -0.01)->traits & WW_TRAIT_TRAMPLED;
    return !intended && ww_traits_in(physics, soles) & WW_TRAIT_TRAMPLED;
}

static bool would_fall_hurt(ww_physics *physics, ww_vector feet) {
    for (int depth = 0; depth <= WW_HARMLESS_FALL; depth++) {
        uint32_t traits = ww_form_above(physics, feet, -0.5 - depth)->traits;
        if (traits & (WW_TRAIT_HURTS | WW_TRAIT_SOLID | WW_TRAIT_WATER))
            return traits & WW_TRAIT_HURTS;
    }
    return true;
}

/* Whether the player has barely any ground left, above a fall that would hurt. */
static bool is_on_brink(const trial *run, const ww_player *player) {
    ww_physics *physics = run->rollout->physics;
    ww_vector feet = player->position;
    if (!player->on_ground || run->rollout->margin == 0 ||
        (run->maneuver->passes_edge && !run->maneuver->left_ground) ||
        !would_fall_hurt(physics, feet))
        return false;
    ww_bounds soles = ww_body_at(feet, 2 * run->rollout->margin, 0);
    soles.min[WW_Y] = feet.y - WW_STEP_HEIGHT;
    soles.max[WW_Y] = feet.y;
    return !ww_is_obstructed(physics, soles);
}

/* Cuberite ends a fall only when the middle of the soles, or of one of their sides, is over a
 * block. After a landing on a corner alone it would add the next fall to this one. */
static bool lands_on_corner(const trial *run, const ww_player *player, double fall) {
    if (!player->on_ground || fall <= 0 || run->rollout->margin < WW_HARM_MARGIN)
        return false;
    ww_vector feet = player->position;
    double reach = WW_BODY_HALF_WIDTH - 0.02, thin = 0.001;
    for (int axis = 0; axis < 2; axis++) {
        double dx = axis ? thin : reach, dz = axis ? reach : thin;
        ww_bounds line = {{feet.x - dx, feet.y - WW_FLOOR_GAP, feet.z - dz},
                          {feet.x + dx, feet.y, feet.z + dz}};
        if (ww_is_obstructed(run->rollout->physics, line))
            return false;
    }
    return true;
}

/* The game settles a move's height first, so a landing is decided by where the tick began. If the
 * soles had barely got over the block by then, a real player could hit its side instead. */
static bool barely_lands(const ww_rollout *rollout, ww_vector before, const ww_player *player) {
    ww_vector feet = {before.x, player->position.y, before.z};
    if (!player->on_ground || feet.y >= before.y || rollout->margin < WW_HARM_MARGIN)
        return false;
    ww_bounds soles = ww_body_at(feet, rollout->margin / 3, 0);
    soles.min[WW_Y] = feet.y - WW_STEP_HEIGHT;
    soles.max[WW_Y] = feet.y;
    return !ww_is_obstructed(rollout->physics, soles);
}

/* A server may miss the one tick in which a falling player brushes a vine. So only the route's own
 * moves count on being caught by one. */
static bool is_caught_by_chance(const trial *run, const ww_player *player, double fall) {
    return fall > 1 && !player->on_ground && !run->maneuver->planned &&
           run->rollout->margin >= WW_HARM_MARGIN &&
           ww_is_climbing(run->rollout->physics, player->position);
}

/* A climbable block holds a player only while the middle of the feet is in its cell. After a catch
 * at the very side of that, the least difference in a real player's look would mean a fall. */
static bool barely_catches(const trial *run, const ww_player *player) {
    ww_physics *physics = run->rollout->physics;
    double margin = run->rollout->margin / 3;
    ww_vector feet = player->position;
    if (margin == 0 || player->on_ground || player->velocity.y > 0 || !run->maneuver->left_ground)
        return false;
    int corners = 0;
    for (int i = 0; i < 4; i++)
        corners += ww_is_climbing(physics, (ww_vector){feet.x + (i & 1 ? margin : -margin), feet.y,
                                                       feet.z + (i & 2 ? margin : -margin)});
    return corners > 0 && corners < 4;
}

/* A fall may be so fast that no tick of it is within reach of the ground. */
static bool misses_pour(const ww_maneuver *maneuver, ww_vector before, const ww_player *player) {
    double drop = before.y - player->position.y;
    return maneuver->bucket && player->on_ground && drop > 0 &&
           (drop > WW_POURING_HEIGHT || ww_distance_xz(before, maneuver->target.at) > 0.4);
}

static bool is_safe(const trial *run, const ww_player *player, double fall) {
    ww_rollout *rollout = run->rollout;
    const ww_maneuver *maneuver = run->maneuver;
    if (player->damage > run->start.damage + maneuver->damage && !run->hurting)
        return false;
    ww_bounds area = contact_area(player->position, rollout->margin);
    area.min[WW_Y] = player->position.y - 0.2;
    uint32_t near = ww_traits_in(rollout->physics, area);
    /* Unknown ground is solid here, but a client may take it for air, and freeze once inside. */
    if (near & WW_TRAIT_UNKNOWN && !run->near_unknown)
        return false;
    if (maneuver->crosses_harm)
        rollout->harmful_ticks += ww_is_being_hurt(rollout->physics, player, maneuver->sneak);
    else if (near & WW_TRAIT_HURTS && !run->exposed &&
             ww_touches_harm(rollout->physics, player, rollout->margin))
        return false;
    return !(near & WW_TRAIT_TRIGGER && sets_off_trigger(run, player->position)) &&
           !(near & WW_TRAIT_TRAMPLED && tramples(run, player, fall)) &&
           !(near & WW_TRAIT_CLIMBABLE && barely_catches(run, player)) &&
           !is_on_brink(run, player) && !lands_on_corner(run, player, fall) &&
           !is_caught_by_chance(run, player, fall);
}

static bool is_allowed(const ww_rollout *rollout, ww_vector before, ww_vector after) {
    ww_cell from = ww_cell_of(before), to = ww_cell_of(after);
    if (rollout->margin > 0 && rollout->physics->moved_wrongly)
        return false;
    return !rollout->may_enter || ww_same_cell(from, to) ||
           rollout->may_enter(rollout->context, from, to);
}

static double motion_between(ww_vector a, ww_vector b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

bool ww_simulate(ww_rollout *rollout, ww_maneuver maneuver, ww_player *player) {
    ww_physics *physics = rollout->physics;
    double start = maneuver.ticks > 0 ? maneuver.start_height : player->position.y;
    double lowest = WW_MIN(start, maneuver.target.at.y) - maneuver.slack;
    if (maneuver.target.support == WW_SWIMMING)
        lowest -= DEEPEST_PLUNGE;
    trial run = {.rollout = rollout, .maneuver = &maneuver, .start = *player};
    run.exposed = player->effects.creative || ww_touches_harm(physics, player, rollout->margin);
    run.hurting = (run.exposed && ww_touches_harm(physics, player, 0)) || player->breath <= 0;
    run.near_unknown =
        ww_traits_in(physics, contact_area(player->position, rollout->margin)) & WW_TRAIT_UNKNOWN;
    physics->moved_wrongly = false;
    int32_t stalled = 0;
    while (!ww_maneuver_is_over(physics, &maneuver, player)) {
        if (maneuver.ticks >= maneuver.time_limit || stalled >= STALLED_TICKS)
            return false;
        ww_vector before = player->position;
        double fall = player->fall;
        ww_controls keys = ww_maneuver_steer(physics, &maneuver, player);
        ww_physics_step(physics, player, &keys);
        rollout->ticks++;
        ww_vector after = player->position;
        if (after.y < lowest || misses_pour(&maneuver, before, player) ||
            barely_lands(rollout, before, player) || !is_allowed(rollout, before, after) ||
            !is_safe(&run, player, fall + before.y - after.y))
            return false;
        bool is_idle =
            motion_between(before, after) < LEAST_MOTION && !ww_would_toggle_flight(player);
        stalled = is_idle && !ww_is_creeping(&maneuver) ? stalled + 1 : 0;
    }
    return true;
}
