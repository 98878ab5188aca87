/* What the parts of `wendway generate` share. */
#ifndef CLI_COMMANDS_GENERATE_H
#define CLI_COMMANDS_GENERATE_H

#include "frame/call.h"
#include "frame/json.h"

/* One run of the command. */
typedef struct order {
    call *call;
    const struct product *product;
    int64_t size[3]; /* 0 where it was not given, until the default is known */
    uint64_t seed;
    bool announced; /* the seed */

    ww_map *map;
    ww_cave cave; /* for the ends of its trail; the map owns its world */
} order;

typedef ww_status order_function(order *order, ww_error *error);

/* A kind of thing that can be generated. */
typedef struct product {
    const char *name;
    const char *format; /* written unless the options name another */
    int dimensions;
    option_id options[5]; /* those that are for this kind alone; ends with 0 */
    order_function *make; /* sets the order's map */
} product;

/* Ends with a row that has no name. */
extern const product product_table[];

ww_maze_options maze_options(order *order);
ww_level_options level_options(order *order);

/* The kind, seed and size. */
void put_order(json *json, const order *order);

/* --count and --stats. */
order_function deliver_many_levels;

#endif
