/* What tours on grids and in worlds share. */
#ifndef WW_TOUR_LEGS_H
#define WW_TOUR_LEGS_H

#include "wendway/tour.h"

/* Refuses a bad count or options before any costs are measured. */
ww_status ww_tour_check(size_t count, const ww_tour_options *options, ww_error *error);

/* Solves a tour over `costs`. If one is found, gives its legs, all but their `end`. The caller
 * releases `legs`, also after a failure. */
ww_status ww_tour_legs(const ww_host *host, const double *costs, size_t count,
                       const ww_tour_options *options, ww_tour *tour, ww_tour_leg **legs,
                       size_t *leg_count, ww_error *error);

#endif
