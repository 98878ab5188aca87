/* What edits between its slices mean for a search.
 *
 * The search goes on in its snapshot. At the end its route is checked against the grid, which finds
 * the edits that made it dearer. For those that made a cell cheaper, this keeps a lower bound on
 * any route that could gain from one. */
#include "grid/heuristic.h"
#include "grid/search.h"

void ww_watch_edits(ww_search *search) {
    const ww_grid *grid = search->grid;
    search->edits = (ww_edit_watch){.revision = grid->revision,
                                    .step_edits = grid->step_edits,
                                    .index_changes = grid->index_changes,
                                    .has_index = ww_current_index(grid) != NULL,
                                    .least_shortcut = INFINITY};
}

static void bound_shortcuts(ww_search *search) {
    const ww_grid *grid = search->grid;
    const ww_route_options *options = &search->options;
    ww_heuristic from_start, to_goals;
    ww_make_heuristic(&from_start, grid, &options->movement, &search->from, 1, true);
    ww_make_heuristic(&to_goals, grid, &options->movement, search->asked.items, search->asked.count,
                      false);
    /* To gain from a cell, the agent need only cover it or pass its corner; and it may stop short
     * of its goal. `step` is the most by which a step can change either bound. */
    const double *per_cell = to_goals.open.per_cell;
    ww_body body = ww_body_of(&options->movement);
    double step = per_cell[0] + per_cell[1] + (grid->depth ? per_cell[2] : 0);
    double near = (body.most + 1) * step,
           short_of = (ww_tolerance_of(options) + (double)body.most) * step;
    for (uint64_t revision = search->edits.revision; revision < grid->revision; revision++) {
        const ww_grid_edit *edit = ww_edit_at(grid, revision);
        if (!edit->is_cheaper)
            continue;
        ww_cell_id cell = ww_cell_at(grid, edit->cell);
        double least =
            ww_estimate(&from_start, cell) + ww_estimate(&to_goals, cell) - 2 * near - short_of;
        search->edits.least_shortcut = fmin(search->edits.least_shortcut, least);
    }
}

bool ww_note_edits(ww_search *search) {
    const ww_grid *grid = search->grid;
    ww_edit_watch *edits = &search->edits;
    if (edits->index_changes != grid->index_changes)
        return false;
    if (edits->revision == grid->revision)
        return true;
    /* A snapshot borrows its links and step costs, and an engine may be reading the index. */
    if (search->ground == grid || edits->step_edits != grid->step_edits || edits->has_index)
        return false;
    if (ww_remembers_edits(grid, edits->revision))
        bound_shortcuts(search);
    else
        edits->least_shortcut = -1;
    edits->revision = grid->revision;
    return true;
}
