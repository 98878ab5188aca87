#include "voxel/moves/jump_course.h"

#include <string.h>

#include "voxel/moves/triggers.h"

/* What a player in the air must keep out of. */
enum { HAZARDS = WW_LIQUID | WW_HURTS_BODY | WW_TRAIT_COBWEB | WW_TRAIT_PORTAL };

typedef struct survey {
    ww_jump_course *way;
    const ww_spot *from;
    int ahead; /* a straight heading */
    ww_offset column;
    int32_t highest; /* that the head may get */
    bool is_full;
} survey;

void ww_turn_level(int ahead, double x, double z, double turned[2]) {
    turned[ALONG] = x * ww_heading_x[ahead] + z * ww_heading_z[ahead];
    turned[ACROSS] = z * ww_heading_x[ahead] - x * ww_heading_z[ahead];
}

/* `headroom` is how far under the solid's low end the feet already meet it. */
static void add_box(survey *work, ww_solid solid, int32_t headroom, bool is_hazard) {
    ww_jump_boxes *list = is_hazard ? &work->way->hazards : &work->way->solids;
    work->is_full |= list->count == MAX_BOXES;
    if (work->is_full)
        return;
    double a[2], b[2];
    ww_turn_level(work->ahead, solid.min_x, solid.min_z, a);
    ww_turn_level(work->ahead, solid.max_x, solid.max_z, b);
    ww_jump_box *added = &list->items[list->count++];
    const double centre[2] = {work->column.along, work->column.across};
    for (int axis = ALONG; axis <= ACROSS; axis++) {
        double margin = is_hazard ? HAZARD_MARGIN : 0;
        added->min[axis] = centre[axis] + WW_MIN(a[axis], b[axis]) / WW_BLOCK - margin;
        added->max[axis] = centre[axis] + WW_MAX(a[axis], b[axis]) / WW_BLOCK + margin;
    }
    added->min[UP] = (double)(solid.low - headroom - work->from->feet) / WW_BLOCK;
    added->max[UP] = (double)(solid.high - work->from->feet) / WW_BLOCK;

    added->bears = solid.bears;
    /* A stack of like blocks is one box, which is quicker to meet. */
    ww_jump_box *under = list->count > 1 ? added - 1 : NULL;
    if (under && !is_hazard &&
        under->max[UP] == (double)(solid.low - work->from->feet) / WW_BLOCK &&
        under->min[ALONG] == added->min[ALONG] && under->max[ALONG] == added->max[ALONG] &&
        under->min[ACROSS] == added->min[ACROSS] && under->max[ACROSS] == added->max[ACROSS] &&
        headroom == WW_HEIGHT) {
        under->max[UP] = added->max[UP];
        under->bears = added->bears;
        list->count--;
    }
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

static int32_t low_step_of(const ww_spot *to) {
    return to->floor && !to->hold && to->floor->box_count > 1 ? WW_STEP_UP : 0;
}

static void survey_column(survey *work, ww_overlay *overlay, const ww_spot *to, int32_t floor) {
    const ww_spot *from = work->from;
    ww_cell cell = ww_cell_at_offset(from->cell, work->ahead, work->column);
    bool is_start = !work->column.along && !work->column.across,
         is_end = cell.x == to->cell.x && cell.z == to->cell.z;
    if ((is_start && from->floor) || is_end)
        floor = (is_start ? from->feet : to->feet - low_step_of(to)) - 1;
    cell.y = WW_MAX(ww_level_of(floor) - 1, from->cell.y - DEEPEST_LOOK);
    for (; cell.y * WW_BLOCK <= work->highest; cell.y++) {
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

static void describe_start(ww_overlay *overlay, const ww_spot *from, ww_jump_course *way) {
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

static void find_top_rung(const ww_spot *from, int ahead, ww_jump_course *way) {
    double offset[2];
    ww_top_rung_offset(from->inside, offset);
    ww_turn_level(ahead, offset[0], offset[1], way->top_rung);
    way->top_rung[UP] = (double)((from->cell.y + 1) * WW_BLOCK - from->feet) / WW_BLOCK;
}

/* ---- Ruling out walls ---- */

/* A flood through the columns of a course, with a bit for each level from `lowest` up. */
typedef struct passage {
    const ww_jump_course *way;
    ww_cell lowest; /* in the start's column */
    int ahead, levels;
    uint16_t reached[2 * MARGIN][2 * MARGIN];
} passage;

/* Whether the flood gets to `goal` in the end's column, from these levels of a column beside `at`.
 */
static bool floods_to(ww_overlay *overlay, passage *work, ww_offset at, unsigned from,
                      unsigned goal) {
    const ww_jump_course *way = work->way;
    uint16_t *reached = &work->reached[MARGIN + at.along][MARGIN + at.across];
    if (at.along < -1 || at.along > way->offset.along + 1 || at.across < way->leftmost ||
        at.across > way->rightmost || !(from & ~*reached))
        return false;
    ww_cell cell = ww_cell_at_offset(work->lowest, work->ahead, at);
    unsigned room = 0;
    for (int i = 0; i <= work->levels; i++)
        room |= !(ww_overlay_form(overlay, ww_cell_above(cell, i))->traits & WW_TRAIT_CUBE) << i;
    room &= room >> 1;
    unsigned levels = from & room & ~*reached;
    for (int i = 0; i < work->levels; i++)
        levels |= (levels << 1 | levels >> 1) & room;
    *reached |= (uint16_t)levels;
    bool arrives =
        at.along == way->offset.along && at.across == way->offset.across && (levels & goal);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS && levels && !arrives; heading++)
        arrives = floods_to(overlay, work,
                            (ww_offset){(int8_t)(at.along + ww_heading_x[heading]),
                                        (int8_t)(at.across + ww_heading_z[heading])},
                            levels, goal);
    return arrives;
}

/* Whether whole cubes leave no way for a body. It is far quicker than failing at each takeoff.
 * The feet get no more than `rise` cells above the start. */
static bool is_walled_off(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int ahead,
                          const ww_jump_course *way, int rise) {
    enum { MOST_LEVELS = 15 };
    int32_t lowest = WW_MIN(from->cell.y, to->cell.y) - 1;
    passage work = {way,
                    {from->cell.x, lowest, from->cell.z},
                    ahead,
                    .levels = from->cell.y + rise + 1 - lowest};
    return work.levels <= MOST_LEVELS &&
           !floods_to(overlay, &work, (ww_offset){0}, 1U << (from->cell.y - lowest),
                      1U << (to->cell.y - lowest));
}

/* Whether every top is at a whole level, so that only the jump itself gains any height. */
static bool lacks_steps(const ww_spot *from, const ww_jump_course *way) {
    bool lacks = !from->hold && from->feet == from->cell.y * WW_BLOCK;
    for (int i = 0; i < way->solids.count; i++)
        lacks &= way->solids.items[i].max[UP] == (int)way->solids.items[i].max[UP];
    return lacks;
}

/* ---- Laying out ---- */

bool ww_lay_out_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                     ww_jump_course *way) {
    ww_offset offset = line.offset;
    describe_start(overlay, from, way);
    way->offset = offset;
    way->is_barred = line.is_barred;
    way->is_off_centre = line.is_off_centre;
    way->bends = line.side;
    way->leftmost = WW_MIN(offset.across ? offset.across : line.side, 0) - line.is_off_centre;
    way->rightmost = WW_MAX(offset.across ? offset.across : line.side, 0) + line.is_off_centre;
    ww_bend_waypoint(offset.along, offset.across, line.side, way->waypoint);
    way->end[ALONG] = offset.along;
    way->end[ACROSS] = offset.across;
    way->end[UP] = (double)(to->feet - from->feet) / WW_BLOCK;
    way->hold = to->hold == WW_HOLD_CLIMB && to->floor ? WW_HOLD_NONE : to->hold;
    way->low_step = (double)low_step_of(to) / WW_BLOCK;
    way->must_centre = to->floor && to->floor->fall_percent < 100;
    way->solids.count = way->hazards.count = 0;
    memset(way->surveyed, 0, sizeof way->surveyed);
    survey work = {.way = way, .from = from, .ahead = line.heading % WW_STRAIGHT_HEADINGS};
    if (line.is_barred && is_walled_off(overlay, from, to, work.ahead, way, 3))
        return false;
    work.highest = from->feet + line.is_off_centre * WW_BLOCK + WW_JUMP_HEIGHT + WW_HEIGHT;
    way->has_top_rung = line.is_off_centre && from->hold;
    if (way->has_top_rung)
        find_top_rung(from, work.ahead, way);
    int32_t floor = ww_lane_floor(from->feet, to->feet, to->hold == WW_HOLD_LIQUID);
    floor -= line.is_barred; /* so that the ground on the way counts */
    for (int along = -line.is_off_centre; along <= offset.along + line.may_end_beyond; along++)
        for (int across = way->leftmost; across <= way->rightmost; across++)
            if (line.is_barred || ww_is_in_lane(offset, along, across)) {
                way->surveyed[MARGIN + along] |= 1U << (MARGIN + across);
                work.column = (ww_offset){(int8_t)along, (int8_t)across};
                survey_column(&work, overlay, to, floor);
            }
    return !work.is_full && !(line.is_barred && lacks_steps(from, way) &&
                              is_walled_off(overlay, from, to, work.ahead, way, 1));
}
