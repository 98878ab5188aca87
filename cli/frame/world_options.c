#include "frame/world_options.h"

#include <stdio.h>
#include <string.h>

#include "frame/commands.h"
#include "frame/terminal.h"

ww_status world_cells_option(call *call, option_id id, world_cells *cells, ww_error *error) {
    cells->count = option_count(call, id);
    cells->items = scratch(call, cells->count, sizeof *cells->items);
    if (!cells->items)
        return NO_MEMORY(error);
    for (size_t i = 0; i < cells->count; i++) {
        int32_t at[3] = {0};
        if (parse_coordinates(option_text_at(call, id, i), at, 3) == 3)
            cells->items[i] = (ww_cell){at[0], at[1], at[2]};
        else
            TRY(ww_world_surface(call->map->world, at[0], at[1], &cells->items[i], error));
    }
    return WW_OK;
}

ww_status world_starts_option(call *call, option_id id, world_cells *starts, ww_error *error) {
    if (!has_option(call, id))
        return BAD_USAGE(error, "%s in a world needs --from X,Y,Z, or X,Z for the surface there",
                         call->command->name);
    return world_cells_option(call, id, starts, error);
}

/* The length of the first name in a list, with its properties. */
static size_t first_name_length(const char *list) {
    size_t length = strcspn(list, ",[");
    if (list[length] == '[')
        length += strcspn(list + length, "]");
    return length + strcspn(list + length, ",");
}

ww_status block_set_option(call *call, option_id id, ww_block_set *set, ww_error *error) {
    size_t most = 0;
    for (size_t i = 0; i < option_count(call, id); i++)
        most += strlen(option_text_at(call, id, i)) + 1;
    ww_block *blocks = scratch(call, most, sizeof *blocks);
    if (!blocks)
        return NO_MEMORY(error);
    *set = (ww_block_set){blocks, 0};
    for (size_t i = 0; i < option_count(call, id); i++) {
        const char *list = option_text_at(call, id, i);
        do {
            char name[WW_BLOCK_TEXT_SIZE];
            list += strspn(list, " ");
            size_t length = first_name_length(list);
            snprintf(name, sizeof name, "%.*s", (int)length, list);
            list += length;
            ww_block *block = &blocks[set->count++];
            bool is_of_a_mod = strchr(name, ':') && strncasecmp(name, "minecraft:", 10) != 0;
            if (is_of_a_mod)
                TRY(ww_world_parse_block(call->map->world, name, block, error));
            else if (!ww_block_parse(name, block))
                return BAD_USAGE(error, "--%s: no block is named '%s'", option_table[id].name,
                                 name);
        } while (*list++);
    }
    return WW_OK;
}

static void order(int32_t *least, int32_t *most) {
    int32_t first = *least;
    if (first > *most) {
        *least = *most;
        *most = first;
    }
}

static ww_status read_boxes(call *call, ww_abilities *abilities, ww_error *error) {
    size_t count = option_count(call, OPT_AVOID_BOX);
    ww_box *boxes = scratch(call, count, sizeof *boxes);
    if (!boxes)
        return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        const char *text = option_text_at(call, OPT_AVOID_BOX, i);
        int32_t at[6];
        if (parse_coordinates(text, at, 6) != 6)
            return BAD_USAGE(error, "--avoid-box needs two corners, X,Y,Z,X,Y,Z, not '%.80s'",
                             text);
        for (int axis = 0; axis < 3; axis++)
            order(&at[axis], &at[axis + 3]);
        boxes[i] = (ww_box){{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
    }
    abilities->avoid_boxes = boxes;
    abilities->avoid_box_count = count;
    return WW_OK;
}

static ww_status read_tools(call *call, ww_abilities *abilities, ww_error *error) {
    size_t count = option_count(call, OPT_TOOL);
    ww_tool *tools = scratch(call, count, sizeof *tools);
    if (!tools)
        return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        const char *name = option_text_at(call, OPT_TOOL, i);
        if (!ww_tool_parse(name, &tools[i]))
            return BAD_USAGE(
                error, "--tool needs a name such as iron_pickaxe or shears, not '%.80s'", name);
    }
    abilities->tools = tools;
    abilities->tool_count = count;
    return WW_OK;
}

ww_goal world_goal(const call *call, ww_cell cell) {
    return (ww_goal){.cell = cell,
                     .tolerance = (int32_t)option_integer(call, OPT_TOLERANCE, 0),
                     .min_distance = (int32_t)option_integer(call, OPT_MIN_DISTANCE, 0),
                     .min_distance_xz = (int32_t)option_integer(call, OPT_MIN_DISTANCE_XZ, 0)};
}

ww_status world_plan_options(call *call, ww_plan_options *options, ww_error *error) {
    *options = ww_plan_defaults();
    options->nearest = has_option(call, OPT_NEAREST);
    options->greed = option_number(call, OPT_GREED, options->greed);
    options->max_nodes = (uint64_t)option_integer(call, OPT_MAX_NODES, 0);
    options->max_ms = option_number(call, OPT_MAX_MS, 0);
    options->progress = progress_bar("Searching");

    ww_abilities *abilities = &options->abilities;
    abilities->creative = option_choice(call, OPT_MODE, 0) == 1;
    abilities->sprint = !has_option(call, OPT_NO_SPRINT);
    abilities->gap_jumps = !has_option(call, OPT_NO_GAP_JUMPS);
    abilities->speed = option_number(call, OPT_SPEED, abilities->speed);
    abilities->dig = has_option(call, OPT_DIG);
    abilities->place = (int32_t)option_integer(call, OPT_PLACE, 0);
    TRY(block_set_option(call, OPT_AVOID, &abilities->avoid, error));
    TRY(read_boxes(call, abilities, error));
    return read_tools(call, abilities, error);
}

static void put_cells(json *json, const char *key, const ww_cell *cells, size_t count) {
    if (!count)
        return;
    put_array(json, key);
    for (size_t i = 0; i < count; i++)
        put_xyz(json, NULL, cells[i].x, cells[i].y, cells[i].z);
    end_array(json);
}

void put_steps(json *json, const char *key, const ww_step *steps, size_t count) {
    put_array(json, key);
    for (size_t i = 0; i < count; i++) {
        const ww_step *step = &steps[i];
        put_object(json, NULL);
        put_integer(json, "x", step->cell.x);
        put_integer(json, "y", step->cell.y);
        put_integer(json, "z", step->cell.z);
        put_number(json, "feet", step->feet);
        put_string(json, "move", ww_move_name(step->move));
        put_cells(json, "use", step->use, step->use_count);
        put_cells(json, "dig", step->dig, step->dig_count);
        put_cells(json, "place", step->place, step->place_count);
        end_object(json);
    }
    end_array(json);
}
