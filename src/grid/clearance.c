#include "grid/clearance.h"

#include <stdlib.h>

#include "base/error.h"

/* ---- Bodies ---- */

/* By how many cells the body's row `dy` is shorter at each end than its widest. */
static int32_t inset(ww_body body, int32_t dy) {
    if (!body.radius)
        return 0;
    double gap = WW_MAX(abs(dy) - 0.5, 0);
    return body.most - (int32_t)ceil(sqrt(body.radius * body.radius - gap * gap) - 0.5);
}

bool ww_body_covers(ww_body body, ww_point position, ww_point cell) {
    int32_t dx = cell.x - position.x, dy = cell.y - position.y;
    if (dy < body.least || dy > body.most)
        return false;
    int32_t shorter = inset(body, dy);
    return dx >= body.least + shorter && dx <= body.most - shorter;
}

ww_body_walk ww_positions_covering(const ww_grid *grid, ww_body body, ww_point cell) {
    ww_rect box = {{WW_MAX(cell.x - body.most, 0), WW_MAX(cell.y - body.most, 0)},
                   {WW_MIN(cell.x - body.least, grid->width - 1),
                    WW_MIN(cell.y - body.least, grid->height - 1)}};
    return (ww_body_walk){{box.least.x - 1, box.least.y}, cell, body, box};
}

bool ww_next_position(ww_body_walk *walk) {
    for (; walk->at.y <= walk->box.most.y; walk->at.y++, walk->at.x = walk->box.least.x - 1)
        while (++walk->at.x <= walk->box.most.x)
            if (ww_body_covers(walk->body, walk->at, walk->cell))
                return true;
    return false;
}

/* The cost of the dearest cell under the body, or WW_WALL if one is a wall or in `avoided`, which
 * may be NULL. */
static double cost_under(const ww_grid *grid, const uint64_t *avoided, ww_body body, ww_point at) {
    if (WW_MIN(at.x, at.y) + body.least < 0 || body.most >= grid->width - at.x ||
        body.most >= grid->height - at.y)
        return WW_WALL;
    double dearest = grid->costs ? 0 : grid->usual_cost;
    for (int32_t dy = body.least; dy <= body.most; dy++) {
        int32_t shorter = inset(body, dy), length = body.most - body.least + 1 - 2 * shorter;
        ww_cell_id first = ww_cell_at(grid, (ww_point){at.x + body.least + shorter, at.y + dy});
        for (int32_t done = 0; done < length; done += 64) {
            uint64_t blocked = ~ww_word_from(grid->floors, first + done) |
                               (avoided ? ww_word_from(avoided, first + done) : 0);
            if (blocked & ww_low_bits(length - done))
                return WW_WALL;
        }
        for (int32_t i = 0; grid->costs && i < length; i++)
            dearest = WW_MAX(dearest, grid->costs[first + i]);
    }
    return dearest;
}

bool ww_agent_fits(const ww_grid *grid, ww_point position, const ww_movement *movement) {
    return ww_is_floor(grid, position) &&
           (!ww_is_wide(movement) ||
            cost_under(grid, NULL, ww_body_of(movement), position) != WW_WALL);
}

/* ---- Eroding a whole grid ---- */

/* Lets each cell of `grid` also stand for the cell of `other` that lies `offset` after it. They may
 * be one grid if the offset is positive. A run that wraps into the next row meets the ring of walls
 * first. */
static void combine(ww_grid *grid, const ww_grid *other, int64_t offset) {
    const int64_t cells = (int64_t)grid->cell_count;
    for (int64_t at = 0; at < cells; at += 64) {
        int64_t from = at + offset;
        grid->floors[at / 64] &= from <= -64 || from >= cells ? 0
                                 : from < 0                   ? other->floors[0] << -from
                                            : ww_word_from(other->floors, (uint64_t)from);
    }
    if (!grid->costs || !other->costs)
        return;
    const int64_t end = cells - WW_MAX(offset, 0);
    for (int64_t at = WW_MAX(-offset, 0); at < end; at++)
        grid->costs[at] = WW_MAX(grid->costs[at], other->costs[at + offset]);
}

/* Lengthens the run that each cell stands for, from `length` cells to `wanted`, by doubling. */
static void lengthen_runs(ww_grid *grid, int32_t length, int32_t wanted, uint32_t step) {
    while (length < wanted) {
        int32_t more = WW_MIN(length, wanted - length);
        combine(grid, grid, (int64_t)more * step);
        length += more;
    }
}

static void copy_row(const ww_grid *grid, ww_point origin, ww_grid *part, int32_t y) {
    ww_cell_id from = ww_cell_at(grid, (ww_point){origin.x - 1, origin.y + y});
    ww_cell_id to = ww_cell_at(part, (ww_point){-1, y});
    uint64_t *row = part->floors + to / 64;
    for (int32_t x = 0; x <= part->width; x += 64)
        row[x / 64] = ww_word_from(grid->floors, from + x) & ww_low_bits(part->width + 1 - x);
    row[0] &= ~UINT64_C(1);
    if (part->costs)
        memcpy(part->costs + to + 1, grid->costs + from + 1, part->width * sizeof *part->costs);
}

/* NULL if memory ran out. */
static ww_grid *copy_part(const ww_grid *grid, ww_rect box) {
    ww_grid *part = NULL;
    ww_grid_allocate(&grid->host, box.most.x - box.least.x + 1, box.most.y - box.least.y + 1, &part,
                     NULL);
    if (!part || (!ww_is_uniform(grid) && ww_grid_add_costs(part, 0, NULL) != WW_OK)) {
        ww_grid_destroy(part);
        return NULL;
    }
    part->usual_cost = grid->usual_cost;
    part->cheapest = grid->cheapest;
    for (int32_t y = 0; y < part->height; y++)
        copy_row(grid, box.least, part, y);
    return part;
}

/* `runs` starts as a copy of `grid`. The disc's rows grow longer toward its middle. */
static void erode_by_disc(ww_grid *grid, ww_grid *runs, ww_body body) {
    for (int32_t dy = body.most, length = 1; dy >= 0; dy--) {
        int32_t half = body.most - inset(body, dy);
        lengthen_runs(runs, length, 2 * half + 1, 1);
        length = 2 * half + 1;
        combine(grid, runs, (int64_t)dy * grid->stride - half);
        combine(grid, runs, -(int64_t)dy * grid->stride - half);
    }
}

static void borrow_steps(ww_grid *fits, const ww_grid *grid) {
    fits->borrows_steps = true;
    fits->links = grid->links;
    fits->factors = grid->factors;
    fits->least_factor = grid->least_factor;
    fits->depth = grid->depth;
    fits->layer_rows = grid->depth ? grid->layer_rows : fits->height;
}

ww_status ww_eroded_grid(const ww_grid *grid, ww_rect box, const ww_movement *movement,
                         ww_grid **fits, ww_error *error) {
    ww_body body = ww_body_of(movement);
    const bool is_round = body.radius > 0;
    ww_grid *part = copy_part(grid, box), *runs = part && is_round ? copy_part(grid, box) : NULL;
    if (!part || (is_round && !runs)) {
        ww_grid_destroy(part);
        return ww_fail_memory(error);
    }
    if (runs) {
        erode_by_disc(part, runs, body);
    } else {
        lengthen_runs(part, 1, body.most + 1, 1);
        lengthen_runs(part, 1, body.most + 1, part->stride);
    }
    ww_grid_destroy(runs);
    ww_count_unusual_floors(part);
    borrow_steps(part, grid);
    *fits = part;
    return WW_OK;
}

/* ---- Keeping a configuration space up to date ---- */

static ww_status refresh_around(ww_clearance *clearance, const ww_grid *grid, ww_point cell,
                                ww_error *error) {
    for (ww_body_walk walk = ww_positions_covering(grid, clearance->body, cell);
         ww_next_position(&walk);) {
        double cost = cost_under(grid, clearance->is_avoided, clearance->body, walk.at);
        WW_TRY(ww_grid_set_cost(clearance->fits, walk.at, cost, error));
    }
    return WW_OK;
}

/* Whether looking again around each edit is possible, and quicker than eroding again. */
static bool can_follow(const ww_clearance *clearance, const ww_grid *grid, ww_body body) {
    double side = body.most - body.least + 1.0;
    double work = (double)(grid->revision - clearance->revision) * side * side * side *
                  (grid->costs ? side : 1);
    return clearance->fits && clearance->body.most == body.most &&
           clearance->body.radius == body.radius && ww_remembers_edits(grid, clearance->revision) &&
           work <= 4.0 * (double)grid->cell_count;
}

static ww_status rebuild(ww_clearance *clearance, const ww_grid *grid, const ww_movement *movement,
                         ww_error *error) {
    uint64_t rebuilds = clearance->rebuilds + 1;
    ww_clearance_release(clearance, &grid->host.allocator);
    *clearance = (ww_clearance){
        .body = ww_body_of(movement), .revision = grid->revision, .rebuilds = rebuilds};
    return ww_eroded_grid(grid, ww_whole_box(grid), movement, &clearance->fits, error);
}

static ww_status follow_edits(ww_clearance *clearance, const ww_grid *grid, ww_error *error) {
    for (; clearance->revision < grid->revision; clearance->revision++)
        WW_TRY(refresh_around(clearance, grid, ww_edit_at(grid, clearance->revision)->cell, error));
    borrow_steps(clearance->fits, grid);
    clearance->fits->cheapest = grid->cheapest; /* as in a fresh copy, so that routes repeat */
    return WW_OK;
}

/* Changes only the cells that are in one list and not the other: from one unit's query to the next
 * those are few. */
static ww_status change_avoided(ww_clearance *clearance, const ww_grid *grid,
                                const ww_points *avoid, ww_error *error) {
    const ww_allocator *allocator = &grid->host.allocator;
    ww_points *avoided = &clearance->avoided;
    size_t words = grid->cell_count / 64 + 1;
    if (!clearance->is_avoided)
        clearance->is_avoided = ww_allocate_zeroed(allocator, 2 * words, sizeof(uint64_t));
    if (!clearance->is_avoided || !WW_RESERVE(allocator, avoided, avoid->count))
        return ww_fail_memory(error);
    uint64_t *is_avoided = clearance->is_avoided, *is_wanted = is_avoided + words;
    for (size_t i = 0; i < avoid->count; i++)
        ww_put_bit(is_wanted, ww_cell_at(grid, avoid->items[i]), true);
    for (size_t i = 0; i < avoided->count; i++) {
        ww_cell_id cell = ww_cell_at(grid, avoided->items[i]);
        if (ww_bit(is_wanted, cell))
            continue;
        ww_put_bit(is_avoided, cell, false);
        WW_TRY(refresh_around(clearance, grid, avoided->items[i], error));
    }
    for (avoided->count = 0; avoided->count < avoid->count; avoided->count++) {
        ww_point point = avoided->items[avoided->count] = avoid->items[avoided->count];
        ww_cell_id cell = ww_cell_at(grid, point);
        ww_put_bit(is_wanted, cell, false);
        if (ww_bit(is_avoided, cell))
            continue;
        ww_put_bit(is_avoided, cell, true);
        for (ww_body_walk walk = ww_positions_covering(grid, clearance->body, point);
             ww_next_position(&walk);)
            ww_put_cost(clearance->fits, walk.at, WW_WALL);
    }
    return WW_OK;
}

ww_status ww_clearance_update(ww_clearance *clearance, const ww_grid *grid,
                              const ww_movement *movement, const ww_points *avoid,
                              ww_error *error) {
    ww_status status = can_follow(clearance, grid, ww_body_of(movement))
                           ? follow_edits(clearance, grid, error)
                           : rebuild(clearance, grid, movement, error);
    if (status == WW_OK && (avoid->count || clearance->avoided.count))
        status = change_avoided(clearance, grid, avoid, error);
    if (status != WW_OK) { /* it may be half changed */
        ww_grid_destroy(clearance->fits);
        clearance->fits = NULL;
    }
    return status;
}

void ww_clearance_release(ww_clearance *clearance, const ww_allocator *allocator) {
    ww_grid_destroy(clearance->fits);
    ww_release(allocator, clearance->avoided.items);
    ww_release(allocator, clearance->is_avoided);
}
