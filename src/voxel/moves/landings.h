/* What the generators of gaps, bends and corners share. */
#ifndef WW_VOXEL_MOVES_LANDINGS_H
#define WW_VOXEL_MOVES_LANDINGS_H

#include "voxel/moves/gap.h"
#include "voxel/moves/masks.h"

enum { WW_MAX_LANDINGS = WW_GAP_SHELTERED + 4 };

/* Writes the spots of a column that a jump could end at, the highest first. It may leave out those
 * that rise no more than `served`. */
int ww_find_landings(ww_overlay *overlay, const ww_spot *from, ww_cell column, int32_t served,
                     bool vines, ww_spot landings[WW_MAX_LANDINGS]);

/* For a column that is in the way: whether a player could jump onto it, and go on from there. */
bool ww_is_low_wall(ww_overlay *overlay, const ww_spot *from, ww_cell column);

static inline bool ww_is_jump_wanted(const ww_overlay *overlay, ww_cell end) {
    ww_end_filter filter = overlay->jump_ends;
    return !filter.is_wanted || filter.is_wanted(filter.user, end);
}

/* A jump pays for its way along the grid, so that an octile estimate never overstates. */
static inline uint32_t ww_octile_run(ww_offset offset) {
    uint32_t width = (uint32_t)WW_MAX(offset.across, -offset.across);
    return width * WW_DIAGONAL_RUN + (offset.along - width) * WW_STRAIGHT_RUN;
}

static inline bool ww_is_cushioned(const ww_spot *spot) {
    return spot->floor && spot->floor->fall_percent < 100;
}

static inline bool ww_is_vine(const ww_spot *spot) {
    return spot->hold == WW_HOLD_CLIMB && !spot->inside->box_count && !spot->floor;
}

static inline bool ww_can_take_off(const ww_spot *from) {
    return from->floor && !from->hold && !from->hurts && !from->crouched;
}

static inline int ww_opposite_heading(int heading) {
    return heading / WW_STRAIGHT_HEADINGS * WW_STRAIGHT_HEADINGS +
           (heading + 2) % WW_STRAIGHT_HEADINGS;
}

static inline bool ww_is_good_ground(const ww_spot *spot) {
    const uint32_t unwelcome = WW_TRAIT_TRIGGER | WW_TRAIT_COBWEB | WW_TRAIT_PORTAL;
    return spot->floor && !spot->hurts && !spot->crouched && !(spot->body & unwelcome);
}

static inline ww_cell_kind ww_kind_at(ww_overlay *overlay, ww_cell cell, int rise) {
    return ww_cell_kind_of(ww_overlay_form(overlay, ww_cell_above(cell, rise)));
}

static inline void ww_mark_last_resorts(ww_successors *successors, int first) {
    for (int i = first; i < successors->count; i++)
        successors->items[i].edge = ww_as_last_resort(successors->items[i].edge);
}

#endif
