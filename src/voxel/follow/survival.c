/* What comes before any route: getting out of harm, and digging free. */
#include "voxel/follow/follower.h"

#define ESCAPE_EVERY 5 /* ticks between searches for a way out of harm */
#define TOO_COLD 80    /* ticks in powder snow, of the 140 after which it hurts */

bool ww_escape(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    bool is_overdue =
        follower->ending != WW_FOLLOW_IDLE && follower->replanning.ticks > WW_LONGEST_ENDING;
    if (tracking->escape_wait > 0 || is_overdue)
        return false;
    tracking->escape_wait = ESCAPE_EVERY;
    tracking->escaping =
        ww_trajectory_escape(&tracking->trajectory, follower->physics, &follower->player);
    return tracking->escaping;
}

/* The highest powder snow that the body is in. */
static bool find_freezing_block(ww_follower *follower, ww_cell *cell) {
    ww_bounds body = ww_body_at(follower->player.position, 0.001, 0.001);
    ww_box cells = ww_cells_of(&body);
    bool found = false;
    WW_EACH_CELL (cells)
        if (ww_form_at(follower->physics, x, y, z)->traits & WW_TRAIT_POWDER_SNOW &&
            (!found || y > cell->y)) {
            *cell = (ww_cell){x, y, z};
            found = true;
        }
    return found;
}

/* The block to dig first for a player who is buried. Sand and gravel are dug whatever the abilities
 * say, since they fell there, and so is powder snow that has been waded in for too long. */
static bool find_burying_block(ww_follower *follower, ww_cell *cell) {
    ww_vector at = follower->player.position;
    for (int above = 1; above >= 0; above--) {
        *cell = ww_cell_of((ww_vector){at.x, at.y + above + 0.5, at.z});
        uint32_t traits = ww_form_at(follower->physics, cell->x, cell->y, cell->z)->traits;
        if (traits & WW_TRAIT_CUBE && traits & WW_TRAIT_FALLS)
            return true;
    }
    return follower->player.frozen > TOO_COLD && !follower->player.effects.creative &&
           find_freezing_block(follower, cell);
}

static bool dig_free(ww_follower *follower, ww_command *command) {
    ww_pending_action *job = &follower->tracking.rescue;
    ww_cell cell;
    if (!find_burying_block(follower, &cell)) {
        *job = (ww_pending_action){0};
        return false;
    }
    if (job->action.kind == WW_ACTION_NONE || !ww_same_cell(job->action.cell, cell))
        *job = ww_action_to_dig(follower->physics, &follower->player,
                                &follower->options.plan.abilities, cell);
    if (!job->under_way && job->attempts == 0 && job->ticks == 0)
        ww_reset_path(follower, WW_RESET_BLOCK_CHANGED);
    follower->replanning.ticks = 0;
    command->controls = (ww_controls){0};
    if (!ww_perform_action(job, follower->physics, &follower->player, &follower->seen, command))
        ww_give_up(follower, WW_FOLLOW_STUCK);
    return follower->ending == WW_FOLLOW_IDLE;
}

/* A maneuver may end before the whole body is out of the harm that it was to cross. */
static bool means_to_cross_harm(const ww_tracking *tracking) {
    const ww_maneuver *current = &tracking->trajectory.maneuvers[tracking->trajectory.next];
    return ww_has_maneuvers(tracking) &&
           (current->crosses_harm || (tracking->trajectory.next > 0 && current[-1].crosses_harm));
}

/* Lava does not hurt in creative, but no route on foot begins in it. */
static bool must_leave(ww_follower *follower) {
    const ww_player *player = &follower->player;
    return !player->effects.creative ||
           (!ww_has_path(follower) && !player->flying &&
            ww_traits_around(follower->physics, player->position) & WW_TRAIT_LAVA);
}

bool ww_leave_harm(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    const ww_player *player = &follower->player;
    tracking->escape_wait -= tracking->escape_wait > 0;
    bool is_hurting = must_leave(follower) && ww_touches_harm(follower->physics, player, 0);
    if (is_hurting && !means_to_cross_harm(tracking) && ww_escape(follower) &&
        follower->ending == WW_FOLLOW_IDLE)
        ww_reset_path(follower, WW_RESET_OFF_ROUTE);
    command->state = tracking->escaping ? WW_FOLLOW_MOVING : WW_FOLLOW_WORKING;
    return tracking->escaping ||
           (follower->ending == WW_FOLLOW_IDLE && dig_free(follower, command));
}
