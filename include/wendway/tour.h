/* The best order of visits: over any matrix of costs, or between cells of a grid.
 *
 * Stops are numbered from 0, and stop 0 is where the tour starts. */
#ifndef WENDWAY_TOUR_H
#define WENDWAY_TOUR_H

#include "wendway/options.h"
#include "wendway/route.h"

/* The most stops, the start included. More are refused with WW_TOO_LARGE. */
#define WW_TOUR_MAX_STOPS 5000

/* The value of `gap` that goes by size: a proof for up to WW_TOUR_PROOF_STOPS stops. With more, the
 * search ends within 1.3% of the bound, or within 2% once it has stopped gaining. */
#define WW_TOUR_GAP_AUTO (-1.0)
#define WW_TOUR_PROOF_STOPS 256

// clang-format off
#define WW_EFFORT_OPTIONS(OPTION) \
    OPTION(NUMBER)(double, max_ms, 10000, 0, INFINITY, \
        "milliseconds for choosing the order, not for measuring the legs; 0 is no limit") \
    OPTION(NUMBER)(double, gap, WW_TOUR_GAP_AUTO, 0, INFINITY, \
        "settle for this fraction above the lower bound; 0 asks for a proof") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* How hard to try. When time runs out, the best order so far is returned. */
typedef struct ww_tour_effort {
    WW_EFFORT_OPTIONS(WW_MEMBER)
} ww_tour_effort;

WW_DEFAULTS(ww_tour_effort, ww_tour_effort_defaults, WW_EFFORT_OPTIONS);

// clang-format off
#define WW_TOUR_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_tour_options) \
    OPTION(FLAG)(closed, false, "come back to the start") \
    OPTION(NUMBER)(uint32_t, first, 0, 0, INFINITY, \
        "the stop to visit before all others, counted from 1; 0 leaves that open") \
    OPTION(NUMBER)(double, deadline, INFINITY, 0, INFINITY, \
        "the most that the leg to that first stop may cost") \
    OPTION(GROUP)(ww_tour_effort, effort, ww_tour_effort_defaults)
// clang-format on

typedef struct ww_tour_options {
    WW_TOUR_OPTIONS(WW_MEMBER)
} ww_tour_options;

WW_DEFAULTS(ww_tour_options, ww_tour_defaults, WW_TOUR_OPTIONS);

typedef enum ww_tour_outcome {
    WW_TOUR_FOUND,       /* there is a tour; `optimal` says whether it is proved the best */
    WW_TOUR_UNREACHABLE, /* proved: no order visits every stop */
    WW_TOUR_TOO_LATE,    /* the first stop cannot be reached by its deadline */
    WW_TOUR_BUDGET       /* so many legs are impossible that time ran out before any order worked */
} ww_tour_outcome;

/* "found", "unreachable", "too-late" or "budget". */
WW_API const char *ww_tour_outcome_name(ww_tour_outcome outcome);

typedef struct ww_tour {
    ww_tour_outcome outcome;
    double cost;        /* infinity unless a tour was found */
    double lower_bound; /* no tour costs less; equal to `cost` when that is optimal */
    bool optimal;       /* proved: no tour is cheaper by as much as a millionth of its cost */
    double first_cost;  /* of the leg to `first`, in time or not; 0 without that option */

    /* With WW_TOUR_UNREACHABLE, there is no way from stop `no_way_from` to stop `no_way_to`. Both
     * are 0 when no one pair is to blame, which cannot happen if the costs are those of cheapest
     * routes. */
    uint32_t no_way_from, no_way_to;
} ww_tour;

/* Finds the cheapest order that visits each of `count` stops once. `costs[i * count + j]` is the
 * cost from stop i to stop j: 0 or more, or infinity where there is no way. It need not equal the
 * cost from j to i, and the diagonal is ignored. A negative or NaN cost is WW_BAD_DATA.
 *
 * When a tour is found, `order[0 .. count)` lists the stops, starting with 0. NULL options mean the
 * defaults. */
WW_API ww_status ww_tour_solve(const ww_host *host, const double *costs, size_t count,
                               const ww_tour_options *options, uint32_t *order, ww_tour *tour,
                               ww_error *error);

/* ---- Tours on a map ---- */

/* The way from one stop to the next. The last leg of a closed tour leads to stop 0. */
typedef struct ww_tour_leg {
    uint32_t stop; /* where it ends */
    double cost;
    size_t end; /* the place in the path where it ends and the next leg begins */
} ww_tour_leg;

// clang-format off
#define WW_GRID_TOUR_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_grid_tour_options) \
    OPTION(GROUP)(ww_tour_options, tour, ww_tour_defaults) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    WW_THREAD_OPTIONS(OPTION)
// clang-format on

typedef struct ww_grid_tour_options {
    WW_GRID_TOUR_OPTIONS(WW_MEMBER)
} ww_grid_tour_options;

WW_DEFAULTS(ww_grid_tour_options, ww_grid_tour_defaults, WW_GRID_TOUR_OPTIONS);

/* Legs and path are empty unless a tour was found. */
typedef struct ww_grid_itinerary {
    ww_tour tour;
    ww_tour_leg *legs;
    size_t leg_count;
    ww_point *path; /* every cell, from the start on */
    size_t path_count;
    ww_allocator allocator;
} ww_grid_itinerary;

/* The cheapest walk from `stops[0]` that visits all the others. A stop outside the grid or in a
 * wall is WW_BAD_ARGUMENT. NULL options mean the defaults. */
WW_API ww_status ww_grid_tour(const ww_grid *grid, const ww_point *stops, size_t count,
                              const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                              ww_error *error);

WW_API void ww_grid_itinerary_release(ww_grid_itinerary *itinerary);

#endif
