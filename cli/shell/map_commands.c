/* The commands that only the shell has: those that load and change its map. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shell/shell.h"

static ww_status load(cli_call *call, ww_error *error) {
    if (strcmp(call->operands[0], "-") == 0)
        return BAD_USAGE(error, "standard input holds the shell's commands; name a file");
    ww_map *map = NULL;
    TRY(open_map(call, call->operands[0], &map, error));
    shell_adopt(call->session->shell, map, NULL);
    snprintf(call->session->map_file, PATH_MAX, "%s", call->operands[0]);
    call->session->shell->wants_picture = true;
    if (map->world)
        ww_printf(&call->out, "Loaded a world (%s).\n", map->format);
    return WW_OK;
}

static ww_status quit(cli_call *call, ww_error *error) {
    (void)error;
    call->session->shell->done = true;
    return WW_OK;
}

/* ---- Operands ---- */

static ww_status point_operand(const cli_call *call, int index, ww_point *point, ww_error *error) {
    int32_t values[2];
    if (parse_coordinates(call->operands[index], values, 2) != 2)
        return BAD_USAGE(error, "a point is X,Y, not '%.100s'", call->operands[index]);
    *point = (ww_point){values[0], values[1]};
    return ww_map_check_point(call->map, *point, "the point", error);
}

/* Has the map printed if the edit went well. */
static ww_status edited(const cli_call *call, ww_status status) {
    call->session->shell->wants_picture = status == WW_OK;
    return status;
}

/* ---- 2D maps ---- */

static ww_status set_cell(cli_call *call, ww_error *error) {
    const char *value = call->operands[1];
    ww_point point;
    TRY(point_operand(call, 0, &point, error));
    if (call->map->rooms)
        return BAD_USAGE(error, "this map has rooms; change it with `door X,Y SIDE`");
    bool wall = strcasecmp(value, "wall") == 0 || strcmp(value, "#") == 0;
    bool floor = strcasecmp(value, "floor") == 0 || strcmp(value, ".") == 0;
    if (call->map->quest && (wall || floor))
        value = wall ? "N" : "C";
    if (call->map->quest && strlen(value) != 1)
        return BAD_USAGE(
            error, "a quest's cell is one of C, H, N, D, P, G or a digit, not '%.100s'", value);
    if (call->map->quest)
        return edited(
            call, ww_map_set_letter(call->map, point, (char)toupper((unsigned char)*value), error));

    char *end = NULL;
    double cost = strtod(value, &end);
    if (!wall && !floor && (end == value || *end))
        return BAD_USAGE(error, "a cell is wall, floor or a cost, not '%.100s'", value);
    return edited(call, ww_grid_set_cost(call->map->grid, point,
                                         wall    ? WW_WALL
                                         : floor ? 1
                                                 : cost,
                                         error));
}

static ww_status set_door(cli_call *call, ww_error *error) {
    static const char *const sides[] = {"north", "south", "east", "west"}; /* as in ww_door */
    const char *side = call->operands[1],
               *state = call->operand_count > 2 ? call->operands[2] : NULL;
    ww_point room;
    TRY(point_operand(call, 0, &room, error));
    unsigned door = 0;
    for (int i = 0; i < 4; i++)
        if (*side && strncasecmp(side, sides[i], strlen(side)) == 0)
            door = 1U << i;
    if (!door)
        return BAD_USAGE(error, "a side is north, south, east or west, not '%.100s'", side);
    if (state && strcasecmp(state, "open") != 0 && strcasecmp(state, "close") != 0)
        return BAD_USAGE(error, "a door can open or close, not '%.100s'", state);
    bool open = state ? strcasecmp(state, "open") == 0 : !(ww_map_passages(call->map, room) & door);
    return edited(call, ww_map_set_passage(call->map, room, door, open, error));
}

static ww_status check_marks_can_move(const cli_call *call, ww_error *error) {
    if (call->map->level || call->map->quest)
        return BAD_USAGE(error, "the ends of a %s are fixed; try `route --from P --to P`",
                         call->map->level ? "level" : "quest");
    return WW_OK;
}

static ww_status set_start(cli_call *call, ww_error *error) {
    ww_point start;
    TRY(check_marks_can_move(call, error));
    TRY(point_operand(call, 0, &start, error));
    return edited(call, ww_map_set_start(call->map, start, error));
}

static ww_status set_goals(cli_call *call, ww_error *error) {
    ww_point *goals = scratch(call, call->operand_count, sizeof *goals);
    if (!goals)
        return NO_MEMORY(error);
    TRY(check_marks_can_move(call, error));
    for (int i = 0; i < call->operand_count; i++)
        TRY(point_operand(call, i, &goals[i], error));
    ww_map_clear_goals(call->map);
    for (int i = 0; i < call->operand_count; i++)
        TRY(ww_map_add_goal(call->map, goals[i], error));
    return edited(call, WW_OK);
}

static ww_status set_wake(cli_call *call, ww_error *error) {
    const char *text = call->operands[0];
    char *end = NULL;
    long long time = strtoll(text, &end, 10);
    if (!call->map->quest)
        return BAD_USAGE(error, "only a quest has a dragon to wake");
    if (strcasecmp(text, "never") != 0 && (end == text || *end))
        return BAD_USAGE(error, "a wake time is a whole number or never, not '%.100s'", text);
    return ww_quest_set_wake(call->map->quest, *end ? WW_QUEST_NEVER : time, error);
}

/* ---- Worlds ---- */

static ww_status set_block(cli_call *call, ww_error *error) {
    int32_t at[3];
    ww_block block;
    if (parse_coordinates(call->operands[0], at, 3) != 3)
        return BAD_USAGE(error, "a block's place is X,Y,Z, not '%.100s'", call->operands[0]);
    TRY(ww_check_block_properties(call->operands[1], error));
    if (!ww_block_parse(call->operands[1], &block))
        return BAD_USAGE(error, "there is no block '%.100s'", call->operands[1]);
    return ww_world_set_block(call->map->world, (ww_cell){at[0], at[1], at[2]}, block, error);
}

static ww_status keep_point(const cli_call *call, char kept[POINT_TEXT_SIZE], ww_error *error) {
    int32_t at[3];
    size_t count = parse_coordinates(call->operands[0], at, 3);
    if (count < 2 || call->operand_count > 1)
        return BAD_USAGE(error, "in a world, %s takes one point, X,Y,Z or X,Z",
                         call->command->name);
    if (count == 2)
        snprintf(kept, POINT_TEXT_SIZE, "%d,%d", at[0], at[1]);
    else
        snprintf(kept, POINT_TEXT_SIZE, "%d,%d,%d", at[0], at[1], at[2]);
    return WW_OK;
}

static ww_status keep_start(cli_call *call, ww_error *error) {
    return keep_point(call, call->session->shell->from, error);
}

static ww_status keep_goal(cli_call *call, ww_error *error) {
    return keep_point(call, call->session->shell->to, error);
}

/* ---- The table ---- */

// clang-format off
const cli_command shell_command_table[] = {
    {"load", FOR_SHELL, "MAP", 1, 1, "Make a file, a world's folder or a level code the current map",
        "load examples/maze.txt\nload examples/island.map --costs S=3,W=5\n", .run = load},
    {"set", FOR_EDIT, "P VALUE", 2, 2, "Change a cell, a quest's letter or a block; no file changes until `save`",
        "set 3,2 wall\nset 3,2 2.5\nset 4,0 P\nset -3,64,12 oak_slab\n",
        .run_2d = set_cell, .run_world = set_block},
    {"door", FOR_EDIT, "P SIDE [open|close]", 2, 3, "Open or close the passage on one side of a room",
        "door 0,0 east\ndoor 2,1 n close\n", .run_2d = set_door},
    {"start", FOR_EDIT, "P", 1, 1, "Move the start", "start 1,1\n",
        .run_2d = set_start, .run_world = keep_start},
    {"goal", FOR_EDIT, "P...", 1, 1000, "Replace the goals", "goal 9,7\ngoal 9,7 1,7\n",
        .run_2d = set_goals, .run_world = keep_goal},
    {"wake", FOR_EDIT, "T", 1, 1, "Change when a quest's dragon wakes", "wake 40\nwake never\n",
        .run_2d = set_wake},
    {"quit", FOR_EDIT, "", 0, 0, "Leave the shell", "quit\n", .run = quit},
    {0},
};
// clang-format on

const cli_command *find_shell_command(const char *name) {
    for (const cli_command *row = shell_command_table; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return find_command(name);
}
