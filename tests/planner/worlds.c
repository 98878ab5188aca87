#include "planner/worlds.h"

#include <stdio.h>

#include "wendway/wendway.h"

#include <stdio.h>

#include "wendway/wendway.h"
#include <string.h>

#include "wendway/follower.h"

static const char *const clutter_names[] = {"oak_slab",
                                            "oak_stairs",
                                            "snow",
                                            "oak_fence",
                                            "cobblestone_wall",
                                            "glass_pane",
                                            "white_carpet",
                                            "dirt_path",
                                            "soul_sand",
                                            "honey_block",
                                            "ice",
                                            "ladder",
                                            "vine",
                                            "scaffolding",
                                            "oak_trapdoor",
                                            "oak_fence_gate",
                                            "iron_trapdoor",
                                            "cactus",
                                            "magma_block",
                                            "fire",
                                            "sweet_berry_bush",
                                            "cobweb",
                                            "lava",
                                            "water",
                                            "bamboo",
                                            "chest",
                                            "cauldron",
                                            "lily_pad",
                                            "short_grass",
                                            "stone",
                                            "stone"};

static void put(ww_world *world, ww_cell cell, ww_block block) {
    assert_ok(ww_world_set_block(world, cell, block, NULL));
}

static ww_block block_named(const char *name) {
    ww_block block;
    require(ww_block_parse(name, &block), "no block is called %s", name);
    return block;
}

static ww_block random_clutter(ww_random *random) {
    ww_block usual = block_named(clutter_names[ww_random_below(random, WW_COUNT(clutter_names))]);
    ww_block first = usual, last = usual;
    while (ww_block_default(first - 1) == usual)
        first--;
    while (ww_block_default(last + 1) == usual)
        last++;
    ww_block block = first + ww_random_below(random, last - first + 1U);
    return ww_random_below(random, 8) ? ww_block_with(block, "waterlogged", "false") : block;
}

static int32_t random_height(ww_random *random, int32_t west, int32_t north) {
    int32_t height = (west + north + (int32_t)ww_random_below(random, 2) + 64) / 2 - 32;
    height += ww_random_below(random, 3) ? 0 : (int32_t)ww_random_below(random, 5) - 2;
    return WW_MIN(WW_MAX(height, -6), 6);
}

ww_world *random_world_in(const ww_host *host, ww_box bounds, uint64_t seed, unsigned clutter) {
    ww_world *world;
    assert_ok(ww_world_create(host, WW_SURROUND_AIR, &world, NULL));
    ww_random random = {seed};
    ww_block water = block_named("water");
    int32_t heights[1 + WIDEST_RANDOM_WORLD] = {0}, sea = (int32_t)ww_random_below(&random, 7) - 5;
    for (int32_t z = bounds.min.z; z <= bounds.max.z; z++)
        for (int32_t x = bounds.min.x, i = 1; x <= bounds.max.x; x++, i++) {
            int32_t height = heights[i] = random_height(&random, heights[i - 1], heights[i]);
            if (!ww_random_below(&random, 8))
                height -= (int32_t)ww_random_below(&random, 7);
            for (int32_t y = bounds.min.y + 1; y < bounds.max.y - 1; y++) {
                ww_block block = y < height || !ww_random_below(&random, 40) ? WW_BLOCK_STONE
                                 : y < sea                                   ? water
                                                                             : WW_BLOCK_AIR;
                if (y >= height - 1 && y < height + 3 && ww_random_below(&random, 100) < clutter)
                    block = random_clutter(&random);
                put(world, (ww_cell){x, y, z}, block);
            }
        }
    return world;
}

ww_world *random_world(const ww_host *host, uint64_t seed, unsigned clutter) {
    return random_world_in(host, random_bounds, seed, clutter);
}

ww_cell random_stand(const ww_world *world, ww_random *random) {
    for (;;) {
        ww_cell cell = random_bounds.min;
        cell.x += (int32_t)ww_random_below(random, 20);
        cell.y += (int32_t)ww_random_below(random, 20);
        cell.z += (int32_t)ww_random_below(random, 20);
        if (ww_world_can_stand(world, cell, NULL))
            return cell;
    }
}

static ww_block turned_block(ww_block block) {
    static const char *const sides[] = {"east", "south", "west", "north"};
    const char *facing = ww_block_property(block, "facing"),
               *axis = ww_block_property(block, "axis");
    ww_block turned = block;
    for (size_t i = 0; i < 4; i++) {
        const char *value = ww_block_property(block, sides[i]), *next = sides[(i + 1) % 4];
        if (value)
            turned = ww_block_with(turned, next, value);
        if (facing && !strcmp(facing, sides[i]))
            turned = ww_block_with(turned, "facing", next);
    }
    return axis && *axis != 'y' ? ww_block_with(turned, "axis", *axis == 'x' ? "z" : "x") : turned;
}

static ww_cell turned_cell(ww_cell cell) {
    return (ww_cell){-cell.z, cell.y, cell.x};
}

void turn_scene(ww_world **world, ww_cell *from, ww_cell *to) {
    ww_world *turned;
    ww_world_summary summary;
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &turned, NULL));
    assert_ok(ww_world_summarize(*world, NULL, &summary, NULL));
    ww_box box = summary.extent;
    for (ww_cell at = box.min; at.y <= box.max.y; at.y++)
        for (at.z = box.min.z; at.z <= box.max.z; at.z++)
            for (at.x = box.min.x; at.x <= box.max.x; at.x++)
                put(turned, turned_cell(at), turned_block(ww_world_block(*world, at)));
    ww_world_destroy(*world);
    *world = turned;
    *from = turned_cell(*from);
    *to = turned_cell(*to);
}

static ww_block block_of_letter(char letter, const char *legend) {
    if (letter < 'a' || letter == '~')
        return letter == '#' ? WW_BLOCK_STONE : letter == '~' ? block_named("water") : WW_BLOCK_AIR;
    for (; letter > 'a'; letter--)
        legend += strcspn(legend, " ") + 1;
    char name[WW_BLOCK_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(legend, " "), legend);
    return block_named(name);
}

ww_world *corridor_world(const char *picture, const char *legend, ww_cell *start, ww_cell *goal) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    int32_t width = (int32_t)strcspn(picture, "/"), height = (int32_t)strlen(picture) / (width + 1);
    stage_fill(world, (ww_cell){-1, -1, -1}, (ww_cell){width, height + 4, 1}, "bedrock");
    stage_fill(world, (ww_cell){0, height, 0}, (ww_cell){width - 1, height + 3, 0}, "air");
    for (ww_cell at = {0}; at.y < height; at.y++)
        for (at.x = 0; at.x < width; at.x++) {
            char letter = picture[(height - 1 - at.y) * (width + 1) + at.x];
            put(world, at, block_of_letter(letter, legend));
            if (letter == 'S' || letter == 'G')
                *(letter == 'S' ? start : goal) = at;
        }
    return world;
}

const char *moves_of(const ww_plan *plan) {
    static char text[4096];
    if (plan->outcome != WW_FOUND)
        return ww_outcome_name(plan->outcome);
    size_t size = 0;
    text[0] = 0;
    for (size_t i = 1; i < plan->count && size < sizeof text - 100; i++) {
        const ww_step *step = &plan->steps[i];
        size += (size_t)snprintf(text + size, 100, "%s%.*s%.*s%.*s%s", i > 1 ? " " : "",
                                 4 * step->use_count, "use-use-use-", 4 * step->dig_count,
                                 "dig-dig-dig-dig-", 6 * step->place_count, "place-",
                                 ww_move_name(step->move));
    }
    return text;
}

ww_plan plan_to(ww_planner *planner, ww_cell from, ww_cell to, const ww_plan_options *options) {
    ww_plan plan;
    ww_error error;
    require(ww_world_route(planner, from, &(ww_goal){.cell = to}, 1, options, &plan, &error) ==
                WW_OK,
            "%s", error.message);
    return plan;
}

ww_planner *planner_for(const ww_world *world) {
    ww_planner *planner;
    assert_ok(ww_planner_create(world, &planner, NULL));
    return planner;
}

bool is_walkable(ww_world *world, const ww_plan *plan, const ww_plan_options *options,
                 const char *name) {
    ww_follow_options following = ww_follow_defaults();
    following.plan = options ? *options : following.plan;
    ww_walk walk;
    assert_ok(ww_world_walk(NULL, world, plan, &following, &walk, NULL));
    double planned_damage = 0;
    for (size_t i = 0; i < plan->count; i++)
        planned_damage += plan->steps[i].damage;
    if (walk.end == WW_FOLLOW_ARRIVED && walk.damage <= planned_damage && !walk.resets)
        return true;
    print_error("%s: %s after %u new plans, with damage %g\n", name, ww_follow_state_name(walk.end),
                (unsigned)walk.resets, walk.damage);
    return false;
}

ww_world *open_public_world(const char *folder, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "minecraft/%s/%s", folder, name);
    ww_host host = ww_host_native();
    ww_world *world;
    assert_ok(ww_world_open(&host, data_path(path), NULL, &world, NULL));
    return world;
}
