/* The keys that take a player along a maneuver. */
#include "voxel/follow/maneuver.h"

#define CLOSE_ENOUGH 0.012 /* a ladder's edge is just further than this from a centred player */
#define LONGEST_FLIGHT 40  /* ticks; what velocity is left after more does not matter */
#define COARSEST_TAP 0.25  /* a player whom one tap moves further sneaks up on a target */

/* A level vector. */
typedef struct flat {
    double x, z;
} flat;

static double length_of(flat vector) {
    return sqrt(vector.x * vector.x + vector.z * vector.z);
}

static flat toward(ww_vector from, ww_vector to) {
    return (flat){to.x - from.x, to.z - from.z};
}

/* All that one tick's choice of keys goes by. */
typedef struct situation {
    ww_physics *physics;
    const ww_player *player;
    const ww_maneuver *maneuver;
    flat way;        /* from the player to where the maneuver aims now */
    double distance; /* its length */
    double rise;     /* how much higher the target is */
    bool swimming, climbing;
} situation;

/* ---- Up and down ---- */

static bool faces_ledge(const situation *now) {
    if (now->distance < CLOSE_ENOUGH)
        return false;
    ww_vector at = now->player->position, velocity = now->player->velocity;
    double lead = 0.25 + 4 * length_of((flat){velocity.x, velocity.z});
    double share = WW_MIN(lead / now->distance, 1);
    at = (ww_vector){at.x + now->way.x * share, at.y + WW_STEP_HEIGHT, at.z + now->way.z * share};
    ww_bounds shins = ww_body_at(at, 0, 0);
    shins.max[WW_Y] = at.y + 0.6;
    return ww_is_obstructed(now->physics, shins);
}

/* The game settles a move's height first, so a player is on the ground for one tick past an edge.
 */
static bool is_past_edge(const situation *now) {
    return !ww_has_footing(now->physics, now->player->position, WW_FLOOR_GAP);
}

static bool is_about_to_be_hurt(const situation *now) {
    ww_player next = *now->player;
    double push = ww_friction_of(now->physics, &next, false, now->maneuver->sprint).acceleration;
    double share = push / fmax(now->distance, CLOSE_ENOUGH);
    next.position.x += next.velocity.x + now->way.x * share;
    next.position.z += next.velocity.z + now->way.z * share;
    return !next.effects.creative && ww_touches_harm(now->physics, &next, WW_HARM_MARGIN);
}

static bool takes_off(const situation *now) {
    const ww_maneuver *maneuver = now->maneuver;
    if (maneuver->ticks < maneuver->wait)
        return false;
    if (!maneuver->jumped && maneuver->takeoff == WW_JUMP_AT_ONCE)
        return true;
    if (!maneuver->jumped && maneuver->takeoff == WW_JUMP_AT_EDGE &&
        (is_past_edge(now) || is_about_to_be_hurt(now)))
        return true;
    if (now->rise > 0.01 && now->distance < 0.5 && (now->climbing || now->rise > WW_STEP_HEIGHT))
        return true;
    return now->rise > WW_STEP_HEIGHT && faces_ledge(now);
}

/* A swimmer keeps just above the target, which leaves room for the head in a tunnel. */
static void keep_depth(const situation *now, ww_controls *keys) {
    const ww_maneuver *maneuver = now->maneuver;
    bool lands =
        maneuver->target.support == WW_STANDING && (now->distance < 0.5 || now->player->on_ground);
    bool skims = maneuver->takeoff == WW_JUMP_AT_ONCE && maneuver->ticks >= maneuver->wait &&
                 now->distance > 0.5;
    keys->jump =
        skims || (lands ? now->rise > 0.01 : now->player->velocity.y * 3 < now->rise + 0.08);
}

static void keep_height(const situation *now, ww_controls *keys) {
    bool hangs = now->maneuver->target.support == WW_HANGING;
    bool there = now->distance < 0.3;
    double lift = !there ? 0.3 : hangs ? 0.05 : -0.001;
    keys->jump = now->rise + lift > 0;
    keys->sneak = hangs && there && !keys->jump && now->rise > -0.5;
}

static bool sinks_through_scaffolding(const situation *now) {
    return now->rise < -0.5 && now->distance < 0.45 &&
           ww_form_above(now->physics, now->player->position, -0.01)->traits & WW_TRAIT_SCAFFOLDING;
}

/* Sneaking takes the bounce out of slime, and also its cushion. */
static bool lands_on_slime(const situation *now) {
    const ww_player *player = now->player;
    return now->maneuver->pace != WW_FULL_SPEED && player->velocity.y < now->rise &&
           player->fall - now->rise < 2.9 &&
           ww_form_above(now->physics, player->position, now->rise - 0.2)->traits & WW_TRAIT_SLIME;
}

static void choose_height(const situation *now, ww_controls *keys) {
    if (now->swimming)
        keep_depth(now, keys);
    else if (now->player->on_ground)
        keys->jump = now->player->jump_wait == 0 && takes_off(now);
    else if (now->climbing)
        keep_height(now, keys);
    if (sinks_through_scaffolding(now) || (!now->player->on_ground && lands_on_slime(now)))
        keys->sneak = true;
}

/* ---- Sideways ---- */

/* How many times its level velocity a player still travels with no key held. */
static double coasting_range(const situation *now, double inertia, bool jumping) {
    const ww_player *player = now->player;
    if (ww_traits_around(now->physics, player->position) & WW_TRAIT_COBWEB)
        return WW_COBWEB_PACE;
    if (now->swimming || now->climbing || (player->on_ground && !jumping))
        return 1 / (1 - inertia);
    double range = 0, share = 1, above = -now->rise;
    double climb = player->on_ground ? 0.42 : player->velocity.y;
    for (int tick = 0; tick < LONGEST_FLIGHT && (climb > 0 || above > 0); tick++) {
        range += share;
        share *= tick == 0 ? inertia : WW_AIR_INERTIA;
        above += climb;
        climb = (climb - WW_GRAVITY) * WW_FALL_DRAG;
    }
    return range + share; /* on the ground the keys can take over */
}

/* Toward the aim, and against whatever velocity leads past it. */
static flat full_speed_push(const situation *now, double range) {
    if (now->distance < CLOSE_ENOUGH)
        return (flat){0, 0};
    flat way = now->way, velocity = {now->player->velocity.x, now->player->velocity.z};
    double drift = (velocity.x * way.z - velocity.z * way.x) / (now->distance * now->distance);
    double gain = 1.5 * range * drift;
    return (flat){way.x - way.z * gain, way.z + way.x * gain};
}

/* Each tick's push moves the point where the player would come to rest by the same length, `tap`.
 * So the last two are angled, like the maneuvers of a triangle, to end on the aim. */
static flat braking_push(const situation *now, double range, double tap) {
    ww_vector velocity = now->player->velocity;
    flat miss = {now->way.x - velocity.x * range, now->way.z - velocity.z * range};
    double length = length_of(miss);
    if (length < CLOSE_ENOUGH)
        return (flat){0, 0};
    if (length >= 2 * tap || fabs(length - tap) < CLOSE_ENOUGH)
        return miss;
    double aside = sqrt(4 * tap * tap - length * length) / length;
    return (flat){miss.x - miss.z * aside, miss.z + miss.x * aside};
}

/* Before 1.14 a player climbs only by pushing against something. */
static bool find_wall(const situation *now, flat *push) {
    static const flat SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    ww_vector at = now->player->position;
    for (size_t i = 0; i < WW_COUNT(SIDES); i++) {
        ww_vector beside = {at.x + SIDES[i].x * 0.25, at.y, at.z + SIDES[i].z * 0.25};
        if (ww_is_obstructed(now->physics, ww_body_at(beside, 0, 0))) {
            *push = SIDES[i];
            return true;
        }
    }
    return false;
}

static flat choose_push(const situation *now, ww_controls *keys) {
    flat push;
    if (now->physics->rules.version < 14 && now->climbing && now->rise > 0 &&
        now->distance < 0.45 && find_wall(now, &push))
        return push;
    const ww_player *player = now->player;
    ww_friction friction = ww_friction_of(now->physics, player, now->swimming, false);
    double inertia = friction.inertia * ww_block_speed_factor(now->physics, player->position);
    double range = coasting_range(now, inertia, keys->jump);
    if (now->maneuver->pace == WW_FULL_SPEED && now->distance > 0.3) {
        keys->sprint = now->maneuver->sprint && !now->swimming && !keys->sneak;
        return full_speed_push(now, range);
    }
    double tap = friction.acceleration * WW_KEY_STRENGTH * range;
    if (tap > COARSEST_TAP && player->on_ground && !keys->jump && fabs(now->rise) < 0.01 &&
        now->distance < tap && !now->climbing)
        keys->sneak = true;
    tap *= keys->sneak ? 0.3 : 1;
    push = braking_push(now, range, tap);
    keys->sprint = now->maneuver->sprint && !now->swimming && !keys->sneak &&
                   length_of(push) > 2.01 * tap && now->distance > 1;
    return push;
}

/* Looks along `push`, or a quarter or half turn from it with another key where that keeps the head
 * nearer to `facing`. */
static void press_toward(flat push, flat facing, ww_controls *keys) {
    double ahead = push.x * facing.x + push.z * facing.z;
    double aside = push.z * facing.x - push.x * facing.z;
    flat look = push;
    if (push.x == 0 && push.z == 0) {
        look = facing;
        keys->sprint = false;
    } else if (keys->sprint || ahead >= fabs(aside)) {
        keys->forward = true;
    } else if (-ahead >= fabs(aside)) {
        keys->back = true;
        look = (flat){-push.x, -push.z};
    } else {
        keys->right = aside > 0;
        keys->left = !keys->right;
        look = keys->right ? (flat){push.z, -push.x} : (flat){-push.z, push.x};
    }
    keys->look = (ww_vector){look.x, 0, look.z};
}

ww_controls ww_maneuver_steer(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player) {
    ww_vector at = player->position;
    situation now = {.physics = physics, .player = player, .maneuver = maneuver};
    now.way =
        toward(at, maneuver->ticks < maneuver->via_ticks ? maneuver->via : maneuver->target.at);
    now.distance = length_of(now.way);
    now.rise = maneuver->target.at.y - at.y;
    now.swimming = ww_is_afloat(physics, at);
    now.climbing = ww_is_climbing(physics, at);
    if (now.distance > 0.5 || maneuver->ticks == 0)
        maneuver->facing = (ww_vector){now.way.x, 0, now.way.z};

    ww_controls keys = {0};
    choose_height(&now, &keys);
    flat push = choose_push(&now, &keys);
    press_toward(push, (flat){maneuver->facing.x, maneuver->facing.z}, &keys);
    maneuver->jumped |= keys.jump && !now.swimming;
    maneuver->ticks++;
    return keys;
}
