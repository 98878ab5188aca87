/* The command's options: its own, and those that the library declares (wendway/options.h). Parsing,
 * help and completion all come from this one table. */
#ifndef CLI_COMMON_OPTIONS_H
#define CLI_COMMON_OPTIONS_H

#include "wendway/internal/option_tables.h"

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
    FOR_SIGHT = 1 << 12,
    FOR_EDIT = 1 << 15 /* the shell's other commands */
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

/* The command's own options, which come first in the table. Two rows may share a name if no command
 * takes both on the same kind of map. */
typedef enum option_id {
    OPT_FROM,
    OPT_SOURCE,
    OPT_TO,
    OPT_CONTOUR_TO,
    OPT_VIA,
    OPT_STOPS,
    OPT_AT,
    OPT_NEXT,
    OPT_FROM_MASK,
    OPT_SOURCES,

    OPT_PREPARE,
    OPT_INDEX,
    OPT_MAX_MEMORY,
    OPT_PATHS,

    OPT_WAKE,

    OPT_FACING,
    OPT_SURFACE,

    OPT_SIZE,
    OPT_SEED,
    OPT_COUNT,
    OPT_STATS,

    OPT_ANIMATE,
    OPT_LAYERS,
    OPT_LINK,
    OPT_STEP_COSTS,
    OPT_SPACING,

    OPT_TO_COLUMN,
    OPT_TO_BLOCK,
    OPT_MODE,
    OPT_WALK,
    OPT_PRELOAD,
    OPT_AREA,
    OPT_VIEW,

    OPT_FORMAT,
    OPT_JSON,
    OPT_OUTPUT,
    OPT_HELP,
    OWN_OPTION_COUNT
} option_id;

typedef struct option_row {
    const char *name;
    value_type type;
    const char *value; /* as the help shows it */
    unsigned commands;
    map_kind maps;
    const char *help;
    double least, most;
    bool repeats;              /* otherwise the last value counts */
    int letter;                /* of the short form, or 0 */
    const ww_option *declared; /* NULL for the command's own */
} option_row;

enum { MOST_OPTIONS = 192, HELP_SIZE = 200 };

/* Ends with a row that has no name. */
const option_row *option_table(void);

static inline const char *option_name(option_id id) {
    return option_table()[id].name;
}

/* The name of a declared option without its dashes. A flag that is on by default is "no-...". */
void command_line_name(const ww_option *declared, char name[WW_OPTION_NAME_SIZE]);

enum { CHOICE_SIZE = 32 };

/* Copies one of the words that the option takes: a choice of its row, or the name of a format that
 * suits it. False past the last, and for an option that takes anything else. */
bool choice_at(const option_row *row, size_t index, char word[CHOICE_SIZE]);

#endif
