/* One run of one command: its operands, options and map.
 *
 * A command returns a status and never exits or leaks, because the shell runs many in one process.
 */
#ifndef CLI_COMMON_CALL_H
#define CLI_COMMON_CALL_H

#include <limits.h>

#include "common/options.h"
#include "wendway/internal/faces.h"

enum { EXIT_DONE = 0, EXIT_NO_ROUTE = 1, EXIT_BAD = 2, EXIT_INTERRUPTED = 130 };

/* What lasts from one command to the next. */
typedef struct cli_session {
    ww_host host;
    const struct cli_command *(*find_command)(const char *name); /* the shell knows more */

    /* While this is set, a command that is given no MAP works on it, and does not free it. */
    ww_map *map;
    char map_file[PATH_MAX]; /* where that map was loaded from, or empty */

    /* The commands reach the shell, which is built on them, only through these. */
    ww_status (*run_shell)(struct cli_session *session, ww_error *error);
    struct cli_shell *shell; /* while the shell runs, as is the next */
    void (*keep_generated)(struct cli_shell *shell, ww_map *map, const ww_cave *cave, bool show);
} cli_session;

typedef struct given_option {
    option_id id;
    const char *text; /* NULL for a flag */
} given_option;

typedef struct cli_call {
    cli_session *session;
    const struct cli_command *command;

    char **operands; /* after the command's name; once there is a map, after MAP */
    int operand_count;
    given_option *given;
    size_t given_count;

    ww_map *map;              /* for a command that takes one */
    const char *map_path;     /* NULL for the session's map */
    double load_ms, index_ms; /* the time taken to load the map, and any --index */

    ww_printer out; /* standard output; run.c finishes it */
    bool no_route;  /* set it for exit status 1 */

    struct scratch_block *scratch;
} cli_call;

/* Runs `wendway ARGUMENTS...`, where `arguments[0]` is the command's name, prints any failure, and
 * returns the exit status.  */
int run_command_line(cli_session *session, int count, char **arguments);

/* ---- Failures and memory ---- */

void set_failure(ww_error *error, ww_status status, const char *format, ...) WW_PRINTF(3, 4);

/* `return BAD_USAGE(error, "--size needs ...");` */
#define BAD_USAGE(error, ...) (set_failure(error, WW_BAD_ARGUMENT, __VA_ARGS__), WW_BAD_ARGUMENT)
#define NO_MEMORY(error) (set_failure(error, WW_NO_MEMORY, "out of memory"), WW_NO_MEMORY)

/* Puts "place: " before the message if `status` is a failure, and returns `status`. */
ww_status at_place(const char *place, ww_status status, ww_error *error);

/* The same, where the place is the call's map. */
ww_status about_map(const cli_call *call, ww_status status, ww_error *error);

/* Returns from the calling function if `expression` fails. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        ww_status tried = (expression);                                                            \
        if (tried != WW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* Zeroed memory that lasts until the command ends; NULL if there is none. */
void *scratch(cli_call *call, size_t count, size_t size);

/* Frees the scratch memory. */
void end_call(cli_call *call);

/* Milliseconds on the session's clock. */
double now_ms(const cli_call *call);

/* ---- Options. Their values have been checked against the table. ---- */

/* Fills in the call's options and operands. */
ww_status parse_arguments(cli_call *call, int count, char **arguments, ww_error *error);

/* Once there is a map, refuses the options that do not suit it. */
ww_status fit_options_to_map(cli_call *call, ww_error *error);

size_t option_count(const cli_call *call, option_id id);

static inline bool has_option(const cli_call *call, option_id id) {
    return option_count(call, id) > 0;
}

/* The last value, or the one with this index; NULL if there is none. */
const char *option_text(const cli_call *call, option_id id);
const char *option_text_at(const cli_call *call, option_id id, size_t index);

double option_number(const cli_call *call, option_id id, double fallback);
int64_t option_integer(const cli_call *call, option_id id, int64_t fallback);

/* For a declared option, which has no id of its own. The name has no dashes in front. */
bool has_option_named(const cli_call *call, const char *name);

/* Sets the members of `options` for which a value was given, except lists. `table` describes its
 * struct: `apply_options(call, ww_route_options_table(), &options)`. */
void apply_options(const cli_call *call, const ww_option *table, void *options);

/* The option of `table` that a row stands for, and its member's place; NULL if there is none. */
const ww_option *declared_in(const ww_option *table, option_id id, size_t *offset);

/* The position of the value among the row's choices, from 0. */
int option_choice(const cli_call *call, option_id id, int fallback);

/* Reads whole numbers apart by commas or spaces, in brackets or not. Returns how many, or 0 if the
 * text holds anything else or more than `most`. */
size_t parse_coordinates(const char *text, int32_t *values, size_t most);

/* Keeps a warning, unless it is empty, until the command ends; it is printed if that succeeds.
 * `place` may be NULL. */
void hold_warning(const char *place, const char *message);
void release_warnings(bool prints);

/* Reads two or three numbers apart by commas. False if the text holds anything else. */
bool parse_spacing(const char *text, double sides[3]);

/* Opens a map with the call's options for reading. */
ww_status open_map(const cli_call *call, const char *path, ww_map **map, ww_error *error);

#endif
