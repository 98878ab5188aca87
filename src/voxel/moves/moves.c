/* The table of moves. */
#include "voxel/moves/moves.h"

#include <stdlib.h>

#include "voxel/moves/doors.h"
#include "voxel/moves/gap.h"
#include "voxel/moves/ledges.h"

static const ww_offset ahead[] = {{1, 0}}, aslant[] = {{1, 1}}, in_place[] = {{0, 0}};

#define STRAIGHT .first_heading = 0, .heading_count = WW_STRAIGHT_HEADINGS
#define DIAGONAL .first_heading = WW_STRAIGHT_HEADINGS, .heading_count = WW_STRAIGHT_HEADINGS
#define ONLY(heading) .first_heading = (heading), .heading_count = 1
#define TO(list) .offsets = (list), .offset_count = WW_COUNT(list)

/* A safe fall of 3 blocks may pass through 4 cells, and a jump from a high floor rises through 2.
 */
// clang-format off
const ww_move_kind ww_move_kinds[] = {
    {ww_add_traverses, STRAIGHT,          TO(ahead),            .rise = 2, .drop = 4, .falls = true, .opens_doors = true},
    {ww_add_traverses, DIAGONAL,          TO(aslant),           .rise = 2, .drop = 4},
    {ww_add_corners,   DIAGONAL,          TO(aslant),           .rise = 2, .drop = 4},
    {ww_add_gaps,      STRAIGHT,          TO(ww_straight_gaps), .rise = 2, .drop = 4, .may_arrive = ww_gap_may_arrive},
    {ww_add_gaps,      DIAGONAL,          TO(ww_diagonal_gaps), .rise = 2, .drop = 4, .may_arrive = ww_gap_may_arrive},
    {ww_add_ascent,    ONLY(WW_UPWARD),   TO(in_place),         .rise = 1, .opens_doors = true},
    {ww_add_descent,   ONLY(WW_DOWNWARD), TO(in_place),         .drop = 4, .falls = true, .opens_doors = true},
    {ww_add_rare_gaps, STRAIGHT,          TO(ww_straight_gaps), .rise = 2, .drop = 4, .falls = true, .may_arrive = ww_gap_may_arrive, .is_last_resort = true},
    {ww_add_rare_gaps, DIAGONAL,          TO(ww_diagonal_gaps), .rise = 2, .drop = 4, .falls = true, .may_arrive = ww_gap_may_arrive, .is_last_resort = true},
    {ww_add_bends,     STRAIGHT,          TO(ww_bends),         .rise = 2, .drop = 4, .may_arrive = ww_bend_may_arrive, .is_last_resort = true},
    {ww_add_leaps,     STRAIGHT,          TO(ww_ladder_leaps),  .rise = 2, .drop = 4, .may_arrive = ww_bend_may_arrive, .is_last_resort = true},
    {ww_add_off_centre, STRAIGHT,         TO(ww_off_centre_jumps), .rise = 2, .drop = 4, .may_arrive = ww_bend_may_arrive, .is_last_resort = true},
    {ww_add_hops,      STRAIGHT,          TO(ww_hop_ends),      .rise = WW_HOPS_RISE, .drop = 2, .may_arrive = ww_hops_may_arrive, .is_exact = true, .is_last_resort = true},
    {0}};

const ww_move_style ww_move_styles[] = {
    [WW_MOVE_START]  = {"start",  WW_TAKEOFF_NONE},
    [WW_MOVE_WALK]   = {"walk",   WW_TAKEOFF_NONE},
    [WW_MOVE_STEP]   = {"step",   WW_TAKEOFF_NONE},
    [WW_MOVE_JUMP]   = {"jump",   WW_TAKEOFF_NONE | WW_TAKEOFF_AT_ONCE | WW_TAKEOFF_AT_EDGE},
    [WW_MOVE_DROP]   = {"drop",   WW_TAKEOFF_NONE},
    [WW_MOVE_GAP]    = {"gap",    WW_TAKEOFF_AT_ONCE | WW_TAKEOFF_AT_EDGE},
    [WW_MOVE_CLIMB]  = {"climb",  WW_TAKEOFF_NONE},
    [WW_MOVE_SWIM]   = {"swim",   WW_TAKEOFF_NONE},
    [WW_MOVE_BRIDGE] = {"bridge", WW_TAKEOFF_NONE},
    [WW_MOVE_PILLAR] = {"pillar", WW_TAKEOFF_NONE},
    [WW_MOVE_FLY]    = {"fly",    WW_TAKEOFF_NONE}};
// clang-format on

const char *ww_move_name(ww_move move) {
    return (size_t)move < WW_COUNT(ww_move_styles) ? ww_move_styles[move].name : NULL;
}

ww_envelope ww_moves_envelope(void) {
    enum { BODY_AND_JUMP = 3 }; /* in cells */
    ww_envelope most = {0};
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++) {
        /* The farthest offset comes last. */
        most.reach = WW_MAX(most.reach, kind->offsets[kind->offset_count - 1].along);
        most.rise = WW_MAX(most.rise, kind->rise);
    }
    most.headroom = most.rise + BODY_AND_JUMP;
    return most;
}

static bool may_end_in_column(const ww_move_kind *kind, int heading, ww_cell from, ww_cell column) {
    for (int i = 0; i < kind->offset_count; i++) {
        ww_cell end = ww_cell_at_offset(from, heading, kind->offsets[i]);
        if (end.x == column.x && end.z == column.z)
            return true;
    }
    return false;
}

/* `column` is NULL if moves to any are wanted. */
static void add_all(ww_overlay *overlay, const ww_spot *from, bool last_resorts,
                    const ww_cell *column, ww_successors *successors) {
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++) {
        int count = kind->is_last_resort > last_resorts ? 0 : kind->heading_count;
        for (int heading = kind->first_heading; count--; heading++) {
            if (column && !may_end_in_column(kind, heading, from->cell, *column))
                continue;
            if (kind->opens_doors)
                ww_add_through_doors(kind->generate, overlay, from, heading, successors);
            else
                kind->generate(overlay, from, heading, successors);
        }
    }
}

static void list_moves(ww_overlay *overlay, ww_cell cell, bool last_resorts, const ww_cell *column,
                       ww_successors *successors) {
    successors->count = 0;
    ww_spot from;
    if (ww_spot_at(overlay, cell, &from)) {
        add_all(overlay, &from, last_resorts, column, successors);
        return;
    }
    from = (ww_spot){.cell = cell, .feet = cell.y * WW_BLOCK};
    from.body = ww_overlay_traits(overlay, cell, from.feet, from.feet + WW_HEIGHT);
    from.hurts = from.body & WW_HURTS_BODY;
    ww_add_descent(overlay, &from, WW_DOWNWARD, successors);
    if (ww_swing_to_stand(overlay, cell, &from)) {
        add_all(overlay, &from, false, column, successors);
        overlay->tried.count = 0;
    }
}

void ww_list_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors) {
    list_moves(overlay, cell, true, NULL, successors);
}

void ww_list_routine_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors) {
    list_moves(overlay, cell, false, overlay->jump_ends.only, successors);
}

void ww_list_moves_toward(ww_overlay *overlay, ww_cell cell, ww_cell end,
                          ww_successors *successors) {
    list_moves(overlay, cell, true, &end, successors);
}

/* Whether the line between the centres of two columns, (dx, dz) apart, crosses the one at (x, z).
 */
static bool line_crosses(int dx, int dz, int x, int z) {
    int along = x * dx + z * dz;
    return 2 * abs(x * dz - z * dx) < abs(dx) + abs(dz) && along > 0 && along < dx * dx + dz * dz;
}

int ww_swept_columns(ww_cell from, ww_edge edge, ww_swept_column columns[WW_MAX_SWEPT_COLUMNS]) {
    ww_cell to = ww_edge_end(from, edge);
    bool flies = edge.flags & WW_EDGE_GAP;
    int32_t head = WW_MAX(from.y + (edge.move == WW_MOVE_GAP), to.y) + 1;
    int count = 0;
    columns[count++] = (ww_swept_column){
        to, edge.dx || edge.dz ? head : WW_MAX(from.y - 1, to.y + 1), false, true};
    /* A move that slides along a wall or bends leaves its line, so the whole rectangle counts. */
    int bend_x = -edge.side * (edge.dz > 0) + edge.side * (edge.dz < 0),
        bend_z = edge.side * (edge.dx > 0) - edge.side * (edge.dx < 0);
    ww_box area =
        ww_box_around((ww_box){0}, (ww_box){{edge.dx, 0, edge.dz}, {edge.dx, 0, edge.dz}});
    if (edge.takeoff || (edge.flags & (WW_EDGE_FROM_TOP_RUNG | WW_EDGE_HOPS))) {
        area = ww_box_grown(area, 1, 0);
        head++;
    } else {
        area = ww_box_around(area, (ww_box){{bend_x, 0, bend_z}, {bend_x, 0, bend_z}});
    }
    for (int z = area.min.z; z <= area.max.z; z++)
        for (int x = area.min.x; x <= area.max.x; x++)
            if ((x || z) && (x != edge.dx || z != edge.dz))
                columns[count++] = (ww_swept_column){
                    {from.x + x, flies ? WW_MIN(from.y, to.y) : from.y, from.z + z},
                    head,
                    !line_crosses(edge.dx, edge.dz, x, z),
                    !flies};
    return count;
}
