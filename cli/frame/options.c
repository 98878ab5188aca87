#include "frame/options.h"

#include <stdio.h>
#include <string.h>

#include "wendway/map.h"

enum {
    ROUTES = FOR_ROUTE | FOR_BATCH,
    MOVING = ROUTES | FOR_FIELD | FOR_TOUR | FOR_PREPARE,
    READING = MOVING | FOR_CONTOUR | FOR_CONVERT | FOR_SHOW | FOR_INFO,
    DRAWING = FOR_ROUTE | FOR_FIELD | FOR_TOUR | FOR_QUEST | FOR_CONTOUR | FOR_GENERATE | FOR_SHOW,
    EVERY = READING | DRAWING | FOR_SHELL
};

#define DIRECTIONS "north|south|east|west|up|down"
#define RANGE(from, to) .least = (from), .most = (to)

// clang-format off
const option_row option_table[OPTION_COUNT] = {
    [OPT_FROM] = {"from", POINT, "P", FOR_ROUTE | FOR_TOUR | FOR_CONTOUR, ANY_MAP,
        .help = "the start; by default a 2D map's own"},
    [OPT_SOURCE] = {"from", POINT, "P", FOR_FIELD, ANY_MAP,
        .help = "a source; by default a 2D map's own start", .repeats = true},
    [OPT_TO] = {"to", POINT, "P", FOR_ROUTE, ANY_MAP,
        .help = "a goal; the route ends at the cheapest", .repeats = true},
    [OPT_CONTOUR_TO] = {"to", POINT, "P", FOR_CONTOUR, ANY_MAP,
        .help = "stop on reaching this cell"},
    [OPT_VIA] = {"via", POINT, "P", FOR_TOUR, ANY_MAP,
        .help = "a stop to visit", .repeats = true},
    [OPT_STOPS] = {"stops", PATH, "FILE", FOR_TOUR, ANY_MAP,
        .help = "more stops, one a line"},
    [OPT_RETURN] = {"return", FLAG, NULL, FOR_TOUR, ANY_MAP,
        .help = "come back to the start"},
    [OPT_AT] = {"at", POINT, "P", FOR_INFO | FOR_FIELD, ANY_MAP,
        .help = "report on this cell", .repeats = true},
    [OPT_NEAREST] = {"nearest", FLAG, NULL, ROUTES, ANY_MAP,
        .help = "with no route, go as close as possible"},
    [OPT_TOLERANCE] = {"tolerance", INTEGER, "N", ROUTES, ANY_MAP,
        .help = "end within N of the goal, by Manhattan distance", RANGE(0, 1e8)},
    [OPT_MAX_COST] = {"max-cost", NUMBER, "C", FOR_FIELD, ANY_MAP,
        .help = "leave out cells that cost more", RANGE(0, 1e300)},
    [OPT_TOWARD] = {"toward", FLAG, NULL, FOR_FIELD, ONLY_2D,
        .help = "the cost of going to a source, not from it"},
    [OPT_NEXT] = {"next", FLAG, NULL, FOR_FIELD, ONLY_2D,
        .help = "add every cell's next step to the JSON"},
    [OPT_MAX_NODES] = {"max-nodes", INTEGER, "N", ROUTES, ANY_MAP,
        .help = "stop a search after expanding N nodes", RANGE(0, 1e15)},
    [OPT_MAX_MS] = {"max-ms", NUMBER, "MS", ROUTES | FOR_TOUR | FOR_QUEST, ANY_MAP,
        .help = "stop a search after this many milliseconds", RANGE(0, 1e15)},
    [OPT_GAP] = {"gap", NUMBER, "F", FOR_TOUR | FOR_QUEST, ANY_MAP,
        .help = "settle for this fraction above the lower bound; 0 asks for a proof", RANGE(0, 1)},

    [OPT_THREADS] = {"threads", INTEGER, "N", FOR_BATCH | FOR_TOUR | FOR_QUEST | FOR_PREPARE, ANY_MAP,
        .help = "default: one for each processor", RANGE(1, WW_MAX_THREADS)},
    [OPT_PREPARE] = {"prepare", CHOICE, "auto|never|always", FOR_BATCH, ANY_MAP,
        .help = "build an index first; default auto, which does if that pays"},
    [OPT_INDEX] = {"index", PATH, "FILE", ROUTES | FOR_TOUR, ONLY_2D,
        .help = "use the index that `prepare` saved"},
    [OPT_MAX_MEMORY] = {"max-memory", INTEGER, "MIB", FOR_PREPARE, ONLY_2D,
        .help = "keep the index within this many MiB", RANGE(1, 1e6)},
    [OPT_PATHS] = {"paths", FLAG, NULL, FOR_BATCH, ANY_MAP,
        .help = "print each route too"},

    [OPT_WAKE] = {"wake", INTEGER, "T", FOR_QUEST | FOR_GENERATE, ANY_MAP,
        .help = "the time at which the dragon wakes", RANGE(0, 1e15)},

    [OPT_FACING] = {"facing", CHOICE, DIRECTIONS, FOR_CONTOUR, ANY_MAP,
        .help = "the way the walker faces"},
    [OPT_SURFACE] = {"surface", CHOICE, DIRECTIONS, FOR_CONTOUR, ANY_MAP,
        .help = "the side on which it has a surface"},
    [OPT_MAX_STEPS] = {"max-steps", INTEGER, "N", FOR_CONTOUR, ANY_MAP,
        .help = "stop after N choices", RANGE(0, 1e15)},
    [OPT_ENCLOSING] = {"enclosing", FLAG, NULL, FOR_CONTOUR, ANY_MAP,
        .help = "trace the cave around, even from an island"},
    [OPT_ALL] = {"all", FLAG, NULL, FOR_CONTOUR, ANY_MAP,
        .help = "every outline of the cave's slice"},

    [OPT_SIZE] = {"size", TEXT, "WxH[xD]", FOR_GENERATE, ANY_MAP,
        .help = "in rooms for a maze or level, else in cells"},
    [OPT_SEED] = {"seed", TEXT, "N", FOR_GENERATE, ANY_MAP,
        .help = "default: one is drawn, and printed on standard error"},
    [OPT_MAZE_ALGORITHM] = {"algorithm", CHOICE,
        "backtracker|kruskal|prim|wilson|eller|sidewinder|division", FOR_GENERATE, ANY_MAP,
        .help = "of a maze; default backtracker"},
    [OPT_BRAID] = {"braid", NUMBER, "F", FOR_GENERATE, ANY_MAP,
        .help = "the share of a maze's dead ends to open", RANGE(0, 1)},
    [OPT_PRINCESSES] = {"princesses", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "how many a quest has", RANGE(0, 1e9)},
    [OPT_TELEPORTS] = {"teleports", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "how many pairs a quest has", RANGE(0, 10)},
    [OPT_LOOPS] = {"loops", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "extra passages in a level", RANGE(0, 1e9)},
    [OPT_MIN_ROUTE] = {"min-route", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "the least moves from a level's start to its finish", RANGE(0, 1e9)},
    [OPT_COUNT] = {"count", INTEGER, "N", FOR_GENERATE, ANY_MAP,
        .help = "how many levels", RANGE(1, 1e9)},
    [OPT_STATS] = {"stats", FLAG, NULL, FOR_GENERATE, ANY_MAP,
        .help = "print statistics in place of the levels"},
    [OPT_OPENNESS] = {"openness", NUMBER, "F", FOR_GENERATE, ANY_MAP,
        .help = "about how much of a cave is cavern; default 0.3", RANGE(0, 1)},

    [OPT_NEIGHBORS] = {"neighbors", CHOICE, "4|8", MOVING, ONLY_2D,
        .help = "default 8 on Moving AI maps, else 4"},
    [OPT_CORNERS] = {"corners", CHOICE, "never|one|always", MOVING, ONLY_2D,
        .help = "may a diagonal pass a blocked side? Default never"},
    [OPT_AGENT_SIZE] = {"agent-size", INTEGER, "N", MOVING, ONLY_2D,
        .help = "the agent is N by N cells, placed by its top left", RANGE(1, 1 << 24)},
    [OPT_COSTS] = {"costs", TEXT, "LEGEND", READING | FOR_SHELL, ONLY_2D,
        .help = "costs by character, such as 'S=3,W=5,T=wall'"},
    [OPT_ALGORITHM] = {"algorithm", CHOICE, "auto|bfs|dfs|dijkstra|astar|jps", ROUTES, ONLY_2D,
        .help = "default auto; all but dfs give a cheapest route"},
    [OPT_SMOOTH] = {"smooth", FLAG, NULL, ROUTES, ONLY_2D,
        .help = "join turning points by lines of sight"},
    [OPT_TRACE] = {"trace", FLAG, NULL, ROUTES, ONLY_2D,
        .help = "show the explored cells, and where each was reached from"},
    [OPT_ANIMATE] = {"animate", FLAG, NULL, FOR_ROUTE, ONLY_2D,
        .help = "play the search in the terminal"},

    [OPT_TO_COLUMN] = {"to-column", POINT, "X,Z", FOR_ROUTE, ONLY_WORLDS,
        .help = "a goal at any height", .repeats = true},
    [OPT_TO_BLOCK] = {"to-block", TEXT, "NAME", FOR_ROUTE, ONLY_WORLDS,
        .help = "stand beside the nearest such block", .repeats = true},
    [OPT_MIN_DISTANCE] = {"min-distance", INTEGER, "N", ROUTES, ONLY_WORLDS,
        .help = "end at least N from the goal", RANGE(0, 1e8)},
    [OPT_MIN_DISTANCE_XZ] = {"min-distance-xz", INTEGER, "N", ROUTES, ONLY_WORLDS,
        .help = "the same, ignoring height", RANGE(0, 1e8)},
    [OPT_NO_GAP_JUMPS] = {"no-gap-jumps", FLAG, NULL, MOVING, ONLY_WORLDS,
        .help = "never jump a gap; jumping up a block stays allowed"},
    [OPT_NO_SPRINT] = {"no-sprint", FLAG, NULL, MOVING, ONLY_WORLDS,
        .help = "never sprint"},
    [OPT_SPEED] = {"speed", NUMBER, "F", MOVING, ONLY_WORLDS,
        .help = "scale the walking speed", RANGE(0.05, 20)},
    [OPT_MODE] = {"mode", CHOICE, "survival|creative", MOVING, ONLY_WORLDS,
        .help = "in creative nothing hurts; default survival"},
    [OPT_AVOID] = {"avoid", TEXT, "NAME", MOVING, ONLY_WORLDS,
        .help = "keep off and out of this block", .repeats = true},
    [OPT_AVOID_BOX] = {"avoid-box", TEXT, "X,Y,Z,X,Y,Z", MOVING, ONLY_WORLDS,
        .help = "keep out of the box with these corners", .repeats = true},
    [OPT_DIG] = {"dig", FLAG, NULL, ROUTES, ONLY_WORLDS,
        .help = "may break natural blocks"},
    [OPT_TOOL] = {"tool", TEXT, "NAME", ROUTES, ONLY_WORLDS,
        .help = "dig with this, such as iron_pickaxe; default bare hands", .repeats = true},
    [OPT_PLACE] = {"place", INTEGER, "N", ROUTES, ONLY_WORLDS,
        .help = "may set N blocks", RANGE(0, 65535)},
    [OPT_WORK_LAST] = {"work-last", FLAG, NULL, ROUTES, ONLY_WORLDS,
        .help = "dig and place only where walking fails: quick, but not the cheapest"},
    [OPT_GREED] = {"greed", NUMBER, "W", ROUTES, ONLY_WORLDS,
        .help = "search faster, for at most W times the least cost", RANGE(1, 100)},
    [OPT_WALK] = {"walk", FLAG, NULL, ROUTES, ONLY_WORLDS,
        .help = "also walk the route in simulation"},
    [OPT_PRELOAD] = {"preload", FLAG, NULL, FOR_BATCH, ANY_MAP,
        .help = "decode a whole world first, as a 2D map always is"},
    [OPT_AREA] = {"area", TEXT, "X,Z,X,Z", FOR_SHOW | FOR_CONVERT, ONLY_WORLDS,
        .help = "only the part between these corners; also X,Y,Z,X,Y,Z"},
    [OPT_VIEW] = {"view", CHOICE, "top|side", FOR_ROUTE, ONLY_WORLDS,
        .help = "what the picture shows; default top"},
    [OPT_DIMENSION] = {"dimension", CHOICE, "overworld|nether|end", READING | FOR_SHELL, ONLY_WORLDS,
        .help = "default overworld"},

    [OPT_INPUT_FORMAT] = {"input-format", TEXT, "F", READING | FOR_SHELL, ANY_MAP,
        .help = "by default the content tells"},
    [OPT_FORMAT] = {"format", TEXT, "F", FOR_CONVERT | FOR_GENERATE, ANY_MAP,
        .help = "the format to write; by default the name after -o tells"},
    [OPT_JSON] = {"json", FLAG, NULL, EVERY & ~FOR_SHELL, ANY_MAP,
        .help = "print one JSON object"},
    [OPT_OUTPUT] = {"output", PATH, "FILE", EVERY & ~FOR_SHELL, ANY_MAP,
        .help = "write to FILE, whole or not at all", .letter = 'o'},
    [OPT_SCALE] = {"scale", INTEGER, "N", DRAWING, ANY_MAP,
        .help = "pixels a cell in SVG and PNG pictures", RANGE(1, 64)},
    [OPT_HELP] = {"help", FLAG, NULL, EVERY | FOR_EDIT, ANY_MAP,
        .help = "print this help", .letter = 'h'},
};
// clang-format on

static const char *format_at(const option_row *row, size_t index) {
    bool writes = row == &option_table[OPT_FORMAT], reads = row == &option_table[OPT_INPUT_FORMAT];
    for (size_t i = 0; (writes || reads) && ww_format_name(i); i++)
        if ((writes ? ww_format_can_write : ww_format_can_read)(ww_format_name(i)) && index-- == 0)
            return ww_format_name(i);
    return NULL;
}

static const char *listed_at(const char *choices, size_t index) {
    for (; index; index--, choices++)
        if (!(choices = strchr(choices, '|')))
            return NULL;
    return choices;
}

bool choice_at(const option_row *row, size_t index, char word[CHOICE_SIZE]) {
    const char *found = row->type == CHOICE ? listed_at(row->value, index) : format_at(row, index);
    if (found)
        snprintf(word, CHOICE_SIZE, "%.*s", (int)strcspn(found, "|"), found);
    return found != NULL;
}
