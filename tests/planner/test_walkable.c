/* Random routes through random worlds, held against the physics and the rules of work. */
#include <stdio.h>

#include "planner/worlds.h"
#include "voxel/moves/edge.h"

enum { SEEDS = 60 };

static uint32_t traits_at(const ww_world *world, ww_cell cell) {
    return ww_block_form_of(ww_world_block(world, cell))->traits;
}

static void dig_safely(ww_world *world, ww_cell cell) {
    const uint32_t liquid = WW_TRAIT_WATER | WW_TRAIT_LAVA;
    assert_true(traits_at(world, cell) & WW_TRAIT_NATURAL);
    assert_false(traits_at(world, ww_cell_above(cell, 1)) & (liquid | WW_TRAIT_FALLS));
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        assert_false(traits_at(world, ww_cell_ahead(cell, heading, 1, 0)) & liquid);
    stage_set(world, cell, "air");
}

/* Does the route's work for good. Returns how many blocks it changed. */
static int replay_work(ww_world *world, const ww_plan *plan, int32_t blocks) {
    int changed = 0;
    for (const ww_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        for (size_t i = 0; i < step->dig_count; i++)
            dig_safely(world, step->dig[i]);
        for (size_t i = 0; i < step->place_count; i++) {
            assert_true(traits_at(world, step->place[i]) & WW_TRAIT_REPLACEABLE);
            stage_set(world, step->place[i], "stone");
        }
        blocks -= step->place_count;
        changed += step->dig_count + step->place_count;
        double feet;
        assert_true(ww_world_can_stand(world, step->cell, &feet) && feet == step->feet);
    }
    assert_true(blocks >= 0);
    return changed;
}

TEST(routes_that_dig_and_place_can_be_walked) {
    int changed = 0, failed = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ww_world *world = random_world(NULL, seed, seed % 2 * 4);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_tool pickaxe = {WW_TOOL_PICKAXE, 3, 8, 0};
        ww_plan_options options = ww_plan_defaults();
        options.abilities.dig = seed % 3 != 0;
        options.abilities.place = seed % 3 == 1 ? 0 : 3;
        options.abilities.tools = &pickaxe;
        options.abilities.tool_count = 1;
        options.abilities.doors = options.abilities.gap_jumps = false;
        options.max_nodes = 20000;
        ww_cell from,
            to = ww_cell_above(random_stand(world, &random), options.abilities.dig ? -2 : 2);
        assert_true(ww_world_nearest_stand(world, (ww_cell){0, 8, 0}, 16, &from));
        options.nearest = true;
        ww_plan plan = plan_to(planner, from, to, &options);
        char name[32];
        snprintf(name, sizeof name, "seed %d", (int)seed);
        failed += !is_walkable(world, &plan, &options, name);
        changed += replay_work(world, &plan, options.abilities.place);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_int_equal(failed, 0);
    assert_true(changed > SEEDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(routes_that_dig_and_place_can_be_walked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
