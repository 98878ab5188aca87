/* Sweeps, and the bitmaps that make them quick.
 *
 * A sweep walks a line and casts two rays from each cell on it. With 8 neighbours the line is a
 * diagonal and the rays are its two sides. With 4 it runs south or north, and they go east and
 * west. Sweep `s` moves to the right of heading `s`, which is its first ray's.
 *
 * Most rays just hit a wall. An atlas marks those that do not, and where each line ends, with the
 * bits of a line side by side, so that three loads survey 32 steps. It only saves time: a survey
 * without one leads to the same jump points in the same order. */
#ifndef WW_GRID_JUMP_ATLAS_H
#define WW_GRID_JUMP_ATLAS_H

#include "grid/jump/lanes.h"

#define WW_SURVEY_STEPS 32

/* The direction of a sweep's line, and the heading of its second ray. */
WW_INLINE unsigned ww_sweep_direction(unsigned sweep, bool diagonal) {
    return (2 * sweep + 2 - diagonal) % WW_DIRECTIONS;
}

WW_INLINE unsigned ww_second_heading(unsigned sweep, bool diagonal) {
    return (sweep + 2 - diagonal) % WW_HEADINGS;
}

/* Bit i stands for the cell i steps along the line. Bits past the lowest of `last` mean nothing. */
typedef struct ww_survey {
    uint32_t last;    /* the line cannot go on from here */
    uint32_t live[2]; /* the first and the second ray may find a jump point */
} ww_survey;

typedef struct ww_atlas {
    bool diagonal;
    struct ww_charts {
        ww_layout live[2];
        int64_t last_after; /* from a cell's bit in live[0] to its bit of `last` */
    } sweeps[WW_HEADINGS];
    uint64_t bits[];
} ww_atlas;

/* About how many steps of surveying without an atlas take as long as making one; UINT64_MAX where
 * it would take too much memory. */
uint64_t ww_atlas_price(const ww_lanes *lanes, bool diagonal);

/* The atlas, which the first call makes and publishes. NULL if memory ran out. */
const ww_atlas *ww_atlas_of(ww_lanes *lanes, bool diagonal, const ww_allocator *allocator);

/* Flips a point's bit in one view, and mends what the atlases derive from that view. */
void ww_flip_with_atlases(ww_lanes *lanes, unsigned heading, ww_point point);

WW_INLINE ww_survey ww_look_up_survey(const ww_atlas *atlas, unsigned sweep, ww_point from) {
    const struct ww_charts *charts = &atlas->sweeps[sweep];
    uint64_t first = ww_place(&charts->live[0], from), second = ww_place(&charts->live[1], from);
    return (ww_survey){
        (uint32_t)ww_bits_from(atlas->bits, first + charts->last_after),
        {(uint32_t)ww_bits_from(atlas->bits, first), (uint32_t)ww_bits_from(atlas->bits, second)}};
}

/* Whether a sweep can step on from the floor at bit `place` of its view. It cuts no corner. */
WW_INLINE bool ww_sweep_goes_on(const ww_lanes *lanes, unsigned sweep, uint64_t place,
                                bool diagonal) {
    uint64_t needed = diagonal ? 3 : 1, row_bits = (uint64_t)lanes->views[sweep].row_bytes * 8;
    return (ww_bits_from(lanes->bits, place) & ww_bits_from(lanes->bits, place + row_bits) &
            needed) == needed;
}

/* Adds the steps that it takes to `walked`. */
WW_INLINE ww_survey ww_walk_survey(const ww_lanes *lanes, unsigned sweep, ww_point at,
                                   bool diagonal, uint64_t *walked) {
    ww_survey survey = {0};
    for (int step = 0; step < WW_SURVEY_STEPS && !survey.last; step++) {
        uint32_t first = ww_cast_ray(lanes, sweep, at).openings != 0;
        uint32_t second = ww_cast_ray(lanes, ww_second_heading(sweep, diagonal), at).openings != 0;
        uint64_t place = ww_place(&lanes->views[sweep].layout, at);
        survey.live[0] |= first << step;
        survey.live[1] |= second << step;
        survey.last = (uint32_t)!ww_sweep_goes_on(lanes, sweep, place, diagonal) << step;
        ++*walked;
        at = ww_neighbor(at, ww_sweep_direction(sweep, diagonal));
    }
    return survey;
}

#endif
