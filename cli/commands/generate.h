/* What the parts of `wendway generate` share. */
#ifndef CLI_COMMANDS_GENERATE_H
#define CLI_COMMANDS_GENERATE_H

#include "common/call.h"
#include "common/json.h"

/* One run of the command. */
typedef struct generate_request {
    cli_call *call;
    const struct generator_row *generator;
    int64_t size[3]; /* 0 where it was not given, until the default is known */
    uint64_t seed;
    bool announced; /* the seed */

    ww_map *map;
    ww_cave cave; /* for the ends of its trail; the map owns its world */
} generate_request;

typedef ww_status generate_step(generate_request *request, ww_error *error);

/* A kind of thing that can be generated. */
typedef struct generator_row {
    const char *name;
    const char *format; /* written unless the options name another */
    int dimensions;
    const ww_option *(*options)(void);
    generate_step *make; /* sets the request's map */
} generator_row;

/* Ends with a row that has no name. */
extern const generator_row generator_table[];

ww_maze_options maze_options(generate_request *request);
ww_level_options level_options(generate_request *request);

/* The kind, seed and size. */
void put_request(json_writer *json, const generate_request *request);

/* --count and --stats. */
generate_step deliver_many_levels;

#endif
