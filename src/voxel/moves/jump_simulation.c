/* The ways to press the keys that are tried, the easiest first. */
#include "voxel/moves/jump_course.h"

enum {
    LONGEST_RUN = 32, /* ticks on the ground */
    TAKEOFFS_TRIED = 4,
    TAKEOFFS_OFF_CENTRE = 3,
    TAKEOFFS_AT_CORNER = 8
};

#define STALLED 0.005 /* blocks a tick */

static ww_jump_outcome fly(const ww_jump_course *way, ww_jumper *player, bool jumps) {
    ww_jump_outcome result = UNDER_WAY;
    for (int i = 0; i < LONGEST_IN_AIR && !result; i++) {
        const double before[3] = {player->at[ALONG], player->at[ACROSS], player->at[UP]};
        result = ww_jump_tick(way, player, jumps && !i);
        if (!result && player->on_ground && player->is_sliding && player->at[UP] == before[UP] &&
            ww_jump_distance(player->at, before) < STALLED)
            return FAILED;
    }
    return result;
}

/* The run toward the end, as long as it stays on the ground. Writes the states from which a player
 * can jump, and returns their number. `last` is left where the run ends. */
static int run_up(const ww_jump_course *way, ww_jumper start, ww_jumper states[LONGEST_RUN],
                  ww_jumper *last, ww_jump_outcome *result) {
    int count = 0;
    for (*last = start; count < LONGEST_RUN;) {
        states[count++] = *last;
        *result = ww_jump_tick(way, last, false);
        if (*result || !last->on_ground ||
            ww_jump_distance(last->at, states[count - 1].at) < STALLED)
            break;
    }
    return count;
}

static ww_jump jump_of(const ww_jumper *player, int32_t start, ww_timing timing) {
    return (ww_jump){.takes_off = player->jumped,
                     .sprints = player->sprints,
                     .timing = timing,
                     .meets_ceiling = player->met_ceiling,
                     .meets_wall = player->met_wall,
                     .peak = start + (int32_t)ceil(player->peak * WW_BLOCK - 0.001)};
}

typedef struct takeoffs {
    int working; /* of the run's last ticks, up to 2 */
    bool is_out_of_reach;
    ww_jumper best; /* where the latest that works ends */
} takeoffs;

static takeoffs try_takeoffs(const ww_jump_course *way, const ww_jumper *states, int count) {
    takeoffs tried = {0};
    /* Round a corner the run ends against a wall, well after the time to jump. */
    int most = way->offset.along == 1 || way->is_barred ? TAKEOFFS_AT_CORNER : TAKEOFFS_TRIED;
    /* There are many other places to try from. */
    if (way->is_off_centre && way->offset.along > 1)
        most = TAKEOFFS_OFF_CENTRE;
    for (int i = count; i-- > WW_MAX(count - most, 0) && tried.working < 2;) {
        ww_jumper player = states[i];
        ww_jump_outcome result = fly(way, &player, true);
        if (result == ARRIVED && !tried.working++)
            tried.best = player;
        /* With nothing in its way, an earlier jump would fall shorter still. */
        if (result == FELL_SHORT && !player.met_ceiling && !player.met_wall) {
            tried.is_out_of_reach = !tried.working;
            break;
        }
    }
    /* A jump from rest needs no timing. */
    tried.working += tried.working && count == 1;
    return tried;
}

static const double centre[3];

static ww_jumper at_rest(const double at[3], bool sprints) {
    return (ww_jumper){.at = {at[ALONG], at[ACROSS], at[UP]},
                       .speed[UP] = -0.08 * 0.98,
                       .peak = at[UP],
                       .sprints = sprints,
                       .on_ground = true};
}

/* A run from just behind the centre reaches the edge at a later point of its stride. */
static bool jump_after_step_back(const ww_jump_course *way, ww_jumper *best) {
    static const double steps_back[] = {0.05, 0.12};
    for (size_t i = 0; i < WW_COUNT(steps_back); i++) {
        ww_jumper start = at_rest(centre, true), states[LONGEST_RUN], last;
        ww_jump_outcome result;
        for (int axis = ALONG; axis <= ACROSS; axis++)
            start.at[axis] = -steps_back[i] * way->end[axis] / way->end[ALONG];
        *best = states[run_up(way, start, states, &last, &result) - 1];
        if (fly(way, best, true) == ARRIVED)
            return true;
    }
    return false;
}

/* An upper bound on the way from centre to centre, which spares most hopeless simulations. */
static bool may_be_in_reach(ww_offset offset, int32_t rise, bool sprints) {
    const double overhang = 2 * (0.5 + HALF_WIDTH), first_ticks = sprints ? 0.5 : 0.2;
    const double speed = sprints ? 0.29 : 0.2;
    int ticks = 0;
    for (double height = 0, climb = 0.42;
         (climb > 0 || height + climb >= (double)rise / WW_BLOCK) && ticks < LONGEST_IN_AIR;
         ticks++) {
        height += climb;
        climb = (climb - 0.08) * 0.98;
    }
    double length = sqrt(offset.along * offset.along + offset.across * offset.across);
    return length * (1 - overhang / offset.along) <= first_ticks + ticks * speed;
}

/* The easiest way at one pace. False if there is none. */
static bool find_at_pace(const ww_jump_course *way, const double at[3], bool sprints, int32_t start,
                         ww_jump *jump) {
    ww_jumper states[LONGEST_RUN], player;
    ww_jump_outcome result;
    int count = run_up(way, at_rest(at, sprints), states, &player, &result);
    /* A run can carry a player over a narrow gap on the level, but only just. */
    bool may_run = way->offset.along == 1 || way->is_barred || way->end[UP] < -STEP_HEIGHT;
    if (may_run && (result || player.on_ground ? result : fly(way, &player, false)) == ARRIVED) {
        *jump = jump_of(&player, start, WW_TIMING_FORGIVING);
        return true;
    }
    /* So far down a jump hurts, and is worth looking for only at its furthest. */
    if (!sprints && !way->hold && way->end[UP] < 1.25 - 3)
        return false;
    takeoffs tried = try_takeoffs(way, states, count);
    if (!tried.working && !(sprints && at == centre && tried.is_out_of_reach &&
                            way->offset.along > 2 && jump_after_step_back(way, &tried.best)))
        return false;
    *jump = jump_of(&tried.best, start, (ww_timing)(WW_TIMING_EXACT - tried.working));
    return true;
}

static const int sides[] = {0, 1, -1};

static void bend(ww_jump_course *way, int side) {
    way->bends = side;
    ww_bend_waypoint(way->offset.along, way->offset.across, side, way->waypoint);
}

/* Goes straight, and on a slant also with a bend to either side. */
static size_t side_count(const ww_jump_course *way) {
    return way->offset.across ? WW_COUNT(sides) : 1;
}

/* The first way whose fall does no harm, or else the one that falls least. */
static bool leave_ladder(ww_jump_course *way, int32_t start, ww_jump *jump) {
    double least = INFINITY;
    for (size_t i = 0; i < side_count(way); i++)
        for (int keys = 0; keys < 4 && least - way->end[UP] > 3; keys++) {
            ww_jumper player = {.sprints = keys & 1, .holds_jump = keys & 2};
            bend(way, sides[i]);
            if (fly(way, &player, false) == ARRIVED && player.peak < least) {
                least = player.peak;
                *jump = jump_of(&player, start, WW_TIMING_FORGIVING);
                jump->side = sides[i];
            }
        }
    return least < INFINITY;
}

/* ---- Off centre ---- */

/* The less, the easier. */
static int difficulty_of(const ww_jump *jump, int32_t end) {
    bool hurts = jump->peak - end > WW_SAFE_FALL;
    return 2 * hurts + (jump->timing != WW_TIMING_FORGIVING);
}

typedef struct takeoff_search {
    ww_jump_course *way;
    int32_t start, end; /* the heights of the two spots */
    int least;          /* the difficulty of `best` */
    ww_jump best;
} takeoff_search;

static void try_from(takeoff_search *search, const double at[3], int takeoff) {
    ww_jump_course *way = search->way;
    int32_t rise = search->end - search->start - (int32_t)(at[UP] * WW_BLOCK);
    if (rise > WW_JUMP_HEIGHT + (way->hold ? 0 : WW_STEP_UP))
        return;
    for (size_t i = 0; i < side_count(way) && search->least; i++) {
        bend(way, sides[i]);
        ww_jump jump, walk;
        if (!find_at_pace(way, at, true, search->start, &jump))
            continue;
        int difficulty = difficulty_of(&jump, search->end);
        if (find_at_pace(way, at, false, search->start, &walk) &&
            difficulty_of(&walk, search->end) <= difficulty) {
            jump = walk;
            difficulty = difficulty_of(&walk, search->end);
        }
        jump.side = sides[i];
        jump.takeoff = takeoff;
        if (difficulty < search->least) {
            search->least = difficulty;
            search->best = jump;
        }
    }
}

/* Whether a jump straight from the centre meets something on its way. */
static bool is_obstructed(const ww_jump_course *way) {
    ww_jumper states[LONGEST_RUN], player;
    ww_jump_outcome result;
    int count = run_up(way, at_rest(centre, true), states, &player, &result);
    player = states[count - 1];
    return fly(way, &player, true) == FAILED || player.met_wall || player.met_obstacle ||
           player.met_ceiling;
}

static bool find_off_centre(ww_jump_course *way, int32_t start, int32_t end, ww_jump *jump) {
    takeoff_search search = {way, start, end, INT32_MAX, {0}};
    const double *base = way->has_top_rung ? way->top_rung : centre;
    if (way->has_top_rung &&
        !(ww_is_clear(way, base) && ww_is_clear(way, (double[]){0, 0, base[UP]})))
        return false;
    /* Where a jump would hurt, a longer run-up may do without one. Else, on level ground with a
     * free line, no other place is much better than the centre. */
    bool needs_run_up = start + WW_JUMP_HEIGHT - end >= WW_SAFE_FALL && way->offset.along > 2;
    bool tries_all = way->has_top_rung || way->stickiness < 1 || end - start > WW_JUMP_HEIGHT ||
                     needs_run_up || is_obstructed(way);
    if (tries_all)
        try_from(&search, base, 0);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS && search.least; heading++) {
        double at[3] = {base[ALONG], base[ACROSS], base[UP]};
        /* Going aside moves the line. Going ahead helps only where there is no run-up to lose. */
        bool is_aside =
            ww_heading_z[heading] && (ww_heading_x[heading] <= 0 || way->stickiness < 1);
        bool helps = (tries_all && is_aside) || (needs_run_up && ww_heading_x[heading] < 0);
        if (ww_creep(way, heading, at) && (helps || at[UP] > base[UP] + CONTACT))
            try_from(&search, at, 1 + heading);
    }
    *jump = search.best;
    return search.least < INT32_MAX;
}

/* ---- Any ---- */

bool ww_simulate_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                      ww_jump_line line, ww_jump *jump) {
    ww_offset offset = line.offset;
    int32_t rise = to->feet - from->feet;
    ww_jump_course way;
    if (!may_be_in_reach(offset, rise - line.is_off_centre * WW_BLOCK, true) ||
        !ww_lay_out_jump(overlay, from, to, line, &way))
        return false;
    if (line.is_off_centre)
        return find_off_centre(&way, from->feet, to->feet, jump);
    if (!from->floor)
        return leave_ladder(&way, from->feet, jump);
    bool walks = may_be_in_reach(offset, rise, false) &&
                 find_at_pace(&way, centre, false, from->feet, jump) &&
                 jump->timing == WW_TIMING_FORGIVING;
    if (walks && (!jump->takes_off || jump->peak - to->feet <= WW_SAFE_FALL))
        return true;
    /* A sprint may run off the edge where a walk has to jump, and so fall less far. */
    ww_jump sprint;
    if (!find_at_pace(&way, centre, true, from->feet, &sprint) || (walks && sprint.takes_off))
        return walks;
    *jump = sprint;
    return true;
}

bool ww_simulate_hop(ww_overlay *overlay, const ww_spot *from, const double start[2],
                     const ww_spot *to, const double end[2]) {
    enum { LONGEST = 3 };
    int dx = to->cell.x - from->cell.x, dz = to->cell.z - from->cell.z;
    ww_jump_line line = {.heading = dx * dx >= dz * dz ? (dx < 0) * 2 : (dz < 0) * 2 + 1,
                         .is_barred = true,
                         .is_off_centre = true,
                         .may_end_beyond = true};
    double at[3] = {0}, turned[2];
    ww_turn_level(line.heading, dx, dz, turned);
    line.offset = (ww_offset){(int8_t)turned[ALONG], (int8_t)turned[ACROSS]};
    ww_jump_course way;
    if (!line.offset.along || line.offset.along > LONGEST ||
        to->feet - from->feet > WW_JUMP_HEIGHT || !ww_lay_out_jump(overlay, from, to, line, &way))
        return false;
    ww_turn_level(line.heading, start[0], start[1], at);
    ww_turn_level(line.heading, dx + end[0], dz + end[1], way.end);
    ww_jump jump;
    for (int sprints = 0; sprints <= 1 && ww_can_rest(&way, at) && ww_can_rest(&way, way.end);
         sprints++)
        if (find_at_pace(&way, at, sprints, from->feet, &jump) && !jump.meets_wall &&
            !difficulty_of(&jump, to->feet))
            return true;
    return false;
}
