#include "tour/legs.h"

#include "base/error.h"
#include "base/memory.h"

ww_status ww_tour_legs(const ww_host *host, const double *costs, size_t count,
                       const ww_tour_options *options, ww_tour *tour, ww_tour_leg **legs,
                       size_t *leg_count, ww_error *error) {
    uint32_t *order = ww_allocate_zeroed(&host->allocator, count + 1, sizeof *order);
    *legs = ww_allocate(&host->allocator, count, sizeof **legs);
    ww_status status = order && *legs
                           ? ww_tour_solve(host, costs, count, options, order, tour, error)
                           : ww_fail_memory(error);
    bool found = status == WW_OK && tour->outcome == WW_TOUR_FOUND;
    *leg_count = found ? count - 1 + (options->closed && count > 1) : 0;
    for (size_t leg = 0; leg < *leg_count; leg++)
        (*legs)[leg] = (ww_tour_leg){.stop = order[leg + 1],
                                     .cost = costs[order[leg] * count + order[leg + 1]]};
    ww_release(&host->allocator, order);
    return status;
}
