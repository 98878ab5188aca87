/* The quickest legs along the next stretch of a course, by a beam search in the physics. For each
 * step it keeps the few best ways found to be there, and from each of them, in the order of the
 * steps, it tries running and jumping toward those ahead. */
#include <string.h>

#include "voxel/follow/itinerary.h"

#define BEAM 3
#define HORIZON_STEPS 20
#define HORIZON_COST 60  /* in the planner's ticks */
#define LONGEST_LEG 40   /* the same, for a leg that skips steps */
#define FINAL_APPROACH 4 /* steps from which a leg may head straight for the halt */
#define MOST_TICKS 5000  /* of physics in one look ahead */
#define LEAST_TICKS 400  /* whatever the clock says */
#define TOP_SPEED 0.33   /* blocks a tick, for judging how far a way has still to go */
#define FARMLAND_TOP 0.9375

/* One way to be at a step. */
typedef struct way {
    ww_player player;
    ww_steered_leg leg; /* the last one */
    const struct way *before;
    size_t step;
    int32_t ticks;
    double score; /* the ticks so far, and roughly those to the steps ahead */
} way;

struct ww_lookahead {
    const ww_outlook *outlook;
    ww_rehearsal rehearsal;
    size_t first, horizon, last; /* ways are extended up to the horizon, and may end past it */
    size_t furthest;             /* the last step that has a way */
    size_t leg_from, leg_to;     /* the steps near the leg that is being tried */
    way finish;                  /* the best that ends at rest; none while `before` is NULL */
    size_t counts[WW_LOOKAHEAD_STEPS + 1];
    way ways[WW_LOOKAHEAD_STEPS + 1][BEAM]; /* for each step from `first`, the best first */
};

ww_lookahead *ww_lookahead_create(const ww_allocator *allocator) {
    return ww_allocate_zeroed(allocator, 1, sizeof(ww_lookahead));
}

static const ww_step *step_at(const ww_lookahead *search, size_t index) {
    return &search->outlook->course->steps.items[index];
}

static bool may_enter(void *context, ww_cell from, ww_cell to) {
    const ww_lookahead *search = context;
    return ww_may_cut_corner(search->outlook, search->leg_from, search->leg_to, from, to);
}

/* Sets `after` to `before` and one more leg, if that works. */
static bool extend(ww_lookahead *search, const way *before, size_t to, ww_pace pace,
                   ww_takeoff takeoff, way *after) {
    *after = (way){.player = before->player, .before = before, .step = to};
    after->leg = ww_leg_between(search->outlook, before->step, to, pace, takeoff);
    search->leg_from = before->step - (before->step > 0);
    search->leg_to = WW_MIN(to + 2, search->last);
    /* The planner has allowed a single move, and braking stays close to it. */
    search->rehearsal.may_enter = pace == WW_RUSH || to > before->step + 1 ? may_enter : NULL;
    int32_t began = search->rehearsal.ticks;
    bool works = ww_rehearse(&search->rehearsal, after->leg, &after->player);
    after->ticks = before->ticks + search->rehearsal.ticks - began;
    return works;
}

static double score_of(const ww_lookahead *search, const way *candidate) {
    ww_vector at = candidate->player.position, velocity = candidate->player.velocity;
    ww_vector coasted = {at.x + 4 * velocity.x, at.y, at.z + 4 * velocity.z};
    const ww_step *next = step_at(search, WW_MIN(candidate->step + 1, search->last));
    const ww_step *later = step_at(search, WW_MIN(candidate->step + 4, search->last));
    double blocks = ww_level_distance(at, ww_centre_of(next)) * 0.25 +
                    ww_level_distance(coasted, ww_centre_of(later)) * 0.75;
    double climb = fmax(step_at(search, candidate->step)->feet - at.y, 0);
    return candidate->ticks + blocks / TOP_SPEED + 4 * climb;
}

static bool is_alike(const way *a, const way *b) {
    return ww_level_distance(a->player.position, b->player.position) < 0.15 &&
           ww_level_distance(a->player.velocity, b->player.velocity) < 0.04;
}

/* Keeps a way if it is among the best at its step, in place of one that is much the same. */
static void offer(ww_lookahead *search, way *candidate) {
    candidate->score = score_of(search, candidate);
    way *kept = search->ways[candidate->step - search->first];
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

static bool tramples_farmland(const ww_lookahead *search, ww_vector feet) {
    if (fabs(feet.y - ww_floor(feet.y) - FARMLAND_TOP) > 0.001)
        return false;
    ww_block block = ww_world_block(search->outlook->physics->world, ww_cell_of(feet));
    return strcmp(ww_block_name(block), "farmland") == 0;
}

static void try_leg(ww_lookahead *search, const way *before, size_t to, ww_pace pace,
                    ww_takeoff takeoff) {
    way after;
    if (!extend(search, before, to, pace, takeoff, &after))
        return;
    if (takeoff == WW_JUMP_AT_ONCE && tramples_farmland(search, after.player.position))
        return;
    /* A rush may land short of its target or past it. */
    if (pace != WW_RUSH || ww_course_locate(search->outlook->course, before->step + 1,
                                            search->leg_to, &after.player, &after.step))
        offer(search, &after);
}

static bool is_within_reach(const ww_lookahead *search, size_t from, size_t to) {
    return to <= search->last &&
           step_at(search, to)->cost - step_at(search, from)->cost <= LONGEST_LEG;
}

static bool may_jump(const ww_lookahead *search, size_t from, size_t to) {
    bool called_for = false;
    for (size_t i = from + 1; i <= to; i++)
        called_for |= step_at(search, i)->move == WW_MOVE_JUMP;
    return called_for || (search->outlook->sprint_jumps && search->outlook->abilities->sprint);
}

static void try_finish(ww_lookahead *search, const way *before, size_t to, ww_takeoff takeoff) {
    way after;
    if (extend(search, before, to, WW_SETTLE, takeoff, &after) &&
        (!search->finish.before || after.ticks < search->finish.ticks))
        search->finish = after;
}

static void try_next_move(ww_lookahead *search, const way *before) {
    size_t next = before->step + 1;
    ww_move move = step_at(search, next)->move;
    ww_takeoff usual = move == WW_MOVE_GAP ? WW_JUMP_AT_EDGE : WW_JUMP_IF_NEEDED;
    try_leg(search, before, next, WW_RUSH, usual);
    if (move == WW_MOVE_GAP || move == WW_MOVE_JUMP)
        try_leg(search, before, next, WW_RUSH, WW_JUMP_AT_ONCE);
    if (move == WW_MOVE_GAP && next < search->last)
        try_leg(search, before, next + 1, WW_RUSH, WW_JUMP_AT_EDGE);
    if (move == WW_MOVE_GAP || move == WW_MOVE_DROP || search->furthest < next || !before->before)
        try_leg(search, before, next, WW_APPROACH, usual);
    if (search->furthest < next)
        try_leg(search, before, next, WW_APPROACH, WW_JUMP_AT_ONCE);
}

static void try_skipping_steps(ww_lookahead *search, const way *before) {
    static const struct {
        size_t steps;
        ww_takeoff takeoff;
    } LEGS[] = {{2, WW_JUMP_IF_NEEDED}, {4, WW_JUMP_IF_NEEDED}, {2, WW_JUMP_AT_ONCE},
                {3, WW_JUMP_AT_ONCE},   {4, WW_JUMP_AT_ONCE},   {7, WW_JUMP_AT_ONCE}};
    for (size_t i = 0; i < WW_COUNT(LEGS); i++) {
        size_t to = before->step + LEGS[i].steps;
        if (is_within_reach(search, before->step, to) &&
            (LEGS[i].takeoff != WW_JUMP_AT_ONCE || may_jump(search, before->step, to)))
            try_leg(search, before, to, WW_RUSH, LEGS[i].takeoff);
    }
}

static void expand(ww_lookahead *search, const way *before) {
    size_t halt = search->outlook->halt;
    if (before->step + FINAL_APPROACH >= halt && is_within_reach(search, before->step, halt))
        try_finish(search, before, halt, WW_JUMP_IF_NEEDED);
    if (before->step < search->horizon) {
        try_skipping_steps(search, before);
        try_next_move(search, before);
    }
}

static void begin(ww_lookahead *search, const ww_outlook *outlook) {
    size_t first = outlook->course->reached;
    search->outlook = outlook;
    search->rehearsal =
        (ww_rehearsal){.physics = outlook->physics, .margin = WW_HARM_MARGIN, .context = search};
    search->first = search->horizon = search->furthest = first;
    search->last = WW_MIN(outlook->halt, first + WW_LOOKAHEAD_STEPS);
    while (search->horizon < WW_MIN(search->last, first + HORIZON_STEPS) &&
           step_at(search, search->horizon)->cost - step_at(search, first)->cost < HORIZON_COST)
        search->horizon++;
    search->finish.before = NULL;
    memset(search->counts, 0, sizeof search->counts);
    search->counts[0] = 1;
    search->ways[0][0] = (way){.player = *outlook->player, .step = first};
}

/* Ends at the furthest step, past `beyond`, where some way can come to rest. */
static void finish_furthest(ww_lookahead *search, size_t beyond) {
    for (size_t step = search->furthest; step > beyond && !search->finish.before; step--) {
        size_t row = step - search->first;
        for (size_t i = 0; i < search->counts[row] && !search->finish.before; i++)
            try_finish(search, &search->ways[row][i], step, WW_JUMP_IF_NEEDED);
    }
}

static void write_itinerary(const way *finish, ww_itinerary *itinerary) {
    itinerary->count = itinerary->next = 0;
    itinerary->on_course = true;
    for (const way *at = finish; at->before; at = at->before)
        itinerary->count++;
    size_t index = itinerary->count;
    for (const way *at = finish; at->before; at = at->before) {
        itinerary->legs[--index] = at->leg;
        itinerary->steps[index] = at->step;
    }
}

bool ww_look_ahead(ww_lookahead *lookahead, const ww_outlook *outlook, size_t beyond,
                   ww_itinerary *itinerary) {
    begin(lookahead, outlook);
    for (size_t row = 0; lookahead->first + row <= lookahead->furthest; row++) {
        int32_t spent = lookahead->rehearsal.ticks;
        if (spent > MOST_TICKS || (spent > LEAST_TICKS && ww_is_late(outlook)))
            break;
        /* Short of time, only the best way to each step goes on. */
        for (size_t i = 0; i < WW_MIN(lookahead->counts[row], spent < MOST_TICKS / 2 ? BEAM : 1);
             i++)
            expand(lookahead, &lookahead->ways[row][i]);
    }
    finish_furthest(lookahead, beyond);
    if (!lookahead->finish.before)
        return false;
    write_itinerary(&lookahead->finish, itinerary);
    return true;
}
