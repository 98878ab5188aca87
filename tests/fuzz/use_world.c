/* What the fuzzers do with a world that was read. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

enum { MOST_CHUNKS = 3, MOST_WRITTEN_BLOCKS = 20000, MOST_NODES = 20 };

static void route_across(const ww_world *world, ww_cell corner) {
    ww_plan_options options = ww_plan_defaults();
    options.max_nodes = MOST_NODES;
    ww_goal goal = {WW_GOAL_COLUMN, .cell = {corner.x + 3, 0, corner.z + 2}};
    ww_planner *planner = NULL;
    ww_cell from;
    ww_plan plan;
    ww_error error;
    if (succeeded(ww_world_surface(world, corner.x, corner.z, &from, &error), &error) &&
        succeeded(ww_planner_create(world, &planner, &error), &error))
        succeeded(ww_world_route(planner, from, &goal, 1, &options, &plan, &error), &error);
    ww_planner_destroy(planner);
}

static void look_at(const ww_world *world, ww_chunk_pos chunk) {
    ww_cell corner = {chunk.x * 16, 0, chunk.z * 16};
    char text[WW_BLOCK_TEXT_SIZE];
    ww_world_block_text(world, ww_world_block(world, corner), text);
    uint8_t rgba[2 * 2 * 4];
    ww_box area = {{corner.x, WW_WORLD_MIN_Y, corner.z},
                   {corner.x + 1, WW_WORLD_MAX_Y, corner.z + 1}};
    ww_error error;
    succeeded(ww_world_shade(world, &area, rgba, &error), &error);
    route_across(world, corner);
}

static void write_if_small(const ww_world *world) {
    ww_world_summary summary;
    ww_error error;
    if (!succeeded(ww_world_summarize(world, NULL, &summary, &error), &error))
        return;
    ww_cell min = summary.extent.min, max = summary.extent.max;
    double blocks = (1.0 + max.x - min.x) * (1.0 + max.y - min.y) * (1.0 + max.z - min.z);
    if (blocks <= MOST_WRITTEN_BLOCKS)
        succeeded(ww_world_write_schem(world, NULL, nowhere(), &error), &error);
}

void use_world(ww_world *world) {
    ww_buffer positions = {0};
    ww_error error;
    if (succeeded(ww_world_list_chunks(world, &positions, &error), &error)) {
        size_t count = positions.size / sizeof(ww_chunk_pos);
        for (size_t i = 0; i < count && i < MOST_CHUNKS; i++)
            look_at(world, ((const ww_chunk_pos *)positions.bytes)[i]);
        if (count <= MOST_CHUNKS)
            write_if_small(world);
    }
    while (ww_world_take_warning(world, &error))
        succeeded(error.status, &error);
    ww_buffer_release(&positions);
    ww_world_destroy(world);
}
