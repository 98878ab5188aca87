#include "voxel/moves/box_sweep.h"

enum {
    LEVELS = 6,             /* of each column: from one under the feet */
    LONGEST_STRIDE = 32,    /* with nothing underfoot, before the feet sink */
    PULL_UP = WW_BLOCK + 10 /* out of water or off a ladder, above the cell's floor */
};

/* A solid on the way. The way runs from 0 to WW_BLOCK. */
typedef struct obstacle {
    ww_solid solid;
    int32_t enter, leave;
} obstacle;

typedef struct course {
    int32_t height; /* of the body */
    int count;
    obstacle items[4 * LEVELS * WW_MAX_SOLIDS]; /* in order of `enter` */
} course;

/* Narrows a span to where `direction * distance` lies between `min` and `max`. */
static void narrow(int direction, int32_t min, int32_t max, int32_t *enter, int32_t *leave) {
    if (direction) {
        *enter = WW_MAX(*enter, direction > 0 ? min : -max);
        *leave = WW_MIN(*leave, direction > 0 ? max : -min);
    } else if (min >= 0 || max <= 0) {
        *leave = INT16_MIN;
    }
}

/* Where along a level heading the player's centre overlaps a solid, both ends excluded, counted
 * from the centre of the solid's cell plus (dx, dz) cells back. False if nowhere. */
static bool solid_span(const ww_solid *solid, int heading, int dx, int dz, int32_t *enter,
                       int32_t *leave) {
    *enter = INT16_MIN;
    *leave = INT16_MAX;
    narrow(ww_heading_x[heading], solid->min_x + dx * WW_BLOCK, solid->max_x + dx * WW_BLOCK, enter,
           leave);
    narrow(ww_heading_z[heading], solid->min_z + dz * WW_BLOCK, solid->max_z + dz * WW_BLOCK, enter,
           leave);
    return *enter < *leave;
}

static void insert(course *way, obstacle item) {
    int at = way->count++;
    for (; at && way->items[at - 1].enter > item.enter; at--)
        way->items[at] = way->items[at - 1];
    way->items[at] = item;
}

static void gather_column(ww_overlay *overlay, const ww_spot *from, int heading, int dx, int dz,
                          course *way) {
    /* No move lifts the feet by more than a jump and a step. One off a ladder lifts them two
     * cells, which takes the head into no further cell. */
    int32_t highest = from->feet + WW_JUMP_HEIGHT + WW_STEP_UP + WW_HEIGHT;
    ww_cell cell = {from->cell.x + dx, from->cell.y - 1, from->cell.z + dz};
    for (; cell.y * WW_BLOCK < highest; cell.y++) {
        const ww_block_form *form = ww_overlay_form(overlay, cell);
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = form->box_count ? ww_solids_of(form, cell.y, solids) : 0; i-- > 0;) {
            obstacle item = {.solid = solids[i]};
            if (solid_span(&item.solid, heading, dx, dz, &item.enter, &item.leave) &&
                item.enter < WW_BLOCK && item.leave > 0)
                insert(way, item);
        }
    }
}

/* The lowest the feet can be at `distance` and no lower than `feet`, clear of all that begins
 * there. */
static const obstacle *top_of_wall(const course *way, const obstacle *wall) {
    for (int i = 0; i < way->count; i++) {
        const obstacle *other = &way->items[i];
        if (other->enter == wall->enter &&
            ww_solid_meets_body(&other->solid, wall->solid.high, way->height)) {
            wall = other;
            i = -1;
        }
    }
    return wall;
}

/* The lowest underside above `feet` of all that the box is under at `distance`. */
static int32_t ceiling_at(const course *way, int32_t distance, int32_t feet) {
    int32_t ceiling = INT32_MAX;
    for (int i = 0; i < way->count && way->items[i].enter < distance; i++) {
        const obstacle *item = &way->items[i];
        if (item->leave > distance && item->solid.high > feet &&
            item->solid.low != item->solid.high)
            ceiling = WW_MIN(ceiling, item->solid.low);
    }
    return ceiling;
}

/* The highest floor under `feet` at `distance`, if any. */
static const obstacle *floor_at(const course *way, int32_t distance, int32_t feet) {
    const obstacle *floor = NULL;
    for (int i = 0; i < way->count && way->items[i].enter < distance; i++) {
        const obstacle *item = &way->items[i];
        if (item->leave >= distance && item->solid.high < feet &&
            (!floor || item->solid.high > floor->solid.high))
            floor = item;
    }
    return floor;
}

/* A jump moves a tick at a time, and at one of them the body must fit the opening over the wall. */
static bool jump_fits(const course *way, const obstacle *wall, int32_t feet) {
    int32_t room_before = ceiling_at(way, wall->enter, feet) - WW_HEIGHT;
    int32_t room_after = ceiling_at(way, wall->enter + 1, wall->solid.high) - WW_HEIGHT;
    for (int tick = 0; tick < WW_JUMP_TICKS; tick++) {
        int32_t height = WW_MIN(feet + ww_jump_arc[tick], room_before);
        if (height >= wall->solid.high && height <= room_after)
            return true;
    }
    return false;
}

static bool can_lift(const course *way, const ww_spot *from, const obstacle *wall, int32_t feet) {
    if (from->hold || !from->floor)
        return wall->solid.high <= from->cell.y * WW_BLOCK + PULL_UP;
    return ww_can_jump(from) && jump_fits(way, wall, feet);
}

/* One who has climbed onto the top edge of a ladder may still jump from it. */
static bool is_on_top_rung(const ww_spot *from, const ww_box_sweep *sweep) {
    return from->hold == WW_HOLD_CLIMB && (from->inside->traits & WW_TRAIT_LADDER) &&
           sweep->feet == (from->cell.y + 1) * WW_BLOCK && sweep->takeoff < sweep->feet;
}

/* Gets the feet onto a wall that begins in the body's way. */
static bool mount(const course *way, const ww_spot *from, const obstacle *wall,
                  ww_box_sweep *sweep) {
    int32_t top = wall->solid.high;
    bool on_rung = is_on_top_rung(from, sweep);
    if (!wall->solid.bears || ceiling_at(way, wall->enter, sweep->feet) < top + way->height ||
        top > (on_rung ? sweep->feet + WW_BLOCK : from->feet + WW_JUMP_HEIGHT + WW_STEP_UP))
        return false;
    bool on_ground = from->floor || sweep->lifted;
    if (!on_ground || top - sweep->feet > WW_STEP_UP) {
        if (on_rung ? !jump_fits(way, wall, sweep->feet)
                    : sweep->lifted || !can_lift(way, from, wall, sweep->feet))
            return false;
        sweep->lifted = true;
        sweep->takeoff = sweep->feet;
    }
    sweep->feet = top;
    sweep->ridge = WW_MAX(sweep->ridge, top);
    return true;
}

static bool follow(const course *way, const ww_spot *from, ww_box_sweep *sweep) {
    int32_t borne_until = from->hold ? WW_BLOCK / 2 : 0;
    for (int i = 0; i < way->count; i++) {
        const obstacle *next = &way->items[i];
        bool level = next->solid.high == sweep->feet;
        if (!level && !ww_solid_meets_body(&next->solid, sweep->feet, way->height))
            continue;
        if (next->enter > borne_until + LONGEST_STRIDE) {
            const obstacle *floor = floor_at(way, next->enter, sweep->feet);
            if (!floor || !floor->solid.bears)
                return false;
            sweep->feet = floor->solid.high;
            level = false;
        }
        if (!level) {
            next = top_of_wall(way, next);
            if (!mount(way, from, next, sweep))
                return false;
            borne_until = next->leave;
        }
        if (next->solid.bears)
            borne_until = WW_MAX(borne_until, next->leave);
    }
    return true;
}

bool ww_sweep_box(ww_overlay *overlay, const ww_spot *from, int heading, ww_box_sweep *sweep) {
    int dx = ww_heading_x[heading], dz = ww_heading_z[heading];
    course way;
    way.count = 0;
    gather_column(overlay, from, heading, 0, 0, &way);
    gather_column(overlay, from, heading, dx, dz, &way);
    if (dx && dz) {
        gather_column(overlay, from, heading, dx, 0, &way);
        gather_column(overlay, from, heading, 0, dz, &way);
    }
    *sweep = (ww_box_sweep){.feet = from->feet, .ridge = from->feet};
    way.height = WW_HEIGHT;
    if (!from->crouched && follow(&way, from, sweep))
        return true;
    *sweep = (ww_box_sweep){.feet = from->feet, .ridge = from->feet, .crouched = true};
    way.height = WW_CROUCHED_HEIGHT;
    return from->floor && !from->hold && follow(&way, from, sweep) && !sweep->lifted;
}
