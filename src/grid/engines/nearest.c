/* For `nearest`: finds the cells that tie for the least distance to a goal, which then become the
 * goals of an ordinary search. It halves the map again and again, and drops each box that lies too
 * far from every goal. */
#include "grid/bucket_astar.h"
#include "grid/kd_tree.h"
#include "grid/search.h"

#define LEAF_CELLS 16

/* Each box on the way down to a leaf leaves one other waiting, and a map has at most 2^30 cells. */
#define MOST_BOXES 40

typedef struct box {
    int32_t least[3], most[3];
    double squared_distance; /* to the nearest goal */
} box;

typedef struct nearest {
    ww_kd_tree goals;
    box boxes[MOST_BOXES];
    size_t box_count;
    double squared_distance;
    ww_points ties;

    /* What can be reached: the start's component, or where those do not tell, a flood's labels. */
    uint32_t component;
    bool floods;
    ww_bucket_astar flood;
} nearest;

static double measure(nearest *state, const box *cells) {
    ww_bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        double shift = axis < 2 ? state->goals.space.shift[axis] : 0;
        bounds.least.along[axis] = cells->least[axis] + WW_MIN(shift, 0);
        bounds.most.along[axis] = cells->most[axis] + WW_MAX(shift, 0);
    }
    return ww_kd_tree_nearest(&state->goals, &bounds, state->squared_distance);
}

static bool learn_reach(ww_search *search, nearest *state) {
    const ww_movement *movement = &search->options.movement;
    state->floods =
        search->target == WW_NEAREST_REACHABLE && !ww_has_components(search->ground, movement);
    if (state->floods)
        return ww_bucket_astar_begin(&state->flood, search->ground,
                                     &(ww_bucket_rules){.movement = *movement}, &search->from, 1);
    if (search->target == WW_NEAREST_FLOORS)
        return true;
    if (!ww_label_components(search->components, search->ground, ww_connects_diagonally(movement)))
        return false;
    state->component = ww_component_at(search->components, search->ground, search->from);
    return true;
}

static bool begin(ww_search *search, void *memory) {
    nearest *state = memory;
    const ww_grid *ground = search->ground;
    state->boxes[0] =
        (box){.most = {ground->width - 1, ground->layer_rows - 1, WW_MAX(ground->depth - 1, 0)}};
    state->box_count = 1;
    state->squared_distance = INFINITY;
    state->ties.count = 0;
    return ww_kd_tree_build(&state->goals, &search->goals.space, &search->asked) &&
           learn_reach(search, state);
}

static bool is_candidate(const ww_search *search, const nearest *state, ww_point point) {
    if (!ww_is_floor(search->ground, point))
        return false;
    if (state->floods)
        return state->flood.labels.cells[ww_cell_at(search->ground, point)] != 0;
    return search->target == WW_NEAREST_FLOORS ||
           ww_component_at(search->components, search->ground, point) == state->component;
}

static bool consider(const ww_search *search, nearest *state, ww_point point) {
    ww_position at = ww_position_of(&state->goals.space, point);
    double squared =
        ww_kd_tree_nearest(&state->goals, &(ww_bounds){at, at}, state->squared_distance);
    if (squared > state->squared_distance)
        return true;
    if (squared < state->squared_distance)
        state->ties.count = 0;
    state->squared_distance = squared;
    return WW_APPEND(&search->grid->host.allocator, &state->ties, point);
}

static bool scan_leaf(const ww_search *search, nearest *state, const box *leaf) {
    for (int32_t z = leaf->least[2]; z <= leaf->most[2]; z++)
        for (int32_t y = leaf->least[1]; y <= leaf->most[1]; y++)
            for (int32_t x = leaf->least[0]; x <= leaf->most[0]; x++) {
                ww_point point = {x, y + z * search->ground->layer_rows};
                if (is_candidate(search, state, point) && !consider(search, state, point))
                    return false;
            }
    return true;
}

static bool visit_box(const ww_search *search, nearest *state, box whole) {
    if (whole.squared_distance > state->squared_distance)
        return true;
    int32_t cells = 1, longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        cells *= whole.most[axis] - whole.least[axis] + 1;
        if (whole.most[axis] - whole.least[axis] > whole.most[longest] - whole.least[longest])
            longest = axis;
    }
    if (cells <= LEAF_CELLS)
        return scan_leaf(search, state, &whole);
    box halves[2] = {whole, whole};
    halves[0].most[longest] = (whole.least[longest] + whole.most[longest]) / 2;
    halves[1].least[longest] = halves[0].most[longest] + 1;
    for (int i = 0; i < 2; i++)
        halves[i].squared_distance = measure(state, &halves[i]);
    bool nearer = halves[1].squared_distance < halves[0].squared_distance;
    state->boxes[state->box_count++] = halves[!nearer];
    state->boxes[state->box_count++] = halves[nearer];
    return true;
}

static bool advance(ww_search *search, void *memory, uint64_t nodes) {
    nearest *state = memory;
    if (state->floods && state->flood.in_ring) {
        uint64_t before = state->flood.expanded;
        bool has_room = ww_bucket_astar_expand(&state->flood, nodes, nodes, INFINITY);
        search->expanded += state->flood.expanded - before;
        return has_room;
    }
    for (uint64_t done = 0; done < nodes && state->box_count; done += LEAF_CELLS) {
        search->scanned += LEAF_CELLS;
        if (!visit_box(search, state, state->boxes[--state->box_count]))
            return false;
    }
    if (state->box_count)
        return true;
    search->outcome = WW_FOUND;
    ww_route_options exact = {.movement = search->options.movement};
    return ww_gather_goals(&search->goals, search->ground, &state->ties, &exact);
}

/* It is asked for a route only when a budget has run out, and has none but the start. */
static bool write_route(ww_search *search, void *memory) {
    (void)memory;
    return WW_APPEND(&search->grid->host.allocator, &search->points, search->from);
}

static void release(void *memory, const ww_allocator *allocator) {
    nearest *state = memory;
    ww_kd_tree_release(&state->goals, allocator);
    ww_release(allocator, state->ties.items);
    ww_bucket_astar_release(&state->flood, allocator);
}

const ww_engine ww_nearest_engine = {sizeof(nearest), WW_SLOT_NEAREST, begin,
                                     advance,         write_route,     release};
