#include "tour/budget.h"

#include <float.h>

#include "base/error.h"
#include "base/services.h"

ww_tour_effort ww_tour_effort_defaults(void) {
    return (ww_tour_effort){.max_ms = 10000, .gap = WW_TOUR_GAP_AUTO};
}

ww_status ww_tour_effort_check(const ww_tour_effort *effort, ww_error *error) {
    if (!(effort->max_ms >= 0))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the time limit must be 0 or more, not %g",
                       effort->max_ms);
    if (!(effort->gap >= 0) && effort->gap != WW_TOUR_GAP_AUTO)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the gap must be 0 or more, not %g", effort->gap);
    return WW_OK;
}

ww_budget ww_budget_begin(const ww_host *host, const ww_tour_effort *effort) {
    return (ww_budget){.host = host, .effort = *effort, .began_ms = ww_now_ms(host)};
}

bool ww_budget_is_spent(ww_budget *budget) {
    if (budget->spent)
        return true;
    double elapsed = ww_now_ms(budget->host) - budget->began_ms;
    if (!budget->host->now_ms || elapsed >= budget->next_report_ms) {
        budget->next_report_ms = elapsed + WW_REPORT_EVERY_MS;
        budget->cancelled = !ww_report(&budget->effort.progress, -1);
    }
    double limit = budget->effort.max_ms;
    budget->spent = budget->cancelled || (limit > 0 && elapsed >= limit);
    return budget->spent;
}

ww_tour_effort ww_budget_share(const ww_budget *budget, double share) {
    ww_tour_effort effort = budget->effort;
    double left = effort.max_ms - (ww_now_ms(budget->host) - budget->began_ms);
    if (effort.max_ms > 0)
        effort.max_ms = WW_MAX(left * share, DBL_MIN); /* 0 would lift the limit */
    return effort;
}
