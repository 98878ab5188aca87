/* Tours in a world, where the way back seldom costs what the way there did. */
#ifndef WENDWAY_WORLD_TOUR_H
#define WENDWAY_WORLD_TOUR_H

#include "wendway/options.h"
#include "wendway/planner.h"
#include "wendway/tour.h"

// clang-format off
#define WW_WORLD_TOUR_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_world_tour_options) \
    OPTION(GROUP)(ww_tour_options, tour, ww_tour_defaults) \
    OPTION(GROUP)(ww_abilities, abilities, ww_abilities_defaults) \
    WW_THREAD_OPTIONS(OPTION)
// clang-format on

/* `dig` and `place` are refused: one leg would change the others. */
typedef struct ww_world_tour_options {
    WW_WORLD_TOUR_OPTIONS(WW_MEMBER)
} ww_world_tour_options;

WW_DEFAULTS(ww_world_tour_options, ww_world_tour_defaults, WW_WORLD_TOUR_OPTIONS);

/* Legs and steps are empty unless a tour was found. */
typedef struct ww_world_itinerary {
    ww_tour tour;
    ww_tour_leg *legs;
    size_t leg_count;

    /* One route from the start on, with costs counted from there. Each leg is priced with the doors
     * as they were at first, but `use` allows for what earlier legs have swung. */
    ww_step *steps;
    size_t step_count;

    /* Private. */
    ww_cell *used;
    ww_allocator allocator;
} ww_world_itinerary;

/* The cheapest walk from `stops[0]` that visits all the others. A stop that ww_world_route would
 * refuse is WW_BAD_ARGUMENT, and so is one with the head under water, from which a leg could not
 * start with full breath. NULL options mean the defaults. */
WW_API ww_status ww_world_tour(const ww_world *world, const ww_cell *stops, size_t count,
                               const ww_world_tour_options *options, ww_world_itinerary *itinerary,
                               ww_error *error);

WW_API void ww_world_itinerary_release(ww_world_itinerary *itinerary);

#endif
