/* Index files: what was saved comes back, and nothing else is accepted. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "grid/index/index.h"
#include "grid/reference.h"
#include "support/check.h"
#include "wendway/files.h"

enum { SIDE = 40 };

/* Scattered walls, and the index of them as a file. */
typedef struct saved {
    plain_map map;
    ww_grid *grid;
    ww_route_options options;
    ww_buffer file;
} saved;

static void save_again(saved *s) {
    ww_sink sink = ww_buffer_sink(&s->file);
    s->file.size = 0;
    assert_ok(ww_grid_save_index(s->grid, &sink, NULL));
}

static saved save(ww_index_kind kind) {
    ww_random random = {kind};
    saved s = {{SIDE, SIDE, calloc(SIDE * SIDE, sizeof(double))}, .options = ww_route_defaults()};
    require(s.map.costs, "no memory");
    for (int i = 0; i < SIDE * SIDE; i++)
        if (i == 0 || ww_random_below(&random, 6))
            s.map.costs[i] = kind == WW_INDEX_LANDMARKS || kind == WW_INDEX_HIERARCHY
                                 ? 1 + ww_random_below(&random, 5)
                                 : 2;
    s.grid = grid_of(&s.map, NULL);
    s.options.movement.neighbors = 8;
    ww_index_plan plan = {kind == WW_INDEX_LABELS,
                          kind == WW_INDEX_LANDMARKS ? 0 : WW_FULL_CONTRACTION};
    assert_ok(ww_prepare_index(s.grid, &OPTIONS(ww_prepare_options, .movement = s.options.movement),
                               plan, NULL));
    assert_int_equal(ww_grid_index_summary(s.grid).kind, kind);
    save_again(&s);
    return s;
}

static void discard(saved *s) {
    ww_buffer_release(&s->file);
    ww_grid_destroy(s->grid);
    free_map(&s->map);
}

/* Routes from the top left to some floors. With `costs`, they must be the right ones. */
static void ask_routes(const saved *s, const ww_grid *grid, const double *costs) {
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    for (int i = 0; i < SIDE * SIDE; i += 37) {
        ww_route route;
        if (s->map.costs[i] == 0)
            continue;
        assert_ok(ww_grid_route(search, (ww_point){0, 0}, (ww_point){i % SIDE, i / SIDE},
                                &s->options, &route, NULL));
        assert_true(!costs || costs_agree(route.cost, costs[i]));
        for (size_t j = 0; j < route.count; j++)
            assert_true(ww_grid_contains(grid, route.points[j]));
    }
    ww_search_destroy(search);
}

TEST(each_kind_loads_into_another_grid_of_the_same_cells) {
    for (ww_index_kind kind = WW_INDEX_LANDMARKS; ww_index_kind_name(kind); kind++) {
        saved s = save(kind);
        ww_grid *twin = grid_of(&s.map, NULL);
        assert_ok(
            ww_grid_set_cost(twin, (ww_point){0, 0}, 77, NULL)); /* its past does not matter */
        assert_ok(ww_grid_set_cost(twin, (ww_point){0, 0}, s.map.costs[0], NULL));
        uint8_t *unaligned = malloc(s.file.size + 1);
        require(unaligned, "no memory");
        memcpy(unaligned + 1, s.file.bytes, s.file.size);
        assert_ok(ww_grid_load_index(twin, unaligned + 1, s.file.size, NULL));
        free(unaligned);

        ww_index_summary summary = ww_grid_index_summary(twin);
        assert_true(summary.kind == kind && summary.movement.neighbors == 8);
        assert_int_equal(summary.bytes, ww_grid_index_summary(s.grid).bytes);
        double *costs = reference_costs(&s.map, &s.options.movement, &(ww_point){0, 0}, 1, false);
        ask_routes(&s, twin, costs);
        free(costs);
        ww_grid_destroy(twin);
        discard(&s);
    }
}

/* A table of one-digit costs, for which `map` has room. */
static void read_digits(const char *path, plain_map *map) {
    FILE *file = fopen(path, "rb");
    require(file, "cannot open %s", path);
    int count = 0;
    for (int letter; (letter = fgetc(file)) != EOF; map->height += letter == '\n')
        if (letter >= '0')
            map->costs[count++] = letter - '0';
    fclose(file);
    require(map->height, "%s is empty", path);
    map->width = count / map->height;
}

static void check_all_pairs(const plain_map *map, const ww_grid *grid) {
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    assert_true(ww_grid_is_prepared(grid, &options.movement));
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    for (int start = 0, cells = map->width * map->height; start < cells; start++) {
        ww_point from = {start % map->width, start / map->width};
        if (map->costs[start] == 0)
            continue;
        double *costs = reference_costs(map, &options.movement, &from, 1, false);
        for (int goal = start % 3; goal < cells; goal += 3) {
            ww_point to = {goal % map->width, goal / map->width};
            ww_route route;
            if (map->costs[goal] == 0)
                continue;
            assert_ok(ww_grid_route(search, from, to, &options, &route, NULL));
            assert_true(costs_agree(route.cost, costs[goal]));
            if (route.count)
                check_route(map, &options.movement, from, &route);
        }
        free(costs);
    }
    ww_search_destroy(search);
}

/* Files that the first release wrote, for 8 neighbours. */
TEST(version_1_files_load_and_give_the_cheapest_routes) {
    static const char *const samples[][2] = {
        {"walls", "labels"}, {"walls", "corners"}, {"costs", "landmarks"}};
    for (size_t i = 0; i < WW_COUNT(samples); i++) {
        char path[64];
        double costs[512];
        plain_map map = {.costs = costs};
        snprintf(path, sizeof path, "tests/grid/index-v1/%s.csv", samples[i][0]);
        read_digits(path, &map);
        ww_grid *grid = grid_of(&map, NULL);
        snprintf(path, sizeof path, "tests/grid/index-v1/%s.index", samples[i][1]);
        assert_ok(ww_grid_open_index(grid, path, NULL));
        assert_string_equal(ww_index_kind_name(ww_grid_index_summary(grid).kind), samples[i][1]);
        check_all_pairs(&map, grid);
        ww_grid_destroy(grid);
    }
}

static void assert_bad(saved *s, ww_grid *grid, size_t size, const char *words) {
    ww_error error;
    assert_refused(ww_grid_load_index(grid, s->file.bytes, size, &error), &error, WW_BAD_DATA,
                   words);
}

TEST(a_cut_or_altered_file_is_refused) {
    saved s = save(WW_INDEX_CORNERS);
    for (size_t at = 0; at < s.file.size; at += at < 200 || s.file.size - at < 300 ? 1 : 263) {
        assert_bad(&s, s.grid, at, at ? "cut short" : "empty");
        s.file.bytes[at] ^= 1 << at % 8;
        assert_bad(&s, s.grid, s.file.size,
                   at < 8     ? "not an index"
                   : at < 12  ? "version"
                   : at >= 24 ? "altered"
                              : "the index is");
        s.file.bytes[at] ^= 1 << at % 8;
    }
    ww_sink sink = ww_buffer_sink(&s.file);
    assert_true(sink.write(sink.user, "", 1));
    assert_bad(&s, s.grid, s.file.size, "past its end");
    assert_int_equal(ww_grid_index_summary(s.grid).kind, WW_INDEX_CORNERS);
    discard(&s);
}

TEST(a_file_for_another_map_is_refused) {
    for (ww_index_kind kind = WW_INDEX_LANDMARKS; ww_index_kind_name(kind); kind++) {
        saved s = save(kind);
        for (int i = 0; i < SIDE * SIDE; i += 13) {
            ww_point cell = {i % SIDE, i / SIDE};
            assert_ok(ww_grid_set_cost(s.grid, cell, i % 2 ? s.map.costs[i] == 0 : 9, NULL));
            assert_bad(&s, s.grid, s.file.size, "other walls or costs");
            assert_ok(ww_grid_set_cost(s.grid, cell, s.map.costs[i], NULL));
        }
        for (int i = 0; i < SIDE * SIDE; i++)
            s.map.costs[i] *= 2;
        ww_grid *dearer = grid_of(&s.map, NULL), *larger = NULL;
        assert_bad(&s, dearer, s.file.size, "other walls or costs");
        assert_ok(ww_grid_create(NULL, SIDE + 1, SIDE, 1, &larger, NULL));
        assert_bad(&s, larger, s.file.size, "of 40x40 cells, not 41x40");
        ww_grid_destroy(dearer);
        ww_grid_destroy(larger);
        discard(&s);
    }
}

TEST(an_outdated_index_is_not_saved) {
    saved s = save(WW_INDEX_LABELS);
    ww_error error;
    ww_sink sink = ww_buffer_sink(&s.file);
    assert_ok(ww_grid_set_cost(s.grid, (ww_point){0, 0}, WW_WALL, NULL));
    assert_refused(ww_grid_save_index(s.grid, &sink, &error), &error, WW_BAD_ARGUMENT, "edited");
    discard(&s);
}

/* Changes a few bytes of the index in memory, so that saving gives them a valid checksum. */
static void forge(ww_random *random, ww_index *index) {
    ww_table tables[WW_TABLES + 1];
    ww_get_tables(index, tables);
    tables[WW_TABLES] = (ww_table){&index->graph.metric, 1, sizeof index->graph.metric};
    ww_table table = {0};
    while (!table.count)
        table = tables[ww_random_below(random, WW_TABLES + 1)];
    for (uint32_t left = 1U << ww_random_below(random, 8); left; left--) {
        uint8_t *byte = (uint8_t *)table.items +
                        ww_random_below(random, (uint32_t)(table.count * table.item_size));
        *byte ^= 1 << ww_random_below(random, 8);
    }
}

TEST(a_forged_file_is_refused_or_harmless) {
    ww_random random = {1};
    for (ww_index_kind kind = WW_INDEX_LANDMARKS; ww_index_kind_name(kind); kind++) {
        saved s = save(kind);
        ww_buffer original = s.file;
        s.file = (ww_buffer){0};
        int refused = 0, accepted = 0;
        for (int i = 0; i < (kind == WW_INDEX_LANDMARKS ? 60 : 400); i++) {
            assert_ok(ww_grid_load_index(s.grid, original.bytes, original.size, NULL));
            forge(&random, s.grid->index);
            save_again(&s);
            if (ww_grid_load_index(s.grid, s.file.bytes, s.file.size, NULL) == WW_OK) {
                ask_routes(&s, s.grid, NULL);
                accepted++;
            } else {
                refused++;
            }
        }
        assert_true(accepted > 0 && (refused > 0 || kind == WW_INDEX_LANDMARKS));
        ww_buffer_release(&original);
        discard(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_loads_into_another_grid_of_the_same_cells),
        cmocka_unit_test(version_1_files_load_and_give_the_cheapest_routes),
        cmocka_unit_test(a_cut_or_altered_file_is_refused),
        cmocka_unit_test(a_file_for_another_map_is_refused),
        cmocka_unit_test(an_outdated_index_is_not_saved),
        cmocka_unit_test(a_forged_file_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
