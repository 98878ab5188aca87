/* Searches in a world whose chunks are made on demand. */
#include <stdatomic.h>
#include <string.h>

#include "planner/field_day.h"
#include "wendway/host.h"

enum { LENGTH = 600 }; /* chunks, in a strip one wide */

/* A bumpy road with a few beacons near its far end. */
typedef struct road {
    atomic_int loads;
    int32_t short_of_memory_at; /* the x of a chunk that cannot be loaded, or 0 */
} road;

static ww_status load_road(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    road *made = user;
    if (at.z || at.x < 0 || at.x >= LENGTH)
        return WW_OK;
    if (at.x && at.x == made->short_of_memory_at)
        return WW_NO_MEMORY;
    made->loads++;
    const ww_block palette[] = {WW_BLOCK_AIR, WW_BLOCK_STONE, named("beacon")};
    uint16_t cells[WW_SECTION_CELLS] = {0};
    for (unsigned i = 0; i < 2 * 256; i++)
        cells[i] = i < 256 || ww_mix((uint64_t)at.x << 8 | (i % 256)) % 8 == 0;
    cells[0] += at.x == LENGTH - 5;
    return ww_draft_set_section(draft, 0, &(ww_section_blocks){palette, 3, cells}, error);
}

static ww_status list_road(void *user, ww_sink positions, ww_error *error) {
    for (int32_t x = 0; x < LENGTH; x++)
        assert_true(positions.write(positions.user, &(ww_chunk_pos){x, 0}, sizeof(ww_chunk_pos)));
    return (void)user, (void)error, WW_OK;
}

static field_day open_road(road *made, unsigned threads) {
    ww_host host = ww_host_native();
    host.threads = threads;
    ww_world *world;
    ww_chunk_source source = {.load = load_road, .list = list_road, .user = made};
    assert_ok(ww_world_from_source(&host, &source, &world, NULL));
    return (field_day){world, planner_for(world), ww_plan_defaults()};
}

static ww_status travel(field_day *day, ww_goal goal, ww_plan *plan) {
    return ww_world_route(day->planner, (ww_cell){8, 2, 8}, &goal, 1, &day->options, plan, NULL);
}

static const ww_goal far_end = {WW_GOAL_COLUMN, .cell = {16 * LENGTH - 8, 0, 8}};

TEST(dropping_chunks_and_reading_ahead_change_no_route) {
    ww_plan plans[3];
    for (unsigned run = 0; run < 3; run++) {
        road made = {0};
        field_day day = open_road(&made, 1 + run / 2);
        day.options.greed = 1.5;
        day.options.max_memory = run ? 20 : 0; /* the road's chunks alone count as 23 */
        if (!run)
            assert_ok(ww_world_preload(day.world, NULL, 1, NULL, NULL));
        assert_ok(travel(&day, far_end, &plans[run]));
        assert_true(plans[run].outcome == WW_FOUND && plans[run].cost == plans[0].cost &&
                    plans[run].expanded == plans[0].expanded);
        assert_true(!run || day.world->chunk_count < LENGTH / 3);
        close_field(&day);
    }
}

TEST(a_search_stops_at_its_memory_budget) {
    road made = {0};
    field_day day = open_road(&made, 1);
    ww_plan plan;
    day.options.max_memory = 2;
    assert_ok(travel(&day, far_end, &plan));
    assert_true(plan.outcome == WW_BUDGET && plan.count > 50);
    close_field(&day);
}

TEST(an_edit_is_seen_far_into_a_search) {
    road made = {0};
    field_day day = open_road(&made, 2);
    ww_plan plan;
    day.options.greed = 3;
    day.options.max_memory = 64;
    stage_fill(day.world, (ww_cell){3000, 0, 0}, (ww_cell){3000, 9, 15}, "stone");
    assert_ok(travel(&day, far_end, &plan));
    assert_int_equal(plan.outcome, WW_UNREACHABLE);
    close_field(&day);
}

TEST(an_absent_block_costs_one_reading_of_the_world) {
    road made = {0};
    field_day day = open_road(&made, 2);
    ww_plan plan;
    assert_ok(travel(&day, (ww_goal){WW_GOAL_BLOCK, .block = named("sponge")}, &plan));
    assert_true(plan.absent && made.loads == LENGTH);
    close_field(&day);
}

TEST(a_chunk_that_does_not_fit_in_memory_is_not_unknown_ground) {
    const ww_goal goals[] = {
        far_end, {.cell = {16 * 9, 1, 8}}, {WW_GOAL_BLOCK, .block = named("beacon")}};
    for (size_t i = 0; i < WW_COUNT(goals); i++) {
        road made = {.short_of_memory_at = 9};
        field_day day = open_road(&made, 2);
        ww_plan plan;
        assert_int_equal(travel(&day, goals[i], &plan), WW_NO_MEMORY);
        made.short_of_memory_at = 0;
        assert_ok(travel(&day, (ww_goal){WW_GOAL_COLUMN, .cell = {16 * 12, 0, 8}}, &plan));
        assert_int_equal(plan.outcome, WW_FOUND);
        close_field(&day);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dropping_chunks_and_reading_ahead_change_no_route),
        cmocka_unit_test(a_search_stops_at_its_memory_budget),
        cmocka_unit_test(an_edit_is_seen_far_into_a_search),
        cmocka_unit_test(an_absent_block_costs_one_reading_of_the_world),
        cmocka_unit_test(a_chunk_that_does_not_fit_in_memory_is_not_unknown_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
