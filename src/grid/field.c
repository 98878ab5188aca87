/* Cost fields: one search outward from the sources, and reading what it found. */
#include "wendway/field.h"

#include "base/element.h"
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/bucket_astar.h"
#include "grid/clearance.h"
#include "grid/rooms/rooms.h"

#define CELLS_PER_REPORT (1 << 17)
#define MOST_CLAIMED_CELLS (1 << 21)

/* The labels that the search left, for the part of the grid that the cost limit lets it reach. */
struct ww_cell_field {
    ww_allocator allocator;
    int32_t width, height;
    ww_rect box;
    uint32_t stride;
    ww_cell_id offsets[WW_STEPS];
    ww_labels labels;
    double limit;      /* labels past it are leftovers, not answers */
    ww_points sources; /* the listed ones, then the mask's, of which some may be walls */
};

/* ---- The sources ---- */

static ww_status check_mask(const ww_grid *grid, const ww_raster *mask, ww_error *error) {
    if (!ww_element_is_valid(mask->layer.element))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the element type of the mask of sources is unknown");
    if (mask->layer.width != grid->width || mask->layer.height != grid->layer_rows ||
        mask->depth != grid->depth)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the mask of sources must have the map's shape");
    return WW_OK;
}

static bool add_masked(ww_cell_field *field, const ww_grid *grid, const ww_raster *mask) {
    double *row = ww_allocate(&field->allocator, grid->width, sizeof *row);
    bool has_room = row != NULL;
    for (int32_t y = 0; has_room && y < grid->height; y++) {
        ww_read_elements(ww_raster_row(mask, y), mask->layer.element, mask->layer.x_stride,
                         grid->width, row);
        for (int32_t x = 0; has_room && x < grid->width; x++)
            has_room =
                row[x] == 0 || WW_APPEND(&field->allocator, &field->sources, (ww_point){x, y});
    }
    ww_release(&field->allocator, row);
    return has_room;
}

static ww_status list_sources(ww_cell_field *field, const ww_grid *grid, const ww_point *sources,
                              size_t count, const ww_field_options *options, ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        WW_TRY(ww_check_standing(grid, sources[i], &options->movement, "the source", error));
        if (!WW_APPEND(&field->allocator, &field->sources, sources[i]))
            return ww_fail_memory(error);
    }
    if (options->source_mask) {
        WW_TRY(check_mask(grid, options->source_mask, error));
        if (!add_masked(field, grid, options->source_mask))
            return ww_fail_memory(error);
    }
    if (field->sources.count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a field needs a source");
    return WW_OK;
}

/* ---- The ground to search ---- */

/* The box that holds all that an agent can cover within the limit; or the whole grid, where a copy
 * of that box would save little or could not stand for it. */
static ww_rect reach(const ww_cell_field *field, const ww_grid *grid, const ww_movement *movement) {
    if (grid->depth || grid->links || grid->factors)
        return ww_whole_box(grid);
    double least_step = grid->cheapest * WW_MIN(movement->spacing_x, movement->spacing_y);
    int32_t steps = (int32_t)WW_MIN(field->limit / least_step, WW_GRID_MAX_SIDE) +
                    ww_body_of(movement).most + 1;
    const ww_point *sources = field->sources.items;
    ww_rect box = {sources[0], sources[0]};
    for (size_t i = 0; i < field->sources.count; i++) {
        /* An even corner keeps the same rows and columns of hexes shifted. */
        box.least.x = WW_MIN(box.least.x, WW_MAX(sources[i].x - steps, 0)) & ~1;
        box.least.y = WW_MIN(box.least.y, WW_MAX(sources[i].y - steps, 0)) & ~1;
        box.most.x = WW_MAX(box.most.x, WW_MIN(sources[i].x + steps, grid->width - 1));
        box.most.y = WW_MAX(box.most.y, WW_MIN(sources[i].y + steps, grid->height - 1));
    }
    int64_t area = (int64_t)(box.most.x - box.least.x + 1) * (box.most.y - box.least.y + 1);
    return 4 * area < (int64_t)grid->width * grid->height ? box : ww_whole_box(grid);
}

static ww_point within_box(const ww_cell_field *field, ww_point point) {
    return (ww_point){point.x - field->box.least.x, point.y - field->box.least.y};
}

/* Gives the cells that the agent covers at `source` their own costs again. */
static void reopen_source(const ww_cell_field *field, const ww_grid *grid, ww_body body,
                          ww_point source, ww_grid *part) {
    for (int32_t y = source.y + body.least; y <= source.y + body.most; y++)
        for (ww_point cell = {source.x + body.least, y}; cell.x <= source.x + body.most; cell.x++)
            if (ww_body_covers(body, source, cell))
                ww_put_cost(part, within_box(field, cell), ww_grid_cost(grid, cell));
}

/* Sets `*part` to a copy of the field's box with walls on the cells to avoid. */
static ww_status copy_avoiding(const ww_cell_field *field, const ww_grid *grid,
                               const ww_field_options *options, ww_grid **part, ww_error *error) {
    const ww_movement one_cell = ww_movement_defaults();
    WW_TRY(ww_eroded_grid(grid, field->box, &one_cell, part, error));
    for (size_t i = 0; i < options->avoid_count; i++)
        if (ww_is_inside(*part, within_box(field, options->avoid[i])))
            ww_put_cost(*part, within_box(field, options->avoid[i]), WW_WALL);
    for (size_t i = 0; i < field->sources.count; i++)
        if (ww_agent_fits(grid, field->sources.items[i], &options->movement))
            reopen_source(field, grid, ww_body_of(&options->movement), field->sources.items[i],
                          *part);
    return WW_OK;
}

/* Sets `*part` to the configuration space of the field's box, unless the grid itself will do. */
static ww_status make_ground(const ww_cell_field *field, const ww_grid *grid,
                             const ww_field_options *options, ww_grid **part, ww_error *error) {
    bool is_wide = ww_is_wide(&options->movement);
    if (!options->avoid_count) {
        bool is_whole = !memcmp(&field->box, (ww_rect[]){ww_whole_box(grid)}, sizeof field->box);
        return is_whole && !is_wide
                   ? WW_OK
                   : ww_eroded_grid(grid, field->box, &options->movement, part, error);
    }
    ww_grid *copy = NULL;
    WW_TRY(copy_avoiding(field, grid, options, is_wide ? &copy : part, error));
    ww_status status =
        copy ? ww_eroded_grid(copy, ww_whole_box(copy), &options->movement, part, error) : WW_OK;
    ww_grid_destroy(copy);
    return status;
}

/* ---- The search ---- */

static ww_status spread(ww_bucket_astar *astar, double limit, const ww_progress *progress,
                        ww_error *error) {
    double cells = (double)astar->grid->width * astar->grid->height;
    while (astar->in_ring && ww_bucket_astar_bound(astar) <= limit) {
        if (!ww_report(progress, WW_MIN((double)astar->expanded / cells, 1)))
            return ww_fail_cancelled(error);
        if (!ww_bucket_astar_expand(astar, CELLS_PER_REPORT, CELLS_PER_REPORT, limit))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

/* A fresh page that is read before it is written faults twice, and a field with no limit meets
 * nearly all. On a large map the rest could be a great waste, so there they are left alone. */
static bool claim_pages(ww_labels *labels, const ww_grid *ground, double limit) {
    if (!ww_labels_reset(labels, ground))
        return false;
    size_t claimed =
        isinf(limit) && ground->cell_count <= MOST_CLAIMED_CELLS ? ground->cell_count : 0;
    for (size_t cell = 0; cell < claimed; cell += 4096 / sizeof(ww_grid_label))
        labels->cells[cell] = 0;
    return true;
}

/* Searches `ground`, which is the part of the grid in the field's box, and keeps its labels. */
static ww_status fill(ww_cell_field *field, const ww_grid *ground, const ww_field_options *options,
                      ww_error *error) {
    ww_point *starts = ww_allocate(&field->allocator, field->sources.count, sizeof *starts);
    if (!starts)
        return ww_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < field->sources.count; i++) {
        starts[count] = within_box(field, field->sources.items[i]);
        count += ww_is_floor(ground, starts[count]);
    }
    ww_bucket_astar astar = {0};
    ww_bucket_rules rules = {.movement = options->movement, .backward = options->toward};
    ww_status status = claim_pages(&astar.labels, ground, field->limit) &&
                               ww_bucket_astar_begin(&astar, ground, &rules, starts, count)
                           ? spread(&astar, field->limit, &options->progress, error)
                           : ww_fail_memory(error);
    field->stride = ground->stride;
    memcpy(field->offsets, astar.context.steps.offsets, sizeof field->offsets);
    field->labels = astar.labels;
    astar.labels = (ww_labels){0};
    ww_bucket_astar_release(&astar, &field->allocator);
    ww_release(&field->allocator, starts);
    return status;
}

static ww_status compute(ww_cell_field *field, const ww_grid *grid, const ww_field_options *options,
                         ww_error *error) {
    field->limit = options->max_cost * (1 + 1e-9); /* so that 0.1 + 0.2 is within 0.3 */
    field->box = reach(field, grid, &options->movement);
    ww_grid *part = NULL;
    WW_TRY(make_ground(field, grid, options, &part, error));
    ww_status status = fill(field, part ? part : grid, options, error);
    ww_grid_destroy(part);
    return status;
}

ww_status ww_cells_cost_field(const ww_grid *grid, const ww_point *sources, size_t source_count,
                              const ww_field_options *options, ww_cell_field **field,
                              ww_error *error) {
    WW_TRY(ww_field_options_check(options, error));
    ww_field_options chosen = options ? *options : ww_field_defaults();
    WW_TRY(ww_resolve_movement(grid, &chosen.movement, error));
    WW_TRY(ww_check_avoided(grid, chosen.avoid, chosen.avoid_count, error));
    ww_cell_field *made = ww_allocate(&grid->host.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    *made = (ww_cell_field){grid->host.allocator, grid->width, .height = grid->height};
    ww_status status = list_sources(made, grid, sources, source_count, &chosen, error);
    if (status == WW_OK)
        status = compute(made, grid, &chosen, error);
    if (status == WW_OK)
        *field = made;
    else
        ww_cell_field_destroy(made);
    return status;
}

void ww_cell_field_destroy(ww_cell_field *field) {
    if (!field)
        return;
    ww_allocator allocator = field->allocator;
    ww_labels_release(&field->labels, &allocator);
    ww_release(&allocator, field->sources.items);
    ww_release(&allocator, field);
}

/* ---- Reading ---- */

static bool is_covered(const ww_cell_field *field, ww_point cell) {
    return cell.x >= field->box.least.x && cell.x <= field->box.most.x &&
           cell.y >= field->box.least.y && cell.y <= field->box.most.y;
}

static ww_cell_id cell_at(const ww_cell_field *field, ww_point covered) {
    ww_point within = within_box(field, covered);
    return (uint32_t)(within.y + 1) * field->stride + (uint32_t)within.x + 1;
}

static double cost_within(ww_grid_label label, double limit) {
    double cost = ww_reported_cost(ww_label_cost(label));
    return cost <= limit ? cost : INFINITY;
}

double ww_cell_field_cost(const ww_cell_field *field, ww_point cell) {
    if (!is_covered(field, cell))
        return INFINITY;
    return cost_within(field->labels.cells[cell_at(field, cell)], field->limit);
}

void ww_cell_field_row_costs(const ww_cell_field *field, int32_t y, double *costs) {
    for (int32_t x = 0; x < field->width; x++)
        costs[x] = INFINITY;
    ww_point first = {field->box.least.x, y};
    if (!is_covered(field, first))
        return;
    const ww_grid_label *labels = field->labels.cells + cell_at(field, first);
    double limit = field->limit;
    for (int32_t x = first.x; x <= field->box.most.x; x++)
        costs[x] = cost_within(labels[x - first.x], limit);
}

bool ww_cell_field_next(const ww_cell_field *field, ww_point cell, ww_point *next) {
    if (isinf(ww_cell_field_cost(field, cell)))
        return false;
    ww_cell_id own = cell_at(field, cell),
               parent = ww_parent_of(&field->labels, field->offsets, own);
    if (parent == own)
        return false;
    *next = (ww_point){(int32_t)(parent % field->stride) - 1 + field->box.least.x,
                       (int32_t)(parent / field->stride) - 1 + field->box.least.y};
    return true;
}

static int32_t *winner_at(const ww_cell_field *field, int32_t *winners, ww_point cell) {
    return &winners[(size_t)cell.y * (size_t)field->width + (size_t)cell.x];
}

/* Follows a reached cell's route as far as a cell whose source is known, and marks the way. */
static void inherit_winner(const ww_cell_field *field, int32_t *winners, ww_point cell) {
    ww_point known = cell;
    while (*winner_at(field, winners, known) < 0)
        ww_cell_field_next(field, known, &known);
    for (; !ww_same_point(cell, known); ww_cell_field_next(field, cell, &cell))
        *winner_at(field, winners, cell) = *winner_at(field, winners, known);
}

void ww_cell_field_sources(const ww_cell_field *field, int32_t *winners) {
    memset(winners, 0xff, (size_t)field->width * (size_t)field->height * sizeof *winners);
    for (size_t i = field->sources.count; i--;)
        if (!isinf(ww_cell_field_cost(field, field->sources.items[i])))
            *winner_at(field, winners, field->sources.items[i]) = (int32_t)i;
    for (int32_t y = field->box.least.y; y <= field->box.most.y; y++)
        for (ww_point cell = {field->box.least.x, y}; cell.x <= field->box.most.x; cell.x++)
            if (!isinf(ww_cell_field_cost(field, cell)))
                inherit_winner(field, winners, cell);
}

ww_field_summary ww_cell_field_summarize(const ww_cell_field *field) {
    ww_field_summary summary = {.width = field->width, .height = field->height};
    for (int32_t y = field->box.least.y; y <= field->box.most.y; y++)
        for (int32_t x = field->box.least.x; x <= field->box.most.x; x++) {
            double cost = ww_cell_field_cost(field, (ww_point){x, y});
            summary.reached += !isinf(cost);
            summary.farthest = isinf(cost) ? summary.farthest : WW_MAX(summary.farthest, cost);
        }
    return summary;
}
