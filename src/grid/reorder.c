/* Where a route uses only two neighbouring directions, every order of its steps is as short. Taking
 * some steps of one kind early puts it beside a dear cell. From there two depth-first searches lead
 * back to the route, one toward each end. */
#include "grid/reorder.h"

#define MOST_ASIDE 31

/* In place of a place on the route. */
enum { BLOCKED = -1, WALLED = -2 };

bool ww_list_steps(ww_step_list *steps, const ww_grid *grid, const ww_movement *movement,
                   const ww_points *route) {
    static const uint8_t directions[9] = {5, 6, 7, 4, 0, 0, 3, 2, 1};
    const ww_allocator *allocator = &grid->host.allocator;
    steps->grid = grid;
    steps->movement = *movement;
    steps->start = route->items[0];
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        steps->offsets[direction] = ww_step_offset(grid->stride, direction);
    size_t count = 0;
    for (const ww_point *to = route->items + 1; to < route->items + route->count; to++) {
        ww_point way = ww_heading(to[-1], *to);
        size_t length = (size_t)ww_steps_between(to[-1], *to);
        if (!WW_RESERVE(allocator, &steps->ways, count + length))
            return false;
        memset(steps->ways.items + count, directions[3 * way.y + way.x + 4], length);
        count += length;
    }
    steps->ways.count = count;
    return WW_RESERVE(allocator, &steps->other_ways, count) &&
           WW_RESERVE(allocator, &steps->tried, count + 1);
}

bool ww_list_turning_points(const ww_step_list *steps, ww_points *route) {
    const uint8_t *ways = steps->ways.items;
    ww_point at = steps->start;
    route->count = 1;
    for (size_t first = 0, end = 0; first < steps->ways.count; first = end) {
        while (end < steps->ways.count && ways[end] == ways[first])
            end++;
        at = ww_moved(at, ways[first], (int32_t)(end - first));
        if (!WW_APPEND(&steps->grid->host.allocator, route, at))
            return false;
    }
    return true;
}

/* The part of a route on one side of a place, as far as it keeps to two directions. A route that
 * runs beside it gets back by taking `closing` steps where it takes `opening` ones. */
typedef struct stretch {
    ptrdiff_t place, onward; /* 1 toward the route's end, -1 toward its start */
    unsigned closing, opening;
    ptrdiff_t length, openings;
} stretch;

/* The number of the step that a stretch takes from `place`. */
WW_INLINE ptrdiff_t step_from(const stretch *part, ptrdiff_t place) {
    return place - (part->onward < 0);
}

WW_INLINE stretch stretch_from(const ww_step_list *steps, ptrdiff_t place, ptrdiff_t onward,
                               unsigned closing, unsigned opening) {
    stretch part = {place, onward, closing, opening, 0, 0};
    for (ptrdiff_t step = step_from(&part, place);
         (size_t)step < steps->ways.count && part.openings < 2 * MOST_ASIDE; step += onward) {
        unsigned way = steps->ways.items[step];
        if (way != closing && way != opening)
            break;
        part.length++;
        part.openings += way == opening;
    }
    return part;
}

WW_INLINE bool can_step(const ww_step_list *steps, ww_cell_id from, unsigned direction) {
    return direction % 2 ? ww_moves_from(steps->grid, from, &steps->movement) >> direction & 1
                         : ww_bit(steps->grid->floors, from + steps->offsets[direction]);
}

/* Looks for steps from `cell`, which lies `aside` from the stretch, back onto it. Puts them in
 * `other_ways`, and returns the place where they end. It gives up at a wall between
 * it and the stretch, since going farther aside seldom helps. */
WW_INLINE ptrdiff_t rejoin(ww_step_list *steps, const stretch *part, ww_cell_id cell, int aside) {
    const unsigned reversal = part->onward < 0 ? 4 : 0;
    const uint8_t *ways = steps->ways.items;
    /* While it has taken no more openings than the stretch holds, it cannot pass the end of that.
     */
    ptrdiff_t place = part->place, spare = part->openings - aside;
    for (unsigned way = part->closing; aside;) {
        const ptrdiff_t step = step_from(part, place);
        const int opens = way == part->opening,
                  next = aside + opens - (ways[step] == part->opening);
        const ww_cell_id to = cell + steps->offsets[way ^ reversal];
        uint32_t *tried = &steps->tried.items[place + part->onward];
        const bool is_open = can_step(steps, cell, way ^ reversal);
        if (!is_open && !opens)
            return WALLED;
        if (is_open && opens <= spare && next <= MOST_ASIDE && !(*tried >> next & 1) &&
            !ww_is_unusual(steps->grid, to)) {
            *tried |= 1U << next;
            steps->other_ways.items[step] = (uint8_t)way;
            place += part->onward, cell = to, aside = next, spare -= opens, way = part->closing;
            continue;
        }
        while (way == part->opening) { /* both have failed here, so go back */
            if (place == part->place)
                return BLOCKED;
            place -= part->onward;
            way = steps->other_ways.items[step_from(part, place)];
            cell -= steps->offsets[way ^ reversal];
            aside -= (way == part->opening) - (ways[step_from(part, place)] == part->opening);
            spare += way == part->opening;
        }
        way = part->opening;
    }
    return place;
}

/* Passes on the side where steps in the direction `early` come before those in `late`. */
static bool pass_on_side(ww_step_list *steps, ptrdiff_t place, ww_cell_id *cell, unsigned early,
                         unsigned late) {
    const stretch before = stretch_from(steps, place, -1, early, late);
    if (!before.openings)
        return false;
    const stretch after = stretch_from(steps, place, 1, late, early);
    const ptrdiff_t most = WW_MIN(WW_MIN(before.openings, after.openings), MOST_ASIDE);
    if (most)
        memset(steps->tried.items + place - before.length, 0,
               (size_t)(before.length + after.length + 1) * sizeof *steps->tried.items);
    ww_cell_id beside = *cell;
    for (int aside = 1; aside <= most; aside++) {
        beside += steps->offsets[early] - steps->offsets[late];
        if (!ww_bit(steps->grid->floors, beside))
            return false;
        ptrdiff_t end =
            ww_is_unusual(steps->grid, beside) ? BLOCKED : rejoin(steps, &after, beside, aside);
        if (end == BLOCKED)
            continue;
        ptrdiff_t first = end == WALLED ? WALLED : rejoin(steps, &before, beside, aside);
        if (first < 0)
            return false;
        memcpy(steps->ways.items + first, steps->other_ways.items + first, (size_t)(end - first));
        *cell = beside;
        return true;
    }
    return false;
}

ww_cell_id ww_pass_by(ww_step_list *steps, size_t step, ww_cell_id cell) {
    const unsigned own = steps->ways.items[step], turn = steps->movement.neighbors == 8 ? 1 : 2;
    for (int side = 0; side < 2; side++) {
        unsigned other = (side ? own + turn : own - turn) % WW_DIRECTIONS;
        if (pass_on_side(steps, (ptrdiff_t)step + 1, &cell, other, own) ||
            pass_on_side(steps, (ptrdiff_t)step + 1, &cell, own, other))
            break;
    }
    return cell;
}

void ww_step_list_release(ww_step_list *steps, const ww_allocator *allocator) {
    ww_release(allocator, steps->ways.items);
    ww_release(allocator, steps->other_ways.items);
    ww_release(allocator, steps->tried.items);
}
