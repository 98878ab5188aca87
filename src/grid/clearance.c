#include "grid/clearance.h"

#include "base/error.h"

bool ww_agent_fits(const ww_grid *grid, ww_point point, int size) {
    if (size > grid->width - point.x || size > grid->height - point.y)
        return false;
    for (int32_t y = point.y; y < point.y + size; y++)
        for (int32_t done = 0; done < size; done += 64) {
            ww_cell_id first = ww_cell_at(grid, (ww_point){point.x + done, y});
            if (~ww_word_from(grid->floors, first) & ww_low_bits(size - done))
                return false;
        }
    return true;
}

/* Keeps each floor only if the cell `distance` after it is one too. */
static void require_floor_ahead(ww_grid *grid, uint64_t distance) {
    for (uint64_t at = 0; at < grid->cell_count; at += 64)
        grid->floors[at / 64] &=
            at + distance < grid->cell_count ? ww_word_from(grid->floors, at + distance) : 0;
}

/* Each pass doubles the side of the square that a floor vouches for. A run that would wrap into the
 * next row meets the ring of walls first. */
static void erode(ww_grid *grid, int size) {
    for (int covered = 1; covered < size;) {
        int more = WW_MIN(covered, size - covered);
        require_floor_ahead(grid, more);
        require_floor_ahead(grid, (uint64_t)more * grid->stride);
        covered += more;
    }
}

static void copy_floors(const ww_grid *grid, ww_point origin, ww_grid *part) {
    for (int32_t y = 0; y < part->height; y++) {
        ww_cell_id from = ww_cell_at(grid, (ww_point){origin.x - 1, origin.y + y});
        uint64_t *row = part->floors + ww_cell_at(part, (ww_point){-1, y}) / 64;
        for (int32_t x = 0; x <= part->width; x += 64)
            row[x / 64] = ww_word_from(grid->floors, from + x) & ww_low_bits(part->width + 1 - x);
        row[0] &= ~UINT64_C(1);
    }
}

static ww_status copy_costs(const ww_grid *grid, ww_point origin, ww_grid *part, ww_error *error) {
    part->usual_cost = grid->usual_cost;
    part->cheapest = grid->cheapest;
    if (ww_is_uniform(grid))
        return WW_OK;
    WW_TRY(ww_grid_add_costs(part, 0, error));
    for (int32_t y = 0; y < part->height; y++) {
        const double *row = grid->costs + ww_cell_at(grid, (ww_point){origin.x, origin.y + y});
        ww_cell_id first = ww_cell_at(part, (ww_point){0, y});
        memcpy(part->costs + first, row, part->width * sizeof *row);
        for (int32_t x = 0; x < part->width; x++)
            part->unusual_floors += ww_bit(part->floors, first + x) & (row[x] != part->usual_cost);
    }
    return WW_OK;
}

ww_status ww_eroded_grid(const ww_grid *grid, ww_rect box, int size, ww_grid **fits,
                         ww_error *error) {
    ww_grid *part = NULL;
    WW_TRY(ww_grid_allocate(&grid->host, box.most.x - box.least.x + 1, box.most.y - box.least.y + 1,
                            &part, error));
    copy_floors(grid, box.least, part);
    erode(part, size);
    ww_status status = copy_costs(grid, box.least, part, error);
    if (status == WW_OK)
        *fits = part;
    else
        ww_grid_destroy(part);
    return status;
}

bool ww_clearance_can_follow(const ww_clearance *clearance, const ww_grid *grid, int size) {
    return clearance->fits && clearance->size == size &&
           ww_remembers_edits(grid, clearance->revision);
}

/* Looks again at every position whose agent covers `edited`. */
static ww_status follow_edit(ww_clearance *clearance, const ww_grid *grid, ww_point edited,
                             ww_error *error) {
    int size = clearance->size;
    for (int32_t y = WW_MAX(edited.y - size + 1, 0); y <= edited.y; y++)
        for (int32_t x = WW_MAX(edited.x - size + 1, 0); x <= edited.x; x++) {
            ww_point point = {x, y};
            double cost = ww_agent_fits(grid, point, size) ? ww_grid_cost(grid, point) : WW_WALL;
            WW_TRY(ww_grid_set_cost(clearance->fits, point, cost, error));
        }
    return WW_OK;
}

ww_status ww_clearance_update(ww_clearance *clearance, const ww_grid *grid, int size,
                              ww_error *error) {
    if (!ww_clearance_can_follow(clearance, grid, size)) {
        ww_grid_destroy(clearance->fits);
        *clearance = (ww_clearance){.size = size, .revision = grid->revision};
        return ww_eroded_grid(grid, ww_whole_box(grid), size, &clearance->fits, error);
    }
    for (; clearance->revision < grid->revision; clearance->revision++)
        WW_TRY(follow_edit(clearance, grid,
                           grid->recent_edits[clearance->revision % WW_RECENT_EDITS], error));
    return WW_OK;
}
