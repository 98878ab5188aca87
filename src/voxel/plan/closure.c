#include "voxel/plan/closure.h"

#include "voxel/moves/draft.h"
#include "voxel/plan/dig_grid.h"

enum { NOT_REACHED = UINT16_MAX + 1, OVERHEAD = 3 /* the highest cell that a move clears */ };

/* Effort counts cells read. The most is about a second's. */
enum { MOST_EFFORT = 1 << 24, TURN = 1 << 12, MOVE_EFFORT = 1024, CHANGE_EFFORT = 8 };

/* By any label of the cell; 0 if the search does not count them. */
static uint32_t fewest_searched(const ww_astar *search, ww_cell cell) {
    uint32_t tile = ww_cell_table_get(&search->tile_numbers, ww_patch_corner(cell));
    uint32_t at = tile * WW_PATCH_CELLS + ww_patch_cell(cell), fewest = NOT_REACHED;
    if (!tile || search->best.items[at])
        return tile ? 0 : NOT_REACHED;
    for (uint32_t label = ww_astar_resource_label(search, at); label;) {
        const ww_label_state *state = &search->states.items[search->labels.items[label].state];
        fewest = WW_MIN(fewest, state->placed);
        label = state->next_at_cell;
    }
    return fewest;
}

static uint32_t fewest_blocks(const ww_closure *closure, const ww_astar *search, ww_cell cell) {
    uint32_t added = ww_cell_table_get(&closure->added, cell);
    return added ? added - 1 : fewest_searched(search, cell);
}

static bool is_breakable(ww_astar *search, ww_cursor *cursor, ww_cell cell) {
    ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
    ww_dig_rules rules = ww_dig_rules_of(&search->model);
    return (ww_traits(block) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB)) &&
           ww_dig_cost_at(&rules, cell, block, false) != WW_FORBIDDEN &&
           ww_may_break(&rules, cursor, cell);
}

static bool may_have_been_dug(const ww_closure *closure, ww_astar *search, ww_cursor *cursor,
                              ww_cell cell) {
    for (int depth = 0; depth <= OVERHEAD; depth++)
        if (fewest_blocks(closure, search, ww_cell_above(cell, -depth)) != NOT_REACHED)
            return is_breakable(search, cursor, cell);
    return false;
}

/* In order of x, z and y. False after the last. */
static bool step_through(ww_box box, ww_cell *cell) {
    if (++cell->x <= box.max.x)
        return true;
    cell->x = box.min.x;
    if (++cell->z <= box.max.z)
        return true;
    cell->z = box.min.z;
    return ++cell->y <= box.max.y;
}

/* The cells whose moves depend on which cells of the box are reached. */
static ww_box ends_near(const ww_astar *search, ww_box box) {
    enum { LOWEST_IN_A_SAVE = -64 };
    const ww_world *world = search->reader.world;
    box = ww_box_grown(box, search->model.envelope.reach + 1, search->model.envelope.headroom);
    box.min.y = WW_MIN(box.min.y,
                       world->surround == WW_SURROUND_AIR ? world->extent.min.y : LOWEST_IN_A_SAVE);
    return box;
}

static bool may_hold_breakable_block(const ww_astar *search, size_t tile) {
    const uint16_t *codes = &search->grid.items[tile * WW_PATCH_CELLS];
    bool any = false;
    for (int i = 0; i < WW_PATCH_CELLS; i++)
        any |= (codes[i] & WW_GRID_TICKS) || (codes[i] & WW_GRID_LIQUID) == WW_GRID_OTHER;
    return any;
}

/* No work is done under water. */
static ww_box cells_near_air(const ww_astar *search) {
    ww_box box = ww_empty_box;
    for (const ww_label *label = search->labels.items + 1;
         label < search->labels.items + search->labels.count; label++)
        if (!(ww_label_edge(search, label).flags & WW_EDGE_TO_UNDER))
            box = ww_box_around(box, ww_tile_box(&search->tiles.items[label->at / WW_PATCH_CELLS]));
    return ww_box_is_empty(box) ? box : ww_box_grown(box, OVERHEAD, OVERHEAD);
}

/* The cells that some route may have changed. */
static ww_box changeable_cells(const ww_astar *search) {
    const ww_abilities *abilities = &search->model.abilities;
    ww_box box = ww_empty_box;
    for (size_t i = 1; i < search->tiles.count; i++)
        if (abilities->place || (abilities->dig && may_hold_breakable_block(search, i)))
            box = ww_box_around(box, ww_tile_box(&search->tiles.items[i]));
    for (size_t i = 0; i < abilities->own_block_count; i++)
        box = ww_box_around(box, (ww_box){abilities->own_blocks[i], abilities->own_blocks[i]});
    return ww_box_overlap(box, cells_near_air(search));
}

void ww_closure_begin(ww_closure *closure, const ww_astar *search) {
    ww_box box = changeable_cells(search);
    ww_closure_state state = ww_box_is_empty(box) ? WW_CLOSURE_PROVED : WW_CLOSURE_CHECKING;
    box = ends_near(search, box);
    ww_cell_table_clear(&closure->added);
    *closure = (ww_closure){.state = state,
                            .ends = box,
                            .end = box.min,
                            .starts = ww_empty_box,
                            .added = closure->added,
                            .next_ends = ww_empty_box};
}

/* ---- Where a move to a cell may start ---- */

static ww_box starts_of(const ww_closure *closure, ww_astar *search, ww_overlay *overlay) {
    const ww_cell end = closure->end;
    const ww_abilities *abilities = &search->model.abilities;
    ww_box around = ww_box_grown((ww_box){end, end}, 1, 1);
    uint32_t body = ww_overlay_traits(overlay, end, end.y * WW_BLOCK, (end.y + 2) * WW_BLOCK);
    uint32_t under = ww_cursor_traits(&overlay->cursor, ww_cell_above(end, -1));
    bool has_footing = (under & WW_TRAIT_SOLID) || (body & (WW_LIQUID | WW_TRAIT_CLIMBABLE)) ||
                       (ww_cursor_traits(&overlay->cursor, end) &
                        (WW_TRAIT_SOLID | WW_TRAIT_CUBE)) == WW_TRAIT_SOLID;
    if (!has_footing && !abilities->place)
        return ww_empty_box;
    bool needs_work = !has_footing;
    for (ww_cell cell = end; cell.y <= end.y + 1; cell.y++) {
        if (!(ww_cursor_traits(&overlay->cursor, cell) & WW_TRAIT_CUBE))
            continue;
        if (!is_breakable(search, &overlay->cursor, cell))
            return ww_empty_box;
        needs_work |= !may_have_been_dug(closure, search, &overlay->cursor, cell);
    }
    if (needs_work)
        return around;
    ww_box starts =
        ww_box_grown((ww_box){end, end}, search->model.envelope.reach, search->model.envelope.rise);
    bool is_soft = abilities->creative || abilities->water_bucket || abilities->max_damage ||
                   ww_may_break_fall(overlay, end);
    ww_cell above = ww_cell_above(end, 2);
    while (is_soft && above.y < search->work_bounds.max.y &&
           (!(ww_cursor_traits(&overlay->cursor, above) & (WW_TRAIT_CUBE | WW_LIQUID)) ||
            may_have_been_dug(closure, search, &overlay->cursor, above)))
        above.y++;
    starts.max.y = WW_MAX(above.y, end.y + WW_SAFE_FALL / WW_BLOCK + 1);
    return starts;
}

/* ---- One pair ---- */

static bool is_floor_of(ww_cursor *cursor, ww_cell cell, ww_cell feet) {
    return ww_same_cell(cell, ww_cell_above(feet, -1)) ||
           (ww_same_cell(cell, feet) && !(ww_cursor_traits(cursor, cell) & WW_TRAIT_CUBE));
}

/* The world in which a move between the two cells has the most room. */
static ww_overlay roomiest_overlay(const ww_closure *closure, ww_astar *search) {
    const ww_cell start = closure->start, end = closure->end;
    ww_overlay overlay = ww_astar_empty_overlay(search);
    ww_cursor cursor = {.world = search->reader.world};
    ww_box box = ww_box_grown(ww_box_around((ww_box){start, start}, (ww_box){end, end}), 1, 0);
    box.max.y += OVERHEAD;
    ww_cell cell = box.min, floor = ww_cell_above(start, -1);
    do
        if (!is_floor_of(&cursor, cell, start) && !is_floor_of(&cursor, cell, end) &&
            may_have_been_dug(closure, search, &cursor, cell))
            ww_astar_add_if_near(search, &overlay, start,
                                 (ww_change){cell, WW_BLOCK_AIR, WW_CHANGE_DIG});
    while (step_through(box, &cell));
    ww_spot spot;
    if (search->model.abilities.place && !ww_spot_at(&overlay, start, &spot))
        ww_astar_add_if_near(search, &overlay, start,
                             (ww_change){floor, WW_BLOCK_STONE, WW_CHANGE_PLACE});
    search->out_of_memory |= cursor.out_of_memory;
    return overlay;
}

static bool is_end(void *closure, ww_cell end) {
    return ww_same_cell(((const ww_closure *)closure)->end, end);
}

static bool is_end_of_work(void *closure, ww_cell end, uint32_t cost) {
    (void)cost;
    return is_end(closure, end);
}

/* Lists at least those that lead to the closure's end, and neither dig nor place. */
static void list_moves(ww_closure *closure, const ww_mask_view *view, ww_overlay *overlay,
                       ww_successors *moves) {
    const ww_graph_reader *reader = view->reader;
    ww_find_last_resorts(view, (ww_end_filter){is_end, closure, .is_selective = true}, moves);
    ww_find_edges(view);
    if (reader->list[0] == WW_NOT_CACHED) {
        ww_list_moves(overlay, view->cell, moves);
        return;
    }
    for (unsigned i = 1; i <= reader->list[0] && moves->count < WW_MAX_SUCCESSORS; i++)
        moves->items[moves->count++] =
            (ww_successor){.edge = reader->edge_table->edges[reader->list[i]]};
}

/* Nothing is dug next to water, so the search has missed no dive from a cell of its own. */
static bool may_take(const ww_closure *closure, ww_astar *search, ww_overlay *overlay,
                     const ww_successor *move) {
    ww_edge edge = move->edge;
    bool dives = (edge.flags & WW_EDGE_FROM_UNDER) ||
                 ((edge.flags & WW_EDGE_TO_UNDER) && edge.move == WW_MOVE_SWIM);
    return ww_same_cell(ww_edge_end(closure->start, edge), closure->end) &&
           (!dives || ww_cell_table_get(&closure->added, closure->start)) &&
           (!(edge.flags & WW_EDGE_PORTAL) || ww_goals_met(&search->goals, closure->end)) &&
           ww_move_cost(&search->model, overlay, closure->start, move) != WW_FORBIDDEN;
}

static void add_end(ww_closure *closure, ww_astar *search, uint32_t blocks) {
    ww_cell end = closure->end;
    closure->blocks = blocks;
    search->out_of_memory |=
        !ww_cell_table_set(search->allocator, &closure->added, end, blocks + 1);
    closure->next_ends = ww_box_around(closure->next_ends, ends_near(search, (ww_box){end, end}));
    if (ww_goals_met(&search->goals, end))
        closure->state = WW_CLOSURE_IN_DOUBT;
}

static void try_pair(ww_closure *closure, ww_astar *search) {
    ww_cell start = closure->start;
    uint32_t blocks = fewest_blocks(closure, search, start);
    if (blocks >= closure->blocks || !ww_astar_in_bounds(search, start))
        return;
    ww_overlay overlay = roomiest_overlay(closure, search);
    ww_patch patch = ww_patch_at(start);
    ww_dig_place_context context = {{&search->reader, &patch, start, &overlay},
                                    &overlay,
                                    ww_dig_rules_of(&search->model),
                                    is_end_of_work,
                                    closure};
    ww_successors moves;
    moves.count = 0;
    closure->pairs_tried++;
    closure->effort += MOVE_EFFORT + CHANGE_EFFORT * overlay.earlier_count;
    /* Where nothing can have changed, the search has taken all of these. */
    if (overlay.earlier_count || ww_cell_table_get(&closure->added, start))
        list_moves(closure, &context.view, &overlay, &moves);
    if (ww_box_holds(search->work_bounds, closure->end))
        ww_add_dig_place_moves(
            &context, search->allowed_work[blocks < (uint32_t)search->model.abilities.place],
            &moves);
    for (const ww_successor *move = moves.items; move < moves.items + moves.count; move++) {
        uint32_t after = blocks + (search->counts_blocks && ww_places_block(&move->changes));
        if (after < closure->blocks && may_take(closure, search, &overlay, move))
            add_end(closure, search, after);
    }
    search->out_of_memory |= overlay.cursor.out_of_memory;
}

/* ---- All pairs ---- */

static void begin_end(ww_closure *closure, ww_astar *search, ww_overlay *overlay) {
    closure->blocks = fewest_blocks(closure, search, closure->end);
    if (closure->blocks && ww_astar_in_bounds(search, closure->end))
        closure->starts = starts_of(closure, search, overlay);
    closure->start = closure->starts.min;
}

static void move_to_next_end(ww_closure *closure) {
    if (step_through(closure->ends, &closure->end))
        return;
    closure->ends = closure->next_ends;
    closure->end = closure->ends.min;
    closure->next_ends = ww_empty_box;
    if (ww_box_is_empty(closure->ends))
        closure->state = WW_CLOSURE_PROVED;
}

static void take_step(ww_closure *closure, ww_astar *search, ww_overlay *overlay) {
    if (ww_box_is_empty(closure->starts)) {
        begin_end(closure, search, overlay);
    } else {
        try_pair(closure, search);
        if (!closure->blocks || !step_through(closure->starts, &closure->start))
            closure->starts = ww_empty_box;
    }
    if (ww_box_is_empty(closure->starts))
        move_to_next_end(closure);
    if (++closure->effort > MOST_EFFORT)
        closure->state = WW_CLOSURE_IN_DOUBT;
}

void ww_closure_check(ww_closure *closure, ww_astar *search) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    for (uint64_t until = closure->effort + TURN;
         closure->effort < until && closure->state == WW_CLOSURE_CHECKING;) {
        uint64_t before = closure->effort;
        take_step(closure, search, &overlay);
        if (ww_time_is_up(&search->timer, (uint32_t)(closure->effort - before)))
            break;
    }
    search->out_of_memory |= overlay.cursor.out_of_memory;
}
