/* Routes that a player can walk in a world. Costs are game ticks, 20 to the second, in whole 32nds.
 * Each move can be made from rest at the centre of the cell before it. */
#ifndef WENDWAY_PLANNER_H
#define WENDWAY_PLANNER_H

#include "wendway/goal.h"

/* ---- Moves ---- */

typedef enum ww_move {
    WW_MOVE_START,
    WW_MOVE_WALK,   /* to one of the 8 cells around, at the same height */
    WW_MOVE_STEP,   /* the same, by steps up or down that need no jump */
    WW_MOVE_JUMP,   /* up onto a ledge or over a rim, or to catch hold of something climbable */
    WW_MOVE_DROP,   /* off an edge or straight down, to a floor, water or something climbable */
    WW_MOVE_GAP,    /* a running jump along x or z, over 1 to 3 cells */
    WW_MOVE_CLIMB,  /* up, down, along or off the top of something climbable */
    WW_MOVE_SWIM,   /* into, through or out of water, in any direction */
    WW_MOVE_BRIDGE, /* a walk onto a block that is set first */
    WW_MOVE_PILLAR  /* a jump straight up, setting a block under the feet on the way */
} ww_move;

/* "start", "walk", "step", "jump", "drop", "gap", "climb", "swim", "bridge" or "pillar"; NULL past
 * the last. */
WW_API const char *ww_move_name(ww_move move);

/* ---- The player ---- */

typedef struct ww_tool {
    ww_tool_kind kind;
    int tier;       /* 0 wood or gold, 1 stone, 2 iron, 3 diamond, 4 netherite */
    double speed;   /* the material's: 2 wood, 4 stone, 6 iron, 8 diamond, 9 netherite, 12 gold */
    int efficiency; /* the enchantment's level */
} ww_tool;

/* Reads an item's name, such as "iron_pickaxe" or "minecraft:shears". False if it is no tool. */
WW_API bool ww_tool_parse(const char *name, ww_tool *tool);

/* The ticks to break `block` with the best of `tools` or a hand, for a player who stands on dry
 * ground: 0 if one blow does it, infinity if nothing does. Sets `best`, which may be NULL, to that
 * tool's index, or to -1 for the hand. */
WW_API double ww_dig_ticks(ww_block block, const ww_tool *tools, size_t tool_count, int *best);

/* Blocks by name: any state stands for all the states of its name. */
typedef struct ww_block_set {
    const ww_block *blocks;
    size_t count;
} ww_block_set;

/* A caller's own costs, in ticks, added to those of the moves. Any may be NULL. Below 0 counts as
 * 0; infinity or NaN forbids the move. A batch calls them from several threads. */
typedef struct ww_extra_costs {
    double (*step)(void *user, ww_cell from, ww_cell to);
    double (*dig)(void *user, ww_cell cell, ww_block block);
    double (*place)(void *user, ww_cell cell);
    void *user;
} ww_extra_costs;

/* What a player may do. Arrays are read while a search lasts, and are not copied. */
typedef struct ww_abilities {
    bool creative;  /* harmful blocks are plain ones, no fall hurts, and breath lasts */
    bool sprint;    /* default true; the longer gap jumps need it */
    bool gap_jumps; /* default true; jumping up a block is allowed either way */
    bool doors;     /* default true: may swing doors, gates and trapdoors */

    /* Default true: may climb scaffolding, and vines other than the common one. Turn it off for a
     * client whose physics lacks them. */
    bool all_climbables;

    double speed; /* scales the speed of walking and sprinting: 0.05 to 20, default 1 */

    /* The most cells that one move may go down, to land on a floor or in water. 0 (default) leaves
     * it to safety alone. */
    int32_t max_drop, max_water_drop;

    ww_block_set avoid;        /* never enter these or stand on them */
    const ww_box *avoid_boxes; /* never have the feet or head in one, once out of it */
    size_t avoid_box_count;

    /* Digging never lets in lava or water, brings down sand, or opens a drop underfoot. */
    bool dig;             /* may break natural blocks */
    bool dig_built;       /* with `dig`, also any other block that can be broken */
    ww_block_set keep;    /* but never these */
    const ww_tool *tools; /* default none: bare hands */
    size_t tool_count;

    int32_t place; /* how many blocks may be set, to bridge or to pillar: 0 (default) to 65,535 */
    bool pillars;  /* default true: may set them under the feet */

    int32_t breath; /* ticks of air at the start: 0 to 300 (default) */
    ww_extra_costs extra;
} ww_abilities;

WW_API ww_abilities ww_abilities_defaults(void);

/* ---- One route ---- */

typedef struct ww_plan_options {
    ww_abilities abilities;

    /* When no goal can be reached, give the cheapest route to the reachable cell, with air to
     * breathe, that is closest to one in a straight line. The outcome stays WW_UNREACHABLE. */
    bool nearest;

    double greed; /* 1 (default) to 100: search faster for a route at most this many times dearer */

    /* Dig and place only if walking alone finds no route soon, or one with a long detour. If that
     * search is slow too, work straight toward the goal. This is many times quicker and spares the
     * scenery, but the route need not be the cheapest. */
    bool work_last;

    /* Stay within this many blocks of the start along x and along z. 0 (default) is no limit. */
    int32_t radius;

    /* A sliced search carries on when the world is edited, rather than starting again. Its route
     * may then cross what has changed, so the caller must check it. */
    bool ignore_edits;

    uint64_t max_nodes; /* expansions before WW_BUDGET; 0 (default) is no limit */
    double max_ms;      /* milliseconds of searching before WW_BUDGET; 0 (default) is no limit */

    /* Milliseconds after which a slice ends, whatever it is busy with; 0 (default) is no limit. */
    double slice_ms;

    ww_progress progress;
} ww_plan_options;

WW_API ww_plan_options ww_plan_defaults(void);

/* One entry of a route: a cell, and how it is reached from the one before. */
typedef struct ww_step {
    ww_cell cell;
    ww_move move;
    double feet; /* the exact height at the cell's centre; `cell.y` is this rounded down */
    double cost; /* from the start to here */

    /* The blocks to swing, break and set before the move, in that order. Of a door, `use` names
     * the lower half. A pillar's block is set during the jump. */
    const ww_cell *use, *dig, *place;
    uint8_t use_count, dig_count, place_count;

    bool needs_sprint; /* a gap that is too long for a walking jump */
    bool submerged;    /* the head ends under water. Start each dive with full breath. */
} ww_step;

/* Its arrays belong to the planner, and last until that planner's next query. */
typedef struct ww_plan {
    /* Only WW_FOUND means that `steps` reach a goal. With WW_BUDGET they lead to the cell closest
     * to a goal so far, and with WW_UNLOADED to the closest of all, for which they dig or place
     * only if there is no other way out. With WW_UNREACHABLE there are none, unless `nearest` was
     * set. */
    ww_outcome outcome;
    double cost;       /* of the route in `steps`; infinity when there is none */
    uint64_t expanded; /* nodes that the search took from its queue */

    const ww_step *steps; /* the start first */
    size_t count;
} ww_plan;

/* One thread's scratch memory for queries on one world, which must outlive it. Making one is
 * cheap. The moves that it works out are kept in the world, for every planner, until an edit. */
typedef struct ww_planner ww_planner;

WW_API ww_status ww_planner_create(const ww_world *world, ww_planner **planner, ww_error *error);
WW_API void ww_planner_destroy(ww_planner *planner);

/* The cheapest route from `from` to whichever of the goals is cheapest. NULL options mean the
 * defaults. A start in mid-air begins with its drop. A start in a block, on unknown ground or over
 * a harmful drop is WW_BAD_ARGUMENT, and so is a goal in a block, except as `nearest`, `dig` and a
 * tolerance allow; the message names the nearest place to stand. */
WW_API ww_status ww_world_route(ww_planner *planner, ww_cell from, const ww_goal *goals,
                                size_t goal_count, const ww_plan_options *options, ww_plan *plan,
                                ww_error *error);

/* The same in slices: begin once, then continue until the outcome is no longer WW_SEARCHING. The
 * goals and options are copied, but not the arrays that the options point to. Each slice expands
 * about `nodes` nodes, or lasts `slice_ms`. Between slices the plan has only `expanded`. If the
 * world is edited between slices, the search starts again, unless `ignore_edits` is set. */
WW_API ww_status ww_world_route_begin(ww_planner *planner, ww_cell from, const ww_goal *goals,
                                      size_t goal_count, const ww_plan_options *options,
                                      ww_error *error);
WW_API ww_status ww_world_route_continue(ww_planner *planner, uint64_t nodes, ww_plan *plan,
                                         ww_error *error);

/* Between slices: the route to the cell closest to a goal so far, as WW_SEARCHING. */
WW_API ww_status ww_world_route_so_far(ww_planner *planner, ww_plan *plan, ww_error *error);

#endif
