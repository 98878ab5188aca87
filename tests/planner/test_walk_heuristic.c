/* The estimate for long walks, against every move and against the search without it. */
#include <math.h>

#include "base/error.h"
#include "planner/dijkstra.h"
#include "planner/field_day.h"
#include "support/failing_allocator.h"
#include "voxel/plan/planner.h"
#include "wendway/files.h"
#include "wendway/host.h"

typedef struct move {
    ww_cell from, to;
    uint32_t cost;
} move;

typedef WW_LIST(move) move_list;

static const ww_allocator plain_allocator;

static move_list list_moves(const ww_world *world, ww_box bounds, ww_cost_model *model) {
    move_list moves = {0};
    ww_cell cell = bounds.min;
    do {
        ww_overlay overlay = ww_overlay_of(world);
        ww_successors found = {0};
        if (ww_spot_at(&overlay, cell, &(ww_spot){0}))
            ww_list_moves(&overlay, cell, &found);
        for (int i = 0; i < found.count; i++) {
            move next = {cell, ww_edge_end(cell, found.items[i].edge),
                         ww_move_cost(model, &overlay, cell, &found.items[i])};
            if (next.cost != WW_FORBIDDEN && found.items[i].edge.penalties)
                next.cost -= WW_SPAN_RESORT_DELAY;
            assert_true(next.cost == WW_FORBIDDEN || WW_APPEND(&plain_allocator, &moves, next));
        }
    } while (next_cell(bounds, &cell));
    require(moves.items && (uint32_t)moves.count, "there are no moves");
    return moves;
}

static uint32_t estimate_at(const ww_walk_heuristic *heuristic, ww_cell cell) {
    return ww_walk_heuristic_at(heuristic, ww_walk_heuristic_spans(heuristic, cell), cell);
}

/* Returns how many moves cost just what the estimate falls by. */
static int expect_consistency(const ww_world *world, const ww_cost_model *model, move_list moves,
                              move ends, uint32_t reach) {
    ww_goals goals = {.world = world};
    assert_true(ww_goals_set(&goals, model, &(ww_goal){.cell = ends.to}, 1) &&
                ww_walk_heuristic_applies(&goals, model, ends.from));
    ww_walk_heuristic *heuristic = ww_walk_heuristic_begin(&goals, model, ends.from);
    while (heuristic->reach < reach)
        assert_true(ww_walk_heuristic_extend(heuristic, 1));
    assert_int_equal(estimate_at(heuristic, ends.to), 0);
    int tight = 0;
    for (const move *each = moves.items; each < moves.items + moves.count; each++) {
        uint32_t before = estimate_at(heuristic, each->from),
                 after = estimate_at(heuristic, each->to);
        require(before <= after + each->cost, "%d,%d,%d to %d,%d,%d costs %u, not %u", each->from.x,
                each->from.y, each->from.z, each->to.x, each->to.y, each->to.z, each->cost,
                before - after);
        tight += before == after + each->cost;
    }
    ww_walk_heuristic_destroy(&world->host.allocator, heuristic);
    ww_goals_release(&goals);
    return tight;
}

static ww_cost_model random_model(ww_random *random) {
    ww_abilities abilities = ww_abilities_defaults();
    abilities.exact_jumps = ww_random_below(random, 4);
    abilities.creative = !ww_random_below(random, 6);
    abilities.max_damage = ww_random_below(random, 6) ? 0 : 6;
    abilities.sprint_swims = ww_random_below(random, 3);
    abilities.speed = ww_random_below(random, 3) ? 1 : 0.3 + ww_random_below(random, 30) * 0.1;
    ww_cost_model model;
    assert_ok(ww_cost_model_make(&abilities, &model, NULL));
    return model;
}

/* Slabs of treetops, with vines and streams that hang from them, and holes through the ground. */
static void add_woods(ww_world *world, ww_random *random) {
    static const char *const hanging[] = {"vine[east=true]", "water[level=8]", "lava", "air"};
    for (int i = 0; i < 24; i++) {
        ww_cell low = {(int32_t)ww_random_below(random, 18) - 10,
                       (int32_t)ww_random_below(random, 9),
                       (int32_t)ww_random_below(random, 18) - 10};
        ww_cell high = {low.x + (int32_t)ww_random_below(random, 3), low.y,
                        low.z + (int32_t)ww_random_below(random, 3)};
        stage_fill(world, low, high, "oak_leaves");
        ww_cell top = {high.x + 1, low.y, low.z}, bottom = top;
        while (bottom.y > low.y - 9 && !ww_world_block(world, ww_cell_above(bottom, -1)))
            bottom.y--;
        bottom.y -= i % 4 == 3 ? 12 : 0;
        if (i < 12)
            stage_fill(world, bottom, top, hanging[i % 4]);
    }
}

TEST(no_move_costs_less_than_the_estimate_falls) {
    enum { SEEDS = 12, GOALS = 24 };
    int tight = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ww_random random = {seed};
        ww_world *world = random_world(NULL, seed, (unsigned)(seed % 4 * (seed % 4) * 3));
        if (seed % 3)
            add_woods(world, &random);
        ww_cost_model model = random_model(&random);
        move_list moves = list_moves(world, random_bounds, &model);
        for (int i = 0; i < GOALS; i++)
            tight += expect_consistency(
                world, &model, moves, moves.items[ww_random_below(&random, (uint32_t)moves.count)],
                i % 4 ? WW_SPAN_UNREACHED : 2000);
        free(moves.items);
        ww_world_destroy(world);
    }
    require(tight > 20000, "%d moves were tight", tight);
}

TEST(it_is_consistent_on_real_ground) {
    static const struct {
        const char *path;
        ww_box bounds;
    } places[] = {{"minecraft/worlds/ow-1.21", {{60, 50, 60}, {99, 110, 99}}},
                  {"minecraft/worlds/ow-1.21.4", {{0, -20, 0}, {39, 110, 39}}},
                  {"minecraft/worlds/nether-1.21.1", {{0, 20, 0}, {31, 110, 31}}}};
    ww_host host = ww_host_native();
    ww_random random = {1};
    for (size_t i = 0; i < WW_COUNT(places); i++) {
        ww_map *map;
        assert_ok(ww_map_open(&host, data_path(places[i].path), NULL, &map, NULL));
        ww_cost_model model = random_model(&random);
        move_list moves = list_moves(map->world, places[i].bounds, &model);
        for (int query = 0; query < 4; query++)
            expect_consistency(map->world, &model, moves,
                               moves.items[ww_random_below(&random, (uint32_t)moves.count)], 16000);
        free(moves.items);
        ww_map_destroy(map);
    }
}

static ww_status estimate_in_a_new_world(const ww_host *host, void *context) {
    ww_world *world;
    ww_cost_model model = random_model(&(ww_random){0});
    WW_TRY(ww_world_create(host, WW_SURROUND_AIR, &world, NULL));
    ww_status status = ww_world_set_block(world, origin, WW_BLOCK_STONE, NULL);
    ww_goals goals = {.world = world};
    ww_walk_heuristic *heuristic = NULL;
    if (status == WW_OK && ww_goals_set(&goals, &model, &(ww_goal){.cell = {0, 1, 0}}, 1))
        heuristic = ww_walk_heuristic_begin(&goals, &model, origin);
    while (heuristic && heuristic->reach < WW_SPAN_UNREACHED &&
           ww_walk_heuristic_extend(heuristic, 1)) {
    }
    bool is_done = heuristic && !heuristic->search.out_of_memory;
    ww_walk_heuristic_destroy(&world->host.allocator, heuristic);
    ww_goals_release(&goals);
    ww_world_destroy(world);
    return (void)context, is_done ? WW_OK : WW_NO_MEMORY;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(estimate_in_a_new_world, NULL);
}

/* ---- Whole queries ---- */

enum { LONG = 48, WIDE = 12 }; /* in chunks */

/* Rough hills with ponds. `user` may point to the x of a chunk that is a wall. */
static ww_status load_hills(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    if (at.x < 0 || at.x >= LONG || at.z < 0 || at.z >= WIDE)
        return WW_OK;
    const ww_block palette[] = {WW_BLOCK_AIR, WW_BLOCK_STONE, named("water")};
    uint16_t cells[WW_SECTION_CELLS];
    for (uint64_t i = 0; i < 256; i++) {
        uint64_t x = (uint64_t)at.x * 16 + i % 16, z = (uint64_t)at.z * 16 + i / 16;
        uint64_t height = 1 + ww_mix(x / 7 << 16 | z / 7) % 4 + ww_mix(x / 2 << 20 | z / 3) % 3;
        for (uint64_t y = 0; y < 16; y++)
            cells[y * 256 + i] = y < height || (user && at.x == *(int32_t *)user) ? 1
                                 : y < 3                                          ? 2
                                                                                  : 0;
    }
    return ww_draft_set_section(draft, 0, &(ww_section_blocks){palette, 3, cells}, error);
}

static field_day open_hills(unsigned threads, int32_t *wall) {
    ww_host host = ww_host_native();
    host.threads = threads;
    ww_world *world;
    assert_ok(ww_world_from_source(&host, &(ww_chunk_source){.load = load_hills, .user = wall},
                                   &world, NULL));
    return (field_day){world, planner_for(world), ww_plan_defaults()};
}

static ww_plan cross_hills(field_day *day) {
    const ww_goal goals[] = {{WW_GOAL_COLUMN, .cell = {16 * LONG - 9, 0, 30}, .tolerance = 3},
                             {WW_GOAL_COLUMN, .cell = {16 * LONG - 20, 0, 150}}};
    ww_cell start;
    ww_plan plan;
    assert_ok(ww_world_surface(day->world, 8, 90, &start, NULL));
    assert_ok(ww_world_route(day->planner, start, goals, 2, &day->options, &plan, NULL));
    return plan;
}

TEST(a_long_walk_costs_the_same_with_it) {
    ww_plan plans[3];
    for (unsigned threads = 0; threads < 3; threads++) {
        field_day day = open_hills(WW_MAX(threads, 1), NULL);
        day.options.max_nodes = threads ? 0 : 1 << 30; /* which does without it */
        plans[threads] = cross_hills(&day);
        assert_true(plans[threads].optimal && plans[threads].cost == plans[0].cost);
        close_field(&day);
    }
    require(plans[1].expanded == plans[2].expanded && plans[1].expanded < plans[0].expanded,
            "%d nodes of %d", (int)plans[1].expanded, (int)plans[0].expanded);
}

TEST(it_proves_a_large_area_sealed) {
    field_day day = open_hills(2, &(int32_t){LONG - 10});
    ww_plan plan = cross_hills(&day);
    require(plan.outcome == WW_UNREACHABLE && plan.expanded < 100000, "%d nodes",
            (int)plan.expanded);
    close_field(&day);
}

static ww_status load_plain(void *loads, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    const ww_block palette[] = {WW_BLOCK_AIR, WW_BLOCK_STONE};
    bool has_wall = at.x == 3 && at.z >= -4 && at.z < 8;
    uint16_t cells[WW_SECTION_CELLS];
    for (unsigned i = 0; i < WW_SECTION_CELLS; i++)
        cells[i] = i < 256 || has_wall;
    ++*(int *)loads;
    return ww_draft_set_section(draft, 0, &(ww_section_blocks){palette, 2, cells}, error);
}

TEST(it_does_not_flood_level_ground) {
    int loads = 0;
    field_day day = {.options = ww_plan_defaults()};
    assert_ok(ww_world_from_source(NULL, &(ww_chunk_source){.load = load_plain, .user = &loads},
                                   &day.world, NULL));
    day.planner = planner_for(day.world);
    ww_plan plan = plan_to(day.planner, (ww_cell){0, 1, 0}, (ww_cell){3000, 1, 1500}, &day.options);
    require(plan.optimal && day.planner->has_weighed_walk && loads < 3000, "%d chunks", loads);
    close_field(&day);
}

/* The hills end at a cliff. A leap into a pool is a last resort, and costs a little less than the
 * way round by some steps. */
TEST(a_last_resort_that_it_counts_on_is_tried_in_time) {
    field_day day = open_hills(1, NULL);
    const int32_t cliff = 16 * LONG - 40, last = 16 * WIDE - 1;
    for (int32_t y = 0; y <= 7; y++)
        stage_fill(day.world, (ww_cell){cliff - 8 + y, y, 0}, (ww_cell){cliff, y, last}, "stone");
    stage_fill(day.world, (ww_cell){cliff + 1, 1, 0}, (ww_cell){cliff + 39, 9, last}, "air");
    stage_set(day.world, (ww_cell){cliff + 2, 0, 90}, "water");
    stage_set(day.world, (ww_cell){cliff + 2, -1, 90}, "stone");
    for (int32_t i = 1; i <= 2; i++)
        stage_fill(day.world, (ww_cell){cliff + i, 1, 180},
                   (ww_cell){cliff + i, 7 - 3 * i + 1, 180}, "stone");
    ww_cell start, goal = {cliff + 6, 1, 90};
    assert_ok(ww_world_surface(day.world, 8, 90, &start, NULL));
    ww_plan guided = plan_to(day.planner, start, goal, &day.options);
    day.options.max_nodes = 1 << 30;
    ww_plan plain = plan_to(day.planner, start, goal, &day.options);
    require(guided.cost == plain.cost && plain.penalty > 0, "%g, not %g", guided.cost, plain.cost);
    close_field(&day);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_costs_less_than_the_estimate_falls),
        cmocka_unit_test(it_is_consistent_on_real_ground),
        cmocka_unit_test(running_out_of_memory_is_a_status),
        cmocka_unit_test(a_long_walk_costs_the_same_with_it),
        cmocka_unit_test(a_last_resort_that_it_counts_on_is_tried_in_time),
        cmocka_unit_test(it_proves_a_large_area_sealed),
        cmocka_unit_test(it_does_not_flood_level_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
