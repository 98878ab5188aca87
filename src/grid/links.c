#include "grid/links.h"

#include <math.h>

#include "base/error.h"
#include "grid/moves.h"
#include "grid/rooms/rooms.h"
#include "wendway/grid_kinds.h"

void ww_links_destroy(ww_links *links, const ww_allocator *allocator) {
    if (!links)
        return;
    for (int end = 0; end < 2; end++) {
        ww_release(allocator, links->first[end]);
        ww_release(allocator, links->has_link[end]);
    }
    ww_release(allocator, links->all.items);
    ww_release(allocator, links);
}

/* With room for one link. NULL if memory ran out. */
static ww_links *make_links(const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    ww_links *links = ww_allocate_zeroed(allocator, 1, sizeof *links);
    bool is_whole = links && WW_RESERVE(allocator, &links->all, 1);
    for (int end = 0; is_whole && end < 2; end++) {
        links->first[end] = ww_allocate_zeroed(allocator, grid->cell_count, sizeof(uint32_t));
        links->has_link[end] = ww_allocate_zeroed(allocator, grid->cell_count / 64, 8);
        is_whole = links->first[end] && links->has_link[end];
    }
    if (is_whole)
        return links;
    ww_links_destroy(links, allocator);
    return NULL;
}

/* The link is in both lists or in neither, so the search ends with the shorter. */
static uint32_t find(const ww_links *links, ww_cell_id from, ww_cell_id to) {
    uint32_t out = links->first[0][from], in = links->first[1][to];
    for (; out && in; out = ww_link_numbered(links, out)->next[0]) {
        if (ww_link_numbered(links, out)->ends[1] == to)
            return out;
        if (ww_link_numbered(links, in)->ends[0] == from)
            return in;
        in = ww_link_numbered(links, in)->next[1];
    }
    return 0;
}

static void attach(ww_links *links, uint32_t number) {
    ww_stored_link *link = ww_link_numbered(links, number);
    for (int end = 0; end < 2; end++) {
        link->next[end] = links->first[end][link->ends[end]];
        links->first[end][link->ends[end]] = number;
        ww_put_bit(links->has_link[end], link->ends[end], true);
    }
}

static void detach(ww_links *links, uint32_t number) {
    const ww_stored_link *link = ww_link_numbered(links, number);
    for (int end = 0; end < 2; end++) {
        uint32_t *first = &links->first[end][link->ends[end]], *at = first;
        while (*at != number)
            at = &ww_link_numbered(links, *at)->next[end];
        *at = link->next[end];
        ww_put_bit(links->has_link[end], link->ends[end], *first != 0);
    }
}

static ww_status check_link(const ww_grid *grid, ww_point from, ww_point to, double cost,
                            ww_error *error) {
    WW_TRY(ww_check_floor(grid, from, "the link's start", error));
    WW_TRY(ww_check_floor(grid, to, "the link's end", error));
    if (ww_same_point(from, to))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the link from %s leads to the same cell",
                       ww_name_point(grid, from).text);
    if (cost != 0 && cost != INFINITY && !(cost >= WW_GRID_MIN_COST && cost <= WW_GRID_MAX_COST))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the link from %s costs %g; use 0, %g to %g, or infinity to forbid the step",
                       ww_name_point(grid, from).text, cost, WW_GRID_MIN_COST, WW_GRID_MAX_COST);
    if (grid->links && grid->links->all.count >= WW_GRID_MAX_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE, "a map holds at most %d links", WW_GRID_MAX_CELLS);
    return WW_OK;
}

ww_status ww_grid_link(ww_grid *grid, ww_point from, ww_point to, double cost, ww_error *error) {
    WW_TRY(ww_refuse_in_rooms(grid, "links", error));
    WW_TRY(check_link(grid, from, to, cost, error));
    if (!grid->links && !(grid->links = make_links(grid)))
        return ww_fail_memory(error);
    ww_links *links = grid->links;
    ww_stored_link link = {{ww_cell_at(grid, from), ww_cell_at(grid, to)}, .cost = cost};
    uint32_t known = find(links, link.ends[0], link.ends[1]);
    if (known && ww_link_numbered(links, known)->cost == cost)
        return WW_OK;
    if (known)
        ww_link_numbered(links, known)->cost = cost;
    else if (WW_APPEND(&grid->host.allocator, &links->all, link))
        attach(links, (uint32_t)links->all.count);
    else
        return ww_fail_memory(error);
    ww_note_step_edit(grid);
    return WW_OK;
}

void ww_grid_unlink(ww_grid *grid, ww_point from, ww_point to) {
    ww_links *links = grid->links;
    if (!links || !ww_is_inside(grid, from) || !ww_is_inside(grid, to))
        return;
    uint32_t number = find(links, ww_cell_at(grid, from), ww_cell_at(grid, to));
    if (!number)
        return;
    detach(links, number);
    uint32_t last = (uint32_t)links->all.count--;
    if (number != last) {
        detach(links, last);
        *ww_link_numbered(links, number) = *ww_link_numbered(links, last);
        attach(links, number);
    }
    if (links->all.count == 0) {
        ww_links_destroy(links, &grid->host.allocator);
        grid->links = NULL;
    }
    ww_note_step_edit(grid);
}

size_t ww_grid_links(const ww_grid *grid, ww_link *links, size_t capacity) {
    size_t count = grid->links ? grid->links->all.count : 0;
    for (size_t i = 0; i < WW_MIN(count, capacity); i++) {
        const ww_stored_link *link = &grid->links->all.items[i];
        links[i] = (ww_link){ww_point_of(grid, link->ends[0]), ww_point_of(grid, link->ends[1]),
                             link->cost};
    }
    return count;
}
