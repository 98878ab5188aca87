#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/world_picture.h"

/* A floor of 6 by 1 at y = 0, with a step on its last three blocks. */
static ww_status build_step(const ww_host *host, ww_world **world) {
    static const uint8_t solid[6][2] = {{1, 0}, {1, 0}, {1, 0}, {1, 1}, {1, 1}, {1, 1}};
    return ww_world_from_array(host, &(ww_volume){solid, WW_UINT8, {6, 2, 1}, {2, 1, 0}}, world,
                               NULL);
}

static const ww_step route[] = {{.cell = {0, 1, 0}, .feet = 1},
                                {.cell = {2, 1, 0}, .feet = 1, .move = WW_MOVE_WALK},
                                {.cell = {3, 2, 0}, .feet = 2, .move = WW_MOVE_JUMP},
                                {.cell = {4, 2, 0}, .feet = 2, .move = WW_MOVE_WALK}};

static void check_holds(ww_buffer *text, const char *part) {
    ww_buffer_sink(text).write(text, "", 1);
    require(strstr((char *)text->bytes, part), "not in:\n%s", text->bytes);
    ww_buffer_release(text);
}

static void check_view(const ww_world *world, ww_view view, const char *part) {
    ww_picture *picture = NULL;
    ww_buffer text = {0};
    assert_ok(ww_world_draw_route(world, route, WW_COUNT(route), view, &picture, NULL));
    assert_ok(ww_picture_write(picture, NULL, ww_buffer_sink(&text), NULL));
    check_holds(&text, part);
    ww_picture_destroy(picture);
}

TEST(a_route_from_above_from_the_side_and_in_the_game) {
    ww_world *world = NULL;
    ww_buffer text = {0};
    assert_ok(build_step(NULL, &world));
    check_view(world, WW_VIEW_TOP, "S***G.\n");
    check_view(world, WW_VIEW_SIDE, "     *G");
    check_view(world, WW_VIEW_SIDE, "\n  S**##");
    assert_ok(
        ww_world_write_route_function(world, route, WW_COUNT(route), ww_buffer_sink(&text), NULL));
    check_holds(&text, "\nparticle minecraft:end_rod ~3.50 ~2.25 ~0.50 0 0 0 0 1 force\n");
    ww_world_destroy(world);
}

TEST(adjoining_areas_fit_together) {
    enum { SIDE = 40, CUT = 23 };
    ww_world *world = NULL;
    ww_random random = {2};
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    for (int32_t i = 1; i < SIDE * SIDE; i++) {
        ww_cell cell = {i % SIDE - 20, (int32_t)ww_random_below(&random, 4), i / SIDE - 20};
        assert_ok(ww_world_set_block(world, cell, WW_BLOCK_STONE, NULL));
    }
    static uint8_t whole[SIDE][SIDE][4], part[SIDE - CUT][SIDE - CUT][4];
    assert_ok(ww_world_shade(world, &(ww_box){{-20, 0, -20}, {19, 99, 19}}, whole[0][0], NULL));
    assert_ok(
        ww_world_shade(world, &(ww_box){{CUT - 20, 0, CUT - 20}, {19, 99, 19}}, part[0][0], NULL));
    assert_true(whole[0][0][3] == 0 && whole[0][1][3] == 255);
    assert_memory_not_equal(part[0], part[1], sizeof part[0]);
    for (int row = CUT; row < SIDE; row++)
        assert_memory_equal(whole[row][CUT], part[row - CUT], sizeof part[0]);
    ww_world_destroy(world);
}

TEST(a_slice_has_up_at_the_top) {
    ww_world *world = NULL;
    uint8_t pixels[2][6][4];
    assert_ok(build_step(NULL, &world));
    assert_ok(ww_world_shade_slice(world, &(ww_box){.max = {5, 1, 0}}, pixels[0][0], NULL));
    assert_memory_equal(pixels[0][3], pixels[1][0], 4);
    assert_true(pixels[0][0][0] > pixels[1][0][0]);
    ww_world_destroy(world);
}

static ww_status draw_both_views(const ww_host *host, void *context) {
    (void)context;
    ww_world *world = NULL;
    ww_status status = build_step(host, &world);
    for (ww_view view = WW_VIEW_TOP; status == WW_OK && view <= WW_VIEW_SIDE; view++) {
        ww_picture *picture = NULL;
        status = ww_world_draw_route(world, route, WW_COUNT(route), view, &picture, NULL);
        ww_picture_destroy(picture);
    }
    ww_world_destroy(world);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(draw_both_views, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_from_above_from_the_side_and_in_the_game),
        cmocka_unit_test(adjoining_areas_fit_together),
        cmocka_unit_test(a_slice_has_up_at_the_top),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
