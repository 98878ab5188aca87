#include <math.h>
#include <string.h>

#include "support/check.h"
#include "wendway/blocks.h"
#include "wendway/internal/world_tools.h"

static ww_block parse(const char *text) {
    ww_block block = 0;
    require(ww_block_parse(text, &block), "unknown block %s", text);
    return block;
}

static uint32_t traits(const char *text) {
    return ww_block_form_of(parse(text))->traits;
}

TEST(every_state_comes_back_from_its_text) {
    for (size_t block = 0; block < ww_block_count(); block++) {
        char text[WW_BLOCK_TEXT_SIZE];
        ww_block_text((ww_block)block, text);
        assert_int_equal(parse(text), block);
        assert_int_equal(parse(ww_block_name((ww_block)block)), ww_block_default((ww_block)block));
    }
}

TEST(other_spellings_and_versions_give_the_same_state) {
    static const char *const pairs[][2] = {
        {"Minecraft:OAK_Door[Open=TRUE]", "oak_door[open=true]"},
        {" oak_slab [ type = \"top\" ] ", "oak_slab[type=top]"},
        {"grass", "short_grass"},
        {"grass_path", "dirt_path"},
        {"chain[axis=x]", "iron_chain[axis=x]"},
        {"wall_sign[facing=east]", "oak_wall_sign[facing=east]"},
        {"cobblestone_wall[north=true,east=false]", "cobblestone_wall[north=low,east=none]"},
        {"cauldron[level=2]", "water_cauldron[level=2]"},
        {"cauldron[level=0]", "cauldron"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_int_equal(parse(pairs[i][0]), parse(pairs[i][1]));
    ww_block block = 0;
    assert_false(ww_block_parse("mod:stone", &block));
    assert_false(ww_block_parse("ston", &block));
    assert_false(ww_block_parse("oak_slab[type=sideways]", &block));
    assert_false(ww_block_parse("oak_slab[colour=red]", &block));
    assert_false(ww_block_parse("", &block));
}

TEST(shapes_are_the_games) {
    const ww_block_form *slab = ww_block_form_of(parse("oak_slab[type=top]"));
    assert_int_equal(slab->box_count, 1);
    assert_memory_equal(ww_block_boxes(slab), (&(ww_shape_box){{0, 16, 0}, {32, 32, 32}}), 6);
    assert_int_equal(ww_block_boxes(ww_block_form_of(parse("oak_fence")))->max[1], 48);
    assert_true(traits("stone") & WW_TRAIT_CUBE);
    assert_false(traits("soul_sand") & WW_TRAIT_CUBE);
    assert_false(traits("oak_fence_gate[open=true]") & WW_TRAIT_SOLID);
    assert_true(ww_block_form_of(WW_BLOCK_FOREIGN)->traits == (WW_TRAIT_SOLID | WW_TRAIT_CUBE));
    assert_true(ww_block_form_of(WW_BLOCK_UNKNOWN)->traits & WW_TRAIT_UNKNOWN);
}

TEST(behaviour_follows_names_and_properties) {
    static const struct {
        const char *has, *lacks;
        uint32_t trait;
    } cases[] = {{"oak_stairs[waterlogged=true]", "oak_stairs", WW_TRAIT_WATER},
                 {"kelp_plant", "dried_kelp_block", WW_TRAIT_WATER},
                 {"bubble_column[drag=false]", "bubble_column[drag=true]", WW_TRAIT_BUBBLES_UP},
                 {"campfire[lit=true]", "campfire[lit=false]", WW_TRAIT_HURTS_ON_TOP},
                 {"wither_rose", "potted_wither_rose", WW_TRAIT_HURTS_INSIDE},
                 {"cactus", "potted_cactus", WW_TRAIT_HURTS_ON_TOUCH},
                 {"twisting_vines_plant", "glow_lichen", WW_TRAIT_CLIMBABLE},
                 {"copper_door", "iron_door", WW_TRAIT_OPENABLE},
                 {"red_concrete_powder", "sandstone", WW_TRAIT_FALLS},
                 {"deepslate_iron_ore", "chest", WW_TRAIT_NATURAL},
                 {"oak_leaves", "oak_leaves[persistent=true]", WW_TRAIT_NATURAL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        require(traits(cases[i].has) & cases[i].trait, "%s lacks its trait", cases[i].has);
        require(!(traits(cases[i].lacks) & cases[i].trait), "%s has the trait", cases[i].lacks);
    }
    assert_int_equal(ww_block_form_of(parse("lava[level=9]"))->fluid_level, 9);
    assert_int_equal(ww_block_form_of(parse("blue_ice"))->slipperiness, 989);
}

TEST(a_hand_swings_wood_but_not_iron) {
    ww_block shut = parse("oak_trapdoor[facing=west]");
    assert_int_equal(ww_block_swung(shut), parse("oak_trapdoor[facing=west,open=true]"));
    assert_int_equal(ww_block_swung(ww_block_swung(shut)), shut);
    assert_int_equal(ww_block_swung(parse("iron_door")), parse("iron_door"));
    assert_int_equal(ww_block_swung(parse("barrel")), parse("barrel"));
}

TEST(bamboo_stands_off_centre) {
    const ww_block_form *bamboo = ww_block_form_of(parse("bamboo"));
    double shift[2], sum = 0;
    assert_int_equal(ww_block_boxes(bamboo)->min[0] + ww_block_boxes(bamboo)->max[0],
                     WW_SHAPE_UNITS);
    ww_block_shift(bamboo, 0, 0, shift);
    assert_true(shift[0] == -0.25 && shift[1] == -0.25);
    for (int32_t x = -500; x < 500; x++) {
        ww_block_shift(bamboo, x * 9973, x, shift);
        assert_true(fabs(shift[0]) <= 0.25 && fabs(shift[1]) <= 0.25);
        sum += shift[0];
    }
    assert_true(fabs(sum) < 25);
}

TEST(digging_data_names_the_tool) {
    const ww_block_digging *obsidian = ww_block_digging_of(parse("obsidian"));
    assert_true(obsidian->hardness == 50 && obsidian->tool == WW_TOOL_PICKAXE);
    assert_true(obsidian->harvest_with == 1 << WW_TOOL_PICKAXE && obsidian->harvest_tier == 3);
    assert_true(ww_block_digging_of(parse("dirt"))->harvest_with == 0);
    assert_true(ww_block_digging_of(parse("cobweb"))->sword_speed == 15);
    assert_true(ww_block_digging_of(parse("bedrock"))->hardness < 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_comes_back_from_its_text),
        cmocka_unit_test(other_spellings_and_versions_give_the_same_state),
        cmocka_unit_test(shapes_are_the_games),
        cmocka_unit_test(behaviour_follows_names_and_properties),
        cmocka_unit_test(a_hand_swings_wood_but_not_iron),
        cmocka_unit_test(bamboo_stands_off_centre),
        cmocka_unit_test(digging_data_names_the_tool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
