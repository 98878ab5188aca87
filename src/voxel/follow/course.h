/* The follower's own copy of a route, and how far along it the player is. */
#ifndef WW_VOXEL_FOLLOW_COURSE_H
#define WW_VOXEL_FOLLOW_COURSE_H

#include "base/memory.h"
#include "voxel/follow/leg.h"
#include "wendway/planner.h"

/* What the follower knows of a step. */
typedef struct ww_step_note {
    uint64_t surroundings; /* a hash of the blocks that the move passes */
    size_t first_job;      /* where the step's cells to use, dig and place begin in `jobs` */
    int32_t jobs_done;
} ww_step_note;

typedef struct ww_course {
    ww_plan plan; /* its steps are those below; with none there is no course */
    WW_LIST(ww_step) steps;
    WW_LIST(ww_step_note) notes;
    WW_LIST(ww_cell) jobs;
    size_t reached;    /* the last step that the player has passed */
    uint64_t revision; /* of the world that the first hash was taken from */
} ww_course;

/* Keeps the steps before `joint`, and from there on takes those of `plan`, which starts at that
 * step. With 0 it replaces them all. False, with no course left, if memory ran out. */
bool ww_course_splice(ww_course *course, ww_physics *physics, size_t joint, const ww_plan *plan);

void ww_course_drop(ww_course *course);
void ww_course_release(ww_course *course, const ww_allocator *allocator);

static inline ww_vector ww_centre_of(const ww_step *step) {
    return (ww_vector){step->cell.x + 0.5, step->feet, step->cell.z + 0.5};
}

/* Whether blocks must still be changed before the move to step `index`. */
static inline bool ww_course_has_jobs(const ww_course *course, size_t index) {
    const ww_step *step = &course->steps.items[index];
    return course->notes.items[index].jobs_done <
           step->use_count + step->dig_count + step->place_count;
}

/* The last step, at most `last`, that can be reached without a halt to work or to get breath. */
size_t ww_course_next_halt(const ww_course *course, size_t last, int32_t breath);

/* The step from `first` to `last` that a supported player is closest to. False if none is near. */
bool ww_course_locate(const ww_course *course, size_t first, size_t last, const ww_player *player,
                      size_t *index);

/* Whether a block has changed along the next stretch. */
bool ww_course_is_disturbed(const ww_course *course, ww_physics *physics);

/* Takes the blocks along the next stretch as they are now, after the player's own work. */
void ww_course_accept_changes(ww_course *course, ww_physics *physics);

/* How many blocks the rest of the course sets. */
int32_t ww_course_blocks_needed(const ww_course *course);

#endif
