#include "common/options.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUTES = FOR_ROUTE | FOR_BATCH,
    MOVING = ROUTES | FOR_FIELD | FOR_TOUR | FOR_PREPARE,
    READING = MOVING | FOR_SIGHT | FOR_CONTOUR | FOR_CONVERT | FOR_SHOW | FOR_INFO,
    DRAWING = FOR_ROUTE | FOR_FIELD | FOR_TOUR | FOR_QUEST | FOR_CONTOUR | FOR_GENERATE | FOR_SHOW,
    EVERY = READING | DRAWING | FOR_SHELL
};

#define DIRECTIONS "north|south|east|west|up|down"
#define RANGE(from, to) .least = (from), .most = (to)

// clang-format off
static const option_row own_options[OWN_OPTION_COUNT] = {
    [OPT_FROM] = {"from", POINT, "P", FOR_ROUTE | FOR_TOUR | FOR_CONTOUR | FOR_SIGHT, ANY_MAP,
        .help = "the start; by default a 2D map's own"},
    [OPT_SOURCE] = {"from", POINT, "P", FOR_FIELD, ANY_MAP,
        .help = "a source; by default a 2D map's own start", .repeats = true},
    [OPT_TO] = {"to", POINT, "P", FOR_ROUTE | FOR_SIGHT, ANY_MAP,
        .help = "a goal; a route ends at the cheapest", .repeats = true},
    [OPT_CONTOUR_TO] = {"to", POINT, "P", FOR_CONTOUR, ANY_MAP,
        .help = "stop on reaching this cell"},
    [OPT_VIA] = {"via", POINT, "P", FOR_TOUR, ANY_MAP,
        .help = "a stop to visit", .repeats = true},
    [OPT_STOPS] = {"stops", PATH, "FILE", FOR_TOUR, ANY_MAP,
        .help = "more stops, one a line"},
    [OPT_AT] = {"at", POINT, "P", FOR_INFO | FOR_FIELD, ANY_MAP,
        .help = "report on this cell", .repeats = true},
    [OPT_NEXT] = {"next", FLAG, NULL, FOR_FIELD, ONLY_2D,
        .help = "add every cell's next step to the JSON"},
    [OPT_FROM_MASK] = {"from-mask", PATH, "FILE", FOR_FIELD, ONLY_2D,
        .help = "a table of the map's shape, with a source wherever it is not 0"},
    [OPT_SOURCES] = {"sources", FLAG, NULL, FOR_FIELD, ONLY_2D,
        .help = "add to the JSON which source is cheapest for each cell, from 0"},

    [OPT_PREPARE] = {"prepare", CHOICE, "auto|never|always", FOR_BATCH, ANY_MAP,
        .help = "build an index first; default auto, which does if that pays"},
    [OPT_INDEX] = {"index", PATH, "FILE", ROUTES | FOR_TOUR, ONLY_2D,
        .help = "use the index that `prepare` saved"},
    [OPT_MAX_MEMORY] = {"max-memory", INTEGER, "MIB", FOR_PREPARE, ONLY_2D,
        .help = "keep the index within this many MiB", RANGE(1, 1e6)},
    [OPT_PATHS] = {"paths", FLAG, NULL, FOR_BATCH, ANY_MAP,
        .help = "print each route too"},

    [OPT_WAKE] = {"wake", INTEGER, "T", FOR_QUEST, ANY_MAP,
        .help = "the time at which the dragon wakes", RANGE(0, 1e15)},

    [OPT_FACING] = {"facing", CHOICE, DIRECTIONS, FOR_CONTOUR, ANY_MAP,
        .help = "the way the walker faces"},
    [OPT_SURFACE] = {"surface", CHOICE, DIRECTIONS, FOR_CONTOUR, ANY_MAP,
        .help = "the side on which it has a surface"},

    [OPT_SIZE] = {"size", TEXT, "WxH[xD]", FOR_GENERATE, ANY_MAP,
        .help = "in rooms for a maze or level, else in cells"},
    [OPT_SEED] = {"seed", TEXT, "N", FOR_GENERATE, ANY_MAP,
        .help = "default: one is drawn, and printed on standard error"},
    [OPT_COUNT] = {"count", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "how many levels", RANGE(1, 1e9)},
    [OPT_STATS] = {"stats", FLAG, NULL, FOR_GENERATE, ANY_MAP,
        .help = "print statistics in place of the levels"},

    [OPT_ANIMATE] = {"animate", FLAG, NULL, FOR_ROUTE, ONLY_2D,
        .help = "play the search in the terminal"},
    [OPT_LAYERS] = {"layers", INTEGER, "N", MOVING | FOR_SIGHT, ONLY_2D,
        .help = "the rows are those of a volume's N layers, and P is X,Y,Z", RANGE(1, 1 << 24)},
    [OPT_LINK] = {"link", TEXT, "X,Y,X,Y,COST", MOVING, ONLY_2D,
        .help = "the whole cost of a one-way step between two cells; inf forbids it", .repeats = true},
    [OPT_STEP_COSTS] = {"step-costs", PATH, "FILE", MOVING, ONLY_2D,
        .help = "a table of factors, 4 or 8 a cell: for leaving it E, S, W, N, SE, SW, NW, NE"},
    [OPT_SPACING] = {"spacing", TEXT, "DX,DY[,DZ]", MOVING, ONLY_2D,
        .help = "the sides of a cell, in place of an option for each"},

    [OPT_TO_COLUMN] = {"to-column", POINT, "X,Z", FOR_ROUTE, ONLY_WORLDS,
        .help = "a goal at any height", .repeats = true},
    [OPT_TO_BLOCK] = {"to-block", TEXT, "NAME", FOR_ROUTE, ONLY_WORLDS,
        .help = "stand beside the nearest such block", .repeats = true},
    [OPT_MODE] = {"mode", CHOICE, "survival|creative", MOVING, ONLY_WORLDS,
        .help = "in creative nothing hurts; default survival"},
    [OPT_WALK] = {"walk", FLAG, NULL, ROUTES, ONLY_WORLDS,
        .help = "also walk the route in simulation"},
    [OPT_PRELOAD] = {"preload", FLAG, NULL, FOR_BATCH, ANY_MAP,
        .help = "decode a whole world first, as a 2D map always is"},
    [OPT_AREA] = {"area", TEXT, "X,Z,X,Z", FOR_SHOW | FOR_CONVERT, ONLY_WORLDS,
        .help = "only the part between these corners; also X,Y,Z,X,Y,Z"},
    [OPT_VIEW] = {"view", CHOICE, "top|side", FOR_ROUTE, ONLY_WORLDS,
        .help = "what the picture shows; default top"},

    [OPT_FORMAT] = {"format", TEXT, "F", FOR_CONVERT | FOR_GENERATE, ANY_MAP,
        .help = "the format to write; by default the name after -o tells"},
    [OPT_JSON] = {"json", FLAG, NULL, EVERY & ~FOR_SHELL, ANY_MAP,
        .help = "print one JSON object"},
    [OPT_OUTPUT] = {"output", PATH, "FILE", EVERY & ~FOR_SHELL, ANY_MAP,
        .help = "write to FILE, whole or not at all", .letter = 'o'},
    [OPT_HELP] = {"help", FLAG, NULL, EVERY | FOR_EDIT, ANY_MAP,
        .help = "print this help", .letter = 'h'},
};
// clang-format on

/* Which commands take the options of each of the library's structs. */
static const struct {
    const ww_option *(*table)(void);
    unsigned commands;
    map_kind maps;
} declared_options[] = {
    {ww_route_options_table, FOR_ROUTE, ONLY_2D},
    {ww_batch_options_table, FOR_BATCH, ONLY_2D},
    {ww_field_options_table, FOR_FIELD, ONLY_2D},
    {ww_grid_tour_options_table, FOR_TOUR, ONLY_2D},
    {ww_prepare_options_table, FOR_PREPARE, ONLY_2D},
    {ww_movement_table, FOR_SIGHT, ONLY_2D},
    {ww_goal_table, ROUTES, ONLY_WORLDS},
    {ww_plan_options_table, FOR_ROUTE, ONLY_WORLDS},
    {ww_world_batch_options_table, FOR_BATCH, ONLY_WORLDS},
    {ww_world_field_options_table, FOR_FIELD, ONLY_WORLDS},
    {ww_world_tour_options_table, FOR_TOUR, ONLY_WORLDS},
    {ww_quest_options_table, FOR_QUEST, ANY_MAP},
    {ww_contour_options_table, FOR_CONTOUR, ANY_MAP},
    {ww_maze_options_table, FOR_GENERATE, ANY_MAP},
    {ww_level_options_table, FOR_GENERATE, ANY_MAP},
    {ww_quest_recipe_table, FOR_GENERATE, ANY_MAP},
    {ww_cave_options_table, FOR_GENERATE, ANY_MAP},
    {ww_read_options_table, READING | FOR_SHELL, ONLY_2D},
    {ww_picture_options_table, DRAWING, ANY_MAP},
};

static option_row rows[MOST_OPTIONS + 1];
static size_t row_count;

void command_line_name(const ww_option *declared, char name[WW_OPTION_NAME_SIZE]) {
    char plain[WW_OPTION_NAME_SIZE];
    ww_spell_option(declared->name, WW_FACE_COMMAND, plain);
    bool turns_off = declared->kind == WW_OPTION_FLAG && declared->initial != 0;
    snprintf(name, WW_OPTION_NAME_SIZE, "%s%.36s", turns_off ? "no-" : "", plain);
}

static void write_help(const ww_option *declared, char help[HELP_SIZE]) {
    double initial = declared->initial;
    if (declared->kind == WW_OPTION_FLAG && initial != 0)
        snprintf(help, HELP_SIZE, "do not %s", declared->help);
    else if (declared->kind == WW_OPTION_NUMBER && initial > 0 && initial < INT32_MAX)
        snprintf(help, HELP_SIZE, "%s; default %g", declared->help, initial);
    else if (declared->kind == WW_OPTION_CHOICE)
        snprintf(help, HELP_SIZE, "%s; default %.*s", declared->help,
                 (int)strcspn(declared->form, "|"), declared->form);
    else
        snprintf(help, HELP_SIZE, "%s", declared->help);
}

static void describe_value(const ww_option *declared, option_row *row) {
    const char *form = declared->form;
    row->type = TEXT;
    row->value = form;
    row->repeats = declared->item_size != 0;
    if (declared->kind == WW_OPTION_FLAG) {
        row->type = FLAG;
    } else if (declared->kind == WW_OPTION_NUMBER) {
        row->type = declared->element == WW_FLOAT64 ? NUMBER : INTEGER;
        row->value = row->type == NUMBER ? "F" : "N";
        row->least = declared->least;
        row->most = row->type == NUMBER             ? declared->most
                    : declared->element <= WW_INT32 ? fmin(declared->most, INT32_MAX)
                                                    : fmin(declared->most, 1e15);
    } else if (declared->kind == WW_OPTION_BLOCKS || strcmp(form, "ww_tool") == 0) {
        row->value = "NAME";
    } else if (strcmp(form, "ww_box") == 0) {
        row->value = "X,Y,Z,X,Y,Z";
    } else if (strcmp(form, "ww_point") == 0) {
        row->type = POINT;
        row->value = "P";
    } else if (strchr(form, '|')) {
        row->type = CHOICE;
    }
}

/* Structs that share a declaration share a row. One of the command's own rows with the same name
 * stands for the option, in other units or words. */
static void add_declared(const ww_option *declared, unsigned commands, map_kind maps) {
    static struct { char name[WW_OPTION_NAME_SIZE], help[HELP_SIZE]; } texts[MOST_OPTIONS];
    assert(row_count < MOST_OPTIONS);
    char *name = texts[row_count].name, *help = texts[row_count].help;
    command_line_name(declared, name);
    for (option_row *row = rows; row->name; row++) {
        if (strcmp(row->name, name) != 0)
            continue;
        if (!row->declared && row->commands & commands)
            return;
        if (row->declared && strcmp(row->declared->help, declared->help) == 0) {
            row->commands |= commands;
            row->maps = row->maps == maps ? maps : ANY_MAP;
            return;
        }
    }
    write_help(declared, help);
    option_row *row = &rows[row_count++];
    *row = (option_row){name, .commands = commands, maps, help, .declared = declared};
    describe_value(declared, row);
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest three deep at most
static void add_table(const ww_option *table, unsigned commands, map_kind maps) {
    for (const ww_option *declared = table; declared->name; declared++) {
        if (declared->group)
            add_table(declared->group(), commands, maps);
        else if (strcmp(declared->name, "format") == 0)
            add_declared(declared, commands, ANY_MAP);
        else if (strcmp(declared->name, "dimension") == 0)
            add_declared(declared, commands, ONLY_WORLDS);
        else if (strcmp(declared->name, "hex") == 0)
            add_declared(declared, commands | FOR_SHOW, maps);
        else if (declared->kind != WW_OPTION_PROGRESS)
            add_declared(declared, commands, maps);
    }
}

const option_row *option_table(void) {
    if (row_count)
        return rows;
    memcpy(rows, own_options, sizeof own_options);
    row_count = OWN_OPTION_COUNT;
    for (size_t i = 0; i < sizeof declared_options / sizeof *declared_options; i++)
        add_table(declared_options[i].table(), declared_options[i].commands,
                  declared_options[i].maps);
    return rows;
}

static const char *format_at(const option_row *row, size_t index) {
    bool writes = strcmp(row->name, "format") == 0, reads = strcmp(row->name, "input-format") == 0;
    for (size_t i = 0; (writes || reads) && ww_format_name(i); i++)
        if ((writes ? ww_format_can_write : ww_format_can_read)(ww_format_name(i)) && index-- == 0)
            return ww_format_name(i);
    return NULL;
}

bool choice_at(const option_row *row, size_t index, char word[CHOICE_SIZE]) {
    size_t length = CHOICE_SIZE;
    const char *found =
        row->type == CHOICE ? ww_choice_word(row->value, index, &length) : format_at(row, index);
    if (found)
        snprintf(word, CHOICE_SIZE, "%.*s", (int)length, found);
    return found != NULL;
}
