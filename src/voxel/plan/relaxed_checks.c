/* Where the codes of relaxed_chunk.h say too little, and a move that they allow may not exist, the
 * real blocks and edges are asked. */
#include "voxel/moves/columns.h"
#include "voxel/moves/spot.h"
#include "voxel/plan/relaxed_moves.h"

/* Whether a player in the cell cannot have dug or placed a block to get there. */
static bool is_as_it_was(const ww_relaxed_search *search, const ww_relaxed_column *column,
                         int32_t y) {
    const ww_relaxed_chunk *chunk = column->chunk;
    const uint8_t *code = &chunk->codes[ww_relaxed_place(chunk, column->index, y)];
    return !ww_is_outer_layer(chunk, y) && ww_is_air_or_liquid(code[0]) &&
           ww_is_air_or_liquid(code[1]) &&
           (!search->rules.places || (code[-1] & WW_CODE_CUBE) || code[0]);
}

/* By the cheapest edge to the cell that is being expanded, or `relaxed` if the edges vary. */
static uint32_t bound_by_edge(ww_relaxed_search *search, ww_cell from, uint32_t relaxed) {
    ww_patch patch = ww_patch_at(from);
    ww_find_edges_to(&(ww_mask_view){search->reader, &patch, from, NULL}, search->end);
    const ww_edge_id *edges = search->reader->list;
    if (edges[0] == WW_NOT_CACHED)
        return relaxed;
    uint32_t least = WW_FORBIDDEN;
    for (unsigned i = 1; i <= edges[0]; i++) {
        ww_edge edge = search->reader->edge_table->edges[edges[i]];
        if (ww_same_cell(ww_edge_end(from, edge), search->end))
            least = WW_MIN(least, ww_edge_base_cost(search->model, edge));
    }
    return search->bound_at_end + least / WW_BOUND_UNIT;
}

void ww_relaxed_lower_if_real(ww_relaxed_search *search, const ww_relaxed_column *column, int32_t y,
                              uint32_t bound) {
    if (!search->rules.flies && is_as_it_was(search, column, y))
        bound =
            bound_by_edge(search, ww_relaxed_world_cell(column->chunk, column->index, y), bound);
    ww_relaxed_lower(search, column->chunk, column->index, y, bound);
}

void ww_relaxed_offer_slant(ww_relaxed_search *search, const ww_relaxed_column *column, int rise,
                            uint32_t bound) {
    int32_t y = column->y + rise;
    if (bound >= column->bounds[rise])
        return;
    if (!ww_is_outer_layer(column->chunk, y))
        bound =
            bound_by_edge(search, ww_relaxed_world_cell(column->chunk, column->index, y), bound);
    ww_relaxed_lower(search, column->chunk, column->index, y, bound);
}

static bool can_stand(const ww_relaxed_search *search, ww_overlay *overlay) {
    ww_spot spot;
    return ww_spot_at(overlay, search->end, &spot) &&
           (!spot.hurts || search->model->abilities.creative);
}

bool ww_relaxed_is_obstructed(ww_relaxed_search *search, ww_obstruction *found) {
    /* A swing may make room, and one may hang or float there after digging out the block below. */
    const uint32_t may_change = WW_TRAIT_OPENABLE | WW_TRAIT_CLIMBABLE | WW_LIQUID;
    ww_overlay overlay = ww_overlay_of(search->reader->world);
    if (can_stand(search, &overlay) || (overlay.seen & may_change))
        return false;
    for (int rise = 0; rise <= 1; rise++) {
        ww_cell cell = ww_cell_above(search->end, rise);
        ww_block block = ww_overlay_block(&overlay, cell);
        found->dig[rise] = 0;
        if (!(ww_traits(block) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB)))
            continue;
        uint32_t cost = ww_cost_model_block(search->model, block).dig_cost;
        found->dig[rise] = WW_MIN(cost / WW_BOUND_UNIT, WW_NO_BOUND);
        ww_overlay_try(&overlay, cell, WW_BLOCK_AIR, WW_CHANGE_DIG);
    }
    found->has_floor = can_stand(search, &overlay) || (overlay.seen & may_change);
    return true;
}
