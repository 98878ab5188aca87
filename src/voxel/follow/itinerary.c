#include "voxel/follow/itinerary.h"

#define TRIAL_TICKS 3000 /* of physics in one call */
#define TIME_TO_REST 80
#define LONGEST_COAST 8 /* ticks of present velocity */

ww_steered_leg ww_leg_to_rest(ww_perch perch) {
    return (ww_steered_leg){
        .target = perch, .pace = WW_SETTLE, .time_limit = TIME_TO_REST, .slack = 1};
}

ww_steered_leg ww_leg_between(const ww_outlook *outlook, size_t from, size_t to, ww_pace pace,
                              ww_takeoff takeoff) {
    const ww_step *steps = outlook->course->steps.items;
    double cost = fmin(steps[to].cost - steps[from].cost, 250);
    double lowest = steps[to].feet;
    for (size_t i = from; i < to; i++)
        lowest = fmin(lowest, steps[i].feet);
    return (ww_steered_leg){
        .target = ww_perch_at(outlook->physics, ww_centre_of(&steps[to])),
        .pace = pace,
        .takeoff = takeoff,
        .sprint = outlook->abilities->sprint,
        .time_limit = (int32_t)(pace == WW_RUSH ? 16 + 1.5 * cost : TIME_TO_REST + 3 * cost),
        .slack = fmin(steps[from].feet, steps[to].feet) - lowest + 1.1,
    };
}

bool ww_itinerary_holds(const ww_itinerary *itinerary, ww_physics *physics, ww_player player) {
    ww_rehearsal rehearsal = {.physics = physics}; /* the margin is there to be used up now */
    for (size_t i = itinerary->next; i < itinerary->count; i++)
        if (!ww_rehearse(&rehearsal, itinerary->legs[i], &player))
            return false;
    return true;
}

static bool can_rest_on(ww_physics *physics, ww_player player, ww_perch perch) {
    ww_rehearsal rehearsal = {.physics = physics, .margin = WW_HARM_MARGIN / 3};
    return ww_rehearse(&rehearsal, ww_leg_to_rest(perch), &player);
}

static bool is_haven(ww_physics *physics, const ww_player *player, ww_cell cell, ww_perch *haven) {
    ww_step step = {.cell = cell};
    if (!ww_world_can_stand(physics->world, cell, &step.feet))
        return false;
    *haven = ww_perch_at(physics, ww_centre_of(&step));
    return can_rest_on(physics, *player, *haven);
}

/* A swimmer bobs between two cells, and in the lower would have no air. */
static ww_cell keeping_air(ww_physics *physics, const ww_player *player, ww_cell cell) {
    ww_vector at = player->position;
    bool would_dive = !player->on_ground && !ww_is_submerged(physics, at) &&
                      ww_is_submerged(physics, (ww_vector){at.x, cell.y, at.z});
    return (ww_cell){cell.x, cell.y + would_dive, cell.z};
}

bool ww_find_haven(ww_physics *physics, const ww_player *player, ww_perch *haven) {
    static const int32_t NEAREST_FIRST[] = {0, -1, 1};
    ww_vector at = player->position, velocity = player->velocity;
    ww_cell cell;
    for (int lead = 0; lead <= LONGEST_COAST; lead += LONGEST_COAST / 2)
        if (ww_world_start_cell(physics->world, at.x + lead * velocity.x, at.y,
                                at.z + lead * velocity.z, &cell) &&
            is_haven(physics, player, keeping_air(physics, player, cell), haven))
            return true;
    ww_cell feet = ww_cell_of(at);
    for (int i = 0; i < 27; i++) {
        cell = (ww_cell){feet.x + NEAREST_FIRST[i % 3], feet.y + NEAREST_FIRST[i / 9],
                         feet.z + NEAREST_FIRST[i / 3 % 3]};
        if (is_haven(physics, player, cell, haven))
            return true;
    }
    return false;
}

bool ww_itinerary_brake(ww_itinerary *itinerary, ww_physics *physics, ww_player player,
                        ww_perch perch) {
    if (!can_rest_on(physics, player, perch))
        return false;
    itinerary->legs[0] = ww_leg_to_rest(perch);
    itinerary->count = 1;
    itinerary->next = 0;
    itinerary->on_course = false;
    return true;
}

static double either_way(ww_random *random, double most) {
    return (2 * ww_random_fraction(random) - 1) * most;
}

static ww_steered_leg random_leg(const ww_outlook *outlook, ww_random *random) {
    size_t from = outlook->course->reached;
    ww_pace pace = ww_random_below(random, 2) ? WW_RUSH : WW_APPROACH;
    ww_takeoff takeoff = (ww_takeoff)ww_random_below(random, 3);
    ww_steered_leg leg = ww_leg_between(outlook, from, from + 1, pace, takeoff);
    leg.sprint &= ww_random_below(random, 3) > 0;
    ww_vector at = outlook->player->position, to = leg.target.at;
    if (ww_random_below(random, 2)) /* a run-up */
        leg.via = (ww_vector){2 * at.x - to.x, at.y, 2 * at.z - to.z};
    else
        leg.via = (ww_vector){at.x + either_way(random, 1.2), at.y, at.z + either_way(random, 1.2)};
    leg.via_ticks = ww_random_below(random, 4) > 0 ? (int32_t)ww_random_below(random, 11) : 0;
    leg.wait = (int32_t)ww_random_below(random, (uint32_t)leg.via_ticks + 6);
    leg.time_limit += leg.via_ticks;
    if (ww_random_below(random, 2)) {
        leg.target.at.x += either_way(random, 0.3);
        leg.target.at.z += either_way(random, 0.3);
    }
    return leg;
}

bool ww_itinerary_by_trial(ww_itinerary *itinerary, const ww_outlook *outlook, ww_random *random) {
    size_t to = outlook->course->reached + 1;
    ww_steered_leg rest = ww_leg_between(outlook, to, to, WW_SETTLE, WW_JUMP_IF_NEEDED);
    ww_rehearsal rehearsal = {.physics = outlook->physics, .margin = WW_HARM_MARGIN / 3};
    for (; rehearsal.ticks < TRIAL_TICKS; rehearsal.ticks++) {
        if (rehearsal.ticks > TRIAL_TICKS / 4 && ww_is_late(outlook))
            break;
        ww_player player = *outlook->player;
        ww_steered_leg leg = random_leg(outlook, random);
        if (!ww_rehearse(&rehearsal, leg, &player) || !ww_rehearse(&rehearsal, rest, &player))
            continue;
        *itinerary = (ww_itinerary){
            .legs = {leg, rest}, .steps = {to - 1, to}, .count = 2, .on_course = true};
        return true;
    }
    return false;
}
