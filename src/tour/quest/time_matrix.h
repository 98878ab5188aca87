/* The least times between the dragon and the princesses, and the best order to visit them in. */
#ifndef WW_TOUR_QUEST_TIME_MATRIX_H
#define WW_TOUR_QUEST_TIME_MATRIX_H

#include <math.h>

#include "tour/quest/knight_search.h"

/* Stop 0 is the dragon, and the princesses follow in reading order. */
typedef struct ww_time_matrix {
    int32_t stops;
    int phases;
    ww_point *cells;

    /* `times[a + b]` holds the legs from phase a to phase b: on foot, by way of a generator, and
     * powered. Each is a square of `stops`. With one phase there is only the first. */
    int32_t *times[3];
    int32_t *generator_times; /* between each stop and the nearest generator, when powered */

    double dragon_times[2]; /* of reaching it in each phase; infinity if that is too late */
} ww_time_matrix;

/* Infinity where there is no way. */
static inline double ww_leg_time(const ww_time_matrix *table, int32_t from, int from_phase,
                                 int32_t to, int to_phase) {
    if (to_phase < from_phase || to_phase >= table->phases)
        return INFINITY;
    int32_t time = table->times[from_phase + to_phase][from * table->stops + to];
    return time == WW_UNREACHED ? INFINITY : (double)time;
}

/* An order of all the stops, from the dragon on. */
typedef struct ww_princess_order {
    int32_t *order;
    double time, lower_bound;
    int32_t powered_from; /* the first place in the order that is reached powered, or `stops` */
} ww_princess_order;

/* Fills in `rescue`, whose `order` has room. Every princess can be reached, and the dragon in time.
 */
ww_status ww_order_princesses(const ww_host *host, const ww_time_matrix *table,
                              const ww_tour_effort *effort, ww_princess_order *rescue,
                              ww_error *error);

#endif
