/* The keys that take a player along a maneuver. */
#include "voxel/follow/maneuver.h"

#define CLOSE_ENOUGH 0.012 /* a ladder's edge is just further than this from a centred player */
#define LONGEST_FLIGHT 40  /* ticks; what velocity is left after more does not matter */
#define COARSEST_TAP 0.25  /* a player whom one tap moves further sneaks up on a target */
#define LONGEST_STOP 5     /* ticks that are planned one by one */
#define BEND_LEAD 0.3      /* blocks before its middle where a bend turns toward its end */
#define SLIDE 1            /* times their level velocity that a player who has landed coasts on */
#define SHORTEST_SPRINT_SWIM 1.5 /* blocks */
#define FLIGHT_LEAD 0.4          /* blocks that one part of a flight may get ahead of the other */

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
    ww_immersion immersion;
    bool climbing;
} situation;

/* The point `lead` further along the way, or its end. */
static ww_vector point_ahead(const situation *now, double lead) {
    ww_vector at = now->player->position;
    double share = lead < now->distance ? lead / now->distance : 1;
    return (ww_vector){at.x + now->way.x * share, at.y, at.z + now->way.z * share};
}

static double speed_of(const ww_player *player) {
    return length_of((flat){player->velocity.x, player->velocity.z});
}

/* ---- Up and down ---- */

static bool faces_ledge(const situation *now) {
    if (now->distance < CLOSE_ENOUGH)
        return false;
    ww_vector at = point_ahead(now, 0.25 + 4 * speed_of(now->player));
    at.y += ww_step_height(now->player);
    return ww_is_obstructed(now->physics, ww_body_in_pose(at, WW_POSE_SWIMMING));
}

/* The game settles a move's height first, so a player is on the ground for one tick past an edge.
 */
static bool is_past_edge(const situation *now) {
    return !ww_has_footing(now->physics, now->player->position, WW_FLOOR_GAP);
}

/* A jump may lead over a harmful block or a trigger rather than a gap. */
static bool is_at_hazard(const situation *now) {
    ww_physics *physics = now->physics;
    ww_player next = *now->player;
    double push =
        ww_friction_of(physics, &next, now->immersion, now->maneuver->sprint).acceleration;
    double share = push / fmax(now->distance, CLOSE_ENOUGH);
    next.position.x += next.velocity.x + now->way.x * share;
    next.position.z += next.velocity.z + now->way.z * share;
    if (!next.effects.creative && ww_touches_harm(physics, &next, WW_HARM_MARGIN))
        return true;
    /* The first tick of a jump, with its push, does not clear a wire. */
    next.position.x += 2 * now->way.x * share;
    next.position.z += 2 * now->way.z * share;
    return ww_touches_trigger(physics, next.position, WW_HARM_MARGIN);
}

static bool takes_off(const situation *now) {
    const ww_maneuver *maneuver = now->maneuver;
    double step = ww_step_height(now->player);
    if (maneuver->ticks < maneuver->wait)
        return false;
    if (!maneuver->jumped && maneuver->takeoff == WW_TAKEOFF_AT_ONCE)
        return true;
    if (!maneuver->jumped && maneuver->takeoff == WW_TAKEOFF_AT_EDGE &&
        (is_past_edge(now) || is_at_hazard(now)))
        return true;
    if (now->rise > 0.01 && now->distance < 0.5 && (now->climbing || now->rise > step))
        return true;
    return now->rise > step && faces_ledge(now);
}

/* In the game a sprint swim starts with the eyes under water, and then carries on at the surface.
 */
static bool dives_to_sprint(const situation *now) {
    const ww_player *player = now->player;
    return now->physics->rules.engine == WW_ENGINE_GAME && ww_has_poses(now->physics->rules) &&
           now->maneuver->sprint && now->maneuver->target.support == WW_SWIMMING &&
           now->maneuver->takeoff == WW_TAKEOFF_NONE && now->distance > SHORTEST_SPRINT_SWIM &&
           !player->effects.hungry && !player->on_ground && !now->immersion.under_water &&
           !player->sprint_swimming;
}

/* A swimmer keeps just above the target, which leaves room for the head in a tunnel. One who lies
 * flat keeps higher, so as to breathe where one upright would. */
static void keep_depth(const situation *now, ww_controls *keys) {
    const ww_maneuver *maneuver = now->maneuver;
    const ww_player *player = now->player;
    bool lands =
        maneuver->target.support == WW_STANDING && (now->distance < 0.5 || player->on_ground);
    bool skims = maneuver->takeoff == WW_TAKEOFF_AT_ONCE && maneuver->ticks >= maneuver->wait &&
                 now->distance > 0.5;
    bool lies_at_surface = player->sprint_swimming &&
                           !ww_is_submerged(now->physics, maneuver->target.at, WW_POSE_STANDING);
    double aim = now->rise + (dives_to_sprint(now) ? -2 : lies_at_surface ? 0.62 : 0.08);
    double excess = player->velocity.y * 3 - aim;
    keys->jump = skims || (lands ? now->rise > 0.01 : excess < 0);
    keys->sneak = !keys->jump && excess > 0.25 && now->immersion.water && !player->on_ground &&
                  ww_has_poses(now->physics->rules);
}

static void keep_height(const situation *now, ww_controls *keys) {
    bool hangs = now->maneuver->target.support == WW_HANGING;
    bool there = now->distance < 0.3;
    double lift = !there ? 0.3 : hangs ? 0.05 : -0.001;
    bool leaps = now->maneuver->planned && now->maneuver->takeoff == WW_TAKEOFF_AT_ONCE &&
                 now->distance > 0.75;
    keys->jump = leaps || now->rise + lift > 0;
    if (keys->jump && ww_would_toggle_flight(now->player))
        keys->sneak = true;
    else
        keys->sneak = hangs && there && !keys->jump && now->rise > -0.5;
}

static bool sinks_through_scaffolding(const situation *now) {
    return now->rise < -0.5 && now->distance < 0.45 &&
           ww_form_above(now->physics, now->player->position, -0.01)->traits & WW_TRAIT_SCAFFOLDING;
}

/* Sneaking takes the bounce out of slime and beds, and also slime's cushion. On a ladder it would
 * hold the player up instead. */
static bool must_stop_bounce(const situation *now) {
    const ww_player *player = now->player;
    return now->maneuver->pace != WW_FULL_SPEED && !player->on_ground && !now->climbing &&
           player->velocity.y < now->rise && player->fall - now->rise < 2.9 &&
           ww_form_above(now->physics, player->position, now->rise - 0.2)->traits & WW_TRAIT_BOUNCY;
}

static bool faces_low_ceiling(const situation *now) {
    ww_vector at = point_ahead(now, 0.3 + 2 * speed_of(now->player));
    at.y += fmax(now->rise, 0);
    return ww_is_obstructed(now->physics, ww_body_in_pose(at, WW_POSE_STANDING)) &&
           !ww_is_obstructed(now->physics,
                             ww_body_in_pose(now->player->position, WW_POSE_STANDING));
}

static void choose_height(const situation *now, ww_controls *keys) {
    if (now->immersion.swims)
        keep_depth(now, keys);
    else if (now->player->on_ground)
        keys->jump = now->player->jump_wait == 0 && takes_off(now);
    else if (now->climbing)
        keep_height(now, keys);
    keys->sneak |= now->maneuver->sneak || ww_is_creeping(now->maneuver) ||
                   sinks_through_scaffolding(now) || must_stop_bounce(now) ||
                   (now->maneuver->crouch && faces_low_ceiling(now));
}

/* ---- Sideways ---- */

/* How many times its level velocity a player still travels with no key held. */
static double coasting_range(const situation *now, double inertia, bool jumping) {
    const ww_player *player = now->player;
    ww_vector factors;
    if (!player->flying && ww_is_entangled(now->physics, player->position, &factors))
        return factors.x;
    if (player->flying) /* who would coast for too long, and brakes with the keys */
        return 2 + 5 * speed_of(player);
    if (now->immersion.swims || now->climbing || (player->on_ground && !jumping))
        return 1 / (1 - inertia);
    double range = 0, share = 1, above = -now->rise, gravity = ww_gravity_on(player);
    double climb = player->on_ground ? ww_jump_velocity(now->physics, player) : player->velocity.y;
    for (int tick = 0; tick < LONGEST_FLIGHT && (climb > 0 || above > 0); tick++) {
        range += share;
        share *= tick == 0 ? inertia : WW_AIR_INERTIA;
        above += climb;
        climb = (climb - gravity) * WW_FALL_DRAG;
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

/* A push always has the length `tap`. So the last two toward `miss` are angled, like the sides of a
 * triangle, to add up to it. */
static flat push_to_cancel(flat miss, double tap, double tolerance) {
    double length = length_of(miss);
    if (length < tolerance)
        return (flat){0, 0};
    if (length >= 2 * tap || fabs(length - tap) < tolerance)
        return miss;
    double aside = sqrt(4 * tap * tap - length * length) / length;
    return (flat){miss.x - miss.z * aside, miss.z + miss.x * aside};
}

/* Moves the point where the player would come to rest onto the aim. A flyer would drift for
 * seconds, and so stops dead once inside the cell. */
static flat braking_push(const situation *now, double range, double tap) {
    ww_vector velocity = now->player->velocity;
    if (now->player->flying && now->distance < WW_INSIDE_CELL)
        return push_to_cancel((flat){-velocity.x, -velocity.z}, tap / range, WW_STILL / 4);
    flat miss = {now->way.x - velocity.x * range, now->way.z - velocity.z * range};
    return push_to_cancel(miss, tap, CLOSE_ENOUGH);
}

/* Coasting to rest takes five ticks, and a step backward one. So on the ground the last few ticks
 * are planned along the line to the aim: gives the fewest, up to `most`, that end at rest there,
 * and sets `first` to the push of the first, as a multiple of a walk's. */
static int ticks_to_stop(double distance, double speed, ww_friction friction, int most,
                         double *first) {
    static const double PUSHES[] = {WW_SPRINT_FACTOR, 1, 0, -1};
    double coast = speed / (1 - friction.inertia);
    if (fabs(speed) < 0.9 * WW_STILL && fabs(distance) < 0.8 * WW_CENTRED &&
        fabs(distance - coast) < 0.8 * WW_CENTRED)
        return 0;
    int fewest = most + 1;
    for (size_t i = 0; i < WW_COUNT(PUSHES) && fewest > 1 && distance > 0; i++) {
        double move = speed + PUSHES[i] * WW_KEY_STRENGTH * friction.acceleration, next;
        int ticks = 1 + ticks_to_stop(distance - move, move * friction.inertia, friction,
                                      fewest - 2, &next);
        if (ticks < fewest) {
            fewest = ticks;
            *first = PUSHES[i];
        }
    }
    return fewest;
}

static bool stop_short(const situation *now, ww_friction friction, ww_controls *keys, flat *push) {
    const ww_player *player = now->player;
    flat way = now->way, velocity = {player->velocity.x, player->velocity.z};
    if (now->maneuver->pace != WW_SETTLE || !player->on_ground || keys->jump || keys->sneak ||
        keys->fly || player->sneak_held || fabs(now->rise) > WW_FLOOR_GAP || now->distance > 1 ||
        now->distance < 1e-6)
        return false;
    double speed = (velocity.x * way.x + velocity.z * way.z) / now->distance;
    double drift = (velocity.x * way.z - velocity.z * way.x) / now->distance, strength = 0;
    int ticks = ticks_to_stop(now->distance, speed, friction, LONGEST_STOP, &strength);
    if (fabs(drift) > 0.02 || ticks > LONGEST_STOP || (strength > 1 && !now->maneuver->sprint))
        return false;
    keys->sprint = strength > 1;
    *push = (flat){way.x * strength, way.z * strength};
    return true;
}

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

/* In physics-util, a sprint swimmer who holds jump takes flight if that is allowed. */
static bool may_sprint_swim(const situation *now) {
    const ww_effects *effects = &now->player->effects;
    return (now->immersion.under_water || now->player->sprint_swimming) &&
           ww_has_poses(now->physics->rules) &&
           !(now->physics->rules.engine == WW_ENGINE_PHYSICS_UTIL &&
             (effects->creative || effects->may_fly));
}

static bool may_sprint(const situation *now, const ww_controls *keys) {
    if (now->immersion.water || now->immersion.lava)
        return now->maneuver->sprint && may_sprint_swim(now);
    return now->maneuver->sprint && (!keys->sneak || keys->fly);
}

/* Except in prismarine-physics, sneaking slows the keys from the next tick on. */
static bool are_keys_slowed(const situation *now, const ww_controls *keys) {
    const ww_player *player = now->player;
    if (keys->fly || player->sprint_swimming)
        return false;
    return now->physics->rules.engine == WW_ENGINE_PRISMARINE
               ? keys->sneak
               : player->sneak_held || player->pose == WW_POSE_CROUCHING;
}

static bool drops_straight_down(const situation *now) {
    const ww_player *player = now->player;
    return now->maneuver->pace >= WW_PAUSE && now->rise < -WW_FLOOR_GAP && !player->flying &&
           now->distance + 3 * speed_of(player) < WW_INSIDE_CELL && !now->immersion.swims &&
           !now->climbing && is_past_edge(now);
}

/* A tap on the ground is five times one in the air, and too coarse to end on a centre with. So only
 * those in the air are used, and they allow for the slide after landing. */
static flat push_in_drop(const situation *now, double range, double acceleration) {
    ww_vector velocity = now->player->velocity;
    if (now->player->on_ground)
        return (flat){0, 0};
    range += SLIDE;
    flat miss = {now->way.x - velocity.x * range, now->way.z - velocity.z * range};
    return push_to_cancel(miss, acceleration * WW_KEY_STRENGTH * range, WW_CENTRED / 2);
}

static flat choose_push(const situation *now, ww_controls *keys) {
    flat push;
    if (!ww_climbs_by_jumping(now->physics->rules) && now->climbing && now->rise > 0 &&
        now->distance < 0.45 && find_wall(now, &push))
        return push;
    const ww_player *player = now->player;
    ww_friction friction = ww_friction_of(now->physics, player, now->immersion, false);
    double inertia = friction.inertia * ww_block_speed_factor(now->physics, player);
    double range = coasting_range(now, inertia, keys->jump);
    if (now->maneuver->pace == WW_FULL_SPEED && now->distance > 0.3 &&
        !ww_is_creeping(now->maneuver)) {
        keys->sprint = may_sprint(now, keys);
        return full_speed_push(now, range);
    }
    if (drops_straight_down(now))
        return push_in_drop(now, range, friction.acceleration);
    if (stop_short(now, (ww_friction){friction.acceleration, inertia}, keys, &push))
        return push;
    double tap = friction.acceleration * WW_KEY_STRENGTH * range;
    if (tap > COARSEST_TAP && player->on_ground && !keys->jump && !keys->fly &&
        fabs(now->rise) < 0.01 && now->distance < tap && !now->climbing)
        keys->sneak = true;
    tap *= are_keys_slowed(now, keys) ? WW_SNEAK_FACTOR : 1;
    push = braking_push(now, range, tap);
    keys->sprint = may_sprint(now, keys) && length_of(push) > 2.01 * tap && now->distance > 1;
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

/* ---- Flight ---- */

/* A flight that ends on the ground is ended just above it. */
static bool keeps_flying(const situation *now) {
    if (!now->maneuver->fly || now->maneuver->target.support == WW_FLYING)
        return now->maneuver->fly;
    bool has_ended = !now->player->flying && now->maneuver->ticks > 0;
    return now->distance > (has_ended ? 0.9 : 0.3) || now->rise < -0.9 ||
           now->rise > (has_ended ? 0.3 : 0.01);
}

/* Only the straight line is known to be clear. So the height aimed at is the line's, a little
 * ahead. Flight is faster sideways than up and down, so on a steep line a careful player waits for
 * the climb. */
static void keep_to_line(situation *now) {
    ww_vector from = now->maneuver->from, to = now->maneuver->target.at;
    double length = ww_distance_xz(from, to), height = to.y - from.y;
    if (length < 1 || fabs(height) < 1)
        return;
    double lead = FLIGHT_LEAD * fmax(1, length / fabs(height) / 4) + 2.5 * speed_of(now->player);
    double way_left = fmin(fmax((now->distance - lead) / length, 0), 1);
    double rise_left =
        (now->rise - 5 * now->player->velocity.y) / height - 2 * FLIGHT_LEAD / fabs(height);
    double short_of = fmin(fmax(rise_left, 0), 1);
    now->rise -= height * way_left;
    if (now->maneuver->pace == WW_FULL_SPEED || fabs(height) < length / 4)
        return;
    now->way.x -= (to.x - from.x) * short_of;
    now->way.z -= (to.z - from.z) * short_of;
    now->distance = length_of(now->way);
}

/* One press moves a flyer by `tap` in all, so the player keeps up to that far above the aim. */
static void keep_altitude(const situation *now, ww_controls *keys) {
    double tap = WW_FLIGHT_LIFT / (1 - WW_FLIGHT_DRAG);
    double miss = now->rise - now->player->velocity.y / (1 - WW_FLIGHT_DRAG);
    bool is_blocked = now->player->against_wall && now->maneuver->ticks % 4 == 0;
    keys->jump = miss > 0;
    keys->sneak = miss < -tap - 0.02 || (is_blocked && miss < -0.1);
}

/* ---- One tick ---- */

static ww_vector aim_of(const ww_maneuver *maneuver, ww_vector at) {
    ww_vector from = maneuver->from, to = maneuver->target.at;
    if (maneuver->ticks < maneuver->via_ticks)
        return maneuver->via;
    flat line = toward(from, to), done = toward(from, at);
    double length = length_of(line);
    if (maneuver->bend == 0 || length == 0 ||
        (done.x * line.x + done.z * line.z) / length > length / 2 - BEND_LEAD)
        return to;
    double aside = maneuver->bend / length;
    return (ww_vector){from.x + line.x / 2 - line.z * aside, to.y,
                       from.z + line.z / 2 + line.x * aside};
}

ww_controls ww_maneuver_steer(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player) {
    ww_vector at = player->position;
    situation now = {.physics = physics, .player = player, .maneuver = maneuver};
    now.way = toward(at, aim_of(maneuver, at));
    now.distance = length_of(now.way);
    now.rise = maneuver->target.at.y - at.y;
    now.immersion = ww_immersion_of(physics, player);
    now.climbing = ww_is_climbing(physics, at);
    if (now.distance > 0.5 || maneuver->ticks == 0)
        maneuver->facing = (ww_vector){now.way.x, 0, now.way.z};

    if (maneuver->ticks == 0)
        maneuver->start_height = at.y;

    ww_controls keys = {.fly = keeps_flying(&now)};
    if (keys.fly)
        keep_to_line(&now);
    if (keys.fly)
        keep_altitude(&now, &keys);
    else
        choose_height(&now, &keys);
    keys.jump &= !ww_would_toggle_flight(player);
    flat push = choose_push(&now, &keys);
    press_toward(push, (flat){maneuver->facing.x, maneuver->facing.z}, &keys);
    maneuver->jumped |= keys.jump && !now.immersion.swims;
    maneuver->ticks++;
    return keys;
}
