/* What the parts of `wendway generate` share. */
#ifndef CLI_COMMANDS_GENERATE_H
#define CLI_COMMANDS_GENERATE_H

#include "frame/call.h"
#include "frame/json.h"

/* One run of the command. */
typedef struct cli_order {
    cli_call *call;
    const struct product_row *product;
    int64_t size[3]; /* 0 where it was not given, until the default is known */
    uint64_t seed;
    bool announced; /* the seed */

    ww_map *map;
    ww_cave cave; /* for the ends of its trail; the map owns its world */
} cli_order;

typedef ww_status order_function(cli_order *order, ww_error *error);

/* A kind of thing that can be generated. */
typedef struct product_row {
    const char *name;
    const char *format; /* written unless the options name another */
    int dimensions;
    const ww_option *(*options)(void);
    order_function *make; /* sets the order's map */
} product_row;

/* Ends with a row that has no name. */
extern const product_row product_table[];

ww_maze_options maze_options(cli_order *order);
ww_level_options level_options(cli_order *order);

/* The kind, seed and size. */
void put_order(json_writer *json, const cli_order *order);

/* --count and --stats. */
order_function deliver_many_levels;

#endif
