/* Builds a small world and plans a way across it: over a lava stream, through a pond and a door,
 * and up a tower's ladder. With a file name it also saves the world, as examples/tower.schem was.
 */
#include <stdio.h>

#include <wendway/wendway.h>

static const struct {
    ww_box box;
    const char *block;
} parts[] = {
    {{{0, 0, 0}, {31, 1, 8}}, "dirt"},
    {{{0, 2, 0}, {31, 2, 8}}, "grass_block"},
    {{{3, 3, 0}, {7, 3, 8}}, "grass_block"},
    {{{10, 2, 0}, {11, 2, 8}}, "lava"},
    {{{15, 1, 0}, {19, 2, 8}}, "water"},
    {{{22, 3, 0}, {22, 3, 8}}, "oak_fence[north=true,south=true]"},
    {{{22, 3, 6}, {22, 3, 6}}, "oak_fence_gate[facing=east]"},
    {{{26, 3, 2}, {30, 8, 6}}, "stone_bricks"},
    {{{27, 3, 3}, {29, 7, 5}}, "air"},
    {{{26, 3, 4}, {26, 3, 4}}, "oak_door[facing=east,half=lower]"},
    {{{26, 4, 4}, {26, 4, 4}}, "oak_door[facing=east,half=upper]"},
    {{{29, 3, 4}, {29, 8, 4}}, "ladder[facing=west]"},
};

static ww_status fill(ww_world *world, ww_box box, const char *name, ww_error *error) {
    ww_block block;
    ww_status status = ww_world_parse_block(world, name, &block, error);
    for (ww_cell at = box.min; at.y <= box.max.y; at.y++)
        for (at.z = box.min.z; at.z <= box.max.z; at.z++)
            for (at.x = box.min.x; at.x <= box.max.x && status == WW_OK; at.x++)
                status = ww_world_set_block(world, at, block, error);
    return status;
}

static ww_status cross(const ww_world *world, ww_error *error) {
    ww_planner *planner = NULL;
    ww_plan plan;
    ww_goal roof = {.cell = {27, 9, 4}};
    ww_status status = ww_planner_create(world, &planner, error);
    if (status == WW_OK)
        status = ww_world_route(planner, (ww_cell){0, 3, 2}, &roof, 1, NULL, &plan, error);
    for (size_t i = 0; status == WW_OK && i < plan.count; i++) {
        const ww_step *step = &plan.steps[i];
        printf("%s%s to %d,%d,%d\n", step->use_count ? "open, then " : "", ww_move_name(step->move),
               step->cell.x, step->cell.y, step->cell.z);
    }
    if (status == WW_OK)
        printf("%s: %.0f ticks\n", ww_outcome_name(plan.outcome), plan.cost);
    ww_planner_destroy(planner);
    return status;
}

static ww_status write_schem(void *world, ww_sink sink, ww_error *error) {
    return ww_world_write_schem(world, NULL, sink, error);
}

int main(int count, char **arguments) {
    ww_host host = ww_host_native();
    ww_world *world = NULL;
    ww_error error;
    ww_status status = ww_world_create(&host, WW_SURROUND_AIR, &world, &error);
    for (size_t i = 0; i < sizeof parts / sizeof *parts && status == WW_OK; i++)
        status = fill(world, parts[i].box, parts[i].block, &error);
    if (status == WW_OK)
        status = cross(world, &error);
    if (status == WW_OK && count > 1)
        status = ww_file_write(arguments[1], write_schem, world, &error);
    if (status != WW_OK)
        fprintf(stderr, "%s\n", error.message);
    ww_world_destroy(world);
    return status != WW_OK;
}
