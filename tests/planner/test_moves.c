/* One small obstacle at a time, turned all four ways. Each route must also walk in simulation. */
#include <string.h>

#include "planner/worlds.h"

enum {
    CREATIVE = 1,
    NO_SPRINT = 2,
    NO_DOORS = 4,
    DIG = 8,
    PLACE_2 = 16,
    PLAIN_CLIENT = 32,
    HURT_3 = 64,
    NO_GAPS = 128
};

typedef struct scene {
    const char *name, *picture, *legend;
    const char *moves; /* all of them, or after "..." some */
    int options;
} scene;

static ww_plan_options options_of(const scene *set) {
    ww_plan_options options = ww_plan_defaults();
    options.abilities.creative = set->options & CREATIVE;
    options.abilities.sprint = !(set->options & NO_SPRINT);
    options.abilities.doors = !(set->options & NO_DOORS);
    options.abilities.gap_jumps = !(set->options & NO_GAPS);
    options.abilities.dig = set->options & DIG;
    options.abilities.place = set->options & PLACE_2 ? 2 : 0;
    options.abilities.all_climbables = options.abilities.climbs_trapdoors =
        options.abilities.crouches = options.abilities.sprint_swims =
            options.abilities.powder_snow = !(set->options & PLAIN_CLIENT);
    options.abilities.max_damage = set->options & HURT_3 ? 3 : 0;
    return options;
}

static bool plays_as_written(const scene *set) {
    ww_cell from, to;
    ww_world *world = corridor_world(set->picture, set->legend, &from, &to);
    ww_plan_options options = options_of(set);
    bool as_written = true;
    for (int turn = 0; turn < 4 && as_written; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, &options);
        const char *moves = moves_of(&plan);
        as_written =
            *set->moves == '.' ? strstr(moves, set->moves + 3) != NULL : !strcmp(moves, set->moves);
        if (!as_written)
            print_error("%s, turn %d: %s\n", set->name, turn, moves);
        else if (plan.count)
            as_written = is_walkable(world, &plan, &options, set->name);
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
    return as_written;
}

static void play(const scene *scenes, size_t count) {
    size_t failed = 0;
    for (size_t i = 0; i < count; i++)
        failed += !plays_as_written(&scenes[i]);
    assert_int_equal(failed, 0);
}

#define FOUR(row) row row row row
#define SIXTY(row) FOUR(FOUR(row row row) row row row)
#define NONE "unreachable"
#define FENCE "oak_fence[north=true,south=true]"
#define DOOR(state) "birch_door[half=lower," state "] birch_door[half=upper," state "]"

// clang-format off
static const scene shapes[] = {
    {"a block", "..G/S.#/###/", "", "walk jump", 0},
    {"two blocks", "..G/..#/S.#/###/", "", NONE, 0},
    {"no room to jump", "##./..G/S.#/###/", "", NONE, 0},
    {"a slab", "..G/Sa#/###/", "stone_slab", "step step", 0},
    {"a slab under a lintel", ".#./.../SaG/###/", "stone_slab", "step step", 0},
    {"the same without crouching", ".#./.../SaG/###/", "stone_slab", NONE, PLAIN_CLIENT},
    {"under a top slab", "####/.aa./S..G/####/", "stone_slab[type=top]", "walk walk walk", 0},
    {"lower than a crouch", "###/.a./SbG/###/", "stone_slab[type=top] red_carpet", NONE, 0},
    {"stairs from the front", "..G/Sa#/###/", "stone_stairs[facing=east]", "step walk", 0},
    {"stairs from the side", "..G/Sa#/###/", "stone_stairs[facing=north]", "jump walk", 0},
    {"snow on a block", ".aG/S##/###/", "snow[layers=3]", "jump step", 0},
    {"too much snow on a block", ".aG/S##/###/", "snow[layers=4]", NONE, 0},
    {"a fence", "SaG/###/", FENCE, NONE, 0},
    {"a fence from a slab", "SbaG/####/", FENCE " stone_slab", "step jump drop", 0},
    {"a pane", "SaG/###/", "glass_pane[north=true,south=true]", "jump drop", 0},
    {"a cauldron", "###/.../.../SaG/###/", "cauldron", "jump jump", 0},
    {"bamboo", ".a./SaG/###/", "bamboo", NONE, 0},
    {"a cobweb", "###/.../SaG/###/", "cobweb", "walk walk", 0},
    {"a portal on the way", "###/.a./SaG/###/", "nether_portal", NONE, 0},
};

static const scene doors[] = {
    {"a door", "###/.b./SaG/###/", DOOR("facing=east"), "use-walk walk", 0},
    {"a door from behind", "###/.b./SaG/###/", DOOR("facing=west"), "walk use-walk", 0},
    {"a door open across the way", "###/.b./SaG/###/", DOOR("facing=north,open=true"), "...use-walk", 0},
    {"a door left alone", "###/.b./SaG/###/", DOOR("facing=east"), NONE, NO_DOORS},
    {"two gates", "####/..../SaaG/####/", "oak_fence_gate[facing=east]", "use-walk use-walk walk", 0},
    {"a hatch from below", "..G/#b#/#a#/#a#/.a#/Sa#/###/", "ladder[facing=west] oak_trapdoor[facing=west,half=top]", "...use-climb", 0},
    {"a hatch from above", "..S/#b#/#a#/#a#/.a#/Ga#/###/", "ladder[facing=west] oak_trapdoor[facing=west,half=top]", "...use-", 0},
    {"up a hatch without the physics", "..G/#b#/#a#/#a#/.a#/Sa#/###/", "ladder[facing=west] oak_trapdoor[facing=west,half=top]", NONE, PLAIN_CLIENT},
    {"down it all the same", "..S/#b#/#a#/#a#/.a#/Ga#/###/", "ladder[facing=west] oak_trapdoor[facing=west,half=top]", "...use-drop", PLAIN_CLIENT},
    {"a hatch hinged on another side", "..G/#b#/#a#/.a#/Sa#/###/", "ladder[facing=west] oak_trapdoor[facing=north,half=top]", "...use-climb", 0},
    {"an upright trapdoor", "###/.../SaG/###/", "oak_trapdoor[facing=east,open=true]", "...use-", 0},
    {"an upright trapdoor from behind", "###/.../SaG/###/", "oak_trapdoor[facing=west,open=true]", "...use-", 0},
    {"an iron hatch", "..G/#b#/#a#/.a#/Sa#/###/", "ladder[facing=west] iron_trapdoor[facing=west,half=top]", NONE, 0},
};

static const scene gaps[] = {
    {"three", "S...G/#aaa#/", "lava", "gap", 0},
    {"three at a walk", "S...G/#aaa#/", "lava", NONE, NO_SPRINT},
    {"two at a walk", "S..G/#aa#/", "lava", "gap", NO_SPRINT},
    {"four", "S....G/#aaaa#/", "lava", NONE, 0},
    {"two and up", "...G/S..#/#aa#/", "lava", "gap", 0},
    {"three and down", "S..../#...G/#aaa#/", "lava", "gap", 0},
    {"two down would hurt", "S.../#.../#..G/#aa#/", "lava", NONE, 0},
    {"over magma", "S..G/#aa#/", "magma_block", "gap", 0},
    {"not through fire", "S.a.G/#####/", "fire", NONE, 0},
    {"not into an overhang", "..#./..../S..G/#aa#/", "lava", NONE, 0},
    {"under a high lintel", "..#./..../..../S..G/#aa#/", "lava", "gap", 0},
    {"out from under a roof", "#..../...../...../S...G/#aaa#/", "lava", "gap", 0},
    {"one under a shaft", "#.#/.../S.G/#a#/", "lava", "gap", 0},
    {"two from ice", "S..G/baab/", "lava ice", "gap", 0},
    {"three from ice", "S...G/baaa#/", "lava ice", "gap", 0},
    {"two from soul sand", "S..../#b..G/##aa#/", "lava soul_sand", "step gap", 0},
    {"never from honey", "S.G/ba#/", "lava honey_block", NONE, 0},
    {"nor up from it", "...G/S..#/bbb#/", "lava honey_block", NONE, 0},
};

static const scene harms[] = {
    {"three down", "S./#./#./#G/##/", "", "drop", 0},
    {"four down", "S./#./#./#./#G/##/", "", NONE, 0},
    {"four down in creative", "S./#./#./#./#G/##/", "", "drop", CREATIVE},
    {"far down into water", "S../#../#../#../#../#../#.G/#~#/###/", "", "drop swim", 0},
    {"far down onto a ladder", "S../#../#../#../#../#a./#aG/###/", "ladder[facing=east]", "...drop", 0},
    {"three down from a vine", "S./#a/#a/#./#./#G/##/", "vine[west=true]", NONE, 0},
    {"across lava in creative", "S......G/#aaaaaa#/#aaaaaa#/########/", "lava", "...swim swim", CREATIVE},
    {"up through lava in creative", "..G/#a#/#a#/.a#/Sa#/###/", "lava", "...swim swim", CREATIVE},
    {"magma under carpet", "######/....../SbbbbG/#aaaa#/", "magma_block red_carpet", NONE, 0},
    {"a cactus", "SaG/#b#/", "cactus sand", NONE, 0},
    {"a campfire as a step", "..G/Sa#/###/", "campfire", NONE, 0},
    {"a cold campfire", "..G/Sa#/###/", "campfire[lit=false]", "step step", 0},
    {"a whirlpool", "######/....../S....G/#aaaa#/#aaaa#/#bbbb#/", "bubble_column[drag=true] magma_block", NONE, 0},
};

#define DOWN_8 "S./" FOUR("#./") "#./#./"
static const scene falls[] = {
    {"six down at a price", "S./" FOUR("#./") "#./#G/##/", "", "drop", HURT_3},
    {"seven is too dear", DOWN_8 "#G/##/", "", NONE, HURT_3},
    {"damage adds up", "S../" FOUR("#../") "#../" FOUR("##./") "##G/###/", "", NONE, HURT_3 | NO_GAPS},
    {"two small falls", "S../#../#../#../#../##./##./##./##G/###/", "", "drop drop", HURT_3 | NO_GAPS},
    {"onto slime", DOWN_8 FOUR("#./") "#G/#a/", "slime_block", "drop", 0},
    {"hay takes four fifths", DOWN_8 FOUR("#./#./") "#G/#a/", "hay_block", "drop", HURT_3},
    {"and leaves the rest", DOWN_8 FOUR("#./#./") "#G/#a/", "hay_block", NONE, 0},
    {"into a cobweb", "S../" FOUR("#../") "#../#aG/###/", "cobweb", "drop walk", 0},
    {"into powder snow", "S../" FOUR("#.#/") "#../#aG/###/", "powder_snow", "drop walk", 0},
    {"without its physics", "S../" FOUR("#.#/") "#../#aG/###/", "powder_snow", NONE, PLAIN_CLIENT},
    {"over a gap into water", "S.../" FOUR("#.../") "#..G/#a~#/####/", "lava", "drop swim", 0},
    {"over a gap onto a ladder", "....G/...a#/...a#/S..a#/#..a#/#bbb#/", "ladder[facing=west] lava", "...gap climb", 0},
};

#define PLATE "stone_pressure_plate"
#define IRON_DOOR "iron_door[half=lower,facing=east] iron_door[half=upper,facing=east]"
static const scene triggers[] = {
    {"a plate on the only way", "###/.../SaG/###/", PLATE, "walk walk", 0},
    {"not over TNT", "###/.../SaG/###/#b#/", PLATE " tnt", NONE, CREATIVE},
    {"nor wired to it", "#######/......./Sa....G/#######/#ccccb#/#######/", PLATE " tnt redstone_wire", NONE, 0},
    {"a jump clears it", "S.a.G/#####/##b##/", PLATE " tnt", "...gap", 0},
    {"and a wire", "S.a.G/#####/", "tripwire[attached=true]", "...gap", 0},
    {"a plate opens a door", "####/..c./SabG/####/", PLATE " " DOOR("facing=east"), "walk walk walk", NO_DOORS},
    {"an iron one too", "####/..c./SabG/####/", PLATE " " IRON_DOOR, "walk walk walk", 0},
    {"but not from behind", "####/.c../SbaG/####/", PLATE " " IRON_DOOR, NONE, 0},
};

#define THIRTY_TWO(letter) FOUR(FOUR(letter letter))
#define TUNNEL ".." THIRTY_TWO("#") "../.." THIRTY_TWO("#") "../S." THIRTY_TWO("#") ".G/#~" \
    THIRTY_TWO("#") "~#/#~" THIRTY_TWO("~") "~#/#~" THIRTY_TWO("~") "~#/"
#define DIVE(depths) "..#../..#../..#../S.#.G/" depths "#~~~#/#~~~#/"
#define WHIRLPOOL "bubble_column[drag=true] magma_block oak_sign"
static const scene climbs[] = {
    {"a ladder that starts overhead", "..G/.a#/.a#/S.#/###/", "ladder[facing=west]", "...jump climb", 0},
    {"a ladder that ends one short", "..G/..#/.a#/.a#/Sa#/###/", "ladder[facing=west]", "...climb climb", 0},
    {"a ladder that ends two short", "..G/..#/..#/.a#/Sa#/###/", "ladder[facing=west]", NONE, 0},
    {"a vine that ends one short", "..G/..#/.a#/.a#/Sa#/###/", "vine[east=true]", NONE, 0},
    {"bubbles give air", "..G/" SIXTY("#a#/") ".a#/Sa#/#b#/", "bubble_column[drag=false] soul_sand", "...swim swim", 0},
    {"still water gives none", "..G/" SIXTY("#~#/") ".~#/S~#/###/", "", NONE, 0},
    {"scaffolding", "..G/.a#/.a#/Sa#/###/", "scaffolding[distance=0]", "...climb climb", 0},
    {"scaffolding without the physics", "..G/.a#/.a#/Sa#/###/", "scaffolding[distance=0]", NONE, PLAIN_CLIENT},
    {"twisting vines", "..G/.a#/.a#/Sa#/###/", "twisting_vines_plant", "...climb climb", 0},
    {"twisting vines without", "..G/.a#/.a#/Sa#/###/", "twisting_vines_plant", NONE, PLAIN_CLIENT},
    {"a high bank", "S....G/#....#/#~~~~#/#~~~~#/", "", NONE, 0},
    {"a short dive", "..##../..##../S.##.G/#~##~#/#~~~~#/#~~~~#/", "", "...swim swim", 0},
    {"a long dive at a sprint", TUNNEL, "", "...swim swim", 0},
    {"not without", TUNNEL, "", NONE, PLAIN_CLIENT},
    {"a deep dive", DIVE(FOUR(FOUR("#~#~#/"))), "", "...swim swim", 0},
    {"not without sneaking", DIVE(FOUR("#~#~#/#~#~#/")), "", NONE, PLAIN_CLIENT},
    {"a dive too deep", DIVE(FOUR(FOUR("#~#~#/#~#~#/"))), "", NONE, 0},
    {"a cave under a deep sea", "S...###/#~~~###/" FOUR(FOUR("#~~~###/#~~~###/")) "#~~~a../#~~~a.G/", "oak_sign", "...swim swim", 0},
    {"down a whirlpool, which gives air", "S.##/" SIXTY("#a##/") "#ac./#acG/#a##/#b##/", WHIRLPOOL, "...swim swim", 0},
    {"also for a plain client", "S.##/" FOUR("#a##/") "#ac./#acG/#a##/#b##/", WHIRLPOOL, "...swim swim", PLAIN_CLIENT},
    {"but not onto its magma", "S.##/" FOUR("#a##/") "#ac./#acG/#b##/", WHIRLPOOL, NONE, 0},
    {"except in creative", "S.##/" FOUR("#a##/") "#ac./#acG/#b##/", WHIRLPOOL, "...swim swim", CREATIVE},
    {"and never up", "G.##/" FOUR("#a##/") "#ac./#acS/#b##/", WHIRLPOOL, NONE, CREATIVE},
};

static const scene work[] = {
    {"a wall of dirt", "###/.a./SaG/###/", "dirt", "dig-dig-walk walk", DIG},
    {"a wall of planks", "aaa/.a./SaG/aaa/", "oak_planks", NONE, DIG},
    {"a wall under sand", "bab/.#./S#G/bbb/", "sand bedrock", NONE, DIG},
    {"a wall under water", "b~b/.#./S#G/bbb/", "stone bedrock", NONE, DIG},
    {"a shaft over a drop", "S/a/a/a/./G/#/", "dirt", NONE, DIG},
    {"a stair down", "S.../aaaa/aaaa/aaa./aaaG/####/", "dirt", "...dig-", DIG},
    {"a stair up", "...G/aaaa/.aaa/Saaa/####/", "dirt", "...dig-", DIG},
    
    {"a bridge and a jump", "S.....G/#.....#/#aaaaa#/", "lava", "place-bridge place-bridge gap", PLACE_2},
    {"too few blocks", "S......G/#......#/#aaaaaa#/", "lava", NONE, PLACE_2},
    {"a pillar", ".G/.#/.#/S#/##/", "", "place-pillar place-pillar jump", PLACE_2},
    {"too high a pillar", ".G/.#/.#/.#/S#/##/", "", NONE, PLACE_2},
};
// clang-format on

TEST(moves_follow_from_shapes) {
    play(shapes, WW_COUNT(shapes));
}

TEST(doors_gates_and_hatches_swing) {
    play(doors, WW_COUNT(doors));
}

TEST(gaps_are_jumped_only_within_reach) {
    play(gaps, WW_COUNT(gaps));
}

TEST(nothing_hurts_in_survival) {
    play(harms, WW_COUNT(harms));
}

TEST(falls_are_broken_or_paid_for) {
    play(falls, WW_COUNT(falls));
}

TEST(triggers_are_spared_and_plates_open_doors) {
    play(triggers, WW_COUNT(triggers));
}

TEST(a_start_in_harm_takes_the_quickest_way_out) {
    static const char *const blocks[] = {"fire", "lava", "sweet_berry_bush", "powder_snow"};
    for (size_t i = 0; i < WW_COUNT(blocks); i++) {
        /* The goal lies past three more cells of it, and safety one step the other way. */
        ww_world *world = stage_with_floor(6);
        stage_fill(world, (ww_cell){0, 0, -3}, (ww_cell){3, 0, 3}, blocks[i]);
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, (ww_cell){0, 0, 0}, (ww_cell){5, 0, 0}, NULL);
        assert_int_equal(plan.outcome, WW_FOUND);
        assert_true(plan.penalty > 200 && plan.cost - plan.penalty < 100);
        for (size_t step = 1; step < plan.count; step++)
            assert_int_equal(ww_world_block(world, plan.steps[step].cell), WW_BLOCK_AIR);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
}

TEST(players_climb_and_swim) {
    play(climbs, WW_COUNT(climbs));
}

TEST(digging_and_placing_keep_to_their_rules) {
    play(work, WW_COUNT(work));
}

TEST(diagonals_keep_clear_of_corners_and_harm) {
    static const char *const in_the_way[] = {"stone", "oak_fence", "cactus",
                                             "lava",  "cobweb",    "sweet_berry_bush"};
    for (size_t i = 0; i <= WW_COUNT(in_the_way); i++) {
        ww_world *world = stage_with_floor(2);
        if (i < WW_COUNT(in_the_way))
            stage_set(world, (ww_cell){1, 0, 0}, in_the_way[i]);
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, (ww_cell){0, 0, 0}, (ww_cell){1, 0, 1}, NULL);
        assert_string_equal(moves_of(&plan), i < WW_COUNT(in_the_way) ? "walk walk" : "walk");
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
}

TEST(a_door_swung_on_the_way_in_is_swung_back_to_turn) {
    /* Opened, the door lies across the way out to the north. */
    ww_world *world = stage_with_floor(2);
    stage_fill(world, (ww_cell){-2, 0, -2}, (ww_cell){2, 2, 2}, "bedrock");
    stage_fill(world, (ww_cell){-1, 0, 0}, (ww_cell){-1, 1, 0}, "air");
    stage_fill(world, (ww_cell){0, 0, -1}, (ww_cell){0, 1, -1}, "air");
    stage_set(world, (ww_cell){0, 0, 0}, "oak_door[facing=east,hinge=left,half=lower]");
    stage_set(world, (ww_cell){0, 1, 0}, "oak_door[facing=east,hinge=left,half=upper]");
    ww_planner *planner = planner_for(world);
    ww_plan plan = plan_to(planner, (ww_cell){-1, 0, 0}, (ww_cell){0, 0, -1}, NULL);
    assert_string_equal(moves_of(&plan), "use-walk use-walk");
    assert_true(is_walkable(world, &plan, NULL, "the corner door"));
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_follow_from_shapes),
        cmocka_unit_test(doors_gates_and_hatches_swing),
        cmocka_unit_test(gaps_are_jumped_only_within_reach),
        cmocka_unit_test(nothing_hurts_in_survival),
        cmocka_unit_test(falls_are_broken_or_paid_for),
        cmocka_unit_test(triggers_are_spared_and_plates_open_doors),
        cmocka_unit_test(a_start_in_harm_takes_the_quickest_way_out),
        cmocka_unit_test(players_climb_and_swim),
        cmocka_unit_test(digging_and_placing_keep_to_their_rules),
        cmocka_unit_test(diagonals_keep_clear_of_corners_and_harm),
        cmocka_unit_test(a_door_swung_on_the_way_in_is_swung_back_to_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
