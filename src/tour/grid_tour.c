/* Tours between the cells of a grid. */
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/grid.h"
#include "grid/points.h"
#include "tour/legs.h"
#include "wendway/batch.h"

static ww_status choose_legs(const ww_grid *grid, const ww_point *stops, size_t count,
                             const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                             ww_error *error) {
    double *costs = ww_allocate(&itinerary->allocator, count * count, sizeof *costs);
    if (!costs)
        return ww_fail_memory(error);
    ww_matrix_options measuring = ww_matrix_defaults();
    measuring.movement = options->movement;
    measuring.threads = options->threads;
    measuring.progress = options->tour.effort.progress;
    ww_status status =
        ww_grid_cost_matrix(grid, stops, count, stops, count, &measuring, costs, error);
    if (status == WW_OK)
        status = ww_tour_legs(&grid->host, costs, count, &options->tour, &itinerary->tour,
                              &itinerary->legs, &itinerary->leg_count, error);
    ww_release(&itinerary->allocator, costs);
    return status;
}

static ww_status walk_legs(ww_search *search, const ww_point *stops,
                           const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                           ww_points *path, ww_error *error) {
    ww_route_options routing = ww_route_defaults();
    routing.movement = options->movement;
    routing.progress = options->tour.effort.progress;
    if (!WW_APPEND(&itinerary->allocator, path, stops[0]))
        return ww_fail_memory(error);
    for (ww_tour_leg *leg = itinerary->legs; leg < itinerary->legs + itinerary->leg_count; leg++) {
        ww_route route;
        size_t first = path->count - 1;
        WW_TRY(
            ww_grid_route(search, path->items[first], stops[leg->stop], &routing, &route, error));
        size_t cells = ww_route_cells(&route, NULL, 0);
        if (!WW_RESERVE(&itinerary->allocator, path, first + cells))
            return ww_fail_memory(error);
        path->count = first + ww_route_cells(&route, path->items + first, cells);
        leg->end = path->count - 1;
    }
    return WW_OK;
}

ww_status ww_grid_tour(const ww_grid *grid, const ww_point *stops, size_t count,
                       const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                       ww_error *error) {
    *itinerary = (ww_grid_itinerary){.allocator = grid->host.allocator};
    WW_TRY(ww_grid_tour_options_check(options, error));
    ww_grid_tour_options chosen = options ? *options : ww_grid_tour_defaults();
    WW_TRY(ww_tour_check(count, &chosen.tour, error));
    ww_status status = choose_legs(grid, stops, count, &chosen, itinerary, error);
    if (status == WW_OK && itinerary->tour.outcome == WW_TOUR_FOUND) {
        ww_search *search = NULL;
        ww_points path = {0};
        status = ww_search_create(grid, &search, error);
        if (status == WW_OK)
            status = walk_legs(search, stops, &chosen, itinerary, &path, error);
        ww_search_destroy(search);
        itinerary->path = path.items;
        itinerary->path_count = path.count;
    }
    if (status != WW_OK)
        ww_grid_itinerary_release(itinerary);
    return status;
}

void ww_grid_itinerary_release(ww_grid_itinerary *itinerary) {
    if (!itinerary)
        return;
    ww_release(&itinerary->allocator, itinerary->legs);
    ww_release(&itinerary->allocator, itinerary->path);
    *itinerary = (ww_grid_itinerary){.allocator = itinerary->allocator};
}
