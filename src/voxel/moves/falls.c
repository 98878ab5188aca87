/* How a fall ends: its time, what breaks it, and the damage that is left. */
#include "voxel/moves/draft.h"

enum {
    TICKS_WHILE_WALKING = 3, /* of a fall, which the way across already pays for */
    LONGEST_PLUNGE = 20,
    WEB_SINKING = 255 * WW_TICK, /* for a block, at a 20th of one tick's gravity */
    SNOW_SINKING = 9 * WW_TICK,
    ROUNDS_DOWN_FROM = 4325 /* the DataVersion of 1.21.5; older games round damage up */
};

static double after_gravity(double downward) {
    return (downward + 0.08) * 0.98;
}

typedef struct fall {
    uint32_t ticks;
    double depth, speed; /* in blocks, at the end of the last tick */
} fall;

/* A fall from rest, until the feet are more than `height` lower. */
static fall fall_past(int32_t height) {
    fall now = {0};
    for (; now.depth < (double)height / WW_BLOCK; now.ticks++) {
        now.speed = after_gravity(now.speed);
        now.depth += now.speed;
    }
    return now;
}

/* Slime throws a player back up, until a bounce is low enough to be ended by sneaking. */
static uint32_t bounce_ticks(int32_t height) {
    uint32_t ticks = 0;
    while (height > WW_SAFE_FALL) {
        double climbed = 0, speed = -fall_past(height).speed;
        for (; (speed = after_gravity(speed)) < 0; ticks++)
            climbed -= speed;
        height = (int32_t)(climbed * WW_BLOCK);
        ticks += fall_past(height).ticks;
    }
    return ticks;
}

static const ww_block_form *landing_block(ww_overlay *overlay, const ww_spot *to) {
    ww_cell cell = {to->cell.x, ww_level_of(to->feet - WW_BLOCK / 5), to->cell.z};
    return ww_overlay_form(overlay, cell);
}

bool ww_takes_in_water(ww_overlay *overlay, ww_cell cell) {
    ww_block block = ww_overlay_block(overlay, cell);
    return ww_traits(ww_block_with(block, "waterlogged", "true")) & WW_TRAIT_WATER;
}

static void land(ww_overlay *overlay, ww_move_draft *draft, int32_t height, const ww_spot *to) {
    enum { WHOLE = 100 * WW_BLOCK };
    if (height <= WW_SAFE_FALL)
        return;
    const ww_block_form *block = landing_block(overlay, to);
    if (block->traits & WW_TRAIT_SLIME)
        draft->fixed += bounce_ticks(height) * WW_TICK;
    bool rounds_down =
        block->fall_percent < 100 && overlay->cursor.world->facts.data_version >= ROUNDS_DOWN_FROM;
    int32_t excess = (height - WW_SAFE_FALL) * block->fall_percent;
    draft->damage = (uint32_t)(excess + (rounds_down ? 0 : WHOLE - 1)) / WHOLE;
    if (draft->damage && !to->hold && (to->floor->traits & WW_TRAIT_CUBE) &&
        !to->inside->box_count && !(draft->flags & WW_EDGE_GAP) &&
        !ww_takes_in_water(overlay, ww_cell_above(to->cell, -1)))
        draft->flags |= WW_EDGE_BUCKET;
}

/* A cobweb resets the fall if some tick ends with the body in it; a fast fall can skip over one.
 * Returns the height from which the fall goes on, or `peak` if it is not caught. */
static int32_t catch_in_web(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *from,
                            const ww_spot *to, int32_t peak) {
    ww_cell cell = {to->cell.x, ww_level_of(peak + WW_HEIGHT), to->cell.z};
    int32_t top = INT32_MIN, bottom = 0;
    for (; cell.y >= to->cell.y; cell.y--)
        if (ww_overlay_form(overlay, cell)->traits & WW_TRAIT_COBWEB) {
            top = WW_MAX(top, (cell.y + 1) * WW_BLOCK);
            bottom = cell.y * WW_BLOCK;
        }
    if (top == INT32_MIN || top > from->feet || (from->body & WW_TRAIT_COBWEB))
        return peak;
    int32_t release = WW_MAX(bottom - WW_HEIGHT, to->feet);
    fall entry = fall_past(peak - top + 1);
    /* The ticks of a fall are known only if it starts by walking off a floor. */
    bool is_timed = from->floor && peak == from->feet;
    int32_t caught = is_timed ? peak - (int32_t)(entry.depth * WW_BLOCK)
                              : top - (int32_t)(entry.speed * WW_BLOCK);
    if (caught <= release + 1)
        return peak;
    draft->is_caught = true;
    draft->fixed += (uint32_t)(caught - release) * WEB_SINKING / WW_BLOCK;
    return release;
}

/* Powder snow stops any long fall. A player can only be counted on to leave one block of it. */
static bool lands_in_snow(ww_overlay *overlay, const ww_spot *to, int32_t peak) {
    uint32_t above =
        ww_overlay_traits(overlay, to->cell, (to->cell.y + 1) * WW_BLOCK, peak + WW_HEIGHT);
    return (to->inside->traits & WW_TRAIT_POWDER_SNOW) && !(above & WW_TRAIT_HURTS) &&
           !(ww_traits_underfoot(overlay, to->cell, to->feet) & WW_TRAIT_HURTS_ON_TOP);
}

uint32_t ww_fall_cost(int32_t height) {
    return height > WW_STEP_UP ? (fall_past(height).ticks - TICKS_WHILE_WALKING) * WW_TICK : 0;
}

static void add_fall(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *from,
                     const ww_spot *to, int32_t peak) {
    draft->fixed += ww_fall_cost(peak - to->feet);
    /* One who hangs or floats may let go anywhere in the lower half of the cell. */
    if (from->hold && !from->floor)
        peak = WW_MAX(peak, from->feet + WW_BLOCK / 2);
    if ((draft->touched | to->body) & WW_TRAIT_COBWEB)
        peak = catch_in_web(overlay, draft, from, to, peak);
    int32_t height = peak - to->feet;
    if (height <= WW_SAFE_FALL)
        return;
    if (to->hold == WW_HOLD_LIQUID) {
        draft->fixed += WW_MIN(height / WW_BLOCK, LONGEST_PLUNGE) * WW_TICK;
    } else if (lands_in_snow(overlay, to, peak)) {
        draft->is_caught = true;
        draft->flags |= WW_EDGE_POWDER_SNOW;
        draft->fixed += SNOW_SINKING;
    } else if (to->hold == WW_HOLD_NONE) {
        land(overlay, draft, height, to);
    } else if (to->inside->traits & WW_TRAIT_SCAFFOLDING) {
        draft->flags |= WW_EDGE_HURTS;
    }
}

void ww_add_falling_move(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int32_t peak,
                         const ww_move_draft *draft, ww_successors *successors) {
    enum { SLOWER_THAN_A_CELL_A_TICK = 6 * WW_BLOCK };
    ww_move_draft falling = *draft;
    add_fall(overlay, &falling, from, to, peak);
    if (!to->floor || peak - to->feet > WW_SAFE_FALL)
        ww_draft_hang(overlay, &falling, to);
    ww_add_move(overlay, from, to, &falling, successors);

    /* A client that cannot climb an open trapdoor falls through it to the ladder. */
    ww_spot ladder;
    if (to->hold == WW_HOLD_CLIMB && !to->floor && (to->inside->traits & WW_TRAIT_TRAPDOOR) &&
        peak - to->feet < SLOWER_THAN_A_CELL_A_TICK &&
        ww_spot_at(overlay, ww_cell_above(to->cell, -1), &ladder)) {
        falling = *draft;
        falling.move = WW_MOVE_DROP;
        ww_add_falling_move(overlay, from, &ladder, peak, &falling, successors);
    }
}

bool ww_may_break_fall(ww_overlay *overlay, ww_cell cell) {
    const uint32_t catches =
        WW_LIQUID | WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR | WW_TRAIT_POWDER_SNOW;
    const ww_block_form *inside = ww_overlay_form(overlay, cell);
    if ((inside->traits & catches) || inside->fall_percent < 100 ||
        ww_overlay_form(overlay, ww_cell_above(cell, -1))->fall_percent < 100)
        return true;
    /* A cobweb lets go of the head this far above a floor that is safe to drop to. */
    int32_t feet = cell.y * WW_BLOCK;
    return ww_overlay_traits(overlay, cell, feet, feet + WW_BLOCK + WW_SAFE_FALL + WW_HEIGHT) &
           WW_TRAIT_COBWEB;
}
