/* One walk along a wall, and finding the wall that encloses an island. */
#include "base/error.h"
#include "base/options.h"
#include "contour/slice.h"

const char *ww_direction_name(ww_direction direction) {
    static const char *const names[] = {"north", "south", "east", "west", "up", "down"};
    return (size_t)direction < WW_COUNT(names) ? names[direction] : NULL;
}

const char *ww_contour_stop_name(ww_contour_stop stop) {
    static const char *const names[] = {"closed", "reached", "limit", "left-world"};
    return (size_t)stop < WW_COUNT(names) ? names[stop] : NULL;
}

/* Replaces the contents of `states`. */
static ww_status walk(ww_slice *slice, ww_walker start, const ww_contour_options *options,
                      ww_state_list *states, ww_outline *outline, ww_error *error) {
    ww_walker walker = start;
    int64_t turns = 0;
    ww_contour_stop stop = WW_CONTOUR_CLOSED;
    ww_slice_point goal = ww_slice_spot(slice, options->goal);
    ww_cell in_slice = ww_slice_cell(slice, goal);
    bool has_goal = options->has_goal && ww_box_holds((ww_box){in_slice, in_slice}, options->goal);
    states->count = 0;
    do {
        WW_TRY(ww_slice_record(slice, walker, states, error));
        if (has_goal && walker.spot == goal)
            stop = WW_CONTOUR_REACHED;
        else if (states->count > options->max_steps)
            stop = WW_CONTOUR_LIMIT;
        else if (ww_walker_choose(slice, ww_slice_matter, &walker, &turns) == WW_BEYOND)
            stop = WW_CONTOUR_LEFT_WORLD;
    } while (stop == WW_CONTOUR_CLOSED && !ww_same_walker(walker, start));
    *outline = (ww_outline){stop, stop == WW_CONTOUR_CLOSED && turns < 0, NULL, states->count};
    return WW_OK;
}

/* How far `spot` lies in the direction of the start's surface, with some fixed sum added. */
static int64_t depth(const ww_slice *slice, ww_slice_point spot) {
    int64_t way = (int64_t)slice->ways[1];
    uint32_t coordinate = (uint32_t)(way == 1 || way == -1 ? spot : spot >> 32);
    return way > 0 ? coordinate : -(int64_t)coordinate;
}

/* From the deepest cell round an island, the next wall further down belongs to something else,
 * which reaches deeper still or encloses it. False if the way leads out of the world. */
static bool leave_island(ww_slice *slice, const ww_state_list *island, ww_walker *walker) {
    ww_slice_point spot = walker->spot;
    for (size_t i = 0; i < island->count; i++) {
        ww_slice_point other = ww_slice_spot(slice, island->items[i].cell);
        spot = depth(slice, other) > depth(slice, spot) ? other : spot;
    }
    ww_matter under = WW_OPEN;
    while ((under = ww_slice_bounded_matter(slice, ww_slice_step(slice, spot, 1))) == WW_OPEN)
        spot = ww_slice_step(slice, spot, 1);
    if (under == WW_SOLID)
        *walker = (ww_walker){spot, 0};
    return under == WW_SOLID;
}

static ww_status walk_enclosing(ww_slice *slice, ww_walker walker,
                                const ww_contour_options *options, ww_state_list *states,
                                ww_outline *outline, ww_error *error) {
    const ww_contour_options whole_lap = ww_contour_defaults();
    do
        WW_TRY(walk(slice, walker, &whole_lap, states, outline, error));
    while (outline->island && leave_island(slice, states, &walker));
    if (outline->island)
        outline->stop = WW_CONTOUR_LEFT_WORLD;
    else if (options->has_goal || options->max_steps != UINT64_MAX)
        return walk(slice, walker, options, states, outline, error);
    return WW_OK;
}

static ww_status trace(ww_slice *slice, ww_walker start, const ww_contour_options *options,
                       ww_state_list *states, ww_contour *contour, ww_error *error) {
    WW_TRY(ww_slice_place(slice, &start, options->seek_surface, error));
    WW_TRY((options->enclosing ? walk_enclosing : walk)(slice, start, options, states,
                                                        &contour->walk, error));
    return options->all ? ww_slice_outlines(slice, start, states, contour, error) : WW_OK;
}

/* Points each outline at its states, and brings the outer ones to the front. */
static void arrange(ww_contour *contour) {
    const ww_contour_state *next = contour->walk.states + contour->walk.count;
    size_t outer = 0;
    for (size_t i = 0; i < contour->outline_count; i++) {
        ww_outline outline = contour->outlines[i];
        outline.states = next;
        next += outline.count;
        size_t place = outline.island ? i : outer++;
        contour->outlines[i] = contour->outlines[place];
        contour->outlines[place] = outline;
    }
}

ww_status ww_slice_contour(ww_slice *slice, ww_cell start, const ww_contour_options *options,
                           ww_contour *contour, ww_error *error) {
    *contour = (ww_contour){.allocator = *slice->allocator};
    WW_TRY(ww_contour_options_check(options, error));
    ww_contour_options chosen = options ? *options : ww_contour_defaults();
    ww_state_list states = {0};
    slice->progress = chosen.progress;
    ww_status status =
        trace(slice, (ww_walker){ww_slice_spot(slice, start), 0}, &chosen, &states, contour, error);
    if (slice->out_of_memory)
        status = ww_fail_memory(error);
    contour->walk.states = states.items;
    if (status == WW_OK)
        arrange(contour);
    else
        ww_contour_release(contour);
    return status;
}

void ww_contour_release(ww_contour *contour) {
    if (!contour)
        return;
    ww_release(&contour->allocator, (void *)contour->walk.states);
    ww_release(&contour->allocator, contour->outlines);
    *contour = (ww_contour){.allocator = contour->allocator};
}
