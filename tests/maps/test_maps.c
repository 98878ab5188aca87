/* Maps through the C interface: damaged files, failing memory, rooms and pictures. */
#include <string.h>

#include "base/compiler.h"
#include "base/error.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/internal/drawing.h"
#include "wendway/internal/map_tools.h"
#include "wendway/wendway.h"

static const char *const samples[] = {
    "Title\n#####\n→ 2 #\n# █ @\n#####\n",
    "+--+--+\n|S    |\n+--+  +\n|G  G |\n+--+--+\n",
    "type octile\nheight 2\nwidth 3\nmap\n..T\nS.W\n",
    "a;b\n1;2,5\n\"3\";inf\n",
    "version 1\n0 m 3 2 0 0 1 1 1.4\n",
};

static ww_map *read_text(const char *text) {
    ww_map *map = NULL;
    assert_ok(ww_map_read(NULL, text, strlen(text), NULL, &map, NULL));
    return map;
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static ww_status draw_every_way(const ww_map *map, const ww_map_layers *layers) {
    ww_picture *picture = NULL;
    WW_TRY(ww_map_draw(map, layers, &picture, NULL));
    ww_picture_label(picture, 1, 1, WW_COLOR_WALL, "12");
    ww_status status = WW_OK;
    for (int format = 0; format <= WW_PICTURE_PNG && status == WW_OK; format++)
        status =
            ww_picture_write(picture, &OPTIONS(ww_picture_options, .format = format, .scale = 2),
                             (ww_sink){discard, NULL}, NULL);
    ww_picture_destroy(picture);
    return status;
}

static ww_status search_every_way(const ww_map *map, ww_search *search) {
    ww_query query = {map->has_start ? map->start : (ww_point){0, 0},
                      map->goal_count ? map->goals[0] : (ww_point){1, 0}};
    ww_route_options options = ww_route_defaults();
    options.trace = true;
    ww_route route;
    double cost = 0;
    ww_batch routes;
    WW_TRY(ww_grid_route_any(search, query.from, &query.to, 1, &options, &route, NULL));
    WW_TRY(ww_grid_cost_matrix(map->grid, &query.from, 1, &query.to, 1, NULL, &cost, NULL));
    WW_TRY(ww_grid_route_batch(map->grid, &query, 1, NULL, &routes, NULL));
    assert_true(costs_agree(cost, route.cost) && costs_agree(routes.routes[0].cost, route.cost));
    ww_batch_release(&routes);

    ww_field field = {0};
    WW_TRY(ww_grid_cost_field(map->grid, &query.from, 1, NULL, &field, NULL));
    assert_true(costs_agree(ww_field_cost(&field, query.to), route.cost));
    ww_status status = draw_every_way(map, &(ww_map_layers){.route = &route, .field = &field});
    ww_field_release(&field);
    return status;
}

static ww_status read_and_use(const ww_host *host, void *context) {
    const ww_buffer *file = context;
    ww_map *map = NULL;
    ww_search *search = NULL;
    WW_TRY(ww_map_read(host, file->bytes, file->size, NULL, &map, NULL));
    ww_status status = ww_map_write(map, map->format, (ww_sink){discard, NULL}, NULL);
    if (status == WW_OK)
        status = ww_search_create(map->grid, &search, NULL);
    if (status == WW_OK)
        status = search_every_way(map, search);
    ww_search_destroy(search);
    ww_map_destroy(map);
    return status;
}

/* The samples, and after them an image. */
static ww_buffer sample_file(size_t index) {
    ww_buffer file = {0};
    ww_sink sink = ww_buffer_sink(&file);
    if (index < WW_COUNT(samples)) {
        assert_true(sink.write(sink.user, samples[index], strlen(samples[index])));
        return file;
    }
    ww_map *map = read_text(samples[2]);
    assert_ok(ww_map_write(map, "png", sink, NULL));
    ww_map_destroy(map);
    return file;
}

TEST(running_out_of_memory) {
    for (size_t i = 0; i <= WW_COUNT(samples); i++) {
        ww_buffer file = sample_file(i);
        if (memcmp(file.bytes, "version", 7) != 0)
            fail_each_allocation(read_and_use, &file);
        ww_buffer_release(&file);
    }
}

/* In a block of its own size, so that the sanitizers see any read past the end. */
static void read_damaged(const ww_buffer *file, size_t size, size_t place, uint8_t byte) {
    uint8_t *bytes = malloc(size);
    require(bytes, "out of memory");
    memcpy(bytes, file->bytes, size);
    bytes[place] = byte;
    ww_map *map = NULL;
    ww_error error = {0};
    ww_query_list queries;
    if (ww_map_read(NULL, bytes, size, NULL, &map, &error) != WW_OK)
        assert_true(!map && error.message[0]);
    else if (map->grid)
        assert_ok(draw_every_way(map, NULL));
    ww_map_destroy(map);
    if (ww_queries_read(&(ww_map){0}, bytes, size, &queries, NULL) == WW_OK)
        ww_queries_release(&queries);
    free(bytes);
}

TEST(damaged_files_are_read_or_refused) {
    static const char bytes[] = "\n ,\"#+-|9S\xe2";
    for (size_t i = 0; i <= WW_COUNT(samples); i++) {
        ww_buffer file = sample_file(i);
        for (size_t place = 0; place < file.size; place++) {
            read_damaged(&file, place + 1, place, file.bytes[place]);
            for (size_t j = 0; j < sizeof bytes; j++)
                read_damaged(&file, file.size, place, (uint8_t)bytes[j]);
        }
        ww_buffer_release(&file);
    }
}

TEST(characters_follow_edits) {
    ww_map *map = read_text("█S.3G\n");
    assert_ok(ww_grid_set_cost(map->grid, (ww_point){2, 0}, WW_WALL, NULL));
    assert_ok(ww_grid_set_cost(map->grid, (ww_point){0, 0}, 1, NULL));
    assert_ok(ww_map_set_start(map, (ww_point){0, 0}, NULL));
    uint32_t row[5], expected[] = {'S', '.', 0x2588, '3', 'G'};
    ww_map_row_characters(map, 0, row);
    assert_memory_equal(row, expected, sizeof row);
    ww_map_destroy(map);
}

TEST(a_sliced_search_counts_rooms) {
    ww_map *map = read_text(samples[1]);
    ww_search *search = NULL;
    ww_route route = {.outcome = WW_SEARCHING};
    assert_ok(ww_search_create(map->grid, &search, NULL));
    assert_ok(ww_grid_route_begin(search, map->start, map->goals, 1, NULL, NULL));
    while (route.outcome == WW_SEARCHING)
        assert_ok(ww_grid_route_continue(search, 1, &route, NULL));
    ww_point expected[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    assert_true(route.cost == 3 && route.count == 4);
    assert_memory_equal(route.points, expected, sizeof expected);
    ww_search_destroy(search);
    ww_map_destroy(map);
}

TEST(labels_stay_text_and_shapes_are_cut) {
    ww_picture *picture = NULL;
    assert_ok(ww_picture_create(NULL, 3, 1, &picture, NULL));
    ww_picture_line_from(picture, -1e300, 0, WW_COLOR_ROUTE, '.');
    ww_picture_line_to(picture, 1, 0);
    ww_picture_mark(picture, 9, 9, WW_MARK_DIAMOND, WW_COLOR_STOP, 'P');
    ww_picture_label(picture, 0, 0, WW_COLOR_WALL, "<a&b>");
    ww_buffer written = {0};
    ww_sink sink = ww_buffer_sink(&written);
    for (int format = 0; format <= WW_PICTURE_PNG; format++)
        assert_ok(ww_picture_write(
            picture, &OPTIONS(ww_picture_options, .format = format, .scale = 0), sink, NULL));
    assert_memory_equal(written.bytes, ".. \n", 4);
    assert_non_null(memmem(written.bytes, written.size, ">&#60;a&#38;b&#62;<", 19));
    ww_buffer_release(&written);
    ww_picture_destroy(picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory),
        cmocka_unit_test(damaged_files_are_read_or_refused),
        cmocka_unit_test(characters_follow_edits),
        cmocka_unit_test(a_sliced_search_counts_rooms),
        cmocka_unit_test(labels_stay_text_and_shapes_are_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
