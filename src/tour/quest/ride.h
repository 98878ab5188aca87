/* The knight's least times from one cell to all others, teleports included.
 *
 * A state is a cell in one of two phases: on foot, or powered, once he has been on a generator. He
 * may also stay on foot after that, so times on foot are those of the plain grid. */
#ifndef WW_TOUR_QUEST_RIDE_H
#define WW_TOUR_QUEST_RIDE_H

#include "grid/points.h"
#include "tour/quest/quest.h"

#define WW_UNREACHED INT32_MAX

enum { WW_ON_FOOT, WW_POWERED };

/* A quest laid out for searching, with a rim of walls and a copy for each phase. Rides share it. */
typedef struct ww_realm {
    int32_t stride, cells; /* of one phase */
    int phases;            /* 1 if no teleport can ever be used */
    char *letters;
    WW_LIST(int32_t) teleports[10]; /* their powered states, by digit */
} ww_realm;

/* Each function that returns bool gives false if memory ran out; release the object either way. */
bool ww_realm_init(ww_realm *realm, const ww_quest *quest);
void ww_realm_release(ww_realm *realm, const ww_allocator *allocator);

static inline int32_t ww_realm_state(const ww_realm *realm, ww_point cell, int phase) {
    return phase * realm->cells + (cell.y + 1) * realm->stride + cell.x + 1;
}

typedef struct ww_ride {
    const ww_realm *realm;
    int32_t *times; /* for each state that is no wall, not counting the cell of the source */
    int32_t *queue;
    int32_t jumped_from[10]; /* the first powered teleport to be reached, by digit */
    int32_t generator_time;  /* to the nearest generator */
} ww_ride;

bool ww_ride_init(ww_ride *ride, const ww_realm *realm, const ww_allocator *allocator);
void ww_ride_release(ww_ride *ride, const ww_allocator *allocator);

/* Rides from the state `source` until the time of `target` is known, or with 0 all the way. */
void ww_ride_run(ww_ride *ride, int32_t source, int32_t target);

/* Appends the way to a state that was reached, leaving out the cell of the source. */
bool ww_ride_trace(const ww_ride *ride, int32_t target, const ww_allocator *allocator,
                   ww_points *path);

#endif
