#include "tour/budget.h"

#include <float.h>

#include "base/compiler.h"
#include "base/services.h"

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
