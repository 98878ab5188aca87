/* The order in which a walk is searched: a band of keys at a time.
 *
 * In order of key, the labels of a long search would come from all along a frontier of thousands of
 * blocks, each with its own cache misses. So within a band they go in order of cost, as a small
 * wave that runs along the frontier. The estimate is consistent, so each label that is expanded is
 * still final, and the first at a goal is still the cheapest.
 *
 * With greed a key may fall below the band, and then its label goes first. Whichever is expanded,
 * every other has a greater key or a greater cost, and that is all that the bound on greed needs.
 *
 * A band's last resorts are looked for a tile at a time, when later bands have closed the cells
 * round it. */
#ifndef WW_VOXEL_PLAN_SWEEP_H
#define WW_VOXEL_PLAN_SWEEP_H

#include "voxel/moves/open_ends.h"
#include "voxel/plan/bucket_queue.h"
#include "voxel/plan/last_resorts.h"

/* The bands whose takeoffs wait at one time. */
enum { WW_SWEEP_BANDS = 3 };

typedef enum ww_sweep_stage {
    WW_SWEEP_LOOKING,   /* for last resorts, between two bands */
    WW_SWEEP_GATHERING, /* the labels that a wave starts from */
    WW_SWEEP_EXPANDING,
    WW_SWEEP_LOOKING_EARLY /* within a band, from labels whose keys fell far below it */
} ww_sweep_stage;

typedef struct ww_sweep {
    bool is_on, is_greedy;
    ww_sweep_stage stage;
    uint32_t delay; /* the least that a last resort adds to a key; the bands that wait fit in it */
    uint32_t low, end;   /* of the band's keys; without greed `low` is 0 */
    uint32_t wave_keys;  /* how many from `low` up go by cost: all of them, or 0 */
    uint64_t wave_limit; /* the count of nodes at which the rest of the band goes by key */

    /* Of each recent band, the present one first. The last list is due, and is sorted by tile. */
    ww_takeoffs takeoffs[WW_SWEEP_BANDS + 1];
    uint32_t due[WW_SWEEP_BANDS];  /* the least key of a last resort from one that fell below it */
    WW_LIST(uint32_t) places;      /* by tile, for sorting */
    ww_open_ends_cache *open_ends; /* NULL until it is needed */
    ww_queue wave;
} ww_sweep;

struct ww_astar;

/* Turns it on for a search that has just been reset, if that is a walk whose estimate is known to
 * be consistent. */
void ww_sweep_begin(struct ww_astar *search);

void ww_sweep_reset(ww_sweep *sweep);
void ww_sweep_release(const ww_allocator *allocator, ww_sweep *sweep);

/* The queue to take the next label from, or NULL if the sweep has to advance first. */
WW_INLINE ww_queue *ww_sweep_next(ww_sweep *sweep, ww_queue *by_key, uint64_t nodes,
                                  bool is_greedy) {
    if (WW_UNLIKELY(sweep->stage != WW_SWEEP_EXPANDING))
        return NULL;
    uint32_t key = is_greedy || !sweep->wave_keys ? ww_queue_peek(by_key) : UINT32_MAX;
    for (int band = 0; is_greedy && band < WW_SWEEP_BANDS; band++)
        if (sweep->due[band] < (key < sweep->low ? key : sweep->end))
            return NULL;
    if (is_greedy && key < sweep->low) {
        sweep->due[0] = WW_MIN(sweep->due[0], key + sweep->delay);
        return by_key;
    }
    if (sweep->wave_keys)
        return nodes < sweep->wave_limit ? &sweep->wave : NULL;
    return key < sweep->end ? by_key : NULL;
}

/* Called when there is no such queue, or it is empty. False if no label is left at all. */
bool ww_sweep_advance(struct ww_astar *search);

void ww_sweep_each_queued(const struct ww_astar *search, void (*visit)(void *user, uint32_t label),
                          void *user);

#endif
