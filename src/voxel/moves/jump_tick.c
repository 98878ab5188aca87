/* The game's movement, cut down to what one jump meets. It reads a course rather than a world, so
 * it sees a route's own changes and is many times quicker than the follower's physics. */
#include "voxel/moves/jump_course.h"

static bool is_within(const ww_jump_box *limits, const double at[3], int axis, double inset) {
    return at[axis] > limits->min[axis] + inset && at[axis] < limits->max[axis] - inset;
}

/* The solids that one tick may meet. */
typedef struct nearby {
    int count;
    const ww_jump_box *items[MAX_BOXES];
} nearby;

/* Few of a course's solids are near, and which cannot be predicted, so this has no branches. */
WW_INLINE void find_nearby(const ww_jump_course *way, const ww_jumper *player, nearby *near) {
    const double slack = 0.001;
    double low[3], high[3];
    for (int axis = ALONG; axis <= UP; axis++) {
        low[axis] = player->at[axis] + WW_MIN(player->speed[axis], 0) - slack;
        high[axis] = player->at[axis] + WW_MAX(player->speed[axis], 0) + slack;
    }
    high[UP] += STEP_HEIGHT;
    int count = 0;
    const ww_jump_boxes *solids = &way->solids;
    for (const ww_jump_box *solid = solids->items; solid < solids->items + solids->count; solid++) {
        near->items[count] = solid;
        count += (solid->min[ALONG] < high[ALONG]) & (solid->max[ALONG] > low[ALONG]) &
                 (solid->min[ACROSS] < high[ACROSS]) & (solid->max[ACROSS] > low[ACROSS]) &
                 (solid->min[UP] < high[UP]) & (solid->max[UP] > low[UP]);
    }
    near->count = count;
}

/* Moves as far as the solids allow. False if one was in the way. */
WW_INLINE bool slide(const nearby *near, double at[3], int axis, double distance) {
    double wanted = distance;
    for (int i = 0; i < near->count; i++) {
        const ww_jump_box *solid = near->items[i];
        if (!is_within(solid, at, (axis + 1) % 3, CONTACT) ||
            !is_within(solid, at, (axis + 2) % 3, CONTACT))
            continue;
        double ahead = solid->min[axis] - at[axis], behind = solid->max[axis] - at[axis];
        if (wanted > 0 && ahead > -CONTACT)
            distance = WW_MIN(distance, ahead);
        else if (wanted < 0 && behind < CONTACT)
            distance = WW_MAX(distance, behind);
    }
    at[axis] += distance;
    return distance == wanted;
}

static bool is_borne(const nearby *near, const double at[3], double margin) {
    for (int i = 0; i < near->count; i++) {
        const ww_jump_box *solid = near->items[i];
        if (solid->bears && fabs(solid->max[UP] - at[UP]) < CONTACT &&
            is_within(solid, at, ALONG, margin) && is_within(solid, at, ACROSS, margin))
            return true;
    }
    return false;
}

/* Whether the feet are in a hazard, or the body reaches out of the surveyed columns. */
static bool is_in_danger(const ww_jump_course *way, const double at[3]) {
    const double reach = HALF_WIDTH + HAZARD_MARGIN, centre = MARGIN + 0.5;
    unsigned across =
        1U << (int)(at[ACROSS] + centre - reach) | 1U << (int)(at[ACROSS] + centre + reach);
    if (across & ~(way->surveyed[(int)(at[ALONG] + centre - reach)] &
                   way->surveyed[(int)(at[ALONG] + centre + reach)]))
        return true;
    const ww_jump_boxes *hazards = &way->hazards;
    for (const ww_jump_box *hazard = hazards->items; hazard < hazards->items + hazards->count;
         hazard++)
        if (is_within(hazard, at, ALONG, 0) && is_within(hazard, at, ACROSS, 0) &&
            is_within(hazard, at, UP, 0))
            return true;
    return false;
}

/* How many times their level speed a player in the air still travels with no key held, down to the
 * end's floor or the surface of its liquid. */
static double coasting_range(const ww_jump_course *way, const ww_jumper *player) {
    double surface = way->end[UP] + (way->hold == WW_HOLD_LIQUID);
    double range = 0, share = 1, above = player->at[UP] - surface, climb = player->speed[UP];
    for (int tick = 0; tick < LONGEST_IN_AIR && (climb > 0 || above > 0); tick++) {
        range += share;
        share *= AIR_INERTIA;
        above += climb;
        climb = (climb - 0.08) * 0.98;
    }
    return range + share;
}

/* Toward the end; in the air, so as to come down on it. */
static void steer(const ww_jump_course *way, ww_jumper *player, double acceleration, double push) {
    if (player->on_ground)
        player->range = 0;
    else if (player->range > 1)
        player->range = (player->range - 1) / AIR_INERTIA;
    if (!player->on_ground && player->range < 1)
        player->range = coasting_range(way, player);
    bool rounds = way->bends && !ww_is_past_waypoint(way->end, player->at);
    const double *aim = rounds ? way->waypoint : way->end;
    double range = rounds ? 0 : player->range, miss[2], onward = 0;
    for (int axis = ALONG; axis <= ACROSS; axis++) {
        miss[axis] = aim[axis] - player->at[axis] - player->speed[axis] * range;
        onward += miss[axis] * player->speed[axis];
    }
    double length = sqrt(miss[ALONG] * miss[ALONG] + miss[ACROSS] * miss[ACROSS]);
    acceleration *= player->sprints && onward >= 0 ? 0.98 * 1.3 : 0.98;
    if (length <= acceleration * range / 2 + CONTACT)
        return;
    for (int axis = ALONG; axis <= ACROSS; axis++)
        player->speed[axis] += miss[axis] / length * (acceleration + push);
}

static bool has_top_between(const nearby *near, double low, double high) {
    bool has = false;
    for (int i = 0; i < near->count; i++)
        has |= near->items[i]->max[UP] > low + CONTACT && near->items[i]->max[UP] <= high + CONTACT;
    return has;
}

/* The same move from `lift` above its start, if that goes further. */
static bool step_up(const nearby *near, const double start[3], double lift, ww_jumper *player,
                    bool is_free[2]) {
    double at[3] = {start[ALONG], start[ACROSS], start[UP]};
    if (!has_top_between(near, player->at[UP], start[UP] + lift))
        return false;
    slide(near, at, UP, lift);
    bool along = slide(near, at, ALONG, player->speed[ALONG]),
         across = slide(near, at, ACROSS, player->speed[ACROSS]);
    if (ww_jump_distance(at, start) <= ww_jump_distance(player->at, start) + CONTACT ||
        slide(near, at, UP, start[UP] - at[UP] - CONTACT * 2))
        return false;
    for (int axis = ALONG; axis <= UP; axis++)
        player->at[axis] = at[axis];
    is_free[ALONG] = along;
    is_free[ACROSS] = across;
    return true;
}

/* Along the level axis on which it is greater. */
static double distance_from_end(const ww_jump_course *way, const ww_jumper *player) {
    return WW_MAX(fabs(player->at[ALONG] - way->end[ALONG]),
                  fabs(player->at[ACROSS] - way->end[ACROSS]));
}

/* The game settles the height first, so a player is on the ground for one tick past an edge. */
static ww_jump_outcome travel(const ww_jump_course *way, ww_jumper *player) {
    const double start[3] = {player->at[ALONG], player->at[ACROSS], player->at[UP]};
    nearby solids, *near = &solids;
    find_nearby(way, player, near);
    bool was_on_ground = player->on_ground,
         stopped = !slide(near, player->at, UP, player->speed[UP]);
    if (stopped && player->speed[UP] > 0) {
        player->met_ceiling = true;
        player->range = 0;
    }
    player->on_ground = stopped && player->speed[UP] < 0;
    double margin = was_on_ground ? 0 : player->jumped ? LANDING_MARGIN : RUN_OFF_MARGIN;
    if (player->on_ground && !is_borne(near, player->at, margin))
        return FELL_SHORT;
    bool is_free[2];
    for (int axis = ALONG; axis <= ACROSS; axis++)
        is_free[axis] = slide(near, player->at, axis, player->speed[axis]);
    if (!(is_free[ALONG] && is_free[ACROSS]) && (was_on_ground || player->on_ground) &&
        player->speed[UP] < 0 &&
        (step_up(near, start, STEP_HEIGHT, player, is_free) ||
         step_up(near, start, 0, player, is_free))) {
        stopped = player->on_ground = true;
        if (!is_borne(near, player->at, 0))
            return FAILED;
    }
    for (int axis = ALONG; axis <= ACROSS; axis++)
        if (!is_free[axis]) {
            player->speed[axis] = 0;
            player->met_wall |= player->at[UP] >= way->end[UP] && !way->hold;
            player->met_obstacle |=
                way->hold || distance_from_end(way, player) > 0.5 + HALF_WIDTH + CONTACT;
        }
    player->is_sliding = !is_free[ALONG] || !is_free[ACROSS];
    player->speed[UP] = ((stopped ? 0 : player->speed[UP]) - 0.08) * 0.98;
    return UNDER_WAY;
}

static bool is_on_ladder(const ww_jump_course *way, const ww_jumper *player) {
    return player->at[UP] >= way->ladder_bottom && player->at[UP] < way->ladder_top &&
           fabs(player->at[ALONG]) < 0.5 && fabs(player->at[ACROSS]) < 0.5;
}

static ww_jump_outcome judge(const ww_jump_course *way, ww_jumper *player, bool has_landed) {
    double above = player->at[UP] - way->end[UP];
    double off = distance_from_end(way, player);
    if (way->hold == WW_HOLD_LIQUID && above < 1)
        return off <= 0.5 - HALF_WIDTH ? ARRIVED : FELL_SHORT;
    if (is_in_danger(way, player->at))
        return FAILED;
    if (way->hold == WW_HOLD_CLIMB && above >= 0 && above < 1 && off < 0.45)
        return ARRIVED;
    if (above < -CONTACT - way->low_step && player->speed[UP] < 0 && !player->on_ground &&
        !is_on_ladder(way, player))
        return FELL_SHORT;
    bool is_at_end_level = !way->hold && player->on_ground && fabs(above) < CONTACT;
    if (has_landed && player->peak - player->at[UP] > 3 &&
        !(is_at_end_level && (!way->must_centre || off < 0.45)))
        return FAILED;
    if (is_at_end_level && off < 0.5)
        return ARRIVED;
    /* From here it is a plain drop down the middle of the column. */
    bool is_over_end = off < 0.1 && above > 3 && fabs(player->speed[ALONG]) < 0.02 &&
                       fabs(player->speed[ACROSS]) < 0.02;
    if (is_over_end && !player->on_ground && player->at[UP] < -3)
        return ARRIVED;
    return player->at[UP] < 2 - DEEPEST_LOOK ? FELL_SHORT : UNDER_WAY;
}

/* A ladder slows a player, and lifts one who holds jump or pushes against something. A player holds
 * jump unless heading down. */
static ww_jump_outcome travel_on_ladder(const ww_jump_course *way, ww_jumper *player) {
    const double limit = 0.15, lifted = (0.2 - 0.08) * 0.98;
    for (int axis = ALONG; axis <= UP; axis++)
        player->speed[axis] = WW_MAX(WW_MIN(player->speed[axis], limit), -limit);

    player->peak = player->at[UP];
    player->range = 0;
    ww_jump_outcome result = travel(way, player);
    if ((player->is_sliding || player->holds_jump || player->at[UP] < way->end[UP] + 0.3) &&
        is_on_ladder(way, player))
        player->speed[UP] = lifted;
    return result;
}

ww_jump_outcome ww_jump_tick(const ww_jump_course *way, ww_jumper *player, bool jumps) {
    bool is_over_start = fabs(player->at[ALONG]) < 0.5 && fabs(player->at[ACROSS]) < 0.5;
    bool was_on_ground = player->on_ground;
    double friction = is_over_start ? way->friction : PLAIN_FRICTION;
    double inertia = AIR_INERTIA * (was_on_ground ? friction : 1);
    double acceleration = was_on_ground ? 0.1 * 0.1627714 / (inertia * inertia * inertia) : 0.02;
    if (jumps) {
        player->speed[UP] = way->jump_speed;
        player->jumped = true;
    }
    steer(way, player, acceleration, jumps && player->sprints ? 0.2 : 0);
    ww_jump_outcome result =
        is_on_ladder(way, player) ? travel_on_ladder(way, player) : travel(way, player);
    /* The block that bore the player still counts just past its edge, and in the first tick of a
     * jump. */
    if (was_on_ground || (is_over_start && player->at[UP] < 0.5))
        inertia *= way->stickiness;
    player->speed[ALONG] *= inertia;
    player->speed[ACROSS] *= inertia;
    player->peak = WW_MAX(player->peak, player->at[UP]);
    return result ? result : judge(way, player, player->on_ground && !was_on_ground);
}

bool ww_is_clear(const ww_jump_course *way, const double at[3]) {
    const ww_jump_boxes *solids = &way->solids;
    for (const ww_jump_box *solid = solids->items; solid < solids->items + solids->count; solid++)
        if (is_within(solid, at, ALONG, CONTACT) && is_within(solid, at, ACROSS, CONTACT) &&
            is_within(solid, at, UP, CONTACT))
            return false;
    return !is_in_danger(way, at);
}

bool ww_can_rest(const ww_jump_course *way, const double at[3]) {
    nearby near;
    find_nearby(way, &(ww_jumper){.at = {at[ALONG], at[ACROSS], at[UP]}}, &near);
    return is_borne(&near, at, RUN_OFF_MARGIN) && ww_is_clear(way, at);
}

bool ww_creep(const ww_jump_course *way, int heading, double at[3]) {
    enum { STRIDES = 5 };
    const double stride = WW_TAKEOFF_SHIFT / STRIDES;
    int taken = 0;
    for (; taken < STRIDES; taken++) {
        ww_jumper player = {
            .at = {at[ALONG], at[ACROSS], at[UP]},
            .speed = {ww_heading_x[heading] * stride, ww_heading_z[heading] * stride, -0.08},
            .on_ground = true};
        nearby near;
        find_nearby(way, &player, &near);
        if (travel(way, &player) || !is_borne(&near, player.at, LANDING_MARGIN) ||
            is_in_danger(way, player.at) || ww_jump_distance(player.at, at) < stride / 2)
            break;
        for (int axis = ALONG; axis <= UP; axis++)
            at[axis] = player.at[axis];
    }
    return taken > 1;
}
