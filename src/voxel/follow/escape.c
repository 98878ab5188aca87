/* Getting out of harm: out of fire, lava, berries, powder snow or a block, and down safely after a
 * blow. It needs no route, so it starts at once, and works even where the goal cannot be reached.
 */
#include <stdlib.h>

#include "voxel/follow/trajectory.h"

#define FURTHEST 12     /* cells sideways */
#define HIGHEST 2       /* and up */
#define LOWEST 4        /* and down */
#define MOST_TICKS 6000 /* of physics in one call */
#define TIME_LIMIT 240  /* for crossing that much lava */

/* What an escape costs, in ticks of harmless walking. */
#define PER_DAMAGE 100
#define PER_HARMFUL_TICK 10

typedef struct search {
    ww_rollout rollout;
    const ww_player *player;
    ww_maneuver best;
    double least; /* its cost */
} search;

static void try_escape(search *escape, ww_target target, ww_takeoff_bit takeoff, bool sneaks) {
    ww_rollout *rollout = &escape->rollout;
    ww_maneuver maneuver = ww_maneuver_to_rest(target);
    maneuver.takeoff = takeoff;
    maneuver.sprint = maneuver.crosses_harm = true;
    maneuver.sneak = sneaks;
    maneuver.time_limit = TIME_LIMIT;
    maneuver.damage = INFINITY;
    ww_player player = *escape->player;
    int32_t began = rollout->ticks;
    rollout->harmful_ticks = 0;
    if (!ww_simulate(rollout, maneuver, &player))
        return;
    maneuver.damage = player.damage - escape->player->damage;
    double cost = PER_DAMAGE * maneuver.damage + PER_HARMFUL_TICK * rollout->harmful_ticks +
                  (rollout->ticks - began);
    if (cost < escape->least) {
        escape->least = cost;
        escape->best = maneuver;
    }
}

static void try_cell(search *escape, ww_cell cell) {
    ww_physics *physics = escape->rollout.physics;
    ww_step step = {.cell = cell};
    if (escape->rollout.ticks > MOST_TICKS || !ww_world_can_stand(physics->world, cell, &step.feet))
        return;
    ww_player there = ww_player_at(ww_centre_of(&step));
    if (ww_touches_harm(physics, &there, 0))
        return;
    ww_target target = ww_target_at(physics, there.position);
    try_escape(escape, target, WW_TAKEOFF_NONE, false);
    try_escape(escape, target, WW_TAKEOFF_AT_ONCE, false);
    if (ww_form_above(physics, escape->player->position, -0.2)->traits & WW_TRAIT_HURTS_ON_TOP)
        try_escape(escape, target, WW_TAKEOFF_NONE, true);
}

bool ww_trajectory_escape(ww_trajectory *trajectory, ww_physics *physics, const ww_player *player) {
    search escape = {.rollout.physics = physics, .player = player, .least = INFINITY};
    ww_cell feet = ww_cell_of(player->position);
    /* Ring by ring, to one past the first that has a way out. */
    for (int32_t ring = 0, last = FURTHEST; ring <= last; ring++) {
        ww_box cells = {{-ring, -LOWEST, -ring}, {ring, HIGHEST, ring}};
        WW_EACH_CELL (cells)
            if (WW_MAX(abs(x), abs(z)) == ring)
                try_cell(&escape, (ww_cell){feet.x + x, feet.y + y, feet.z + z});
        if (escape.least < INFINITY)
            last = WW_MIN(last, ring + 1);
    }
    if (escape.least < INFINITY)
        ww_trajectory_set(trajectory, escape.best);
    return escape.least < INFINITY;
}
