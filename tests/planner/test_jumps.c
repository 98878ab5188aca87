/* Jumps and corners between lone blocks, turned all four ways. Each must also walk in simulation.
 */
#include <stdio.h>
#include <string.h>

#include "planner/worlds.h"

/* From a block under the origin to one under `to`, past pillars 4 high. */
typedef struct leap {
    const char *move, *pillar_block;
    const char *start_block, *end_block; /* stone if NULL */
    ww_cell pillars[2];                  /* by their lowest block; none in the start's column */
    ww_cell to;
    bool exact;
} leap;

static ww_world *world_of(const leap *set) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    stage_set(world, (ww_cell){0, -1, 0}, set->start_block ? set->start_block : "stone");
    stage_set(world, (ww_cell){set->to.x, set->to.y - 1, set->to.z},
              set->end_block ? set->end_block : "stone");
    for (const ww_cell *at = set->pillars; at < set->pillars + 2 && (at->x || at->z); at++)
        stage_fill(world, *at, (ww_cell){at->x, at->y + 4, at->z},
                   set->pillar_block ? set->pillar_block : "stone");
    return world;
}

static bool leaps_as_written(const leap *set) {
    ww_world *world = world_of(set);
    ww_cell from = {0}, to = set->to;
    from.y -= !ww_world_can_stand(world, from, NULL); /* a block that is less than whole */
    ww_plan_options options = ww_plan_defaults();
    options.abilities.exact_jumps = set->exact;
    char name[64];
    snprintf(name, sizeof name, "to %d,%d,%d from %s", to.x, to.y, to.z,
             set->start_block ? set->start_block : "stone");
    bool as_written = true;
    for (int turn = 0; turn < 4 && as_written; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, &options);
        as_written = !strcmp(moves_of(&plan), set->move);
        if (!as_written)
            print_error("%s, turn %d: %s\n", name, turn, moves_of(&plan));
        else if (plan.count)
            as_written = is_walkable(world, &plan, &options, name);
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
    return as_written;
}

static void play(const leap *leaps, size_t count) {
    size_t failed = 0;
    for (size_t i = 0; i < count; i++)
        failed += !leaps_as_written(&leaps[i]);
    assert_int_equal(failed, 0);
}

#define NONE "unreachable"

TEST(jumps_go_at_any_angle) {
    static const int offsets[][2] = {{2, 0}, {2, 1}, {2, 2}, {3, 0}, {3, 1},
                                     {3, 2}, {3, 3}, {4, 0}, {4, 1}, {4, 2}};
    size_t failed = 0;
    for (size_t i = 0; i < WW_COUNT(offsets); i++)
        for (int rise = -1; rise <= 1; rise++)
            for (int side = -1; side <= 1; side += 2) {
                int x = offsets[i][0], z = offsets[i][1];
                bool is_short = rise < 0 && x == 2, is_too_far = rise > 0 && x * z == 8;
                leap set = {.to = {x, rise, z * side},
                            .move = is_too_far ? NONE
                                    : is_short ? "drop"
                                               : "gap"};
                failed += !leaps_as_written(&set);
            }
    assert_int_equal(failed, 0);
}

// clang-format off
static const leap reaches[] = {
    {.to = {5, 0, 0}, .move = NONE},
    {.to = {5, 0, 0}, .move = "gap", .exact = true},
    {.to = {6, 0, 0}, .move = NONE, .exact = true},
    {.to = {5, -1, 0}, .move = "gap"},
    {.to = {2, 2, 0}, .move = NONE},
    {.to = {2, -2, 0}, .move = "drop"},
    {.to = {3, -3, 0}, .move = "drop"},
    {.to = {3, -3, 1}, .move = "drop"},
    {.to = {3, -3, 2}, .move = "drop"},
    {.to = {4, -2, 0}, .move = NONE},
    {.to = {2, -4, 0}, .move = NONE},
    {.to = {2, -9, 1}, .move = "drop", .end_block = "slime_block"},
    {.to = {4, 0, 0}, .move = "gap", .start_block = "packed_ice"},
    {.to = {3, 0, 2}, .move = "gap", .start_block = "ice", .end_block = "ice"},
    {.to = {2, -1, 0}, .move = "gap", .start_block = "honey_block"},
    {.to = {3, 0, 0}, .move = NONE, .start_block = "honey_block"},
};

static const leap corners[] = {
    {.to = {1, 0, 1}, .move = "walk", .pillars = {{1, -1, 0}}},
    {.to = {1, 0, 1}, .move = "walk", .pillars = {{0, -1, 1}}},
    {.to = {1, 1, 1}, .move = "jump", .pillars = {{1, -1, 0}}},
    {.to = {1, 1, 1}, .move = "jump", .pillars = {{0, -1, 1}}},
    {.to = {1, -1, 1}, .move = "drop", .pillars = {{1, -2, 0}}},
    {.to = {1, -3, 1}, .move = "drop", .pillars = {{0, -2, 1}}},
    {.to = {1, 0, 1}, .move = NONE, .pillars = {{1, -1, 0}, {0, -1, 1}}},
    {.to = {1, 0, 1}, .move = "walk", .pillars = {{1, 0, 0}, {0, 0, 1}}, .pillar_block = "oak_fence"},
    {.to = {1, 0, 1}, .move = NONE, .pillars = {{1, -1, 0}}, .pillar_block = "cactus"},
    {.to = {2, 0, 1}, .move = "gap", .pillars = {{1, -1, 1}}},
    {.to = {2, 0, 0}, .move = NONE, .pillars = {{1, -1, 0}}},
    {.to = {2, 0, 0}, .move = "gap", .pillars = {{1, -1, 0}}, .exact = true},
};
// clang-format on

TEST(jumps_reach_as_far_as_is_safe) {
    play(reaches, WW_COUNT(reaches));
}

TEST(players_get_round_corners) {
    play(corners, WW_COUNT(corners));
}

TEST(players_pass_between_posts) {
    ww_world *world = stage_with_floor(3);
    ww_cell from = {-2, 0, 0}, to = {2, 0, 0};
    for (int32_t z = -3; z <= 3; z++)
        stage_fill(world, (ww_cell){0, 0, z}, (ww_cell){0, 2, z},
                   abs(z) < 2 ? "oak_fence" : "stone");
    for (int turn = 0; turn < 4; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, NULL);
        assert_string_equal(moves_of(&plan), "walk walk walk");
        assert_true(plan.steps[2].side && is_walkable(world, &plan, NULL, "the posts"));
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
}

TEST(players_leap_off_ladders) {
    static const ww_cell ends[] = {
        {-1, -1, 1}, {-1, -2, -1}, {-1, -2, 2}, {-2, -1, 0}, {-2, -2, 2}};
    for (size_t i = 0; i < WW_COUNT(ends); i++) {
        ww_world *world =
            world_of(&(leap){.to = ends[i], .start_block = "air", .pillars = {{1, -2, 0}}});
        stage_fill(world, (ww_cell){0, -2, 0}, (ww_cell){0, 0, 0}, "ladder[facing=west]");
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, (ww_cell){0, 0, 0}, ends[i], NULL);
        require(plan.outcome == WW_FOUND && is_walkable(world, &plan, NULL, "the ladder"),
                "no leap to end %zu", i);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
}

/* Columns of blocks in the void. The route starts at the origin. */
typedef struct structure {
    const char *name;
    ww_cell to;
    const char *moves;
    struct {
        ww_cell lowest;
        int32_t height;
        const char *block;
    } columns[4];
} structure;

static void cross(const structure *set) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    for (size_t i = 0; i < WW_COUNT(set->columns) && set->columns[i].height; i++) {
        ww_cell at = set->columns[i].lowest;
        stage_fill(world, at, (ww_cell){at.x, at.y + set->columns[i].height - 1, at.z},
                   set->columns[i].block ? set->columns[i].block : "stone");
    }
    ww_cell from = {0}, to = set->to;
    for (int turn = 0; turn < 4; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, NULL);
        require(!strcmp(moves_of(&plan), set->moves) &&
                    (!plan.count || is_walkable(world, &plan, NULL, set->name)),
                "%s, turn %d: %s", set->name, turn, moves_of(&plan));
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
}

// clang-format off
#define BLOCK(x, y, z) {{x, y, z}, 1, NULL}
#define WALL(x, z) {{x, -1, z}, 6, NULL}
#define LADDER(height) {{0, 0, 0}, height, "ladder[facing=east]"}, WALL(-1, 0)
static const structure off_centre[] = {
    {"from a ladder's top edge", {3, 1, 0}, "gap", {LADDER(1), BLOCK(3, 0, 0)}},
    {"the same, one up", {2, 2, 1}, "gap", {LADDER(1), BLOCK(2, 1, 1)}},
    {"but not two", {2, 3, 0}, NONE, {LADDER(1), BLOCK(2, 2, 0)}},
    {"off a ladder, round its wall", {-1, -1, 1}, "climb drop", {LADDER(5), BLOCK(-1, -2, 1)}},
    {"up past the corner of a wall", {3, 1, 1}, "gap", {BLOCK(0, -1, 0), WALL(0, 1), WALL(1, 1), BLOCK(3, 0, 1)}},
    {"down and in under a roof", {1, -1, 1}, "jump", {BLOCK(0, -1, 0), WALL(1, 0), BLOCK(1, -2, 1), {{1, 1, 1}, 3, NULL}}},
    {"up past a block that only the head meets", {2, 1, 3}, "gap", {{{0, 0, 0}, 1, "iron_trapdoor[half=bottom]"}, BLOCK(0, 2, 2), BLOCK(2, 0, 3)}},
    {"onto a ladder, round its wall", {-1, 1, -2}, "gap", {{{0, 0, 0}, 1, "stone_slab"}, WALL(0, -2), {{-1, 1, -2}, 1, "ladder[facing=west]"}}},
    {"onto a stair's low half", {2, 2, 0}, "gap", {{{0, 0, 0}, 1, "stone_slab"}, {{2, 1, 0}, 1, "stone_stairs[facing=east]"}}},
    {"but not its back", {2, 2, 0}, NONE, {{{0, 0, 0}, 1, "stone_slab"}, {{2, 1, 0}, 1, "stone_stairs[facing=west]"}}},
};
// clang-format on

TEST(players_take_off_and_land_off_centre) {
    for (size_t i = 0; i < WW_COUNT(off_centre); i++)
        cross(&off_centre[i]);
}

// clang-format off
#define POOL(x, y, z) {{x, y, z}, 1, "water"}, BLOCK(x, (y) - 1, z)
static const structure pools[] = {
    {"a pool 4 off and 1 down", {4, -1, 0}, "gap", {BLOCK(0, -1, 0), POOL(4, -1, 0)}},
    {"3 down, on a slant", {4, -3, 1}, "gap", {BLOCK(0, -1, 0), POOL(4, -3, 1)}},
    {"5 off", {5, -4, 2}, "gap", {BLOCK(0, -1, 0), POOL(5, -4, 2)}},
    {"but not with so short a fall", {5, -1, 2}, NONE, {BLOCK(0, -1, 0), POOL(5, -1, 2)}},
    {"nor from slime", {5, -3, 1}, NONE, {{{0, -1, 0}, 1, "slime_block"}, POOL(5, -3, 1)}},
};
// clang-format on

TEST(jumps_reach_a_pool_one_block_wide) {
    for (size_t i = 0; i < WW_COUNT(pools); i++)
        cross(&pools[i]);
}

TEST(exact_jumps_hop_over_blocks_with_a_post_on_them) {
    ww_cell from = {0}, to = {4, 3, 2};
    ww_world *world = world_of(&(leap){.to = to});
    for (int32_t i = 0; i < 2; i++) {
        stage_set(world, (ww_cell){2 * i, i, 2}, "stone");
        stage_fill(world, (ww_cell){2 * i, i + 1, 2}, (ww_cell){2 * i, i + 4, 2}, "oak_fence");
    }
    ww_plan_options options = ww_plan_defaults();
    options.abilities.exact_jumps = true;
    for (int turn = 0; turn < 4; turn++) {
        ww_planner *planner = planner_for(world);
        assert_int_equal(plan_to(planner, from, to, NULL).outcome, WW_UNREACHABLE);
        ww_plan plan = plan_to(planner, from, to, &options);
        assert_string_equal(moves_of(&plan), "gap");
        assert_true(plan.penalty == 200 && is_walkable(world, &plan, &options, "the posts"));
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
}

TEST(a_plain_jump_costs_no_more_than_its_time) {
    /* Over ground or water 2 blocks down on a slant, and over the void onto a vine. */
    static const char *const grounds[] = {"stone", "water", "air"};
    for (size_t i = 0; i < WW_COUNT(grounds); i++) {
        bool to_vine = !strcmp(grounds[i], "air");
        ww_cell from = {0}, to = {3, 0, to_vine ? 0 : 2};
        ww_world *world = world_of(&(leap){.to = to, .end_block = to_vine ? "air" : NULL});
        stage_fill(world, (ww_cell){-2, -3, -2}, (ww_cell){6, -3, 6}, grounds[i]);
        stage_fill(world, (ww_cell){-2, -4, -2}, (ww_cell){6, -4, 6}, to_vine ? "air" : "stone");
        if (to_vine) {
            stage_fill(world, (ww_cell){4, -1, 0}, (ww_cell){4, 1, 0}, "stone");
            stage_fill(world, (ww_cell){3, -1, 0}, to, "vine[east=true]");
        }
        for (int turn = 0; turn < 4; turn++) {
            ww_planner *planner = planner_for(world);
            ww_plan plan = plan_to(planner, from, to, NULL);
            require(plan.cost < 40 && is_walkable(world, &plan, NULL, grounds[i]), "over %s: %g",
                    grounds[i], plan.cost);
            ww_planner_destroy(planner);
            turn_scene(&world, &from, &to);
        }
        ww_world_destroy(world);
    }
}

TEST(a_corner_may_lead_under_a_low_roof) {
    ww_world *world = world_of(&(leap){.to = {1, 0, 1}, .pillars = {{1, -1, 0}}});
    stage_set(world, (ww_cell){0, 2, 0}, "stone");
    stage_set(world, (ww_cell){1, 2, 1}, "stone");
    ww_planner *planner = planner_for(world);
    ww_plan plan = plan_to(planner, (ww_cell){0, 0, 0}, (ww_cell){1, 0, 1}, NULL);
    assert_string_equal(moves_of(&plan), "walk");
    assert_true(is_walkable(world, &plan, NULL, "the low corner"));
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_go_at_any_angle),
        cmocka_unit_test(jumps_reach_as_far_as_is_safe),
        cmocka_unit_test(players_get_round_corners),
        cmocka_unit_test(a_corner_may_lead_under_a_low_roof),
        cmocka_unit_test(players_leap_off_ladders),
        cmocka_unit_test(players_take_off_and_land_off_centre),
        cmocka_unit_test(jumps_reach_a_pool_one_block_wide),
        cmocka_unit_test(a_plain_jump_costs_no_more_than_its_time),
        cmocka_unit_test(exact_jumps_hop_over_blocks_with_a_post_on_them),
        cmocka_unit_test(players_pass_between_posts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
