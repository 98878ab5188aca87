#include "voxel/follow/trajectory.h"

#include "voxel/moves/ledges.h"

#define SAMPLING_TICKS 3000 /* of physics in one call */
#define CREEPING_TICKS 18   /* enough for the way to a corner of the block */
#define LONGEST_COAST 8     /* ticks of present velocity */

ww_target ww_target_of_step(ww_physics *physics, const ww_path *path, size_t index) {
    const ww_step *step = &path->steps.items[index];
    ww_target target = ww_target_at(physics, ww_centre_of(step));
    bool is_last = index + 1 == path->steps.count,
         flies_on = !is_last && step[1].move == WW_MOVE_FLY;
    bool is_in_air =
        target.support == WW_STANDING && !ww_has_footing(physics, target.at, WW_FLOOR_GAP);
    if (step->move == WW_MOVE_FLY ? is_in_air || flies_on : is_in_air && (is_last || flies_on))
        target.support = WW_FLYING;
    return target;
}

static bool is_in_harm(ww_physics *physics, ww_vector feet) {
    ww_player player = ww_player_at(feet);
    return ww_touches_harm(physics, &player, 0);
}

/* What the planner has allowed for one move, the maneuver may do too. */
static void allow_planned(ww_physics *physics, const ww_step *step, ww_maneuver *maneuver) {
    bool leaves_harm = is_in_harm(physics, maneuver->from);
    maneuver->crosses_harm = leaves_harm || is_in_harm(physics, maneuver->target.at);
    maneuver->damage = leaves_harm || step->needs_bucket ? INFINITY : step->damage;
    maneuver->crouch = step->needs_sneak;
    maneuver->bucket = step->needs_bucket;
    if (maneuver->bucket && maneuver->pace == WW_FULL_SPEED)
        maneuver->pace = WW_APPROACH;
}

/* Whether the move is anything but a straight walk. */
static bool passes_edge(const ww_step *before, const ww_step *step) {
    return (step->move != WW_MOVE_WALK && step->move != WW_MOVE_BRIDGE) ||
           (step->cell.x != before->cell.x && step->cell.z != before->cell.z);
}

ww_maneuver ww_maneuver_between(const ww_steering_query *query, size_t from, size_t to,
                                ww_pace pace, ww_takeoff_bit takeoff) {
    const ww_step *steps = query->path->steps.items;
    ww_maneuver maneuver = ww_maneuver_to_rest(ww_target_of_step(query->physics, query->path, to));
    double ticks = ww_path_travel_ticks(query->path, from, to);
    double lowest = steps[to].feet;
    for (size_t i = from; i < to; i++)
        lowest = fmin(lowest, steps[i].feet);
    maneuver.from = ww_centre_of(&steps[from]);
    maneuver.pace = pace;
    maneuver.takeoff = takeoff;
    maneuver.sprint = query->abilities->sprint;
    maneuver.fly |= to > from && steps[to].move == WW_MOVE_FLY;
    if (to == from + 1)
        allow_planned(query->physics, &steps[to], &maneuver);
    maneuver.time_limit =
        (int32_t)(maneuver.pace == WW_FULL_SPEED ? 16 + 1.5 * ticks
                                                 : maneuver.time_limit + 3 * ticks);
    maneuver.slack = fmin(steps[from].feet, steps[to].feet) - lowest + 1.1;
    maneuver.planned = to <= from + 1;
    maneuver.passes_edge = to == from || takeoff == WW_TAKEOFF_AT_EDGE ||
                           (maneuver.planned && passes_edge(&steps[from], &steps[to]));
    return maneuver;
}

bool ww_trajectory_holds(const ww_trajectory *trajectory, ww_physics *physics, ww_player player) {
    ww_rollout rollout = {.physics = physics}; /* the margin is there to be used up now */
    for (size_t i = trajectory->next; i < trajectory->count; i++)
        if (!ww_simulate(&rollout, trajectory->maneuvers[i], &player))
            return false;
    return true;
}

static bool can_rest_on(ww_physics *physics, ww_player player, ww_target target) {
    ww_rollout rollout = {.physics = physics, .margin = WW_HARM_MARGIN / 3};
    return ww_simulate(&rollout, ww_maneuver_to_rest(target), &player);
}

static bool can_stop_in(ww_physics *physics, const ww_player *player, ww_cell cell,
                        ww_target *stop) {
    ww_step step = {.cell = cell};
    if (!ww_world_can_stand(physics->world, cell, &step.feet))
        return false;
    *stop = ww_target_at(physics, ww_centre_of(&step));
    return can_rest_on(physics, *player, *stop);
}

static bool can_hover_in(ww_physics *physics, const ww_player *player, ww_cell cell,
                         ww_target *stop) {
    *stop = (ww_target){{cell.x + 0.5, cell.y, cell.z + 0.5}, WW_FLYING};
    return can_rest_on(physics, *player, *stop);
}

/* A swimmer bobs between two cells, and in the lower would have no air. */
static ww_cell keeping_air(ww_physics *physics, const ww_player *player, ww_cell cell) {
    ww_vector at = player->position;
    bool would_dive = !player->on_ground && !ww_is_submerged(physics, at, WW_POSE_STANDING) &&
                      ww_is_submerged(physics, (ww_vector){at.x, cell.y, at.z}, WW_POSE_STANDING);
    return (ww_cell){cell.x, cell.y + would_dive, cell.z};
}

bool ww_find_stop(ww_physics *physics, const ww_player *player, ww_target *stop) {
    static const int32_t NEAREST_FIRST[] = {0, -1, 1};
    ww_vector at = player->position, velocity = player->velocity;
    ww_cell cell;
    if (player->flying) {
        ww_vector end = {at.x + LONGEST_COAST * velocity.x, at.y,
                         at.z + LONGEST_COAST * velocity.z};
        if (can_hover_in(physics, player, ww_cell_of(end), stop) ||
            can_hover_in(physics, player, ww_cell_of(at), stop))
            return true;
    }
    for (int lead = 0; lead <= LONGEST_COAST; lead += LONGEST_COAST / 2)
        if (ww_world_start_cell(physics->world, at.x + lead * velocity.x, at.y,
                                at.z + lead * velocity.z, &cell) &&
            can_stop_in(physics, player, keeping_air(physics, player, cell), stop))
            return true;
    ww_cell feet = ww_cell_of(at);
    for (int i = 0; i < 27; i++) {
        cell = (ww_cell){feet.x + NEAREST_FIRST[i % 3], feet.y + NEAREST_FIRST[i / 9],
                         feet.z + NEAREST_FIRST[i / 3 % 3]};
        if (can_stop_in(physics, player, cell, stop))
            return true;
    }
    return false;
}

bool ww_trajectory_brake(ww_trajectory *trajectory, ww_physics *physics, ww_player player,
                         ww_target target) {
    if (!can_rest_on(physics, player, target))
        return false;
    ww_trajectory_set(trajectory, ww_maneuver_to_rest(target));
    return true;
}

static double either_way(ww_random *random, double most) {
    return (2 * ww_random_fraction(random) - 1) * most;
}

/* Begins the maneuver as the planner did, give or take a little. */
static void creep_to_takeoff(const ww_step *step, ww_vector at, ww_random *random,
                             ww_maneuver *maneuver) {
    maneuver->creeps = true;
    maneuver->via =
        (ww_vector){at.x + step->takeoff_x * (WW_TAKEOFF_SHIFT + either_way(random, 0.1)), at.y,
                    at.z + step->takeoff_z * (WW_TAKEOFF_SHIFT + either_way(random, 0.1))};
    maneuver->via_ticks = step->takeoff_x || step->takeoff_z ? CREEPING_TICKS : 0;
}

static void wander_first(ww_vector at, ww_random *random, ww_maneuver *maneuver) {
    ww_vector to = maneuver->target.at;
    if (ww_random_below(random, 2)) /* a run-up */
        maneuver->via = (ww_vector){2 * at.x - to.x, at.y, 2 * at.z - to.z};
    else
        maneuver->via =
            (ww_vector){at.x + either_way(random, 1.2), at.y, at.z + either_way(random, 1.2)};
    maneuver->via_ticks = ww_random_below(random, 4) > 0 ? (int32_t)ww_random_below(random, 11) : 0;
}

/* Part or all of the next move, for a player at `at`. */
static ww_maneuver random_maneuver(const ww_steering_query *query, ww_vector at, ww_target target,
                                   ww_random *random) {
    size_t from = query->path->reached;
    ww_pace pace = ww_random_below(random, 2) ? WW_FULL_SPEED : WW_APPROACH;
    ww_takeoff_bit takeoff = (ww_takeoff_bit)(1U << ww_random_below(random, 3));
    ww_maneuver maneuver = ww_maneuver_between(query, from, from + 1, pace, takeoff);
    maneuver.target = target;
    if (query->path->steps.items[from + 1].hops)
        maneuver.from = at;
    maneuver.sprint &= ww_random_below(random, 3) > 0;
    maneuver.bend =
        ww_bend_of(&query->path->steps.items[from + 1]) * (0.8 + ww_random_fraction(random));
    /* A slanted move may have to swing round the corner of a wall that its line only grazes. */
    if (maneuver.bend == 0 && ww_random_below(random, 2))
        maneuver.bend = either_way(random, 0.9);
    const ww_step *step = &query->path->steps.items[from + 1];
    bool is_off_centre = step->from_top_rung || step->takeoff_x || step->takeoff_z;
    if (is_off_centre && ww_random_below(random, 4) > 0) {
        creep_to_takeoff(step, at, random, &maneuver);
        maneuver.wait = maneuver.via_ticks + (int32_t)ww_random_below(random, 5);
    } else {
        wander_first(at, random, &maneuver);
        maneuver.wait = (int32_t)ww_random_below(random, (uint32_t)maneuver.via_ticks + 6);
    }
    maneuver.time_limit += maneuver.via_ticks;
    if (ww_random_below(random, 2)) {
        maneuver.target.at.x += either_way(random, 0.3);
        maneuver.target.at.z += either_way(random, 0.3);
    }
    return maneuver;
}

static ww_maneuver onto_top_rung(const ww_steering_query *query) {
    const ww_step *step = &query->path->steps.items[query->path->reached];
    ww_vector at = ww_centre_of(step);
    double offset[2];
    ww_top_rung_offset(ww_form_above(query->physics, at, 0), offset);
    return ww_maneuver_to_rest(
        (ww_target){{at.x + offset[0], step->cell.y + 1, at.z + offset[1]}, WW_STANDING});
}

static void append(ww_trajectory *trajectory, ww_maneuver maneuver, size_t step) {
    trajectory->maneuvers[trajectory->count] = maneuver;
    trajectory->steps[trajectory->count++] = step;
}

/* A trajectory for the next move while it is being made. */
typedef struct sampler {
    const ww_steering_query *query;
    ww_random *random;
    ww_rollout rollout;
    ww_player player; /* at its end */
    ww_trajectory made;
} sampler;

/* Appends some maneuver that `rest` can follow, and then that, which ends at `step`. */
static bool sample_leg(sampler *work, ww_maneuver rest, size_t step) {
    ww_rollout *rollout = &work->rollout;
    for (rollout->ticks = 0; rollout->ticks < SAMPLING_TICKS; rollout->ticks++) {
        if (rollout->ticks > SAMPLING_TICKS / 4 && ww_is_late(work->query))
            break;
        ww_player player = work->player;
        ww_maneuver maneuver =
            random_maneuver(work->query, player.position, rest.target, work->random);
        if (!ww_simulate(rollout, maneuver, &player) || !ww_simulate(rollout, rest, &player))
            continue;
        work->player = player;
        append(&work->made, maneuver, work->query->path->reached);
        append(&work->made, rest, step);
        return true;
    }
    return false;
}

static bool sample_hops(sampler *work, const ww_step *step) {
    ww_overlay overlay = ww_overlay_of(work->query->physics->world);
    ww_spot from, to;
    ww_ledge ledges[WW_MOST_LEDGES];
    bool works =
        ww_spot_at(&overlay, step[-1].cell, &from) && ww_spot_at(&overlay, step->cell, &to);
    for (int i = 0, count = works ? ww_find_ledges(&overlay, &from, &to, ledges) : 0;
         works && i < count; i++) {
        ww_cell cell = ledges[i].floor.cell;
        ww_vector at = {cell.x + 0.5 + ledges[i].offset[0], cell.y,
                        cell.z + 0.5 + ledges[i].offset[1]};
        works = sample_leg(work, ww_maneuver_to_rest((ww_target){at, WW_STANDING}),
                           work->query->path->reached);
    }
    return works;
}

bool ww_trajectory_by_sampling(ww_trajectory *trajectory, const ww_steering_query *query,
                               double margin, ww_random *random) {
    size_t to = query->path->reached + 1;
    const ww_step *step = &query->path->steps.items[to];
    sampler work = {query,
                    random,
                    {.physics = query->physics, .margin = margin},
                    *query->player,
                    {.on_path = true}};
    if (step->from_top_rung) {
        append(&work.made, onto_top_rung(query), to - 1);
        if (!ww_simulate(&work.rollout, work.made.maneuvers[0], &work.player))
            return false;
    }
    if ((step->hops && !sample_hops(&work, step)) ||
        !sample_leg(&work, ww_maneuver_between(query, to, to, WW_SETTLE, WW_TAKEOFF_NONE), to))
        return false;
    *trajectory = work.made;
    return true;
}
