/* The clock and the progress callback of one search for an order. */
#ifndef WW_TOUR_BUDGET_H
#define WW_TOUR_BUDGET_H

#include "wendway/tour.h"

typedef struct ww_budget {
    const ww_host *host;
    ww_tour_effort effort;
    double began_ms, next_report_ms;
    bool spent;     /* stays set; the search then ends with what it has */
    bool cancelled; /* implies `spent` */
} ww_budget;

ww_budget ww_budget_begin(const ww_host *host, const ww_tour_effort *effort);

/* Reads the clock, reports progress if that is due, and says whether to stop. */
bool ww_budget_is_spent(ww_budget *budget);

/* The effort for a part of the search: at most `share` of the time that is left. */
ww_tour_effort ww_budget_share(const ww_budget *budget, double share);

#endif
