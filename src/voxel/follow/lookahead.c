/* The quickest maneuvers along the next stretch of a path, by a beam search in the physics. For
 * each step it keeps the few best states found there, and from each of them, in the order of the
 * steps, it tries running and jumping toward those ahead. */
#include <string.h>

#include "voxel/follow/trajectory.h"

#define BEAM 3
#define HORIZON_STEPS 20
#define HORIZON_COST 60     /* in the planner's ticks */
#define LONGEST_MANEUVER 40 /* the same, for a maneuver that skips steps */
#define FINAL_APPROACH 4    /* steps from which a maneuver may head straight for the halt */
#define MOST_TICKS 5000     /* of physics in one look ahead */
#define LEAST_TICKS 400     /* whatever the clock says */
#define TOP_SPEED 0.33      /* blocks a tick, for judging how far a node has still to go */

/* One state in which the player can reach a step. */
typedef struct node {
    ww_player player;
    ww_maneuver maneuver; /* the last one */
    const struct node *before;
    size_t step;
    int32_t ticks;
    double score; /* the ticks so far, and roughly those to the steps ahead */
} node;

struct ww_lookahead {
    const ww_steering_query *query;
    ww_rollout rollout;
    size_t first, horizon, last; /* nodes are extended up to the horizon, and may end past it */
    size_t furthest;             /* the last step that has a node */
    size_t maneuver_from, maneuver_to; /* the steps near the maneuver that is being tried */
    node finish;                       /* the best that ends at rest; none while `before` is NULL */
    size_t counts[WW_LOOKAHEAD_STEPS + 1];
    node nodes[WW_LOOKAHEAD_STEPS + 1][BEAM]; /* for each step from `first`, the best first */
};

ww_lookahead *ww_lookahead_create(const ww_allocator *allocator) {
    return ww_allocate_zeroed(allocator, 1, sizeof(ww_lookahead));
}

static const ww_step *step_at(const ww_lookahead *search, size_t index) {
    return &search->query->path->steps.items[index];
}

static bool may_enter(void *context, ww_cell from, ww_cell to) {
    const ww_lookahead *search = context;
    return ww_may_cut_corner(search->query, search->maneuver_from, search->maneuver_to, from, to);
}

/* Sets `after` to `before` and one more maneuver, if that works. */
static bool extend(ww_lookahead *search, const node *before, size_t to, ww_pace pace,
                   ww_takeoff takeoff, node *after) {
    *after = (node){.player = before->player, .before = before, .step = to};
    after->maneuver = ww_maneuver_between(search->query, before->step, to, pace, takeoff);
    search->maneuver_from = before->step - (before->step > 0);
    search->maneuver_to = WW_MIN(to + 2, search->last);
    /* The planner has allowed a single move, and braking stays close to it. */
    search->rollout.may_enter = pace == WW_FULL_SPEED || to > before->step + 1 ? may_enter : NULL;
    int32_t began = search->rollout.ticks;
    bool works = ww_simulate(&search->rollout, after->maneuver, &after->player);
    after->ticks = before->ticks + search->rollout.ticks - began;
    return works;
}

static double score_of(const ww_lookahead *search, const node *candidate) {
    ww_vector at = candidate->player.position, velocity = candidate->player.velocity;
    ww_vector coasted = {at.x + 4 * velocity.x, at.y, at.z + 4 * velocity.z};
    const ww_step *next = step_at(search, WW_MIN(candidate->step + 1, search->last));
    const ww_step *later = step_at(search, WW_MIN(candidate->step + 4, search->last));
    double blocks = ww_distance_xz(at, ww_centre_of(next)) * 0.25 +
                    ww_distance_xz(coasted, ww_centre_of(later)) * 0.75;
    double climb = fmax(step_at(search, candidate->step)->feet - at.y, 0);
    return candidate->ticks + blocks / TOP_SPEED + 4 * climb;
}

static bool is_alike(const node *a, const node *b) {
    return ww_distance_xz(a->player.position, b->player.position) < 0.15 &&
           ww_distance_xz(a->player.velocity, b->player.velocity) < 0.04;
}

/* Keeps a node if it is among the best at its step, in place of one that is much the same. */
static void offer(ww_lookahead *search, node *candidate) {
    candidate->score = score_of(search, candidate);
    node *kept = search->nodes[candidate->step - search->first];
    size_t *count = &search->counts[candidate->step - search->first];
    size_t place = 0;
    while (place < *count && !is_alike(&kept[place], candidate))
        place++;
    if (place == *count && *count < BEAM)
        ++*count;
    else if (kept[place -= place == BEAM].score <= candidate->score)
        return;
    for (; place > 0 && kept[place - 1].score > candidate->score; place--)
        kept[place] = kept[place - 1];
    kept[place] = *candidate;
    search->furthest = WW_MAX(search->furthest, candidate->step);
}

static void try_maneuver(ww_lookahead *search, const node *before, size_t to, ww_pace pace,
                         ww_takeoff takeoff) {
    node after;
    if (!extend(search, before, to, pace, takeoff, &after))
        return;

    /* A maneuver at full speed may land short of its target or past it. */
    if (pace != WW_FULL_SPEED || ww_path_locate(search->query->path, before->step + 1,
                                                search->maneuver_to, &after.player, &after.step))
        offer(search, &after);
}

static bool is_within_reach(const ww_lookahead *search, size_t from, size_t to) {
    return to <= search->last &&
           step_at(search, to)->cost - step_at(search, from)->cost <= LONGEST_MANEUVER;
}

static bool may_jump(const ww_lookahead *search, size_t from, size_t to) {
    bool called_for = false;
    for (size_t i = from + 1; i <= to; i++)
        called_for |= step_at(search, i)->move == WW_MOVE_JUMP;
    return called_for || (search->query->sprint_jumps && search->query->abilities->sprint);
}

static void try_finish(ww_lookahead *search, const node *before, size_t to, ww_takeoff takeoff) {
    node after;
    ww_pace pace = to == search->query->halt ? search->query->halt_pace : WW_SETTLE;
    if (extend(search, before, to, pace, takeoff, &after) &&
        (!search->finish.before || after.ticks < search->finish.ticks))
        search->finish = after;
}

static void try_next_move(ww_lookahead *search, const node *before) {
    size_t next = before->step + 1;
    ww_move move = step_at(search, next)->move;
    ww_takeoff usual = move == WW_MOVE_GAP ? WW_JUMP_AT_EDGE : WW_JUMP_IF_NEEDED;
    try_maneuver(search, before, next, WW_FULL_SPEED, usual);
    if (move == WW_MOVE_GAP || move == WW_MOVE_JUMP)
        try_maneuver(search, before, next, WW_FULL_SPEED, WW_JUMP_AT_ONCE);
    if (move == WW_MOVE_GAP && next < search->last)
        try_maneuver(search, before, next + 1, WW_FULL_SPEED, WW_JUMP_AT_EDGE);
    if (move == WW_MOVE_GAP || move == WW_MOVE_DROP || search->furthest < next || !before->before)
        try_maneuver(search, before, next, WW_APPROACH, usual);
    if (search->furthest < next)
        try_maneuver(search, before, next, WW_APPROACH, WW_JUMP_AT_ONCE);
}

static void try_skipping_steps(ww_lookahead *search, const node *before) {
    static const struct {
        size_t steps;
        ww_takeoff takeoff;
    } MANEUVERS[] = {{2, WW_JUMP_IF_NEEDED}, {4, WW_JUMP_IF_NEEDED}, {2, WW_JUMP_AT_ONCE},
                     {3, WW_JUMP_AT_ONCE},   {4, WW_JUMP_AT_ONCE},   {7, WW_JUMP_AT_ONCE}};
    for (size_t i = 0; i < WW_COUNT(MANEUVERS); i++) {
        size_t to = before->step + MANEUVERS[i].steps;
        if (is_within_reach(search, before->step, to) &&
            (MANEUVERS[i].takeoff != WW_JUMP_AT_ONCE || may_jump(search, before->step, to)))
            try_maneuver(search, before, to, WW_FULL_SPEED, MANEUVERS[i].takeoff);
    }
}

static void expand(ww_lookahead *search, const node *before) {
    size_t halt = search->query->halt;
    if (before->step + FINAL_APPROACH >= halt && is_within_reach(search, before->step, halt))
        try_finish(search, before, halt, WW_JUMP_IF_NEEDED);
    if (before->step < search->horizon) {
        try_skipping_steps(search, before);
        try_next_move(search, before);
    }
}

static void begin(ww_lookahead *search, const ww_steering_query *query) {
    size_t first = query->path->reached;
    search->query = query;
    search->rollout =
        (ww_rollout){.physics = query->physics, .margin = WW_HARM_MARGIN, .context = search};
    search->first = search->horizon = search->furthest = first;
    search->last = WW_MIN(query->halt, first + WW_LOOKAHEAD_STEPS);
    while (search->horizon < WW_MIN(search->last, first + HORIZON_STEPS) &&
           step_at(search, search->horizon)->cost - step_at(search, first)->cost < HORIZON_COST)
        search->horizon++;
    search->finish.before = NULL;
    memset(search->counts, 0, sizeof search->counts);
    search->counts[0] = 1;
    search->nodes[0][0] = (node){.player = *query->player, .step = first};
}

/* Ends at the furthest step, past `beyond`, where some node can come to rest. */
static void finish_furthest(ww_lookahead *search, size_t beyond) {
    for (size_t step = search->furthest; step > beyond && !search->finish.before; step--) {
        size_t row = step - search->first;
        for (size_t i = 0; i < search->counts[row] && !search->finish.before; i++)
            try_finish(search, &search->nodes[row][i], step, WW_JUMP_IF_NEEDED);
    }
}

static void write_trajectory(const node *finish, ww_trajectory *trajectory) {
    trajectory->count = trajectory->next = 0;
    trajectory->on_path = true;
    for (const node *at = finish; at->before; at = at->before)
        trajectory->count++;
    size_t index = trajectory->count;
    for (const node *at = finish; at->before; at = at->before) {
        trajectory->maneuvers[--index] = at->maneuver;
        trajectory->steps[index] = at->step;
    }
}

bool ww_look_ahead(ww_lookahead *lookahead, const ww_steering_query *query, size_t beyond,
                   ww_trajectory *trajectory) {
    begin(lookahead, query);
    for (size_t row = 0; lookahead->first + row <= lookahead->furthest; row++) {
        int32_t spent = lookahead->rollout.ticks;
        if (spent > MOST_TICKS || (spent > LEAST_TICKS && ww_is_late(query)))
            break;
        /* Short of time, only the best node to each step goes on. */
        for (size_t i = 0; i < WW_MIN(lookahead->counts[row], spent < MOST_TICKS / 2 ? BEAM : 1);
             i++)
            expand(lookahead, &lookahead->nodes[row][i]);
    }
    finish_furthest(lookahead, beyond);
    if (!lookahead->finish.before)
        return false;
    write_trajectory(&lookahead->finish, trajectory);
    return true;
}
