#include "voxel/moves/jump_simulation.h"

#include <math.h>

#include "voxel/moves/triggers.h"

/* Lengths are in blocks from the feet at the start, in a frame turned so that the move leads along
 * its first axis. A move therefore gives the same bits whichever way it points. */
enum { ALONG, ACROSS, UP };

enum {
    MAX_BOXES = 128,
    LONGEST_RUN = 32, /* ticks on the ground */
    LONGEST_IN_AIR = 48,
    TAKEOFFS_TRIED = 4,
    TAKEOFFS_AT_CORNER = 8,
    DEEPEST_LOOK = 32, /* cells; a player who is not over the end by then has missed it */

    /* What a player in flight must keep out of. */
    HAZARDS = WW_LIQUID | WW_HURTS_BODY | WW_TRAIT_COBWEB | WW_TRAIT_PORTAL
};

#define HALF_WIDTH 0.3
#define STEP_HEIGHT 0.6
#define AIR_INERTIA 0.91
#define PLAIN_FRICTION 0.6
#define HAZARD_MARGIN 0.06
#define LANDING_MARGIN 0.02 /* the least overlap with a floor that counts, since clients differ */
#define RUN_OFF_MARGIN 0.1  /* the same where the takeoff cannot be put off */
#define CONTACT 1e-7

/* Where the player's feet cannot be, both ends excluded. */
typedef struct box {
    double min[3], max[3];
    bool bears;
} box;

typedef struct box_list {
    int count;
    box items[MAX_BOXES];
} box_list;

typedef struct course {
    ww_offset offset;
    bool is_barred;
    int leftmost, rightmost; /* of the columns that are surveyed */
    bool bends;
    double waypoint[2], end[3];
    ww_hold hold;                            /* at the end */
    bool must_centre;                        /* over the end, for what is there to break the fall */
    double friction, stickiness, jump_speed; /* of the floor at the start */
    double ladder_bottom, ladder_top;        /* of the one that the player starts on; else both 0 */
    box_list solids, hazards;
} course;

/* ---- The course ---- */

static bool is_surveyed(const course *way, int along, int across) {
    return along >= 0 && along <= way->offset.along && across >= way->leftmost &&
           across <= way->rightmost &&
           (way->is_barred || ww_is_in_lane(way->offset, along, across));
}

typedef struct survey {
    course *way;
    const ww_spot *from;
    int ahead; /* a straight heading */
    ww_offset column;
    bool is_full;
} survey;

static void turn(int ahead, double x, double z, double turned[2]) {
    turned[ALONG] = x * ww_heading_x[ahead] + z * ww_heading_z[ahead];
    turned[ACROSS] = z * ww_heading_x[ahead] - x * ww_heading_z[ahead];
}

/* `headroom` is how far under the solid's low end the feet already meet it. */
static void add_box(survey *work, ww_solid solid, int32_t headroom, bool is_hazard) {
    box_list *list = is_hazard ? &work->way->hazards : &work->way->solids;
    work->is_full |= list->count == MAX_BOXES;
    if (work->is_full)
        return;
    double a[2], b[2];
    turn(work->ahead, solid.min_x, solid.min_z, a);
    turn(work->ahead, solid.max_x, solid.max_z, b);
    box *added = &list->items[list->count++];
    const double centre[2] = {work->column.along, work->column.across};
    for (int axis = ALONG; axis <= ACROSS; axis++) {
        double margin = is_hazard ? HAZARD_MARGIN : 0;
        added->min[axis] = centre[axis] + WW_MIN(a[axis], b[axis]) / WW_BLOCK - margin;
        added->max[axis] = centre[axis] + WW_MAX(a[axis], b[axis]) / WW_BLOCK + margin;
    }
    added->min[UP] = (double)(solid.low - headroom - work->from->feet) / WW_BLOCK;
    added->max[UP] = (double)(solid.high - work->from->feet) / WW_BLOCK;

    added->bears = solid.bears;
}

static ww_solid square(int16_t reach, int32_t low, int32_t high) {
    return (ww_solid){low, high, (int16_t)-reach, reach, (int16_t)-reach, reach, false};
}

static void add_hazards(survey *work, ww_block block, int32_t y) {
    const ww_block_form *form = ww_form(block);
    enum { CELL = WW_BLOCK / 2, BODY = CELL + WW_HALF_WIDTH };
    int32_t base = y * WW_BLOCK, top = base + WW_BLOCK;
    if (form->traits & HAZARDS)
        add_box(work, square(BODY, base, top), WW_HEIGHT, true);
    else if (form->traits & WW_TRAIT_CLIMBABLE) /* it catches only feet that are in its cell */
        add_box(work, square(CELL, base, top), 1, true);
    else if (form->traits & WW_TRAIT_HURTS_ON_TOP)
        add_box(work, square(CELL, top - 1, top + 1), 0, true);

    else if (form->traits & WW_TRAIT_TRIGGER)
        add_box(work, square(BODY, base, base + ww_trigger_height(block)), WW_HEIGHT, true);
}

static void survey_column(survey *work, ww_overlay *overlay, const ww_spot *to, int32_t floor) {
    const ww_spot *from = work->from;
    ww_cell cell = ww_cell_at_offset(from->cell, work->ahead, work->column);
    bool is_start = !work->column.along && !work->column.across,
         is_end = cell.x == to->cell.x && cell.z == to->cell.z;
    if ((is_start && from->floor) || is_end)
        floor = (is_start ? from->feet : to->feet) - 1;
    cell.y = WW_MAX(ww_level_of(floor) - 1, from->cell.y - DEEPEST_LOOK);
    for (; cell.y * WW_BLOCK <= from->feet + WW_JUMP_HEIGHT + WW_HEIGHT; cell.y++) {
        const ww_block_form *form = ww_overlay_form(overlay, cell);
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = form->box_count ? ww_solids_of(form, cell.y, solids) : 0; i-- > 0;) {
            solids[i].bears &= !(form->traits & WW_TRAIT_HURTS);
            if (solids[i].high > floor)
                add_box(work, solids[i], solids[i].low == solids[i].high ? 1 : WW_HEIGHT, false);
        }
        bool is_own = is_end
                          ? cell.y <= to->cell.y || (to->hold && !(form->traits & WW_TRAIT_HURTS))
                          : is_start && (cell.y <= from->cell.y ||
                                         (from->hold && (form->traits & WW_TRAIT_LADDER)));
        if (!is_own && (cell.y + 1) * WW_BLOCK + !!(form->traits & WW_TRAIT_HURTS_ON_TOP) > floor)
            add_hazards(work, ww_overlay_block(overlay, cell), cell.y);
    }
}

static int count_rungs(ww_overlay *overlay, ww_cell cell, int step) {
    enum { MOST = 4 };
    int count = 0;
    while (count < MOST &&
           (ww_overlay_form(overlay, ww_cell_above(cell, (count + 1) * step))->traits &
            WW_TRAIT_LADDER))
        count++;
    return count;
}

static void describe_start(ww_overlay *overlay, const ww_spot *from, course *way) {
    const double full_jump = (double)0.42F, in_honey = 0.4;
    const ww_block_form *floor = from->floor ? from->floor : from->inside;
    /* Ice is slippery through anything thinner than half a block. */
    ww_cell under = {from->cell.x, ww_level_of(from->feet - WW_BLOCK / 2 - 1), from->cell.z};
    way->friction = ww_overlay_form(overlay, under)->slipperiness / 1000.0;
    way->stickiness = floor->speed_percent / 100.0;
    way->jump_speed = full_jump * (floor->traits & WW_TRAIT_HONEY ? in_honey : 1);
    way->ladder_bottom = from->floor ? 0 : -count_rungs(overlay, from->cell, -1);
    way->ladder_top = from->floor ? 0 : 1 + count_rungs(overlay, from->cell, 1);
}

static bool lay_out(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                    course *way) {
    ww_offset offset = line.offset;
    describe_start(overlay, from, way);
    way->offset = offset;
    way->is_barred = line.is_barred;
    way->bends = line.side;
    way->leftmost = WW_MIN(offset.across ? offset.across : line.side, 0);
    way->rightmost = WW_MAX(offset.across ? offset.across : line.side, 0);
    ww_bend_waypoint(offset.along, offset.across, line.side, way->waypoint);
    way->end[ALONG] = offset.along;
    way->end[ACROSS] = offset.across;
    way->end[UP] = (double)(to->feet - from->feet) / WW_BLOCK;
    way->hold = to->hold == WW_HOLD_CLIMB && to->floor ? WW_HOLD_NONE : to->hold;
    way->must_centre = to->floor && to->floor->fall_percent < 100;
    way->solids.count = way->hazards.count = 0;
    survey work = {.way = way, .from = from, .ahead = line.heading % WW_STRAIGHT_HEADINGS};
    int32_t floor = ww_lane_floor(from->feet, to->feet, to->hold == WW_HOLD_LIQUID);
    floor -= line.is_barred; /* so that the ground on the way counts */
    for (int along = 0; along <= offset.along; along++)
        for (int across = way->leftmost; across <= way->rightmost; across++)
            if (is_surveyed(way, along, across)) {
                work.column = (ww_offset){(int8_t)along, (int8_t)across};
                survey_column(&work, overlay, to, floor);
            }
    return !work.is_full;
}

/* ---- One tick ---- */

typedef enum outcome { UNDER_WAY, ARRIVED, FELL_SHORT, FAILED } outcome;

typedef struct runner {
    double at[3], speed[3];
    double peak;
    double range; /* as coasting_range gives it; 0 if it must be worked out again */
    bool sprints, on_ground, jumped;
    bool is_sliding; /* along a wall, in the last tick */
    bool met_ceiling, met_wall;
} runner;

static bool is_within(const box *limits, const double at[3], int axis, double inset) {
    return at[axis] > limits->min[axis] + inset && at[axis] < limits->max[axis] - inset;
}

/* Moves as far as the solids allow. False if one was in the way. */
WW_INLINE bool slide(const course *way, double at[3], int axis, double distance) {
    double wanted = distance;
    const box *end = way->solids.items + (distance != 0 ? way->solids.count : 0);
    for (const box *solid = way->solids.items; solid < end; solid++) {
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

static bool is_borne(const course *way, const double at[3], double margin) {
    const box_list *solids = &way->solids;
    for (const box *solid = solids->items; solid < solids->items + solids->count; solid++)
        if (solid->bears && fabs(solid->max[UP] - at[UP]) < CONTACT &&
            is_within(solid, at, ALONG, margin) && is_within(solid, at, ACROSS, margin))
            return true;
    return false;
}

/* The column that one side of the body is in, with a margin. */
static int column_of(double centre, bool far_side) {
    enum { BEYOND_ANY = 16 }; /* so that the cast rounds down */
    const double reach = HALF_WIDTH + HAZARD_MARGIN;
    return (int)(centre + 0.5 + (far_side ? reach : -reach) + BEYOND_ANY) - BEYOND_ANY;
}

/* Whether the feet are in a hazard, or the body reaches out of the surveyed columns. */
static bool is_in_danger(const course *way, const double at[3]) {
    for (int corner = 0; corner < 4; corner++) {
        int along = column_of(at[ALONG], corner & 1), across = column_of(at[ACROSS], corner & 2);
        if (!is_surveyed(way, along, across))
            return true;
    }
    const box_list *hazards = &way->hazards;
    for (const box *hazard = hazards->items; hazard < hazards->items + hazards->count; hazard++)
        if (is_within(hazard, at, ALONG, 0) && is_within(hazard, at, ACROSS, 0) &&
            is_within(hazard, at, UP, 0))
            return true;
    return false;
}

/* How many times their level speed a player in the air still travels with no key held. */
static double coasting_range(const course *way, const runner *player) {
    double range = 0, share = 1, above = player->at[UP] - way->end[UP], climb = player->speed[UP];
    for (int tick = 0; tick < LONGEST_IN_AIR && (climb > 0 || above > 0); tick++) {
        range += share;
        share *= AIR_INERTIA;
        above += climb;
        climb = (climb - 0.08) * 0.98;
    }
    return range + share;
}

/* Toward the end; in the air, so as to come down on it. */
static void steer(const course *way, runner *player, double acceleration, double push) {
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

static double level_distance(const double a[3], const double b[3]) {
    double along = a[ALONG] - b[ALONG], across = a[ACROSS] - b[ACROSS];
    return sqrt(along * along + across * across);
}

/* The same move from `lift` above its start, if that goes further. */
static bool step_up(const course *way, const double start[3], double lift, runner *player,
                    bool is_free[2]) {
    double at[3] = {start[ALONG], start[ACROSS], start[UP]};
    slide(way, at, UP, lift);
    bool along = slide(way, at, ALONG, player->speed[ALONG]),
         across = slide(way, at, ACROSS, player->speed[ACROSS]);
    if (level_distance(at, start) <= level_distance(player->at, start) + CONTACT ||
        slide(way, at, UP, start[UP] - at[UP] - CONTACT * 2))
        return false;
    for (int axis = ALONG; axis <= UP; axis++)
        player->at[axis] = at[axis];
    is_free[ALONG] = along;
    is_free[ACROSS] = across;
    return true;
}

/* The game settles the height first, so a player is on the ground for one tick past an edge. */
static outcome travel(const course *way, runner *player) {
    const double start[3] = {player->at[ALONG], player->at[ACROSS], player->at[UP]};
    bool was_on_ground = player->on_ground,
         stopped = !slide(way, player->at, UP, player->speed[UP]);
    if (stopped && player->speed[UP] > 0) {
        player->met_ceiling = true;
        player->range = 0;
    }
    player->on_ground = stopped && player->speed[UP] < 0;
    double margin = was_on_ground ? 0 : player->jumped ? LANDING_MARGIN : RUN_OFF_MARGIN;
    if (player->on_ground && !is_borne(way, player->at, margin))
        return FELL_SHORT;
    bool is_free[2];
    for (int axis = ALONG; axis <= ACROSS; axis++)
        is_free[axis] = slide(way, player->at, axis, player->speed[axis]);
    if (!(is_free[ALONG] && is_free[ACROSS]) && (was_on_ground || player->on_ground) &&
        player->speed[UP] < 0 &&
        (step_up(way, start, STEP_HEIGHT, player, is_free) ||
         step_up(way, start, 0, player, is_free))) {
        stopped = player->on_ground = true;
        if (!is_borne(way, player->at, 0))
            return FAILED;
    }
    for (int axis = ALONG; axis <= ACROSS; axis++)
        if (!is_free[axis]) {
            player->speed[axis] = 0;
            player->met_wall |= player->at[UP] >= way->end[UP] && !way->hold;
        }
    player->is_sliding = !is_free[ALONG] || !is_free[ACROSS];
    player->speed[UP] = ((stopped ? 0 : player->speed[UP]) - 0.08) * 0.98;
    return UNDER_WAY;
}

static bool is_on_ladder(const course *way, const runner *player) {
    return player->at[UP] >= way->ladder_bottom && player->at[UP] < way->ladder_top &&
           fabs(player->at[ALONG]) < 0.5 && fabs(player->at[ACROSS]) < 0.5;
}

static outcome judge(const course *way, runner *player, bool has_landed) {
    double above = player->at[UP] - way->end[UP];
    double off = WW_MAX(fabs(player->at[ALONG] - way->end[ALONG]),
                        fabs(player->at[ACROSS] - way->end[ACROSS]));
    if (way->hold == WW_HOLD_LIQUID && above < 1)
        return off <= 0.5 - HALF_WIDTH ? ARRIVED : FELL_SHORT;
    if (is_in_danger(way, player->at))
        return FAILED;
    if (way->hold == WW_HOLD_CLIMB && above >= 0 && above < 1 && off < 0.45)
        return ARRIVED;
    if (above < -CONTACT && player->speed[UP] < 0 && !player->on_ground &&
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

/* A ladder slows a player, and lifts one who holds jump or pushes against something. The follower
 * holds jump unless it is heading down. */
static outcome travel_on_ladder(const course *way, runner *player) {
    const double limit = 0.15, lifted = (0.2 - 0.08) * 0.98;
    for (int axis = ALONG; axis <= UP; axis++)
        player->speed[axis] = WW_MAX(WW_MIN(player->speed[axis], limit), -limit);

    player->peak = player->at[UP];
    player->range = 0;
    outcome result = travel(way, player);
    if ((player->is_sliding || player->at[UP] < way->end[UP] + 0.3) && is_on_ladder(way, player))
        player->speed[UP] = lifted;
    return result;
}

static outcome tick(const course *way, runner *player, bool jumps) {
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
    outcome result =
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

/* ---- Ways to press the keys ---- */

static outcome fly(const course *way, runner *player, bool jumps) {
    outcome result = UNDER_WAY;
    for (int i = 0; i < LONGEST_IN_AIR && !result; i++)
        result = tick(way, player, jumps && !i);
    return result;
}

/* The run toward the end, as long as it stays on the ground. Writes the states from which a player
 * can jump, and returns their number. `last` is left where the run ends. */
static int run_up(const course *way, runner start, runner states[LONGEST_RUN], runner *last,
                  outcome *result) {
    int count = 0;
    for (*last = start; count < LONGEST_RUN;) {
        states[count++] = *last;
        *result = tick(way, last, false);
        if (*result || !last->on_ground || level_distance(last->at, states[count - 1].at) < 0.005)
            break;
    }
    return count;
}

static ww_jump jump_of(const runner *player, int32_t start, ww_timing timing) {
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
    runner best; /* where the latest that works ends */
} takeoffs;

static takeoffs try_takeoffs(const course *way, const runner *states, int count) {
    takeoffs tried = {0};
    /* Round a corner the run ends against a wall, well after the time to jump. */
    int most = way->offset.along == 1 || way->is_barred ? TAKEOFFS_AT_CORNER : TAKEOFFS_TRIED;
    for (int i = count; i-- > WW_MAX(count - most, 0) && tried.working < 2;) {
        runner player = states[i];
        outcome result = fly(way, &player, true);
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

static runner at_rest(bool sprints) {
    return (runner){.speed[UP] = -0.08 * 0.98, .sprints = sprints, .on_ground = true};
}

/* A run from just behind the centre reaches the edge at a later point of its stride. */
static bool jump_after_step_back(const course *way, runner *best) {
    static const double steps_back[] = {0.05, 0.12};
    for (size_t i = 0; i < WW_COUNT(steps_back); i++) {
        runner start = at_rest(true), states[LONGEST_RUN], last;
        outcome result;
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
static bool find_at_pace(const course *way, bool sprints, int32_t start, ww_jump *jump) {
    runner states[LONGEST_RUN], player;
    outcome result;
    int count = run_up(way, at_rest(sprints), states, &player, &result);
    /* A run can carry a player over a narrow gap on the level, but only just. */
    bool may_run = way->offset.along == 1 || way->is_barred || way->end[UP] < -STEP_HEIGHT;
    if (may_run && (result || player.on_ground ? result : fly(way, &player, false)) == ARRIVED) {
        *jump = jump_of(&player, start, WW_TIMING_FORGIVING);
        return true;
    }
    takeoffs tried = try_takeoffs(way, states, count);
    if (!tried.working &&
        !(sprints && tried.is_out_of_reach && jump_after_step_back(way, &tried.best)))
        return false;
    *jump = jump_of(&tried.best, start, (ww_timing)(WW_TIMING_EXACT - tried.working));
    return true;
}

bool ww_simulate_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                      ww_jump_line line, ww_jump *jump) {
    ww_offset offset = line.offset;
    int32_t rise = to->feet - from->feet;
    course way;
    if (!may_be_in_reach(offset, rise, true) || !lay_out(overlay, from, to, line, &way))
        return false;
    if (!from->floor) {
        runner player = {0};
        bool arrives = fly(&way, &player, false) == ARRIVED;
        *jump = jump_of(&player, from->feet, WW_TIMING_FORGIVING);
        return arrives;
    }
    bool walks = may_be_in_reach(offset, rise, false) &&
                 find_at_pace(&way, false, from->feet, jump) && jump->timing == WW_TIMING_FORGIVING;
    if (walks && (!jump->takes_off || jump->peak - to->feet <= WW_SAFE_FALL))
        return true;
    /* A sprint may run off the edge where a walk has to jump, and so fall less far. */
    ww_jump sprint;
    if (!find_at_pace(&way, true, from->feet, &sprint) || (walks && sprint.takes_off))
        return walks;
    *jump = sprint;
    return true;
}
