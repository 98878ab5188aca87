/* Whatever a writer gives reads back as the same map, with no option and no warning. */
#include <stdio.h>

#include "base/compiler.h"
#include "base/random.h"
#include "support/check.h"
#include "wendway/wendway.h"

enum { ROUNDS = 1500 };

/* Frames, margins and counting rows are what the readers look for, so they are made often. */
static double pick_cost(ww_random *random, const double costs[4], int style, ww_point at,
                        ww_point size) {
    int32_t depth = WW_MIN(WW_MIN(at.x, size.x - 1 - at.x), WW_MIN(at.y, size.y - 1 - at.y));
    if (style == 1 && depth == 0)
        return costs[0];
    if (style == 2 && depth < 2 && ww_random_below(random, 12))
        return depth ? WW_WALL : 1;
    if (style == 3 && (at.y == 0 || at.x == 0))
        return at.x + at.y;
    return costs[ww_random_below(random, 20) ? ww_random_below(random, 2) + 1 : 3];
}

static ww_map *random_map(ww_random *random) {
    static const double pool[] = {0, 1, 2, 3, 9, 10, 0.5, 1250, 1e-7};
    ww_point size = {1 + (int32_t)ww_random_below(random, 12),
                     1 + (int32_t)ww_random_below(random, 12)};
    uint32_t kinds = (uint32_t[]){2, 2, 5, WW_COUNT(pool)}[ww_random_below(random, 4)];
    double costs[4];
    for (int i = 0; i < 4; i++)
        costs[i] = pool[ww_random_below(random, kinds)];
    int style = (int)ww_random_below(random, 4);
    ww_grid *grid = NULL;
    ww_map *map = NULL;
    assert_ok(ww_grid_create(NULL, size.x, size.y, 1, &grid, NULL));
    for (ww_point at = {0, 0}; at.y < size.y; at.y++)
        for (at.x = 0; at.x < size.x; at.x++)
            assert_ok(ww_grid_set_cost(grid, at, pick_cost(random, costs, style, at, size), NULL));
    assert_ok(ww_map_from_grid(NULL, grid, &map, NULL));
    bool has_marks = ww_random_below(random, 2);
    for (ww_point at = {0, 0}; has_marks && at.y < size.y; at.y++)
        for (at.x = 0; at.x < size.x; at.x++)
            if (ww_grid_cost(grid, at) == 1 && !ww_random_below(random, 9))
                assert_ok((map->has_start ? ww_map_add_goal : ww_map_set_start)(map, at, NULL));
    return map;
}

static bool is_same(const ww_map *map, const ww_map *copy, bool with_marks) {
    int32_t width = ww_grid_width(map->grid), height = ww_grid_height(map->grid);
    bool same = width == ww_grid_width(copy->grid) && height == ww_grid_height(copy->grid);
    for (ww_point at = {0, 0}; same && at.y < height; at.y++)
        for (at.x = 0; at.x < width; at.x++)
            same &= ww_grid_cost(map->grid, at) == ww_grid_cost(copy->grid, at);
    if (!with_marks)
        return same;
    same &= map->has_start == copy->has_start && map->goal_count == copy->goal_count &&
            memcmp(&map->start, &copy->start, sizeof map->start) == 0;
    return same && (!map->goal_count ||
                    memcmp(map->goals, copy->goals, map->goal_count * sizeof *map->goals) == 0);
}

static void note_warning(void *user, const char *message) {
    snprintf(((ww_error *)user)->message, sizeof((ww_error *)user)->message, "%s", message);
}

/* False if the format cannot hold the map. */
static bool check_round_trip(const ww_map *map, const char *format, bool with_marks) {
    ww_buffer file = {0};
    ww_map *copy = NULL;
    ww_error problem = {0};
    ww_read_options options = ww_read_defaults();
    options.warn = note_warning;
    options.warn_user = &problem;
    bool is_written = ww_map_write(map, format, ww_buffer_sink(&file), NULL) == WW_OK;
    if (is_written &&
        (ww_map_read(NULL, file.bytes, file.size, &options, &copy, &problem) != WW_OK ||
         problem.message[0] || !is_same(map, copy, with_marks)))
        fail_msg("%s, read as %s: %s\n%.*s", format, copy ? copy->format : "nothing",
                 problem.message, (int)file.size, (const char *)file.bytes);
    ww_map_destroy(copy);
    ww_buffer_release(&file);
    return is_written;
}

TEST(maps_of_cells) {
    ww_random random = {1};
    int texts = 0, images = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ww_map *map = random_map(&random);
        assert_true(check_round_trip(map, "table", false));
        texts += check_round_trip(map, "text", true);
        images += check_round_trip(map, "png", true) && check_round_trip(map, "movingai", false);
        ww_map_destroy(map);
    }
    assert_true(texts > ROUNDS / 2 && images > ROUNDS / 4);
}

TEST(levels_and_quests) {
    for (uint64_t seed = 0; seed < ROUNDS / 10; seed++) {
        ww_level_options options = ww_level_defaults();
        ww_quest_recipe recipe = ww_quest_recipe_defaults();
        options.seed = recipe.seed = seed;
        options.width = recipe.width = 3 + (int32_t)(seed % 7);
        options.height = recipe.height = 4 + (int32_t)(seed % 5);
        recipe.princesses = 2;
        ww_level *level = NULL;
        ww_quest *quest = NULL;
        ww_map *map = NULL;
        assert_ok(ww_level_generate(NULL, &options, &level, NULL));
        assert_ok(ww_map_from_level(NULL, level, &map, NULL));
        assert_true(check_round_trip(map, "code", true) &&
                    check_round_trip(map, "long-code", true) &&
                    check_round_trip(map, "posts", true));
        ww_map_destroy(map);
        assert_ok(ww_quest_generate(NULL, &recipe, &quest, NULL));
        assert_ok(ww_map_from_quest(NULL, quest, &map, NULL));
        assert_true(check_round_trip(map, "quest", true) && check_round_trip(map, "text", false));
        ww_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_of_cells),
        cmocka_unit_test(levels_and_quests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
