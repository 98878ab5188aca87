/* Routes that a player can walk in a world. Costs are game ticks, 20 to the second, in whole 32nds.
 * Each move can be made from rest at the centre of the cell before it. */
#ifndef WENDWAY_PLANNER_H
#define WENDWAY_PLANNER_H

#include "wendway/goal.h"
#include "wendway/options.h"

/* ---- Moves ---- */

typedef enum ww_move {
    WW_MOVE_START,
    WW_MOVE_WALK,   /* to one of the 8 cells around, at the same height */
    WW_MOVE_STEP,   /* the same, by steps up or down that need no jump */
    WW_MOVE_JUMP,   /* up onto a ledge or over a rim, or to catch hold of something climbable */
    WW_MOVE_DROP,   /* off an edge or straight down, to a floor, water or something climbable */
    WW_MOVE_GAP,    /* a running jump at any angle, to a floor, water or something climbable */
    WW_MOVE_CLIMB,  /* up, down, along or off the top of something climbable */
    WW_MOVE_SWIM,   /* into, through or out of water, in any direction */
    WW_MOVE_BRIDGE, /* a walk onto a block that is set first */
    WW_MOVE_PILLAR, /* a jump straight up, setting a block under the feet on the way */
    WW_MOVE_FLY     /* a straight line of any length through the air, in creative */
} ww_move;

/* "start", "walk", "step", "jump", "drop", "gap", "climb", "swim", "bridge", "pillar" or "fly";
 * NULL past the last. */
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

    /* Summed over the cells that the body passes through. A cell that it may only brush counts if
     * it is forbidden. */
    double (*cell)(void *user, ww_cell cell);
} ww_extra_costs;

/* Something to keep away from, such as a mob with its feet at x, y, z. A move that ends there pays
 * `cost` more ticks, and that falls evenly to 0 at `radius` blocks. */
typedef struct ww_threat {
    double x, y, z;
    double radius, cost;
} ww_threat;

// clang-format off
#define WW_ABILITY_OPTIONS(OPTION) \
    OPTION(FLAG)(creative, false, \
        "play in creative: harmful blocks are plain ones, no fall hurts, and breath lasts") \
    OPTION(FLAG)(fly, false, "fly, in creative; the route is not proved the cheapest") \
    OPTION(FLAG)(sprint, true, "sprint, which the longer gap jumps need") \
    OPTION(FLAG)(gap_jumps, true, "jump gaps; jumping up a block is allowed either way") \
    OPTION(FLAG)(exact_jumps, false, \
        "make jumps that need exact timing or a curve, such as over a gap of 4") \
    OPTION(FLAG)(doors, true, "open or close doors, gates and trapdoors") \
    OPTION(FLAG)(all_climbables, true, \
        "climb scaffolding or the rarer vines, which some clients' physics lack") \
    OPTION(FLAG)(climbs_trapdoors, true, \
        "climb an open trapdoor over a ladder, which some clients' physics lack") \
    OPTION(FLAG)(crouches, true, "sneak under 1.5 blocks, which some clients' physics lack") \
    OPTION(FLAG)(climbs_free_vines, true, \
        "climb a vine that has no wall beside it, which games before 1.14 lack") \
    OPTION(FLAG)(sprint_swims, true, "sprint under water, which some clients' physics lack") \
    OPTION(FLAG)(powder_snow, true, \
        "break a fall in powder snow, which some clients' physics lack") \
    OPTION(NUMBER)(double, speed, 1, 0.05, 20, "scale the speed of walking and sprinting") \
    OPTION(NUMBER)(int32_t, max_drop, 0, 0, INFINITY, \
        "the most cells that one move may drop to a floor; 0 is as many as are safe") \
    OPTION(NUMBER)(int32_t, max_water_drop, 0, 0, INFINITY, \
        "the most cells that one move may drop into water; 0 is as many as are safe") \
    OPTION(NUMBER)(int32_t, max_damage, 0, 0, 255, \
        "the half hearts that a route may lose to falls, of which none is fatal by itself") \
    OPTION(FLAG)(water_bucket, false, "break a long fall with a bucket of water") \
    OPTION(BLOCKS)(avoid, "blocks never to enter or stand on") \
    OPTION(LIST)(ww_box, avoid_boxes, avoid_box_count, "boxes that feet and head never enter") \
    OPTION(FLAG)(dig, false, "break natural blocks") \
    OPTION(FLAG)(dig_built, false, "break built blocks too, when digging") \
    OPTION(BLOCKS)(keep, "blocks never to break") \
    OPTION(LIST)(ww_tool, tools, tool_count, "tools to dig with, such as iron_pickaxe") \
    OPTION(NUMBER)(double, dig_speed, 1, 0.0001, 1000, \
        "scale the speed of digging, as Haste and Mining Fatigue do") \
    OPTION(LIST)(ww_box, no_work_boxes, no_work_box_count, \
        "boxes in which no block is broken or set") \
    OPTION(NUMBER)(int32_t, place, 0, 0, 65535, "how many blocks may be set, to bridge or pillar") \
    OPTION(FLAG)(pillars, true, "set blocks under the feet to go up") \
    OPTION(NUMBER)(int32_t, breath, 300, 0, 300, "ticks of air at the start")
// clang-format on

/* What a player may do. Arrays are read while a search lasts, and are not copied. A player who
 * starts in one of `avoid_boxes` may leave it. Digging never lets in lava or water, brings down
 * sand, or opens a drop underfoot. */
typedef struct ww_abilities {
    WW_ABILITY_OPTIONS(WW_MEMBER)

    /* Where the player has set blocks. These may be broken, whatever `dig` and `keep` say. */
    const ww_cell *own_blocks;
    size_t own_block_count;

    const ww_threat *threats;
    size_t threat_count;

    ww_extra_costs extra;
} ww_abilities;

WW_DEFAULTS(ww_abilities, ww_abilities_defaults, WW_ABILITY_OPTIONS);

/* ---- One route ---- */

// clang-format off
#define WW_PLAN_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_plan_options) \
    OPTION(GROUP)(ww_abilities, abilities, ww_abilities_defaults) \
    WW_QUERY_OPTIONS(OPTION) \
    OPTION(NUMBER)(double, greed, 1, 1, 100, \
        "search faster, for a route of at most this many times the least cost") \
    OPTION(FLAG)(work_last, false, \
        "dig and place only if no walk is found soon: much quicker, but not the cheapest route") \
    OPTION(NUMBER)(int32_t, radius, 0, 0, INFINITY, \
        "stay within this many blocks of the start along x and z; 0 is no limit") \
    OPTION(NUMBER)(int32_t, max_memory, 2048, 0, 1000000, \
        "stop a search that needs more than this many MiB; 0 is no limit") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* With `nearest` the route ends where there is air to breathe, and the outcome stays
 * WW_UNREACHABLE. `work_last` digs and places if walking alone finds no route soon, or one with a
 * long detour; if that search is slow too, it works straight toward the goal. */
typedef struct ww_plan_options {
    WW_PLAN_OPTIONS(WW_MEMBER)

    /* A sliced search carries on when the world is edited, rather than starting again. Its route
     * may then cross what has changed, so the caller must check it. */
    bool ignore_edits;

    /* For a live client. If known ground leads to no goal, unknown ground within this many blocks
     * of one is taken to be open, at a price: the outcome is WW_UNLOADED, with a route to the best
     * place beside it. WW_UNREACHABLE then means that the start or the goals are shut in. For a
     * level or a custom goal it counts from the start, on top of the estimate there; a custom goal
     * needs an estimate to go by. It does not apply with a `radius`. 0 (default) is off. */
    int32_t explore_radius;

    /* Milliseconds after which a slice ends, whatever it is busy with; 0 (default) is no limit. */
    double slice_ms;
} ww_plan_options;

WW_DEFAULTS(ww_plan_options, ww_plan_defaults, WW_PLAN_OPTIONS);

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

    bool needs_sprint;   /* a gap that is too long for a walking jump */
    bool submerged;      /* the head ends under water. Start each dive with full breath. */
    bool needs_sneak;    /* under a low ceiling */
    bool needs_bucket;   /* to pour water where the drop ends */
    bool waits_for_door; /* which a plate in the cell before opens */
    uint8_t damage;      /* half hearts lost to its fall */

    /* 1 or -1 if the move bends round an obstacle, to the right or the left of its line. */
    int8_t side;

    /* Before it runs, the player climbs onto the top edge of the ladder that it holds, and sneaks
     * most of a block this way, as far as walls and edges allow. Each is -1, 0 or 1. */
    bool from_top_rung;
    int8_t takeoff_x, takeoff_z;

    bool hops; /* a gap is crossed by way of the corners of blocks that have a post on them */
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
    bool optimal;      /* the route is found, and proved the cheapest */
    bool absent;       /* every goal names a block, and the known world has none within `radius` */

    const ww_step *steps; /* the start first */
    size_t count;

    /* The part of `cost` that is no time, but keeps routes off triggers, awkward jumps and harm. */
    double penalty;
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
