/* The declared options as tables, for the command and Python, and each face's spelling of them.
 * Like all of this folder, it is not installed, and the shared library does not export it. */
#ifndef WENDWAY_INTERNAL_OPTION_TABLES_H
#define WENDWAY_INTERNAL_OPTION_TABLES_H

#include "wendway/internal/option_structs.h"

typedef enum ww_option_kind {
    WW_OPTION_FLAG,
    WW_OPTION_NUMBER,
    WW_OPTION_CHOICE,
    WW_OPTION_TEXT,
    WW_OPTION_LIST,
    WW_OPTION_BLOCKS,
    WW_OPTION_GROUP,
    WW_OPTION_PROGRESS
} ww_option_kind;

/* A table ends with a row that has no name. */
typedef struct ww_option {
    const char *name, *help;
    ww_option_kind kind;
    ww_element element; /* of a number */
    size_t offset;

    double initial, least, most; /* of a number; a flag's default is 0 or 1 */
    const char *form;            /* a choice's words, a text's form, or a list's type */
    size_t item_size;            /* of a list or a set of blocks; the count follows the pointer */
    const struct ww_option *(*group)(void);
} ww_option;

/* ww_route_options_table() and so on. */
#define WW_DECLARE_TABLE(type, LIST) const ww_option *type##_table(void);
WW_OPTION_STRUCTS(WW_DECLARE_TABLE)

/* The option of this name in `table` or its groups, or NULL. Adds its place to `offset`. */
const ww_option *ww_find_option(const ww_option *table, const char *name, size_t *offset);

/* The word at `index` of "one|two|three" and its length; NULL past the last. */
const char *ww_choice_word(const char *words, size_t index, size_t *length);

typedef enum ww_face { WW_FACE_COMMAND, WW_FACE_PYTHON, WW_FACE_JAVASCRIPT } ww_face;

enum { WW_OPTION_NAME_SIZE = 40 };

/* An option's name in a face: "agent-size", "agent_size" or "agentSize". */
void ww_spell_option(const char *name, ww_face face, char spelled[WW_OPTION_NAME_SIZE]);

/* The library's messages write an option as `name` or `name=value`. This rewrites each as a user of
 * `face` would type it. */
void ww_respell_message(ww_error *error, ww_face face);

#endif
