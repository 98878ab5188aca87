#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/contour.h"

enum { SIDE = 20 };

static const ww_cell steps[] = {{0, 0, -1}, {0, 0, 1}, {1, 0, 0},
                                {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

static uint8_t rock[SIDE][SIDE][SIDE];

static bool inside(ww_cell cell) {
    return (unsigned)cell.x < SIDE && (unsigned)cell.y < SIDE && (unsigned)cell.z < SIDE;
}

static bool solid(ww_cell cell) {
    return inside(cell) && rock[cell.x][cell.y][cell.z];
}

static ww_cell toward(ww_cell cell, int direction) {
    ww_cell by = steps[direction];
    return (ww_cell){cell.x + by.x, cell.y + by.y, cell.z + by.z};
}

/* The rule, word for word. */
static ww_contour_state choose(ww_contour_state now) {
    ww_cell ahead = toward(now.cell, now.facing), ahead_under = toward(ahead, now.surface);
    if (solid(ahead))
        return (ww_contour_state){now.cell, now.surface ^ 1, now.facing};
    if (solid(ahead_under))
        return (ww_contour_state){ahead, now.facing, now.surface};
    return (ww_contour_state){ahead_under, now.surface, now.facing ^ 1};
}

static bool same(ww_contour_state a, ww_contour_state b) {
    return memcmp(&a.cell, &b.cell, sizeof a.cell) == 0 && a.facing == b.facing &&
           a.surface == b.surface;
}

/* A sealed box of random rock, and a start on a surface in its middle. */
static ww_status random_cave(const ww_host *host, ww_random *random, ww_contour_state start,
                             ww_world **world) {
    uint32_t percent = 5 + ww_random_below(random, 40);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        rock[x][y][z] = !(x % (SIDE - 1) && y % (SIDE - 1) && z % (SIDE - 1)) ||
                        ww_random_below(random, 100) < percent;
    }
    ww_cell under = toward(start.cell, start.surface);
    rock[start.cell.x][start.cell.y][start.cell.z] = 0;
    rock[under.x][under.y][under.z] = 1;
    ww_volume volume = {rock, WW_UINT8, {SIDE, SIDE, SIDE}, {sizeof rock[0], SIDE, 1}};
    return ww_world_from_array(host, &volume, world, NULL);
}

static void check_lap(const ww_outline *outline) {
    assert_int_equal(outline->stop, WW_CONTOUR_CLOSED);
    for (size_t i = 0; i < outline->count; i++) {
        assert_true(solid(toward(outline->states[i].cell, outline->states[i].surface)));
        assert_true(same(choose(outline->states[i]), outline->states[(i + 1) % outline->count]));
        assert_true(i == 0 || !same(outline->states[i], outline->states[0]));
    }
}

/* Floods the cave with 2s, counts its faces and finds its deepest cell along the start's surface.
 */
static size_t flood(ww_cell cell, ww_contour_state start, int *deepest) {
    if (rock[cell.x][cell.y][cell.z])
        return rock[cell.x][cell.y][cell.z] == 1;
    rock[cell.x][cell.y][cell.z] = 2;
    ww_cell down = steps[start.surface];
    *deepest = WW_MAX(*deepest, cell.x * down.x + cell.y * down.y + cell.z * down.z);
    size_t faces = 0;
    for (int flip = 0; flip < 2; flip++)
        faces += flood(toward(cell, start.facing ^ flip), start, deepest) +
                 flood(toward(cell, start.surface ^ flip), start, deepest);
    return faces;
}

static void check_all(const ww_contour *contour, ww_contour_state start) {
    size_t states = 0;
    for (size_t i = 0; i < contour->outline_count; i++) {
        check_lap(&contour->outlines[i]);
        assert_int_equal(contour->outlines[i].island, i > 0);
        states += contour->outlines[i].count;
    }
    check_lap(&contour->walk);
    assert_false(contour->walk.island);
    assert_int_equal(contour->walk.count, contour->outlines[0].count);
    int deepest = -SIDE, walked = -SIDE;
    assert_int_equal(states, flood(start.cell, start, &deepest));
    for (size_t i = 0; i < contour->walk.count; i++) {
        ww_cell cell = contour->walk.states[i].cell, down = steps[start.surface];
        assert_int_equal(rock[cell.x][cell.y][cell.z], 2);
        walked = WW_MAX(walked, cell.x * down.x + cell.y * down.y + cell.z * down.z);
    }
    assert_int_equal(walked, deepest);
}

TEST(every_orientation_follows_the_rule) {
    ww_random random = {7};
    ww_contour_options whole =
        OPTIONS(ww_contour_options, .max_steps = UINT64_MAX, .enclosing = true, .all = true);
    int islands = 0;
    for (int trial = 0; trial < 36 * 15; trial++) {
        ww_contour_state start = {{9, 10, 11}, (uint8_t)(trial % 6), (uint8_t)(trial / 6 % 6)};
        ww_world *world = NULL;
        ww_contour contour;
        ww_error error;
        assert_ok(random_cave(NULL, &random, start, &world));
        if (start.facing / 2 == start.surface / 2) {
            assert_refused(ww_world_contour(world, start, NULL, &contour, &error), &error,
                           WW_BAD_ARGUMENT, "right angles");
        } else {
            assert_ok(ww_world_contour(world, start, NULL, &contour, NULL));
            assert_true(same(contour.walk.states[0], start));
            check_lap(&contour.walk);
            islands += contour.walk.island;
            ww_contour_release(&contour);
            assert_ok(ww_world_contour(world, start, &whole, &contour, NULL));
            check_all(&contour, start);
            ww_contour_release(&contour);
        }
        ww_world_destroy(world);
    }
    assert_in_range(islands, 50, 310);
}

/* One known chunk with a floor at y = 0, and a block floating at 8,5,0. */
static ww_world *open_plain(void) {
    ww_world *world = NULL;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    for (int32_t x = 0; x < 16; x++)
        assert_ok(ww_world_set_block(world, (ww_cell){x, 0, 0}, WW_BLOCK_STONE, NULL));
    assert_ok(ww_world_set_block(world, (ww_cell){8, 5, 0}, WW_BLOCK_STONE, NULL));
    return world;
}

static void check_stop(const ww_world *world, ww_cell from, ww_contour_options options,
                       ww_contour_stop stop, size_t count) {
    ww_contour contour;
    assert_ok(ww_world_contour(world, (ww_contour_state){from, WW_EAST, WW_DOWN}, &options,
                               &contour, NULL));
    assert_int_equal(contour.walk.stop, stop);
    assert_int_equal(contour.walk.count, count);
    ww_contour_release(&contour);
}

TEST(each_way_to_stop) {
    ww_world *world = open_plain();
    ww_cell ground = {2, 1, 0}, island = {8, 6, 0};
    check_stop(world, ground, ww_contour_defaults(), WW_CONTOUR_LEFT_WORLD, 14);
    check_stop(world, ground, OPTIONS(ww_contour_options, .max_steps = 3), WW_CONTOUR_LIMIT, 4);
    check_stop(world, ground, OPTIONS(ww_contour_options, .max_steps = 0), WW_CONTOUR_LIMIT, 1);
    check_stop(world, ground,
               OPTIONS(ww_contour_options, .has_goal = true, .goal = {5, 1, 0}, .max_steps = 3),
               WW_CONTOUR_REACHED, 4);
    check_stop(world, island, OPTIONS(ww_contour_options, .max_steps = 4), WW_CONTOUR_CLOSED, 4);
    check_stop(world, island, OPTIONS(ww_contour_options, .max_steps = 99, .enclosing = true),
               WW_CONTOUR_LEFT_WORLD, 8);
    check_stop(world, (ww_cell){2, 3, 0},
               OPTIONS(ww_contour_options, .max_steps = 99, .seek_surface = true),
               WW_CONTOUR_LEFT_WORLD, 14);
    ww_world_destroy(world);
}

TEST(unknown_ground_cuts_outlines) {
    ww_world *world = open_plain();
    ww_contour contour;
    ww_contour_options options = OPTIONS(ww_contour_options, .max_steps = UINT64_MAX, .all = true);
    assert_ok(ww_world_contour(world, (ww_contour_state){{8, 6, 0}, WW_EAST, WW_DOWN}, &options,
                               &contour, NULL));
    assert_int_equal(contour.outline_count, 2);
    const ww_outline *ground = &contour.outlines[0], *block = &contour.outlines[1];
    assert_true(ground->stop == WW_CONTOUR_LEFT_WORLD && !ground->island && ground->count == 16);
    assert_int_equal(ground->states[0].cell.x, 0);
    assert_true(block->stop == WW_CONTOUR_CLOSED && block->island && block->count == 4);
    ww_contour_release(&contour);
    ww_world_destroy(world);
}

TEST(a_bad_start_names_a_good_one) {
    ww_world *world = open_plain();
    ww_contour contour;
    ww_error error;
    static const struct {
        ww_cell from;
        const char *words;
    } cases[] = {{{2, 3, 0}, "from 2,1,0, facing east with surface down"},
                 {{7, 5, 0}, "from 7,5,0, facing up with surface east"},
                 {{2, 0, 0}, "is solid"},
                 {{-5, 0, 0}, "not generated"},
                 {{INT32_MAX, 0, 0}, "outside the world"}};
    for (size_t i = 0; i < WW_COUNT(cases); i++)
        assert_refused(ww_world_contour(world, (ww_contour_state){cases[i].from, WW_EAST, WW_DOWN},
                                        NULL, &contour, &error),
                       &error, WW_BAD_ARGUMENT, cases[i].words);
    ww_world_destroy(world);
}

static ww_status trace_everything(const ww_host *host, void *context) {
    (void)context;
    ww_contour_state start = {{9, 10, 11}, WW_EAST, WW_DOWN};
    ww_contour_options options =
        OPTIONS(ww_contour_options, .max_steps = UINT64_MAX, .enclosing = true, .all = true);
    ww_world *world = NULL;
    ww_contour contour;
    WW_TRY(random_cave(host, &(ww_random){3}, start, &world));
    ww_status status = ww_world_contour(world, start, &options, &contour, NULL);
    if (status == WW_OK)
        ww_contour_release(&contour);
    ww_world_destroy(world);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(trace_everything, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_orientation_follows_the_rule),
        cmocka_unit_test(each_way_to_stop),
        cmocka_unit_test(unknown_ground_cuts_outlines),
        cmocka_unit_test(a_bad_start_names_a_good_one),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
