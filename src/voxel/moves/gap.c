/* Running jumps over one to three cells. The figures are those of a player who starts at rest at
 * the centre of the cell. */
#include "voxel/moves/box_sweep.h"
#include "voxel/moves/moves.h"

enum {
    WIDEST = 3,
    EDGE = WW_BLOCK / 2 + WW_HALF_WIDTH, /* how far from its centre a whole block bears */
    CLEARANCE = WW_JUMP_HEIGHT + 1 + WW_HEIGHT,
    HIGH_LINTEL = 3 * WW_BLOCK,                  /* only the very top of a jump meets it */
    DEEPEST = WW_SAFE_FALL - WW_JUMP_HEIGHT - 1, /* a fall counts from the top of the jump */
    NO_FLOOR = INT32_MIN / 2,
    SLACK = 48,     /* of reach, for a takeoff that is a tick early */
    SHORT_RUN = 24, /* the reach lost where the floor ends sooner than a whole block's */
    EASY = 72,      /* a distance that even a slowed player clears */
    MODEST = 224,   /* one that is cleared without a run-up: two cells between whole blocks */
    IN_THE_AIR = 6 * WW_TICK,
    LINING_UP = 20 * WW_TICK /* for a jump that leaves little room for error */
};

/* What stops a jump that passes through it. */
enum {
    IN_THE_WAY = WW_LIQUID | WW_HURTS_BODY | WW_TRAIT_COBWEB | WW_TRAIT_CLIMBABLE | WW_TRAIT_PORTAL
};

/* A column, as far as it lies in the jump's lane. */
typedef struct lane {
    int32_t top;          /* of all that begins below the head of the player at the start */
    int32_t enter, leave; /* where that top bears, from the column's centre */
    int32_t ceiling;      /* or INT32_MAX, if it leaves the jump free */
    bool harmless;        /* the top can be stood on */
} lane;

static void add_solid(lane *column, const ww_solid *solid, int heading, int32_t feet, bool hurts) {
    int32_t enter, leave;
    if (!ww_solid_span(solid, heading, 0, 0, &enter, &leave))
        return;
    if (solid->low >= feet + WW_HEIGHT) {
        if (solid->low < feet + CLEARANCE)
            column->ceiling = WW_MIN(column->ceiling, solid->low);
    } else if (solid->high > column->top) {
        *column = (lane){solid->high, enter, leave, column->ceiling, solid->bears && !hurts};
    } else if (solid->high == column->top) {
        column->enter = WW_MIN(column->enter, enter);
        column->leave = WW_MAX(column->leave, leave);
    }
}

static lane survey(ww_overlay *overlay, const ww_spot *from, int heading, int distance) {
    lane column = {.top = NO_FLOOR, .ceiling = INT32_MAX};
    ww_cell cell = ww_cell_ahead(from->cell, heading, distance, -3);
    for (; cell.y * WW_BLOCK < from->feet + CLEARANCE; cell.y++) {
        const ww_block_form *form = ww_overlay_form(overlay, cell);
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = form->box_count ? ww_solids_of(form, cell.y, solids) : 0; i-- > 0;)
            add_solid(&column, &solids[i], heading, from->feet, form->traits & WW_TRAIT_HURTS);
        if (!form->box_count && (form->traits & IN_THE_WAY))
            column.harmless = false;
    }
    return column;
}

/* The ticks for which a jump keeps the feet at least `rise` up, under a ceiling `room` above the
 * head. Meeting the ceiling starts the fall. */
static int ticks_aloft(int32_t rise, int32_t room) {
    enum { PEAK = 5 };
    int ticks = 0, tick = 0;
    for (; tick <= PEAK && ww_jump_arc[tick] < room; tick++)
        ticks++;
    int32_t lowered = WW_JUMP_HEIGHT - WW_MIN(room, WW_JUMP_HEIGHT);
    ticks = WW_MIN(ticks, PEAK);
    for (tick = PEAK; tick < WW_JUMP_TICKS && ww_jump_arc[tick] - lowered >= rise; tick++)
        ticks++;
    return tick > PEAK ? ticks : 0;
}

static int32_t reach(int ticks, bool sprinting) {
    static const int16_t walking[WW_JUMP_TICKS + 1] = {0,   33,  55,  77,  101, 126, 152, 178,
                                                       205, 233, 262, 291, 320, 350, 380};
    enum { FIRST_TICK = 75, LATER_TICKS = 45 };
    return sprinting && ticks ? FIRST_TICK + (ticks - 1) * LATER_TICKS : walking[ticks];
}

static int32_t lowest_ceiling(const lane *lanes, int length) {
    int32_t lowest = INT32_MAX;
    for (int i = 0; i <= length; i++)
        lowest = WW_MIN(lowest, lanes[i].ceiling);
    return lowest;
}

/* The most that a jump may cover, whatever its reach. A slow or slippery floor spoils the run-up.
 * A jump may scrape along a ceiling, but where one steps down its edge may take all the speed. */
static int32_t longest_allowed(const ww_spot *from, const ww_spot *to, const lane *lanes,
                               int length) {
    int32_t lintel = INT32_MAX;
    for (int i = 1; i <= length; i++)
        if (lanes[i].ceiling < lanes[i - 1].ceiling)
            lintel = WW_MIN(lintel, lanes[i].ceiling);
    if (from->floor->speed_percent < 100 || lintel < from->feet + HIGH_LINTEL)
        return EASY;
    if (ww_is_slippery(from->floor) || lintel != INT32_MAX)
        return to->feet > from->feet ? EASY : MODEST;
    return INT32_MAX;
}

/* Sets what the jump asks of the player. False if it is out of reach. */
static bool rate(const ww_spot *from, const ww_spot *to, const lane *lanes, int length,
                 ww_move_draft *draft) {
    /* Over a harmful floor, the player's centre must be in the air from edge to edge. */
    int32_t takeoff =
        lanes[1].top == from->feet ? WW_MIN(lanes[0].leave, WW_BLOCK / 2) : lanes[0].leave;
    int32_t landing = lanes[length - 1].top >= to->feet && !lanes[length - 1].harmless
                          ? WW_MAX(lanes[length].enter, -WW_BLOCK / 2)
                          : lanes[length].enter;
    int32_t distance = length * WW_BLOCK + landing - takeoff;
    int32_t ceiling = lowest_ceiling(lanes, length);
    bool roofed = ceiling != INT32_MAX;
    int ticks =
        ticks_aloft(to->feet - from->feet, roofed ? ceiling - from->feet - WW_HEIGHT : INT32_MAX);
    int32_t needed = distance + (takeoff < EDGE ? SHORT_RUN : 0);
    int32_t longest = longest_allowed(from, to, lanes, length);
    bool poor_landing = lanes[length].leave - lanes[length].enter < 2 * EDGE - WW_BLOCK / 2 ||
                        ww_is_slippery(to->floor);
    if (needed > reach(ticks, true) || distance > longest || (poor_landing && length > WIDEST))
        return false;
    if (needed + SLACK > reach(ticks, false) || (longest == MODEST && distance > EASY))
        draft->flags |= WW_EDGE_SPRINTS | WW_EDGE_FULL_SPEED;
    else if (distance > EASY)
        draft->flags |= WW_EDGE_FULL_SPEED;
    draft->fixed +=
        LINING_UP * (2 * (needed + SLACK > reach(ticks, true)) + (roofed || poor_landing));
    return true;
}

/* Whether the gap is clear, and more than a dip that could be walked. */
static bool needs_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int heading,
                       const lane *lanes, int length) {
    int32_t low = WW_MIN(from->feet, to->feet);
    bool needed = false;
    for (int i = 0; i <= length; i++) {
        bool over_gap = i > 0 && i < length;
        int32_t from_height = over_gap ? low : i ? to->feet : from->feet;
        int32_t high = WW_MIN(from->feet + CLEARANCE, lanes[i].ceiling);
        if ((over_gap && lanes[i].top > low) ||
            (ww_overlay_traits(overlay, ww_cell_ahead(from->cell, heading, i, 0), from_height,
                               high) &
             IN_THE_WAY))
            return false;
        needed |= over_gap && (!lanes[i].harmless || lanes[i].top < to->feet - WW_BLOCK);
    }
    return needed;
}

static void add_landing(ww_overlay *overlay, const ww_spot *from, int heading, const lane *lanes,
                        int length, ww_successors *successors) {
    int32_t top = lanes[length].top;
    if (top < from->feet - DEEPEST || top > from->feet + WW_JUMP_HEIGHT)
        return;
    ww_cell cell = ww_cell_ahead(from->cell, heading, length, ww_level_of(top) - from->cell.y);
    ww_move_draft draft = {
        .move = WW_MOVE_GAP, .run = length * WW_STRAIGHT_RUN, .fixed = IN_THE_AIR};
    ww_spot to;
    if (ww_spot_at(overlay, cell, &to) && to.floor && to.feet == top &&
        needs_jump(overlay, from, &to, heading, lanes, length) &&
        rate(from, &to, lanes, length, &draft))
        ww_add_move(overlay, from, &to, &draft, successors);
}

void ww_add_gaps(ww_overlay *overlay, const ww_spot *from, int heading, ww_successors *successors) {
    if (!ww_can_jump(from))
        return;
    lane lanes[WIDEST + 2];
    for (int length = 0; length <= WIDEST + 1; length++) {
        const lane *column = &lanes[length];
        lanes[length] = survey(overlay, from, heading, length);
        if (length > 1)
            add_landing(overlay, from, heading, lanes, length, successors);
        bool walkable = column->harmless && column->top >= from->feet - WW_STEP_UP;
        if (column->top > from->feet || (length && walkable))
            return;
    }
}
