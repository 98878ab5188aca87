/* Where a command's answer goes: the screen, --json or -o. */
#ifndef CLI_COMMON_OUTPUT_H
#define CLI_COMMON_OUTPUT_H

#include "common/call.h"
#include "common/json.h"
#include "common/terminal.h"

/* The forms that an answer can take. Each function gets `user`. */
typedef struct cli_answer {
    void *user;

    /* Writes the members of the one JSON object. */
    ww_status (*json)(void *user, json_writer *json, ww_error *error);

    /* A few lines for people, after the picture. May be NULL. */
    void (*summary)(void *user, ww_printer *out);

    /* May be NULL; the summary is then what a text file gets. */
    ww_status (*draw)(void *user, ww_picture **picture, ww_error *error);

    /* Writes an .mcfunction. May be NULL. */
    ww_file_writer *function;

    /* The picture's size in cells, if known, so that one too large to print is never drawn. */
    int64_t width, height;
    int32_t layer_rows;     /* of a volume; else 0 */
    bool picture_is_answer; /* off a terminal, print it whatever its size */
} cli_answer;

/* Writes the -o file in the form that its extension names. Then prints the JSON or, for people, the
 * picture if it fits and went to no file, and the summary. */
ww_status deliver(cli_call *call, const cli_answer *answer, ww_error *error);

/* Prints just the JSON form. */
ww_status print_json(const cli_answer *answer, ww_printer *out, ww_error *error);

/* An answer whose picture is one of the call's 2D map. */
cli_answer grid_answer(const cli_call *call, void *user,
                       ww_status (*draw)(void *user, ww_picture **picture, ww_error *error));

/* How to print a picture: in colour and with square cells, where the terminal allows. */
ww_picture_options screen_options(const cli_call *call, const ww_picture *picture,
                                  picture_room room);

/* Whether -o names something other than standard output. */
bool has_output_file(const cli_call *call);

/* Whether -o was given and ends in `extension`, in any letter case. */
bool output_ends_in(const cli_call *call, const char *extension);

/* Runs `writer` into the -o file, whole or not at all, or else to standard output. */
ww_status write_output(cli_call *call, ww_file_writer *writer, void *user, ww_error *error);

/* Refuses an -o that the command cannot write, or that is one of its inputs. */
ww_status check_output(const cli_call *call, ww_error *error);

/* A cost for people to read. */
void print_cost(ww_printer *out, double cost);

/* "s" unless `count` is 1. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
