#include "wendway/field.h"

#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/bucket_astar.h"
#include "grid/clearance.h"

#define CELLS_PER_REPORT (1 << 17)
#define MOST_CLAIMED_CELLS (1 << 21)

/* The labels that the search left, for the part of the grid that the cost limit lets it reach. */
struct ww_field {
    ww_allocator allocator;
    int32_t width, height;
    ww_rect box;
    uint32_t stride;
    ww_grid_label *labels;
    double limit; /* labels past it are leftovers, not answers */
};

static ww_status check_request(const ww_grid *grid, const ww_point *sources, size_t count,
                               const ww_field_options *options, ww_error *error) {
    WW_TRY(ww_check_movement(&options->movement, error));
    if (count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a field needs a source");
    for (size_t i = 0; i < count; i++)
        WW_TRY(
            ww_check_standing(grid, sources[i], options->movement.agent_size, "the source", error));
    return WW_OK;
}

/* The box that holds all that an agent can cover within `limit`; or the whole grid, where a copy of
 * that box would save little. */
static ww_rect reach(const ww_grid *grid, const ww_point *sources, size_t count, double limit,
                     int agent_size) {
    int32_t steps = (int32_t)WW_MIN(limit / grid->cheapest, WW_GRID_MAX_SIDE) + agent_size;
    ww_rect box = {sources[0], sources[0]};
    for (size_t i = 0; i < count; i++) {
        box.least.x = WW_MIN(box.least.x, WW_MAX(sources[i].x - steps, 0));
        box.least.y = WW_MIN(box.least.y, WW_MAX(sources[i].y - steps, 0));
        box.most.x = WW_MAX(box.most.x, WW_MIN(sources[i].x + steps, grid->width - 1));
        box.most.y = WW_MAX(box.most.y, WW_MIN(sources[i].y + steps, grid->height - 1));
    }
    int64_t area = (int64_t)(box.most.x - box.least.x + 1) * (box.most.y - box.least.y + 1);
    return 4 * area < (int64_t)grid->width * grid->height ? box : ww_whole_box(grid);
}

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

/* A fresh page that is read before it is written faults twice, and a field meets nearly all. On
 * a large map the rest could be a great waste, so there they are left alone. */
static bool claim_pages(ww_labels *labels, const ww_grid *ground) {
    if (!ww_labels_reset(labels, ground))
        return false;
    size_t claimed = ground->cell_count <= MOST_CLAIMED_CELLS ? ground->cell_count : 0;
    for (size_t cell = 0; cell < claimed; cell += 4096 / sizeof(ww_grid_label))
        labels->cells[cell] = 0;
    return true;
}

/* Searches `ground`, which is the part of the grid in the field's box, and keeps its labels. */
static ww_status fill(ww_field *field, const ww_grid *ground, const ww_point *sources, size_t count,
                      const ww_field_options *options, ww_error *error) {
    ww_point *starts = ww_allocate(&field->allocator, count, sizeof *starts);
    if (!starts)
        return ww_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        starts[i] =
            (ww_point){sources[i].x - field->box.least.x, sources[i].y - field->box.least.y};
    ww_bucket_astar astar = {0};
    ww_bucket_rules rules = {.movement = options->movement, .backward = options->toward};
    ww_status status = claim_pages(&astar.labels, ground) &&
                               ww_bucket_astar_begin(&astar, ground, &rules, starts, count)
                           ? spread(&astar, field->limit, &options->progress, error)
                           : ww_fail_memory(error);
    field->stride = ground->stride;
    field->labels = astar.labels.cells;
    astar.labels.cells = NULL;
    ww_bucket_astar_release(&astar, &field->allocator);
    ww_release(&field->allocator, starts);
    return status;
}

ww_status ww_grid_field(const ww_grid *grid, const ww_point *sources, size_t source_count,
                        const ww_field_options *options, ww_field **field, ww_error *error) {
    WW_TRY(ww_field_options_check(options, error));
    ww_field_options chosen = options ? *options : ww_field_defaults();
    WW_TRY(check_request(grid, sources, source_count, &chosen, error));
    ww_field *made = ww_allocate(&grid->host.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    int size = chosen.movement.agent_size;
    double limit = chosen.max_cost * (1 + 1e-9); /* so that 0.1 + 0.2 is within 0.3 */
    ww_rect box = reach(grid, sources, source_count, limit, size);
    *made = (ww_field){grid->host.allocator, grid->width, grid->height, box, .limit = limit};

    ww_grid *part = NULL;
    ww_status status = WW_OK;
    if (size > 1 || memcmp(&box, (ww_rect[]){ww_whole_box(grid)}, sizeof box) != 0)
        status = ww_eroded_grid(grid, box, size, &part, error);
    if (status == WW_OK)
        status = fill(made, part ? part : grid, sources, source_count, &chosen, error);
    ww_grid_destroy(part);
    if (status == WW_OK)
        *field = made;
    else
        ww_field_destroy(made);
    return status;
}

void ww_field_destroy(ww_field *field) {
    if (!field)
        return;
    ww_allocator allocator = field->allocator;
    ww_release(&allocator, field->labels);
    ww_release(&allocator, field);
}

static bool is_covered(const ww_field *field, ww_point cell) {
    return cell.x >= field->box.least.x && cell.x <= field->box.most.x &&
           cell.y >= field->box.least.y && cell.y <= field->box.most.y;
}

static const ww_grid_label *label_at(const ww_field *field, ww_point covered) {
    size_t row = (size_t)(covered.y - field->box.least.y) + 1;
    return &field->labels[row * field->stride + (size_t)(covered.x - field->box.least.x) + 1];
}

static double cost_within(ww_grid_label label, double limit) {
    double cost = ww_label_cost(label);
    return cost <= limit ? cost : INFINITY;
}

double ww_field_cost(const ww_field *field, ww_point cell) {
    return is_covered(field, cell) ? cost_within(*label_at(field, cell), field->limit) : INFINITY;
}

void ww_field_row_costs(const ww_field *field, int32_t y, double *costs) {
    for (int32_t x = 0; x < field->width; x++)
        costs[x] = INFINITY;
    ww_point first = {field->box.least.x, y};
    if (!is_covered(field, first))
        return;
    const ww_grid_label *labels = label_at(field, first);
    double limit = field->limit;
    for (int32_t x = first.x; x <= field->box.most.x; x++)
        costs[x] = cost_within(labels[x - first.x], limit);
}

bool ww_field_next(const ww_field *field, ww_point cell, ww_point *next) {
    double cost = ww_field_cost(field, cell);
    if (cost == 0 || isinf(cost))
        return false;
    *next = ww_neighbor(cell, (*label_at(field, cell) & WW_LABEL_DIRECTION) ^ 4);
    return true;
}

ww_field_summary ww_field_summarize(const ww_field *field) {
    ww_field_summary summary = {.width = field->width, .height = field->height};
    for (int32_t y = field->box.least.y; y <= field->box.most.y; y++)
        for (int32_t x = field->box.least.x; x <= field->box.most.x; x++) {
            double cost = cost_within(*label_at(field, (ww_point){x, y}), field->limit);
            summary.reached += !isinf(cost);
            summary.farthest = isinf(cost) ? summary.farthest : WW_MAX(summary.farthest, cost);
        }
    return summary;
}
