/* A move as an edge of the graph: where it leads, what it takes, and what it asks of the player.
 * An edge is relative to its start and depends on no option, so equal ground gives equal edges. */
#ifndef WW_VOXEL_MOVES_EDGE_H
#define WW_VOXEL_MOVES_EDGE_H

#include "voxel/world/chunk.h"
#include "wendway/planner.h"

/* Costs count 32nds of a tick. */
enum {
    WW_TICK = 32,
    WW_SPRINT_PACE = 114, /* for a block, at 5.612 a second */
    WW_WALK_PACE = 148,   /* at 4.317 */
    WW_SWIM_PACE = 326,

    /* With time to get under way. No move that ignores the speed option crosses a block for less.
     */
    WW_SPRINT_SWIM_PACE = 204,

    /* For a block down through water: adrift, and with sneak held. */
    WW_SINK_COST = 40 * WW_TICK,
    WW_DIVE_COST = 6 * WW_TICK,

    /* Every edge pays this for each 32nd of a block that it ends above its start, so that an
     * estimate may count on it. It is the pace of a rising bubble column. */
    WW_RISE_COST = 2
};

/* Added to the time of a move that is for where there is no reasonable way round: one of up to 56
 * blocks is cheaper. */
enum { WW_LAST_RESORT_COST = 200 * WW_TICK };

/* Ground covered on foot counts 256ths of a block. */
enum { WW_STRAIGHT_RUN = 256, WW_DIAGONAL_RUN = 362 };

typedef enum ww_edge_flag {
    WW_EDGE_HURTS = 1 << 0,      /* in survival */
    WW_EDGE_SPRINTS = 1 << 1,    /* cannot be made without */
    WW_EDGE_FULL_SPEED = 1 << 2, /* cannot be made by a slowed player */
    WW_EDGE_RARE_CLIMB = 1 << 3, /* see `all_climbables` */
    WW_EDGE_PORTAL = 1 << 4,     /* touches one, so it can only be a route's last move */
    WW_EDGE_FROM_UNDER = 1 << 5, /* starts with the head under water */
    WW_EDGE_TO_UNDER = 1 << 6,   /* ends so */
    WW_EDGE_TO_WATER = 1 << 7,
    WW_EDGE_NEEDLESS_DIVE = 1 << 8,   /* any other column is reached as cheaply along the surface */
    WW_EDGE_GAP = 1 << 9,             /* crosses one, with a jump or by running off the edge */
    WW_EDGE_EXACT = 1 << 10,          /* see `exact_jumps` */
    WW_EDGE_TRAPDOOR_CLIMB = 1 << 11, /* see `climbs_trapdoors` */
    WW_EDGE_CROUCH = 1 << 12,         /* see `crouches` */
    WW_EDGE_POWDER_SNOW = 1 << 13,    /* see `powder_snow` */
    WW_EDGE_BUCKET = 1 << 14,         /* a bucket of water would spare its damage */
    WW_EDGE_ESCAPES = 1 << 15,        /* starts where the player is being hurt */
    WW_EDGE_FREE_VINE = 1 << 16,      /* see `climbs_free_vines` */
    WW_EDGE_PLATE_DOOR = 1 << 17,     /* passes a door that a plate has opened */
    WW_EDGE_FROM_TOP_RUNG = 1 << 18,  /* takes off from the top edge of its ladder */
    WW_EDGE_SINKS = 1 << 19,          /* through water, for WW_SINK_COST */
    WW_EDGE_DEEP_WATER = 1 << 20,     /* a level swim in still water, with room to sprint */
    WW_EDGE_HOPS = 1 << 21            /* by way of ledges; see ledges.h */
} ww_edge_flag;

typedef struct ww_edge {
    signed dx : 4, dz : 4, dy : 13;
    unsigned run : 11;      /* paid for at the player's pace */
    unsigned fixed : 18;    /* the rest of the time */
    unsigned penalties : 3; /* each of WW_LAST_RESORT_COST */
    unsigned fraction : 5;  /* how far the feet end above their cell's floor, in 32nds */
    unsigned move : 4;      /* a ww_move */
    signed side : 2;        /* as in ww_step */
    unsigned takeoff : 4;   /* 1 plus the level heading of an off-centre takeoff, or 0 */
    unsigned flags : 23;
    unsigned damage : 5; /* half hearts lost to its fall, in survival */
} ww_edge;

/* The cost of what a player may not do. */
#define WW_FORBIDDEN UINT32_MAX

enum { WW_MAX_FIXED_COST = (1 << 18) - 1, WW_MAX_PENALTIES = 7, WW_FATAL_DAMAGE = 20 };

WW_INLINE ww_cell ww_edge_end(ww_cell from, ww_edge edge) {
    return (ww_cell){from.x + edge.dx, from.y + edge.dy, from.z + edge.dz};
}

WW_INLINE uint32_t ww_run_cost(uint32_t run, uint32_t pace) {
    return (run * pace + WW_STRAIGHT_RUN - 1) / WW_STRAIGHT_RUN;
}

/* Headings: the four along the axes, then the diagonals, each between straight headings `i - 4`
 * and `(i - 3) % 4`; then up and down. */
enum { WW_STRAIGHT_HEADINGS = 4, WW_LEVEL_HEADINGS = 8, WW_UPWARD = 8, WW_DOWNWARD, WW_HEADINGS };

static const int ww_heading_x[WW_HEADINGS] = {1, 0, -1, 0, 1, -1, -1, 1, 0, 0};
static const int ww_heading_z[WW_HEADINGS] = {0, 1, 0, -1, 1, 1, -1, -1, 0, 0};

WW_INLINE ww_cell ww_cell_ahead(ww_cell cell, int heading, int distance, int rise) {
    return (ww_cell){cell.x + ww_heading_x[heading] * distance, cell.y + rise,
                     cell.z + ww_heading_z[heading] * distance};
}

WW_INLINE ww_cell ww_cell_above(ww_cell cell, int rise) {
    return (ww_cell){cell.x, cell.y + rise, cell.z};
}

#endif
