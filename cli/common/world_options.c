#include "common/world_options.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "common/commands.h"
#include "common/terminal.h"

ww_status world_cells_option(cli_call *call, option_id id, world_cells *cells, ww_error *error) {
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

ww_status world_starts_option(cli_call *call, option_id id, world_cells *starts, ww_error *error) {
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

ww_status block_set_option(cli_call *call, option_id id, ww_block_set *set, ww_error *error) {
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
            TRY(ww_check_block_properties(name, error));
            if (is_of_a_mod)
                TRY(ww_world_parse_block(call->map->world, name, block, error));
            else if (!ww_block_parse(name, block))
                return BAD_USAGE(error, "--%s: no block is named '%s'", option_name(id), name);
        } while (*list++);
    }
    return WW_OK;
}

/* `at` holds any two opposite corners. */
static ww_box box_between(const int32_t at[6]) {
    return (ww_box){{MIN(at[0], at[3]), MIN(at[1], at[4]), MIN(at[2], at[5])},
                    {MAX(at[0], at[3]), MAX(at[1], at[4]), MAX(at[2], at[5])}};
}

ww_status summarize_world(const cli_call *call, ww_world_summary *summary, ww_error *error) {
    ww_progress progress = progress_bar("Reading chunks");
    ww_status status = ww_world_summarize(call->map->world, &progress, summary, error);
    end_progress();
    return status;
}

ww_status world_area_option(const cli_call *call, ww_box *area, ww_error *error) {
    const char *text = option_text(call, OPT_AREA);
    if (!text) {
        ww_world_summary summary;
        TRY(summarize_world(call, &summary, error));
        *area = summary.extent;
        return summary.chunks
                   ? WW_OK
                   : about_map(call, BAD_USAGE(error, "no chunk is fully generated"), error);
    }
    int32_t numbers[6];
    size_t count = parse_coordinates(text, numbers, 6);
    if (count != 4 && count != 6)
        return BAD_USAGE(error, "--area needs X,Z,X,Z or X,Y,Z,X,Y,Z, not '%.100s'", text);
    *area = count == 6 ? box_between(numbers)
                       : box_between((int32_t[]){numbers[0], WW_WORLD_MIN_Y, numbers[1], numbers[2],
                                                 WW_WORLD_MAX_Y, numbers[3]});
    return WW_OK;
}

/* The two members of an OPTION(LIST). */
typedef struct option_list {
    const void *items;
    size_t count;
} option_list;

static ww_status read_boxes(cli_call *call, option_id id, option_list *list, ww_error *error) {
    size_t count = option_count(call, id);
    ww_box *boxes = scratch(call, count, sizeof *boxes);
    if (!boxes)
        return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        const char *text = option_text_at(call, id, i);
        int32_t at[6];
        if (parse_coordinates(text, at, 6) != 6)
            return BAD_USAGE(error, "--%s needs two corners, X,Y,Z,X,Y,Z, not '%.80s'",
                             option_name(id), text);
        boxes[i] = box_between(at);
    }
    *list = (option_list){boxes, count};
    return WW_OK;
}

static ww_status read_tools(cli_call *call, option_id id, option_list *list, ww_error *error) {
    size_t count = option_count(call, id);
    ww_tool *tools = scratch(call, count, sizeof *tools);
    if (!tools)
        return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        const char *name = option_text_at(call, id, i);
        if (!ww_tool_parse(name, &tools[i]))
            return BAD_USAGE(
                error, "--tool needs a name such as iron_pickaxe or shears, not '%.80s'", name);
    }
    *list = (option_list){tools, count};
    return WW_OK;
}

static ww_status read_list(cli_call *call, option_id id, const ww_option *declared, void *member,
                           ww_error *error) {
    if (declared->kind == WW_OPTION_BLOCKS)
        return block_set_option(call, id, member, error);
    option_list list;
    TRY((strcmp(declared->form, "ww_box") == 0 ? read_boxes : read_tools)(call, id, &list, error));
    memcpy(member, &list, sizeof list);
    return WW_OK;
}

ww_goal world_goal(const cli_call *call, ww_cell cell) {
    ww_goal goal = {.cell = cell};
    apply_options(call, ww_goal_table(), &goal);
    return goal;
}

ww_status world_plan_options(cli_call *call, ww_plan_options *options, ww_error *error) {
    *options = ww_plan_defaults();
    apply_options(call, ww_plan_options_table(), options);
    options->abilities.creative = option_choice(call, OPT_MODE, 0) == 1;
    options->progress = progress_bar("Searching");
    for (int id = 0; option_name(id); id++) {
        size_t offset;
        const ww_option *declared = declared_in(ww_plan_options_table(), id, &offset);
        if (declared && declared->item_size && has_option(call, id))
            TRY(read_list(call, id, declared, (char *)options + offset, error));
    }
    return WW_OK;
}
