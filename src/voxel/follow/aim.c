#include "voxel/follow/aim.h"

#include "voxel/follow/maneuver.h"

#define SIGHT_STEP 0.04 /* less than the thinnest block */
#define HIDDEN 100      /* what it takes off a face's merit that it cannot be seen */

/* A block's top comes first: another is best set on it. */
static const ww_cell FACES[] = {{0, 1, 0}, {1, 0, 0},  {-1, 0, 0},
                                {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};

/* The bounds of a block's shape, or the middle of its cell if it has none. */
static ww_bounds outline_of(ww_physics *physics, ww_cell cell) {
    const ww_block_form *form = ww_form_at(physics, cell.x, cell.y, cell.z);
    const ww_shape_box *boxes = ww_block_boxes(form);
    const double corner[3] = {cell.x, cell.y, cell.z};
    ww_bounds outline;
    for (int axis = 0; axis < 3; axis++) {
        int least = WW_SHAPE_UNITS / 2 - 2, most = WW_SHAPE_UNITS / 2 + 2;
        for (int i = 0; i < form->box_count; i++) {
            least = i == 0 ? boxes[i].min[axis] : WW_MIN(least, boxes[i].min[axis]);
            most = i == 0 ? boxes[i].max[axis] : WW_MAX(most, boxes[i].max[axis]);
        }
        outline.min[axis] = corner[axis] + WW_MAX(least, 0) / (double)WW_SHAPE_UNITS;
        outline.max[axis] = corner[axis] + WW_MIN(most, WW_SHAPE_UNITS) / (double)WW_SHAPE_UNITS;
    }
    return outline;
}

/* On one face of the outline: its middle, or with `toward` set, nearer to the eyes' side of it. */
static ww_vector point_on(const ww_bounds *outline, ww_cell face, ww_vector eyes, double toward) {
    const int side[3] = {face.x, face.y, face.z};
    const double from[3] = {eyes.x, eyes.y, eyes.z};
    double point[3];
    for (int axis = 0; axis < 3; axis++) {
        double half = (outline->max[axis] - outline->min[axis]) / 2;
        double middle = outline->min[axis] + half;
        double lean = fmax(-half, fmin(from[axis] - middle, half)) * toward;
        point[axis] = middle + (side[axis] ? side[axis] * half : lean);
    }
    return (ww_vector){point[WW_X], point[WW_Y], point[WW_Z]};
}

static bool is_in_sight(ww_physics *physics, ww_vector eyes, ww_vector point, ww_cell clicked) {
    ww_vector line = {point.x - eyes.x, point.y - eyes.y, point.z - eyes.z};
    int samples = (int)(sqrt(line.x * line.x + line.y * line.y + line.z * line.z) / SIGHT_STEP);
    for (int i = 1; i < samples; i++) {
        double share = (double)i / samples, size = 1e-3;
        ww_vector at = {eyes.x + line.x * share, eyes.y + line.y * share, eyes.z + line.z * share};
        ww_cell cell = ww_cell_of(at);
        ww_bounds dot = {{at.x - size, at.y - size, at.z - size},
                         {at.x + size, at.y + size, at.z + size}};
        if (!ww_same_cell(cell, clicked) && ww_is_obstructed(physics, dot))
            return false;
    }
    return true;
}

/* Aims at one face. Gives how far in front of it the eyes are, less HIDDEN if they cannot see it.
 */
static double aim_at_face(ww_physics *physics, ww_vector eyes, ww_action *action) {
    static const double LEANS[] = {0.8, -0.8, 0};
    ww_bounds outline = outline_of(physics, action->clicked);
    ww_cell face = action->face;
    ww_vector middle = action->point = point_on(&outline, face, eyes, 0);
    double before =
        (eyes.x - middle.x) * face.x + (eyes.y - middle.y) * face.y + (eyes.z - middle.z) * face.z;
    for (size_t i = WW_COUNT(LEANS); before > 0.01 && i-- > 0;) {
        ww_vector point = point_on(&outline, face, eyes, LEANS[i]);
        if (is_in_sight(physics, eyes, point, action->clicked)) {
            action->point = point;
            return before;
        }
    }
    return before - HIDDEN;
}

bool ww_aim_at_block(ww_physics *physics, ww_vector eyes, ww_action *action) {
    ww_action candidate = *action;
    candidate.clicked = action->cell;
    double best = -INFINITY;
    for (size_t i = 0; i < WW_COUNT(FACES); i++) {
        candidate.face = FACES[i];
        double merit = aim_at_face(physics, eyes, &candidate);
        if (merit > best) {
            best = merit;
            *action = candidate;
        }
    }
    return best > 0;
}

/* Narrows `span`, in multiples of `heading` from `from`, to where that line is between `min` and
 * `max`. True if that has moved its start. */
static bool clip(double from, double heading, double min, double max, double span[2]) {
    double step = heading != 0 ? heading : 1e-12;
    double to_min = (min - from) / step, to_max = (max - from) / step, start = span[0];
    span[0] = fmax(start, fmin(to_min, to_max));
    span[1] = fmin(span[1], fmax(to_min, to_max));
    return span[0] > start;
}

bool ww_aim_along(ww_physics *physics, ww_vector eyes, ww_vector heading, ww_action *action) {
    ww_bounds outline = outline_of(physics, action->cell);
    double span[2] = {0, INFINITY}, low = outline.min[WW_Y], high = outline.max[WW_Y];
    ww_cell side = {0};
    if (clip(eyes.x, heading.x, outline.min[WW_X], outline.max[WW_X], span))
        side = (ww_cell){heading.x > 0 ? -1 : 1, 0, 0};
    if (clip(eyes.z, heading.z, outline.min[WW_Z], outline.max[WW_Z], span))
        side = (ww_cell){0, 0, heading.z > 0 ? -1 : 1};
    double middle = (span[0] + span[1]) / 2, inset = (high - low) / 8;
    const struct {
        bool faces_eyes;
        ww_cell face;
        double along, y;
    } aims[] = {{span[0] > 0, side, span[0], fmax(low + inset, fmin(eyes.y, high - inset))},
                {eyes.y > high, {0, 1, 0}, middle, high},
                {eyes.y < low, {0, -1, 0}, middle, low}};
    for (size_t i = 0; i < WW_COUNT(aims) && span[0] < span[1]; i++) {
        ww_vector point = {eyes.x + heading.x * aims[i].along, aims[i].y,
                           eyes.z + heading.z * aims[i].along};
        if (aims[i].faces_eyes && is_in_sight(physics, eyes, point, action->cell)) {
            action->face = aims[i].face;
            action->point = point;
            return true;
        }
    }
    return false;
}

bool ww_aim_to_place(ww_physics *physics, ww_vector eyes, ww_action *action) {
    ww_action candidate = *action;
    ww_cell cell = action->cell;
    double best = -INFINITY;
    bool is_visible = false;
    for (size_t i = 0; i < WW_COUNT(FACES); i++) {
        ww_cell face = candidate.face = FACES[i];
        candidate.clicked = (ww_cell){cell.x - face.x, cell.y - face.y, cell.z - face.z};
        uint32_t traits =
            ww_form_at(physics, cell.x - face.x, cell.y - face.y, cell.z - face.z)->traits;
        double merit = aim_at_face(physics, eyes, &candidate);
        bool sees = merit > 0;
        /* Of hidden faces, the nearest is the one to lean out for. */
        merit = (sees ? HIDDEN : 0) + (traits & WW_TRAIT_CUBE ? 10 : 0) -
                ww_distance_xz(candidate.point, eyes);
        if (!(traits & WW_TRAIT_SOLID) || traits & WW_TRAIT_REPLACEABLE)
            merit -= 10 * HIDDEN;
        if (merit > best) {
            best = merit;
            is_visible = sees;
            *action = candidate;
        }
    }
    return is_visible;
}
