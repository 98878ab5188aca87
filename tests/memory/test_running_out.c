/* Failing each allocation in the calls that join one area to another. Each area tests its own. */
#include <string.h>

#include "base/error.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/internal/map_tools.h"
#include "wendway/internal/world_tools.h"
#include "wendway/wendway.h"

static bool drop(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static const ww_sink nowhere = {drop, NULL};

/* Writes and destroys a picture that was drawn with this status. */
static ww_status finish(ww_status status, ww_picture *const *picture) {
    WW_TRY(status);
    status = ww_picture_write(*picture, NULL, nowhere, NULL);
    ww_picture_destroy(*picture);
    return status;
}

typedef struct job {
    const char *path;
    ww_status (*work)(ww_map *map);
} job;

static ww_status open_and_work(const ww_host *host, void *context) {
    const job *asked = context;
    ww_map *map = NULL;
    WW_TRY(ww_map_open(host, asked->path, NULL, &map, NULL));
    ww_status status = asked->work(map);
    ww_map_destroy(map);
    return status;
}

static void fail_each(const char *path, ww_status (*work)(ww_map *map)) {
    fail_each_allocation(open_and_work, &(job){path, work});
}

/* ---- 2D maps ---- */

static ww_status read_lists(ww_map *map) {
    static const char queries_text[] = "0 0 3 3\n1 1 2 2\n", stops_text[] = "1 2\n";
    ww_stop_list stops;
    WW_TRY(ww_stop_list_read(&map->host, stops_text, strlen(stops_text), &stops, NULL));
    ww_stop_list_release(&stops);
    ww_query_list queries;
    WW_TRY(ww_queries_read(map, queries_text, strlen(queries_text), &queries, NULL));
    ww_status status = ww_grid_prepare_for_batch(map->grid, (const ww_query *)queries.coordinates,
                                                 queries.count, NULL, WW_PREPARE_ALWAYS, NULL);
    ww_queries_release(&queries);
    return status;
}

static ww_status tour_map(ww_map *map) {
    const ww_point stops[] = {{0, 0}, {3, 3}, {1, 2}};
    ww_grid_itinerary itinerary;
    ww_picture *picture = NULL;
    WW_TRY(ww_grid_tour(map->grid, stops, 3, NULL, &itinerary, NULL));
    ww_status status = ww_map_draw_tour(map, stops, 3, &itinerary, &picture, NULL);
    ww_grid_itinerary_release(&itinerary);
    return finish(status, &picture);
}

static ww_status route_near_goals(ww_map *map) {
    const ww_point goals[] = {{19, 7}, {19, 5}, {17, 7}, {17, 5}};
    ww_route_options options = ww_route_defaults();
    options.tolerance = 12;
    ww_search *search = NULL;
    ww_route route;
    WW_TRY(ww_search_create(map->grid, &search, NULL));
    ww_status status = ww_grid_route_begin(search, map->start, goals, 4, &options, NULL);
    for (route.outcome = WW_SEARCHING; status == WW_OK && route.outcome == WW_SEARCHING;)
        status = ww_grid_route_continue(search, 3, &route, NULL);
    ww_search_destroy(search);
    return status;
}

static ww_status edit_quest(ww_map *map) {
    ww_picture *picture = NULL;
    WW_TRY(ww_map_set_letter(map, (ww_point){1, 0}, 'H', NULL));
    return finish(ww_quest_draw(map->quest, NULL, &picture, NULL), &picture);
}

static ww_status edit_level(ww_map *map) {
    WW_TRY(ww_map_set_passage(map, (ww_point){0, 0}, WW_DOOR_EAST, false, NULL));
    return ww_map_write(map, "long-code", nowhere, NULL);
}

static ww_status trace_and_build(ww_map *map) {
    ww_contour contour;
    ww_contour_options options = ww_contour_defaults();
    options.all = true;
    ww_contour_state start = {{8, 2, 0}, WW_EAST, WW_DOWN};
    WW_TRY(ww_grid_contour(&map->host, map->grid, start, &options, &contour, NULL));
    ww_contour_release(&contour);
    return ww_map_write(map, "schem", nowhere, NULL);
}

TEST(on_2d_maps) {
    fail_each("examples/mouse.txt", read_lists);
    fail_each("examples/mouse.txt", tour_map);
    fail_each("examples/maze.txt", route_near_goals);
    fail_each("examples/quest.txt", edit_quest);
    fail_each("2EGFH2", edit_level);
    fail_each("examples/cave.txt", trace_and_build);
}

/* ---- Worlds ---- */

static const ww_cell near[] = {{0, 3, 2}, {2, 3, 2}};

static ww_status draw_field(ww_map *map) {
    ww_world_field_options options = ww_world_field_defaults();
    options.max_cost = 10;
    ww_world_field field = {0};
    ww_picture *picture = NULL;
    WW_TRY(ww_world_cost_field(map->world, near, 1, &options, &field, NULL));
    ww_status status = ww_world_draw_field(map->world, &field, &picture, NULL);
    ww_world_field_release(&field);
    WW_TRY(finish(status, &picture));
    return finish(ww_world_draw_top(map->world, &(ww_box){.max = {20, 9, 4}}, NULL, &picture, NULL),
                  &picture);
}

static ww_status draw_tour(ww_map *map) {
    ww_world_itinerary itinerary;
    ww_picture *picture = NULL;
    WW_TRY(ww_world_tour(map->world, near, 2, NULL, &itinerary, NULL));
    ww_status status = ww_world_draw_tour(map->world, &itinerary, &picture, NULL);
    ww_world_itinerary_release(&itinerary);
    return finish(status, &picture);
}

static ww_status draw_contour(ww_map *map) {
    ww_contour contour;
    ww_picture *picture = NULL;
    WW_TRY(ww_world_contour(map->world, (ww_contour_state){near[0], WW_EAST, WW_DOWN}, NULL,
                            &contour, NULL));
    ww_status status = ww_world_write_contour_function(map->world, &contour, nowhere, NULL);
    if (status == WW_OK)
        status = ww_world_draw_contour(map->world, &contour, &picture, NULL);
    ww_contour_release(&contour);
    return finish(status, &picture);
}

static ww_status replay_edits(ww_map *map) {
    ww_buffer log = {0};
    ww_sink sink = ww_buffer_sink(&log);
    ww_block pipe = 0;
    WW_TRY(ww_world_parse_block(map->world, "mod:pipe", &pipe, NULL));
    WW_TRY(ww_world_set_block(map->world, near[0], pipe, NULL));
    WW_TRY(ww_world_set_section(map->world, (ww_cell){9, 0, 9},
                                &(ww_section_blocks){&pipe, 1, NULL}, NULL));
    WW_TRY(ww_world_unload_chunk(map->world, (ww_chunk_pos){-40, 0}, NULL));
    assert_ok(ww_world_write_edits(map->world, sink, NULL));
    ww_status status = ww_world_apply_edits(map->world, log.bytes, log.size, NULL);
    ww_buffer_release(&log);
    return status;
}

static ww_status prepare_world(ww_map *map) {
    ww_world_query query = {near[0], {.cell = near[1]}};
    return ww_world_prepare_for_batch(map->world, &query, 1, NULL, WW_PREPARE_ALWAYS, NULL);
}

TEST(in_worlds) {
    fail_each("examples/tower.schem", draw_field);
    fail_each("examples/tower.schem", draw_tour);
    fail_each("examples/tower.schem", draw_contour);
    fail_each("examples/tower.schem", replay_edits);
    fail_each("examples/tower.schem", prepare_world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_2d_maps),
        cmocka_unit_test(in_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
