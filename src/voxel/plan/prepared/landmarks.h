/* The costs between a few far cells and all others of an area. By the triangle inequality they
 * bound the cost between any two, far more tightly than distance does (Goldberg and Harrelson's
 * ALT). */
#ifndef WW_VOXEL_PLAN_PREPARED_LANDMARKS_H
#define WW_VOXEL_PLAN_PREPARED_LANDMARKS_H

#include "voxel/moves/edge_cache.h"
#include "voxel/plan/goals.h"

enum {
    WW_LANDMARKS = 16,
    WW_LANDMARK_UNIT = 8, /* of cost */

    /* The graph reaches this far past the area, which is further than one breath takes a diver. */
    WW_LANDMARK_MARGIN = 48
};

/* In units, rounded down. The largest value stands for anything from there up, or no route. */
typedef struct ww_landmark_row {
    uint16_t from[WW_LANDMARKS], to[WW_LANDMARKS];
} ww_landmark_row;

typedef struct ww_landmarks {
    ww_cache cache;
    uint64_t revision;
    ww_box area;
    bool is_whole_world;

    /* The bounds stay admissible for any abilities that are a subset of these. */
    uint32_t pace, forbidden_flags;
    int32_t max_damage;
    bool water_bucket, sprint_swims;

    ww_cell_table patches; /* numbers, by corner */
    uint32_t *row_numbers; /* by patch and place in it; 0 for a cell that has none */
    ww_landmark_row *rows;
    size_t row_count;
} ww_landmarks;

/* NULL if memory ran out. */
ww_landmarks *ww_landmarks_create(const ww_allocator *allocator);

/* The world's, if they are current and serve the cost model; else NULL. */
const ww_landmarks *ww_landmarks_for(const ww_world *world, const ww_cost_model *model);

/* The row numbers of the patch that holds `cell`, or NULL. */
const uint32_t *ww_landmark_patch(const ww_landmarks *landmarks, ww_cell cell);

static inline uint32_t ww_landmark_row_number(const ww_landmarks *landmarks, ww_cell cell) {
    const uint32_t *patch = ww_landmark_patch(landmarks, cell);
    return patch ? patch[ww_patch_cell(cell)] : 0;
}

/* Landmarks turned on one search's goals. */
typedef struct ww_landmark_heuristic {
    const ww_landmarks *landmarks; /* NULL where they cannot help */
    ww_landmark_row goals;         /* the least cost to one from each, and the greatest back */
    ww_box box;                    /* round the goals */
    uint32_t straight;
} ww_landmark_heuristic;

/* For a search that starts with its head in the air. */
ww_landmark_heuristic ww_landmark_heuristic_for(const ww_goals *goals, const ww_cost_model *model);

/* No more than the cost from the cell of this row to a goal. */
uint32_t ww_landmark_estimate(const ww_landmark_heuristic *landmark_heuristic, uint32_t row,
                              ww_cell cell);

#endif
