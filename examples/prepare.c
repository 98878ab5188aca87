/* Prepares a grid, saves its index, and answers routes from the saved copy. */
#include <stdio.h>

#include <wendway/wendway.h>

/* An open field with a long wall down the middle. */
static ww_status make_field(ww_grid **grid, ww_error *error) {
    ww_status status = ww_grid_create(NULL, 100, 100, 1, grid, error);
    for (int32_t y = 10; status == WW_OK && y < 90; y++)
        status = ww_grid_set_cost(*grid, (ww_point){50, y}, WW_WALL, error);
    return status;
}

static ww_status print_routes(const ww_grid *grid, ww_movement movement, ww_error *error) {
    ww_route_options options = ww_route_defaults();
    options.movement = movement;

    ww_search *search = NULL;
    ww_status status = ww_search_create(grid, &search, error);
    for (int32_t y = 0; status == WW_OK && y < 100; y += 25) {
        ww_route route;
        status =
            ww_grid_route(search, (ww_point){0, 40}, (ww_point){99, y}, &options, &route, error);
        if (status == WW_OK)
            printf("to 99,%d: cost %.2f, %zu points\n", y, route.cost, route.count);
    }
    ww_search_destroy(search);
    return status;
}

int main(void) {
    ww_prepare_options options = ww_prepare_defaults();
    options.movement.neighbors = 8;

    ww_grid *first = NULL, *second = NULL;
    ww_buffer saved = {0};
    ww_sink sink = ww_buffer_sink(&saved);
    ww_error error;

    bool failed = make_field(&first, &error) || ww_grid_prepare(first, &options, &error) ||
                  ww_grid_save_index(first, &sink, &error) || make_field(&second, &error) ||
                  ww_grid_load_index(second, saved.bytes, saved.size, &error) ||
                  print_routes(second, options.movement, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    ww_buffer_release(&saved);
    ww_grid_destroy(first);
    ww_grid_destroy(second);
    return failed;
}
