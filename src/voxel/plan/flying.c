#include "voxel/plan/flying.h"

#include <math.h>

#include "voxel/plan/dig_grid.h"
#include "voxel/plan/endpoints.h"

enum { SIDE = WW_PATCH_SIDE, CENTRE = SIDE / 2 };

/* Rising or sinking takes nothing from the level speed. */
static double flight_cost(const ww_cost_model *model, double dx, double dy, double dz) {
    return fmax(sqrt(dx * dx + dz * dz) * model->flight_pace, fabs(dy) * WW_FLIGHT_RISE_PACE);
}

/* ---- The search ---- */

typedef struct flier {
    ww_astar *search;
    ww_astar_tile *tile;
    uint32_t number;
    ww_cell cell;
} flier;

/* The cell lies in the flier's tile or one next to it. */
static uint32_t locate(const flier *from, ww_cell cell) {
    ww_cell corner = from->tile->patch.corner;
    return ww_astar_tile_near(from->search, from->tile, cell.x - corner.x, cell.y - corner.y,
                              cell.z - corner.z) +
           ww_patch_cell(cell);
}

static uint32_t kind_at(const flier *from, ww_cell cell) {
    uint32_t at = locate(from, cell);
    return from->search->grid.items[at] & WW_GRID_KIND;
}

static bool can_hover(const flier *from, ww_cell cell) {
    if (kind_at(from, cell) || kind_at(from, ww_cell_above(cell, 1)))
        return false;
    if (kind_at(from, ww_cell_above(cell, -1)) != WW_GRID_OTHER)
        return true;
    ww_overlay overlay = ww_overlay_of(from->search->reader.world);
    return ww_body_fits(&overlay, cell, cell.y * WW_BLOCK);
}

static bool is_all_air(ww_graph_reader *reader, ww_box box) {
    uint32_t filled = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y = (y | 15) + 1) {
        const ww_masks *masks = ww_read_masks(reader, box.min.x >> 4, y >> 4, box.min.z >> 4);
        uint32_t levels = (2U << (WW_MIN(box.max.y, y | 15) & 15)) - (1U << (y & 15));
        for (int32_t z = box.min.z; z <= box.max.z; z++)
            for (int32_t x = box.min.x; x <= box.max.x; x++)
                filled |= masks->columns[ww_section_cell(x, 0, z)] & (levels | levels << 16);
    }
    return !filled;
}

/* Whether a player can fly anywhere in the tile, and has no reason to stop in it. Its centre then
 * stands for all of it. */
static bool is_open_sky(ww_astar *search, ww_astar_tile *tile) {
    if (!tile->sky_checked) {
        ww_box box = ww_tile_box(tile);
        tile->is_sky = is_all_air(&search->reader, ww_box_grown(box, 0, 1)) &&
                       ww_box_holds(search->work_bounds, box.min) &&
                       ww_box_holds(search->work_bounds, box.max) &&
                       ww_astar_in_bounds(search, box.min) && ww_astar_in_bounds(search, box.max) &&
                       ww_astar_has_uniform_costs(search, tile) &&
                       ww_goals_are_far_from(&search->goals, box);
        tile->sky_checked = true;
    }
    return tile->is_sky;
}

static bool is_in_open_sky(const flier *from, ww_cell cell) {
    uint32_t at = locate(from, cell);
    return is_open_sky(from->search, &from->search->tiles.items[at / WW_PATCH_CELLS]);
}

enum { IN_THE_OPEN = 100 };

static void fly_to(const flier *from, ww_cell to, uint32_t percent) {
    ww_astar *search = from->search;
    ww_cell step = {to.x - from->cell.x, to.y - from->cell.y, to.z - from->cell.z};
    if (!ww_box_holds(search->work_bounds, to))
        return;
    uint32_t cost = (uint32_t)flight_cost(&search->model, step.x, step.y, step.z) * percent / 100;
    if (!ww_astar_has_uniform_costs(search, from->tile)) {
        ww_overlay overlay = ww_overlay_of(search->reader.world);
        ww_successor move = {
            .edge = {.dx = step.x, .dy = step.y, .dz = step.z, .fixed = cost, .move = WW_MOVE_FLY}};
        cost = ww_move_cost(&search->model, &overlay, from->cell, &move);
    }
    uint32_t before = search->labels.items[from->number].cost;
    if (cost <= WW_MAX_ROUTE_COST - before)
        ww_astar_offer_work(search, to,
                            (ww_label){.at = locate(from, to),
                                       .cost = before + cost,
                                       .parent = from->number,
                                       .edge = search->flight_edge});
}

static ww_cell toward(ww_cell cell, int heading, int distance) {
    return heading < WW_UPWARD ? ww_cell_ahead(cell, heading, distance, 0)
                               : ww_cell_above(cell, heading == WW_UPWARD ? distance : -distance);
}

static bool is_diagonal(int heading) {
    return heading >= WW_STRAIGHT_HEADINGS && heading < WW_LEVEL_HEADINGS;
}

/* To each of the tile's own cells from which a step along `heading` leaves it. */
static void fly_to_face(const flier *from, int heading) {
    ww_box face = ww_tile_box(from->tile);
    ww_box next = {toward(face.min, heading, SIDE - 1), toward(face.max, heading, SIDE - 1)};
    face = ww_box_overlap(face, next);
    for (int32_t y = face.min.y; y <= face.max.y; y++)
        for (int32_t z = face.min.z; z <= face.max.z; z++)
            for (int32_t x = face.min.x; x <= face.max.x; x++)
                fly_to(from, (ww_cell){x, y, z}, IN_THE_OPEN);
}

/* There is no use in rising but to get over something, or toward a goal. */
static void fly_from_centre(const flier *from) {
    const ww_goals *goals = &from->search->goals;
    bool is_free[WW_HEADINGS], has_obstacle = false;
    for (int heading = 0; heading < WW_HEADINGS; heading++) {
        ww_cell next = toward(from->cell, heading, SIDE);
        if (is_diagonal(heading) && !(is_free[heading - 4] && is_free[(heading - 3) % 4]))
            continue;
        is_free[heading] = is_in_open_sky(from, next);
        if (is_free[heading] && heading != WW_UPWARD)
            fly_to(from, next, IN_THE_OPEN);
        if (is_free[heading] || is_diagonal(heading) ||
            ww_count_chunks_near(goals->world, next, 0).unknown)
            continue;
        fly_to_face(from, heading);
        has_obstacle = true;
    }
    ww_cell above = ww_cell_above(from->cell, SIDE);
    if (is_free[WW_UPWARD] &&
        (has_obstacle || ww_goals_distance(goals, above) < ww_goals_distance(goals, from->cell)))
        fly_to(from, above, IN_THE_OPEN);
}

static void fly_to_neighbours(const flier *from, bool is_in_sky) {
    bool is_free[WW_HEADINGS];
    for (int heading = 0; heading < WW_HEADINGS; heading++) {
        ww_cell next = toward(from->cell, heading, 1);
        is_free[heading] =
            (!is_diagonal(heading) || (is_free[heading - 4] && is_free[(heading - 3) % 4])) &&
            can_hover(from, next);
        if (is_free[heading] && !(is_in_sky && is_in_open_sky(from, next)))
            fly_to(from, next, heading < WW_UPWARD ? WW_FLIGHT_AMONG_BLOCKS : IN_THE_OPEN);
    }
}

/* Among air and whole cubes, flying gets wherever walking does. */
static bool has_use_for_feet(const flier *from) {
    uint32_t floor = kind_at(from, ww_cell_above(from->cell, -1));
    if (floor != WW_GRID_CUBE || from->search->allowed_work[true])
        return floor;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        for (int rise = -1; rise <= 1; rise++)
            if (kind_at(from, ww_cell_ahead(from->cell, heading, 1, rise)) == WW_GRID_OTHER)
                return true;
    return false;
}

bool ww_astar_expand_flight(ww_astar *search, uint32_t number, ww_cell cell) {
    const ww_label label = search->labels.items[number];
    flier from = {search, &search->tiles.items[label.at / WW_PATCH_CELLS], number, cell};
    if (!(label.flags & WW_LABEL_WORKED) && !can_hover(&from, cell)) {
        /* On a slab, on a ladder or afloat. */
        if (can_hover(&from, ww_cell_above(cell, 1)))
            fly_to(&from, ww_cell_above(cell, 1), IN_THE_OPEN);
        return true;
    }
    bool is_in_sky = is_open_sky(search, from.tile);
    ww_cell corner = from.tile->patch.corner;
    ww_cell centre = {corner.x + CENTRE, corner.y + CENTRE, corner.z + CENTRE};
    if (is_in_sky && ww_same_cell(cell, centre))
        fly_from_centre(&from);
    else if (is_in_sky)
        fly_to(&from, centre, IN_THE_OPEN);
    fly_to_neighbours(&from, is_in_sky);
    return has_use_for_feet(&from) || (label.flags & WW_LABEL_WORKED);
}

/* ---- Straight lines ---- */

typedef struct line {
    double from[3], along[3]; /* of the feet */
} line;

/* Whether the body touches a block in `cell` that is `height` high. It keeps a little room at its
 * sides, since a flier drifts. */
static bool meets_block(const line *path, ww_cell cell, double height) {
    const double half_width = 0.4, tall = 1.85;
    const double low[3] = {cell.x - half_width, cell.y - tall, cell.z - half_width};
    const double high[3] = {cell.x + 1 + half_width, cell.y + height, cell.z + 1 + half_width};
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        double below = low[axis] - path->from[axis], above = high[axis] - path->from[axis];
        if (path->along[axis] == 0) {
            if (below >= 0 || above <= 0)
                return false;
            continue;
        }
        enter = fmax(enter, fmin(below / path->along[axis], above / path->along[axis]));
        leave = fmin(leave, fmax(below / path->along[axis], above / path->along[axis]));
    }
    return enter < leave;
}

static ww_box cell_at(const line *path, double part) {
    ww_cell cell = {(int32_t)floor(path->from[0] + path->along[0] * part),
                    (int32_t)floor(path->from[1] + path->along[1] * part),
                    (int32_t)floor(path->from[2] + path->along[2] * part)};
    return (ww_box){cell, cell};
}

static bool is_clear_within(ww_astar *search, ww_cursor *cursor, const line *path, ww_box box) {
    if (search->model.depends_on_place &&
        !ww_costs_are_uniform_in(&search->model, cursor->world, box))
        return false;
    for (int32_t z = box.min.z; z <= box.max.z; z++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            for (int32_t y = box.min.y; y <= box.max.y; y++) {
                unsigned form = ww_form_index(ww_cursor_block(cursor, x, y, z));
                unsigned kind = search->reader.edge_table->kind_of_form[form];
                bool may_be_fence = kind == WW_CELL_OTHER && ww_forms[form].box_count;
                if (kind != WW_CELL_AIR &&
                    meets_block(path, (ww_cell){x, y, z}, may_be_fence ? 1.5 : 1))
                    return false;
            }
    return true;
}

static line line_between(const ww_step *from, const ww_step *to) {
    return (line){{from->cell.x + 0.5, from->feet, from->cell.z + 0.5},
                  {to->cell.x - from->cell.x, to->feet - from->feet, to->cell.z - from->cell.z}};
}

static bool is_clear(ww_astar *search, const ww_step *from, const ww_step *to) {
    enum { PIECE = 3 }; /* blocks of the line whose surroundings are read together */
    ww_cursor cursor = {.world = search->reader.world};
    line path = line_between(from, to);
    double longest = fmax(fmax(fabs(path.along[0]), fabs(path.along[2])), fabs(path.along[1]));
    int pieces = (int)(longest / PIECE) + 1;
    bool clear = true;
    for (int i = 0; i < pieces && clear; i++) {
        ww_box box = ww_box_around(cell_at(&path, (double)i / pieces),
                                   cell_at(&path, (double)(i + 1) / pieces));
        box = ww_box_grown(box, 1, 1);
        box.max.y++;
        clear = is_clear_within(search, &cursor, &path, box);
    }
    search->out_of_memory |= cursor.out_of_memory;
    return clear;
}

static bool goes_straight_on(const ww_step *before, const ww_step *at, const ww_step *after) {
    line first = line_between(before, at), second = line_between(at, after);
    for (int axis = 0; axis < 3; axis++)
        if (first.along[axis] * second.along[(axis + 1) % 3] !=
                first.along[(axis + 1) % 3] * second.along[axis] ||
            first.along[axis] * second.along[axis] < 0)
            return false;
    return true;
}

/* A step from `first` to `last`, as late as a few tries can find, that is in sight of `from`. */
static size_t last_in_sight(ww_astar *search, const ww_step *from, const ww_step *steps,
                            size_t first, size_t last) {
    while (first < last && goes_straight_on(from, &steps[first], &steps[first + 1]))
        first++;
    for (size_t tried = last; first < last; tried = (first + last + 1) / 2)
        if (is_clear(search, from, &steps[tried]))
            first = tried;
        else
            last = tried - 1;
    return first;
}

static void straighten_once(ww_steps *steps, ww_astar *search) {
    enum { TO_TURN = 4 * WW_TICK };
    ww_step *list = steps->list.items;
    size_t kept = 1;
    double saved = 0;
    for (size_t next = 1, last = 0; next < steps->list.count; next++) {
        const ww_step *from = &list[kept - 1];
        if (list[next].move == WW_MOVE_FLY) {
            for (last = WW_MAX(last, next);
                 last + 1 < steps->list.count && list[last + 1].move == WW_MOVE_FLY;)
                last++;
            next = last_in_sight(search, from, list, next, last);
            line path = line_between(from, &list[next]);
            double cost = flight_cost(&search->model, path.along[0], path.along[1], path.along[2]);
            saved = list[next].cost - from->cost - (ceil(cost) + TO_TURN) / WW_TICK;
        }
        list[kept] = list[next];
        list[kept++].cost -= saved;
    }
    steps->list.count = kept;
}

void ww_straighten_flights(ww_steps *steps, ww_astar *search) {
    /* Sight is not lost once and for all along a route, so the bisection may stop early. */
    straighten_once(steps, search);
    straighten_once(steps, search);
}
