/* The estimate for named blocks, against every real move. WENDWAY_SEEDS runs more worlds. */
#include "planner/field_day.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/block_heuristic.h"

static bool wants_all(void *user, ww_cell end, uint32_t cost) {
    return (void)user, (void)end, (void)cost, true;
}

typedef struct trial {
    const ww_world *world;
    ww_cost_model model;
    ww_goals goals;
    ww_block_heuristic heuristic;
    size_t moves, faults;
} trial;

static void begin_trial(trial *run, const ww_world *world, ww_goal goal,
                        const ww_abilities *abilities, ww_cell from) {
    enum { REACH = 2000 * WW_TICK, WIDTH = 200 };
    *run = (trial){.world = world, .goals.world = world};
    assert_ok(ww_cost_model_make(abilities, &run->model, NULL));
    assert_true(ww_goals_set(&run->goals, &run->model, &goal, 1));
    assert_true(ww_block_heuristic_begin(&run->heuristic, &run->goals, &run->model, from,
                                         ww_box_grown((ww_box){from, from}, WIDTH, 0), UINT64_MAX));
    while (ww_block_heuristic_lags(&run->heuristic, REACH))
        assert_true(
            ww_block_heuristic_extend(&run->heuristic, &run->goals, &run->model, &(ww_timer){0}));
}

static void end_trial(trial *run) {
    ww_block_heuristic_clear(&run->world->host.allocator, &run->heuristic);
    ww_goals_release(&run->goals);
}

static uint32_t estimate_at(const trial *run, ww_cell cell) {
    return ww_block_heuristic_at(&run->heuristic, &(const ww_relaxed_tile *){NULL}, cell,
                                 &(bool){false});
}

/* The changes that leave a player in the cell, if work can: room for the body, and a floor. */
static bool make_room(trial *run, ww_cell cell, ww_change changes[3], size_t *count) {
    ww_cursor cursor = {.world = run->world};
    ww_dig_rules rules = ww_dig_rules_of(&run->model);
    for (int rise = 0; rise <= 1; rise++) {
        ww_cell at = ww_cell_above(cell, rise);
        ww_block block = ww_world_block(run->world, at);
        if (!(ww_traits(block) & WW_TRAIT_CUBE))
            continue;
        if (ww_dig_cost_at(&rules, at, block, false) == WW_FORBIDDEN ||
            !ww_may_break(&rules, &cursor, at))
            return false;
        changes[(*count)++] = (ww_change){at, WW_BLOCK_AIR, WW_CHANGE_DIG};
    }
    ww_cell floor = ww_cell_above(cell, -1);
    if (run->model.abilities.place && (ww_cursor_traits(&cursor, floor) & WW_TRAIT_REPLACEABLE))
        changes[(*count)++] = (ww_change){floor, WW_BLOCK_STONE, WW_CHANGE_PLACE};
    return true;
}

static void check_moves_from(trial *run, ww_cell cell) {
    ww_change changes[3];
    ww_overlay overlay = ww_overlay_of(run->world);
    overlay.earlier = changes;
    overlay.filter = UINT64_MAX;
    ww_spot spot;
    if (!make_room(run, cell, changes, &overlay.earlier_count) ||
        !ww_spot_at(&overlay, cell, &spot) || (spot.hurts && !run->model.abilities.creative))
        return;
    run->faults += ww_goals_met(&run->goals, cell) && estimate_at(run, cell);
    ww_graph_reader reader = ww_graph_reader_of(run->world);
    ww_patch patch = ww_patch_at(cell);
    ww_dig_place_context context = {
        {&reader, &patch, cell, &overlay}, &overlay, ww_dig_rules_of(&run->model), wants_all, NULL};
    ww_successors moves;
    ww_list_moves(&overlay, cell, &moves);
    ww_add_dig_place_moves(
        &context, ww_work_allowed(&run->model.abilities, run->model.abilities.place), &moves);
    for (const ww_successor *move = moves.items; move < moves.items + moves.count; move++) {
        ww_cell to = ww_edge_end(cell, move->edge);
        uint64_t cost = ww_move_cost(&run->model, &overlay, cell, move);
        run->moves += cost != WW_FORBIDDEN;
        if (estimate_at(run, cell) > cost + estimate_at(run, to) && run->faults++ < 5)
            print_error(
                "%s from %d,%d,%d to %d,%d,%d costs %d, but the estimate falls from %d to %d\n",
                ww_move_name(move->edge.move), cell.x, cell.y, cell.z, to.x, to.y, to.z, (int)cost,
                (int)estimate_at(run, cell), (int)estimate_at(run, to));
    }
}

static void check_box(trial *run, ww_box box) {
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t z = box.min.z; z <= box.max.z; z++)
            for (int32_t x = box.min.x; x <= box.max.x; x++)
                check_moves_from(run, (ww_cell){x, y, z});
}

static ww_abilities abilities_for(uint64_t seed) {
    ww_abilities abilities = ww_abilities_defaults();
    abilities.dig = seed % 7 != 6;
    abilities.place = seed % 4 == 3;
    abilities.exact_jumps = abilities.all_climbables = true;
    abilities.crouches = abilities.sprint_swims = seed % 6 != 1;
    abilities.max_damage = seed % 5 == 4 ? 6 : 0;
    abilities.creative = seed % 11 == 10;
    abilities.speed = seed % 13 == 5 ? 1.4 : 1;
    return abilities;
}

TEST(no_move_costs_less_than_it_lowers_the_estimate) {
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        ww_host host = {.portable = seed % 2};
        ww_world *world = random_world(&host, seed, seed % 3 * 10);
        ww_random random = {seed};
        ww_cell ore = ww_cell_above(random_stand(world, &random), -(int32_t)(seed % 3));
        stage_set(world, ore, "gold_ore");
        ww_goal goal = seed % 3 == 2 ? (ww_goal){.cell = ore, .tolerance = 1}
                                     : (ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")};
        ww_abilities abilities = abilities_for(seed);
        trial run;
        begin_trial(&run, world, goal, &abilities, origin);
        check_box(&run, random_bounds);
        require(!run.faults && run.moves > 1000, "seed %d: %d faults in %d moves", (int)seed,
                (int)run.faults, (int)run.moves);
        end_trial(&run);
        ww_world_destroy(world);
    }
}

static bool is_beside_ore(void *world, ww_cell cell) {
    return ww_goal_is_met(world, &(ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")}, cell);
}

/* A field of dirt with a stair down to a cave, and ore behind the cave's far wall. */
static ww_world *field_over_cave(int ores) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-24, -13, -8}, (ww_cell){24, -5, 24}, "stone");
    stage_fill(world, (ww_cell){-24, -4, -8}, (ww_cell){24, -1, 24}, "dirt");
    for (int32_t i = 1; i <= 11; i++)
        stage_fill(world, (ww_cell){20 - i, -i, 20}, (ww_cell){20 - i, 2 - i, 20}, "air");
    stage_fill(world, (ww_cell){-9, -11, 20}, (ww_cell){9, -10, 20}, "air");
    for (int32_t i = 0; i < ores; i++)
        stage_set(world, (ww_cell){-12 - i % 10, -11, 20 - i / 10}, "gold_ore");
    return world;
}

/* A custom goal is searched for with no estimate. */
TEST(the_estimate_changes_no_cost_and_spares_most_nodes) {
    ww_world *world = field_over_cave(70);
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = true;
    const ww_goal ore = {WW_GOAL_BLOCK, .block = named("gold_ore")};
    const ww_goal custom = {WW_GOAL_CUSTOM, .reached = is_beside_ore, .user = world};
    ww_plan plain, whole, sliced = {.outcome = WW_SEARCHING};
    assert_ok(ww_world_route(planner, origin, &custom, 1, &options, &plain, NULL));
    assert_ok(ww_world_route(planner, origin, &ore, 1, &options, &whole, NULL));
    options.slice_ms = 0.05;
    assert_ok(ww_world_route_begin(planner, origin, &ore, 1, &options, NULL));
    while (sliced.outcome == WW_SEARCHING)
        assert_ok(ww_world_route_continue(planner, UINT64_MAX, &sliced, NULL));
    assert_true(whole.optimal && whole.cost == plain.cost && sliced.cost == plain.cost);
    ww_plan to_cell = plan_to(planner, origin, sliced.steps[sliced.count - 1].cell, &options);
    assert_true(to_cell.optimal && to_cell.cost == plain.cost);
    require(whole.expanded < plain.expanded / 2, "%d nodes", (int)whole.expanded);
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_costs_less_than_it_lowers_the_estimate),
        cmocka_unit_test(the_estimate_changes_no_cost_and_spares_most_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
