/* A route across your own array of costs, and another after the map has changed. */
#include <stdio.h>

#include <wendway/wendway.h>

static const float costs[4][6] = {
    {1, 1, 1, 0, 1, 1}, /* 0 is a wall */
    {1, 5, 5, 0, 1, 1},
    {1, 5, 5, 1, 1, 1},
    {1, 1, 1, 1, 0, 1},
};

static ww_status print_route(ww_search *search, ww_error *error) {
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;

    ww_route route;
    ww_status status =
        ww_grid_route(search, (ww_point){0, 0}, (ww_point){5, 0}, &options, &route, error);
    if (status != WW_OK)
        return status; /* bad input, or out of memory */

    printf("%s, cost %g:", ww_outcome_name(route.outcome), route.cost);
    for (size_t i = 0; i < route.count; i++)
        printf(" %d,%d", route.points[i].x, route.points[i].y);
    printf("\n");
    return WW_OK;
}

int main(void) {
    ww_array array = {.data = costs,
                      .element = WW_FLOAT32,
                      .width = 6,
                      .height = 4,
                      .x_stride = sizeof costs[0][0],
                      .y_stride = sizeof costs[0]};
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_error error;

    bool failed = ww_grid_from_array(NULL, &array, &grid, &error) ||
                  ww_search_create(grid, &search, &error) || print_route(search, &error) ||
                  ww_grid_set_cost(grid, (ww_point){3, 0}, 1, &error) ||
                  print_route(search, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    ww_search_destroy(search);
    ww_grid_destroy(grid);
    return failed;
}
