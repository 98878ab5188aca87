/* The inside of jump_simulation.h: the obstacles between two spots, and a player among them. */
#ifndef WW_VOXEL_MOVES_JUMP_COURSE_H
#define WW_VOXEL_MOVES_JUMP_COURSE_H

#include <math.h>

#include "voxel/moves/jump_simulation.h"

/* Lengths are in blocks from the feet at the start, in a frame turned so that the move leads along
 * its first axis. A move therefore gives the same bits whichever way it points. */
enum { ALONG, ACROSS, UP };

enum {
    MAX_BOXES = 128,
    MARGIN = 8, /* columns; no player gets so far from the start */
    LONGEST_IN_AIR = 48,
    DEEPEST_LOOK = 32 /* cells; a player who is not over the end by then has missed it */
};

#define HALF_WIDTH 0.3
#define STEP_HEIGHT 0.6
#define AIR_INERTIA 0.91
#define PLAIN_FRICTION 0.6
#define HAZARD_MARGIN 0.06
#define LANDING_MARGIN 0.02 /* the least overlap with a floor that counts, since clients differ */
#define RUN_OFF_MARGIN 0.1  /* the same where the takeoff cannot be put off */
#define CONTACT 1e-7

/* Where the player's feet cannot be, both ends excluded. */
typedef struct ww_jump_box {
    double min[3], max[3];
    bool bears;
} ww_jump_box;

typedef struct ww_jump_boxes {
    int count;
    ww_jump_box items[MAX_BOXES];
} ww_jump_boxes;

typedef struct ww_jump_course {
    ww_offset offset;
    bool is_barred, is_off_centre;
    int leftmost, rightmost;       /* of the columns that are surveyed */
    uint16_t surveyed[2 * MARGIN]; /* a bit for each column, by along and across plus MARGIN */
    bool bends;
    double waypoint[2], end[3];
    ww_hold hold;     /* at the end */
    double low_step;  /* how far under the end a landing may be, as on a stair's low half */
    bool must_centre; /* over the end, for what is there to break the fall */
    double friction, stickiness, jump_speed; /* of the floor at the start */
    bool has_top_rung;                       /* to take off from; `top_rung` is a place on it */
    double top_rung[3];
    double ladder_bottom, ladder_top; /* of the one that the player starts on; else both 0 */
    ww_jump_boxes solids, hazards;
} ww_jump_course;

/* Turns a level vector into the frame of a move along the straight heading `ahead`. */
void ww_turn_level(int ahead, double x, double z, double turned[2]);

/* False if there are too many obstacles, or plainly no way past them. */
bool ww_lay_out_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                     ww_jump_course *way);

typedef enum ww_jump_outcome { UNDER_WAY, ARRIVED, FELL_SHORT, FAILED } ww_jump_outcome;

typedef struct ww_jumper {
    double at[3], speed[3];
    double peak;
    double range; /* as coasting_range gives it; 0 if it must be worked out again */
    bool sprints, on_ground, jumped;
    bool holds_jump; /* on a ladder, even when heading down */
    bool is_sliding; /* along a wall, in the last tick */
    bool met_ceiling;
    bool met_wall;     /* no lower than an end that has a floor */
    bool met_obstacle; /* a wall at any height that cannot be the side of the end's floor */
} ww_jumper;

static inline double ww_jump_distance(const double a[3], const double b[3]) {
    double along = a[ALONG] - b[ALONG], across = a[ACROSS] - b[ACROSS];
    return sqrt(along * along + across * across);
}

/* Moves feet that are on the ground toward an off-centre takeoff. False if they get nowhere. */
bool ww_creep(const ww_jump_course *way, int heading, double at[3]);

/* Whether the body meets nothing there; and whether it also has a floor. */
bool ww_is_clear(const ww_jump_course *way, const double at[3]);
bool ww_can_rest(const ww_jump_course *way, const double at[3]);

ww_jump_outcome ww_jump_tick(const ww_jump_course *way, ww_jumper *player, bool jumps);

#endif
