/* The one table of options. Parsing, help and completion all come from it. */
#ifndef CLI_FRAME_OPTIONS_H
#define CLI_FRAME_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* One bit for each command. */
enum {
    FOR_ROUTE = 1 << 0,
    FOR_BATCH = 1 << 1,
    FOR_FIELD = 1 << 2,
    FOR_TOUR = 1 << 3,
    FOR_QUEST = 1 << 4,
    FOR_CONTOUR = 1 << 5,
    FOR_GENERATE = 1 << 6,
    FOR_CONVERT = 1 << 7,
    FOR_SHOW = 1 << 8,
    FOR_INFO = 1 << 9,
    FOR_PREPARE = 1 << 10,
    FOR_SHELL = 1 << 11, /* and its `load` */
    FOR_EDIT = 1 << 15   /* the shell's other commands */
};

typedef enum map_kind { ANY_MAP, ONLY_2D, ONLY_WORLDS } map_kind;

typedef enum value_type {
    FLAG,
    TEXT,
    PATH,
    CHOICE,  /* one of the words in `value`, which are apart by '|' */
    INTEGER, /* from `least` to `most` */
    NUMBER,  /* the same, with a fraction */
    POINT    /* two or three whole numbers */
} value_type;

/* In the order of the help. Two options may share a name if no command takes both. */
typedef enum option_id {
    OPT_FROM,
    OPT_SOURCE,
    OPT_TO,
    OPT_CONTOUR_TO,
    OPT_VIA,
    OPT_STOPS,
    OPT_RETURN,
    OPT_AT,
    OPT_NEAREST,
    OPT_TOLERANCE,
    OPT_MAX_COST,
    OPT_TOWARD,
    OPT_NEXT,
    OPT_MAX_NODES,
    OPT_MAX_MS,
    OPT_GAP,

    OPT_THREADS,
    OPT_PREPARE,
    OPT_INDEX,
    OPT_MAX_MEMORY,
    OPT_PATHS,

    OPT_WAKE,

    OPT_FACING,
    OPT_SURFACE,
    OPT_MAX_STEPS,
    OPT_ENCLOSING,
    OPT_ALL,

    OPT_SIZE,
    OPT_SEED,
    OPT_MAZE_ALGORITHM,
    OPT_BRAID,
    OPT_PRINCESSES,
    OPT_TELEPORTS,
    OPT_LOOPS,
    OPT_MIN_ROUTE,
    OPT_COUNT,
    OPT_STATS,
    OPT_OPENNESS,

    OPT_NEIGHBORS,
    OPT_CORNERS,
    OPT_AGENT_SIZE,
    OPT_COSTS,
    OPT_ALGORITHM,
    OPT_SMOOTH,
    OPT_TRACE,
    OPT_ANIMATE,

    OPT_TO_COLUMN,
    OPT_TO_BLOCK,
    OPT_MIN_DISTANCE,
    OPT_MIN_DISTANCE_XZ,
    OPT_NO_GAP_JUMPS,
    OPT_NO_SPRINT,
    OPT_SPEED,
    OPT_MODE,
    OPT_AVOID,
    OPT_AVOID_BOX,
    OPT_DIG,
    OPT_TOOL,
    OPT_PLACE,
    OPT_WORK_LAST,
    OPT_GREED,
    OPT_WALK,
    OPT_PRELOAD,
    OPT_AREA,
    OPT_VIEW,
    OPT_DIMENSION,

    OPT_INPUT_FORMAT,
    OPT_FORMAT,
    OPT_JSON,
    OPT_OUTPUT,
    OPT_SCALE,
    OPT_HELP,
    OPTION_COUNT
} option_id;

typedef struct option_row {
    const char *name;
    value_type type;
    const char *value; /* as the help shows it */
    unsigned commands;
    map_kind maps;
    const char *help;
    double least, most;
    bool repeats; /* otherwise the last value counts */
    int letter;   /* of the short form, or 0 */
} option_row;

extern const option_row option_table[OPTION_COUNT];

enum { CHOICE_SIZE = 32 };

/* Copies one of the words that the option takes: a choice of its row, or the name of a format that
 * suits it. False past the last, and for an option that takes anything else. */
bool choice_at(const option_row *row, size_t index, char word[CHOICE_SIZE]);

#endif
