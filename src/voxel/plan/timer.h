/* The deadline of a slice. Every long loop of the planner checks it after each round, and can
 * resume where it stopped. */
#ifndef WW_VOXEL_PLAN_TIMER_H
#define WW_VOXEL_PLAN_TIMER_H

#include "base/services.h"
#include "wendway/planner.h"

/* Effort is counted in plain nodes of a search. A caller's callback may take any time. */
enum { WW_EFFORT_PER_CLOCK_READ = 32, WW_CALLBACK_EFFORT = WW_EFFORT_PER_CLOCK_READ };

/* Never runs out when zeroed. */
typedef struct ww_timer {
    const ww_host *host;
    double end;      /* on the host's clock */
    uint32_t effort; /* since the last look at the clock */
    bool is_up;
} ww_timer;

/* `effort` is that of the work just done. */
static inline bool ww_time_is_up(ww_timer *timer, uint32_t effort) {
    if (timer->host && !timer->is_up && (timer->effort += effort) >= WW_EFFORT_PER_CLOCK_READ) {
        timer->effort = 0;
        timer->is_up = ww_now_ms(timer->host) >= timer->end;
    }
    return timer->is_up;
}

/* Gives a query's next slices another length, on the clock of `host` in place of the world's. */
void ww_planner_set_slice(ww_planner *planner, const ww_host *host, double slice_ms);

#endif
