/* The quickest maneuvers along the next stretch of a path, by a beam search in the physics. For
 * each step it keeps the few best states found there, and from each of them, in the order of the
 * steps, it tries running and jumping toward those ahead.
 *
 * A path runs along the axes and the diagonals, which is longer than a straight line. So each step
 * has a second beam, for states that have left the path to head straight for a distant step. */
#include <string.h>

#include "voxel/follow/trajectory.h"

#define BEAM 3
#define HORIZON_STEPS 20
#define HORIZON_COST 100    /* in the planner's ticks */
#define LONGEST_MANEUVER 50 /* the same, for a maneuver that skips steps */
#define FINAL_APPROACH 5    /* steps from which a maneuver may head straight for the halt */
#define MOST_TICKS 9000     /* of physics in one look ahead */
#define LONGEST_JUMP 26     /* ticks */

#define LEAST_TICKS 400   /* whatever the clock says */
#define TOP_SPEED 0.33    /* blocks a tick, for judging how far a state has still to go */
#define NEAR_AIM 4        /* steps ahead by which a state on the path is judged */
#define FAR_AIM 16        /* and one beside it */
#define WIDEST_SHORTCUT 4 /* blocks from the path */

/* One state in which the player can reach a step. */
typedef struct node {
    ww_player player;
    ww_maneuver maneuver; /* the last one */
    const struct node *before;
    size_t step;
    int32_t ticks;
    double score; /* the ticks so far, and roughly those to the steps ahead */
} node;

typedef struct beam {
    size_t count;
    node nodes[BEAM]; /* the best first */
} beam;

enum { ON_PATH, BESIDE_PATH, BEAMS };

struct ww_lookahead {
    const ww_steering_query *query;
    ww_rollout rollout;
    size_t first, horizon, last; /* nodes are extended up to the horizon, and may end past it */
    size_t furthest;             /* the last step that has a node on the path */
    size_t near_from, near_to;   /* the steps near the maneuver that is being tried */
    node finish;                 /* the best that ends at rest; none while `before` is NULL */
    beam beams[WW_LOOKAHEAD_STEPS + 1][BEAMS]; /* for each step from `first` */
};

ww_lookahead *ww_lookahead_create(const ww_allocator *allocator) {
    return ww_allocate_zeroed(allocator, 1, sizeof(ww_lookahead));
}

static const ww_step *step_at(const ww_lookahead *search, size_t index) {
    return &search->query->path->steps.items[index];
}

static size_t step_ahead(const ww_lookahead *search, size_t from, size_t steps) {
    return WW_MIN(from + steps, search->query->halt);
}

static bool may_enter(void *context, ww_cell from, ww_cell to) {
    const ww_lookahead *search = context;
    return ww_may_cut_corner(search->query, search->near_from, search->near_to, from, to);
}

/* Sets `after` to `before` and one more maneuver, if that works. */
static bool extend(ww_lookahead *search, const node *before, size_t to, ww_maneuver maneuver,
                   node *after) {
    *after = (node){.player = before->player, .maneuver = maneuver, .before = before, .step = to};
    search->near_from = before->step - (before->step > 0);
    search->near_to = WW_MIN(to + 2, search->last);
    /* The planner has allowed a single move, and braking stays close to it. */
    bool keeps_to_move = maneuver.pace != WW_FULL_SPEED && maneuver.planned &&
                         ww_distance_xz(before->player.position, maneuver.from) < WW_NEAR_STEP;
    search->rollout.may_enter = keeps_to_move ? NULL : may_enter;
    int32_t began = search->rollout.ticks;
    bool works = ww_simulate(&search->rollout, maneuver, &after->player);
    after->ticks = before->ticks + search->rollout.ticks - began;
    return works;
}

/* ---- Keeping the best ---- */

static double ticks_to(const ww_lookahead *search, const node *from, size_t step) {
    ww_vector at = from->player.position, velocity = from->player.velocity;
    ww_vector coasted = {at.x + 4 * velocity.x, at.y, at.z + 4 * velocity.z};
    return ww_distance_xz(coasted, ww_centre_of(step_at(search, step))) / TOP_SPEED;
}

static double score_of(const ww_lookahead *search, const node *candidate, int side) {
    ww_vector at = candidate->player.position;
    size_t step = candidate->step;
    double climb = 4 * fmax(step_at(search, step)->feet - at.y, 0);
    if (side == BESIDE_PATH)
        return candidate->ticks + climb +
               ticks_to(search, candidate, step_ahead(search, step, FAR_AIM));
    ww_vector next = ww_centre_of(step_at(search, step_ahead(search, step, 1)));
    return candidate->ticks + climb + 0.25 * ww_distance_xz(at, next) / TOP_SPEED +
           0.75 * ticks_to(search, candidate, step_ahead(search, step, NEAR_AIM));
}

static bool is_alike(const node *a, const node *b) {
    return ww_distance_xz(a->player.position, b->player.position) < 0.15 &&
           ww_distance_xz(a->player.velocity, b->player.velocity) < 0.04;
}

/* Keeps a node if it is among the best at its step, in place of one that is much the same. */
static void offer(ww_lookahead *search, node *candidate, int side) {
    candidate->score = score_of(search, candidate, side);
    beam *row = &search->beams[candidate->step - search->first][side];
    node *kept = row->nodes;
    size_t place = 0, width = side == ON_PATH ? BEAM : BEAM - 1;
    while (place < row->count && !is_alike(&kept[place], candidate))
        place++;
    if (place == row->count && row->count < width)
        row->count++;
    else if (kept[place -= place == width].score <= candidate->score)
        return;
    for (; place > 0 && kept[place - 1].score > candidate->score; place--)
        kept[place] = kept[place - 1];
    kept[place] = *candidate;
    if (side == ON_PATH)
        search->furthest = WW_MAX(search->furthest, candidate->step);
}

/* ---- Maneuvers to try ---- */

/* The step ahead that a player on the ground is abreast of. */
static bool locate_beside(const ww_lookahead *search, size_t first, node *after) {
    double least = WIDEST_SHORTCUT;
    for (size_t i = first; i <= search->near_to && after->player.on_ground; i++) {
        ww_vector centre = ww_centre_of(step_at(search, i)), at = after->player.position;
        double distance = ww_distance_xz(at, centre);
        if (distance < least && fabs(at.y - centre.y) < 2.1) {
            least = distance;
            after->step = i;
        }
    }
    return least < WIDEST_SHORTCUT;
}

static void try_maneuver(ww_lookahead *search, const node *before, size_t to,
                         ww_maneuver maneuver) {
    node after;
    if (!extend(search, before, to, maneuver, &after))
        return;
    /* At full speed the player may land short of the target or past it. */
    if (maneuver.pace != WW_FULL_SPEED ||
        ww_path_locate(search->query->path, before->step + 1, search->near_to, &after.player,
                       &after.step))
        offer(search, &after, ON_PATH);
    else if (locate_beside(search, before->step + 1, &after))
        offer(search, &after, BESIDE_PATH);
}

static void try_move(ww_lookahead *search, const node *before, size_t to, ww_pace pace,
                     ww_takeoff_bit takeoff) {
    try_maneuver(search, before, to,
                 ww_maneuver_between(search->query, before->step, to, pace, takeoff));
}

static bool is_within_reach(const ww_lookahead *search, size_t from, size_t to) {
    return to <= search->last &&
           step_at(search, to)->cost - step_at(search, from)->cost <= LONGEST_MANEUVER;
}

static bool jumps_for_speed(const ww_lookahead *search) {
    return search->query->sprint_jumps && search->query->abilities->sprint;
}

static bool may_jump(const ww_lookahead *search, size_t from, size_t to) {
    bool called_for = false;
    for (size_t i = from + 1; i <= to; i++)
        called_for |= step_at(search, i)->move == WW_MOVE_JUMP;
    return called_for || jumps_for_speed(search);
}

static void try_finish(ww_lookahead *search, const node *before, size_t to,
                       ww_takeoff_bit takeoff) {
    ww_pace pace = to == search->query->halt ? search->query->halt_pace : WW_SETTLE;
    ww_maneuver maneuver = ww_maneuver_between(search->query, before->step, to, pace, takeoff);
    if (search->finish.before)
        maneuver.time_limit = WW_MIN(maneuver.time_limit, search->finish.ticks - before->ticks - 1);
    node after;
    if (!extend(search, before, to, maneuver, &after) ||
        (search->finish.before && after.ticks >= search->finish.ticks))
        return;
    search->finish = after;
    search->finish.maneuver = ww_maneuver_between(search->query, before->step, to, pace, takeoff);
}

/* The planner's own move, with each takeoff that the table of moves gives for it. */
static void try_takeoffs(ww_lookahead *search, const node *before, ww_pace pace) {
    size_t next = before->step + 1;
    const ww_step *step = step_at(search, next);
    for (unsigned takeoff = WW_TAKEOFF_NONE; takeoff <= WW_TAKEOFF_AT_EDGE; takeoff <<= 1) {
        bool is_needed = search->furthest < next;
        if (!(ww_move_styles[step->move].takeoffs & takeoff) && !(is_needed && pace == WW_APPROACH))
            continue;
        ww_maneuver maneuver =
            ww_maneuver_between(search->query, before->step, next, pace, (ww_takeoff_bit)takeoff);
        try_maneuver(search, before, next, maneuver);
        maneuver.bend = ww_bend_of(step);
        if (step->side != 0)
            try_maneuver(search, before, next, maneuver);
    }
}

static void try_next_move(ww_lookahead *search, const node *before) {
    size_t next = before->step + 1;
    ww_move move = step_at(search, next)->move;
    try_takeoffs(search, before, WW_FULL_SPEED);
    if (move == WW_MOVE_GAP && next < search->last)
        try_move(search, before, next + 1, WW_FULL_SPEED, WW_TAKEOFF_AT_EDGE);
    bool may_overshoot = move == WW_MOVE_GAP || move == WW_MOVE_DROP || move == WW_MOVE_FLY;
    if (may_overshoot || search->furthest < next || !before->before)
        try_takeoffs(search, before, WW_APPROACH);
}

/* A run or one jump toward a step further ahead. */
typedef struct skip {
    size_t steps;
    ww_takeoff_bit takeoff;
    int32_t wait;     /* ticks of running before the jump, to land it better */
    bool beside_path; /* it is tried from there too */
} skip;

static const skip SKIPS[] = {
    {2, WW_TAKEOFF_NONE, 0, false},         {4, WW_TAKEOFF_NONE, 0, true},
    {2, WW_TAKEOFF_AT_ONCE, 0, false},      {3, WW_TAKEOFF_AT_ONCE, 0, false},
    {4, WW_TAKEOFF_AT_ONCE, 0, true},       {7, WW_TAKEOFF_AT_ONCE, 0, true},
    {7, WW_TAKEOFF_AT_ONCE, 1, false},      {FAR_AIM, WW_TAKEOFF_AT_ONCE, 0, true},
    {FAR_AIM, WW_TAKEOFF_AT_ONCE, 2, false}};

static void try_skip(ww_lookahead *search, const node *before, skip how) {
    size_t from = before->step, to = from + how.steps;
    bool jumps = how.takeoff == WW_TAKEOFF_AT_ONCE;
    if (how.steps == FAR_AIM) {
        to = step_ahead(search, from, FAR_AIM);
        if (to < from + 2 || !before->player.on_ground || !jumps_for_speed(search))
            return;
    } else if (!is_within_reach(search, from, to) || (jumps && !may_jump(search, from, to))) {
        return;
    }
    ww_maneuver maneuver = ww_maneuver_between(search->query, from, to, WW_FULL_SPEED, how.takeoff);
    maneuver.wait = how.wait;
    if (jumps && before->player.on_ground)
        maneuver.time_limit = WW_MIN(maneuver.time_limit, LONGEST_JUMP + how.wait);
    try_maneuver(search, before, to, maneuver);
}

static void expand(ww_lookahead *search, const node *before, int side) {
    size_t halt = search->query->halt;
    /* Out of harm there is only the planner's way. */
    bool may_skip = before->player.effects.creative ||
                    !ww_touches_harm(search->query->physics, &before->player, 0);
    if (before->step + (may_skip ? FINAL_APPROACH : 1) >= halt &&
        is_within_reach(search, before->step, halt)) {
        try_finish(search, before, halt, WW_TAKEOFF_NONE);
        if (before->step + 1 < halt && may_jump(search, before->step, halt))
            try_finish(search, before, halt, WW_TAKEOFF_AT_ONCE);
    }
    if (before->step >= search->horizon)
        return;
    for (size_t i = 0; may_skip && i < WW_COUNT(SKIPS); i++)
        if (side == ON_PATH || SKIPS[i].beside_path)
            try_skip(search, before, SKIPS[i]);
    if (side == ON_PATH)
        try_next_move(search, before);
}

/* ---- The search ---- */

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
    for (size_t row = 0; row <= WW_LOOKAHEAD_STEPS; row++)
        search->beams[row][ON_PATH].count = search->beams[row][BESIDE_PATH].count = 0;
    search->beams[0][ON_PATH].count = 1;
    search->beams[0][ON_PATH].nodes[0] = (node){.player = *query->player, .step = first};
}

/* Of the nodes from step `open` on, which have not been extended, the one that is likely to be
 * first at a step beyond them all. NULL if none is left. */
static node *take_most_promising(ww_lookahead *search, size_t open) {
    size_t aim = step_ahead(search, open, FAR_AIM - NEAR_AIM);
    node *best = NULL;
    double least = INFINITY;
    for (size_t i = (open - search->first) * BEAMS; i < (search->last - search->first + 1) * BEAMS;
         i++) {
        beam *row = &search->beams[i / BEAMS][i % BEAMS];
        for (node *each = row->nodes; each < row->nodes + row->count; each++) {
            double climb = fmax(step_at(search, aim)->feet - each->player.position.y, 0);
            double score =
                each->ticks + ticks_to(search, each, aim) + 2 * climb + (i % BEAMS == BESIDE_PATH);
            if (score < least && each->score < INFINITY) {
                least = score;
                best = each;
            }
        }
    }
    if (best)
        best->score = INFINITY;
    return best;
}

static void finish_most_promising(ww_lookahead *search, size_t open) {
    for (int attempt = 0; attempt < 4 && !search->finish.before; attempt++) {
        const node *best = take_most_promising(search, open);
        if (best)
            try_finish(search, best, best->step, WW_TAKEOFF_NONE);
    }
}

/* Ends at the furthest step, past `beyond`, where some node can come to rest. */
static void finish_furthest(ww_lookahead *search, size_t beyond) {
    for (size_t step = search->furthest; step > beyond && !search->finish.before; step--) {
        const beam *row = &search->beams[step - search->first][ON_PATH];
        for (size_t i = 0; i < row->count && !search->finish.before; i++)
            try_finish(search, &row->nodes[i], step, WW_TAKEOFF_NONE);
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
    size_t step = lookahead->first;
    for (; step <= lookahead->last; step++) {
        int32_t spent = lookahead->rollout.ticks;
        if (spent > MOST_TICKS || (spent > LEAST_TICKS && ww_is_late(query)))
            break;
        /* Short of time, only the best nodes at each step go on. */
        for (int side = 0; side < BEAMS; side++) {
            const beam *row = &lookahead->beams[step - lookahead->first][side];
            for (size_t i = 0; i < WW_MIN(row->count, spent < MOST_TICKS / 2 ? BEAM : 1); i++)
                expand(lookahead, &row->nodes[i], side);
        }
    }

    finish_most_promising(lookahead, WW_MAX(WW_MIN(step, lookahead->horizon), beyond + 1));
    finish_furthest(lookahead, beyond);
    if (!lookahead->finish.before)
        return false;
    write_trajectory(&lookahead->finish, trajectory);
    return true;
}
