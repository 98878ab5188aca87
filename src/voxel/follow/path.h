/* The follower's own copy of a route, and how far along it the player is. */
#ifndef WW_VOXEL_FOLLOW_PATH_H
#define WW_VOXEL_FOLLOW_PATH_H

#include "base/memory.h"
#include "voxel/follow/maneuver.h"
#include "wendway/planner.h"

/* A player within this many blocks of a step's centre is at that step. */
#define WW_NEAR_STEP 1.3

/* What the follower knows of a step. */
typedef struct ww_step_state {
    uint64_t surroundings; /* a hash of the blocks that the move passes */
    size_t first_job;      /* where the step's cells to use, dig and place begin in `jobs` */
    int32_t jobs_done;
    bool digs_at_rest; /* a dig for it has failed on the way */
    bool prepared;     /* its door has opened, or the bucket is in hand */
} ww_step_state;

typedef struct ww_path {
    ww_plan plan; /* its steps are those below; with none there is no path */
    WW_LIST(ww_step) steps;
    WW_LIST(ww_step_state) states;
    WW_LIST(ww_cell) jobs;
    size_t reached;    /* the last step that the player has passed */
    uint64_t revision; /* of the world that the first hash was taken from */
} ww_path;

/* Keeps the steps before `splice`, and from there on takes those of `plan`, which starts at that
 * step. With 0 it replaces them all. False, with no path left, if memory ran out. */
bool ww_path_splice(ww_path *path, ww_physics *physics, size_t splice, const ww_plan *plan);

void ww_path_drop(ww_path *path);
void ww_path_release(ww_path *path, const ww_allocator *allocator);

static inline ww_vector ww_centre_of(const ww_step *step) {
    return (ww_vector){step->cell.x + 0.5, step->feet, step->cell.z + 0.5};
}

/* How far to the right of its straight line the planner has put the middle of the move to `step`.
 */
static inline double ww_bend_of(const ww_step *step) {
    int dx = step->cell.x - step[-1].cell.x, dz = step->cell.z - step[-1].cell.z;
    double waypoint[2];
    if (step->side == 0)
        return 0;
    ww_bend_waypoint(dx, dz, step->side, waypoint);
    return (waypoint[1] * dx - waypoint[0] * dz) / sqrt(dx * dx + dz * dz);
}

/* The cells that a step names. */
static inline int32_t ww_job_count(const ww_step *step) {
    return step->use_count + step->dig_count + step->place_count;
}

/* Whether the player must still wait for a door, or take the bucket, before the move to step
 * `index`. */
static inline bool ww_path_needs_preparing(const ww_path *path, size_t index) {
    const ww_step *step = &path->steps.items[index];
    return (step->waits_for_door || step->needs_bucket) && !path->states.items[index].prepared;
}

/* Whether there is still anything to do before that move. */
static inline bool ww_path_has_jobs(const ww_path *path, size_t index) {
    return ww_path_needs_preparing(path, index) ||
           path->states.items[index].jobs_done < ww_job_count(&path->steps.items[index]);
}

/* Whether all is open that the plate under step `index` opens, in the way of the next move. */
bool ww_path_door_has_opened(const ww_path *path, ww_physics *physics, size_t index);

/* At most the ticks that the moves from step `from` to step `to` take, without any work. */
double ww_path_travel_ticks(const ww_path *path, size_t from, size_t to);

/* The last step, at most `last`, that can be reached without a halt to work or to get breath. */
size_t ww_path_next_halt(const ww_path *path, size_t last, int32_t breath);

/* The step from `first` to `last` that a supported player is closest to. False if none is near. */
bool ww_path_locate(const ww_path *path, size_t first, size_t last, const ww_player *player,
                    size_t *index);

/* Whether a block has changed along the next stretch. */
bool ww_path_is_disturbed(const ww_path *path, ww_physics *physics);

/* Takes the blocks along the next stretch as they are now, after the player's own work. */
void ww_path_accept_changes(ww_path *path, ww_physics *physics);

/* How many blocks the rest of the path sets. */
int32_t ww_path_blocks_needed(const ww_path *path);

#endif
