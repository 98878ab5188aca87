/* Giving up a route that a mob is heading for. A mob that keeps cutting the player off could do so
 * for ever, so after enough routes that gained nothing the player keeps to one. */
#include "voxel/follow/follower.h"

#define MOST_IN_VAIN 8     /* routes given up in a row */
#define MOST_EVASIONS 1000 /* for one goal */
#define GAIN 1             /* blocks that count as progress */
#define WAY_PAST 12        /* and that take the player past a mob */
#define CALM 60            /* ticks with no threat, after which the count starts again */

/* A search under way is left to end, and so is work, or neither might ever be done. */
static bool is_busy(const ww_follower *follower) {
    const ww_replanning *replanning = &follower->replanning;
    const ww_tracking *tracking = &follower->tracking;
    return replanning->wanted || replanning->searching || replanning->finished ||
           tracking->job.action.kind != WW_ACTION_NONE || tracking->poured.is_out ||
           follower->surfacing.is_on;
}

static double distance_between(ww_vector a, ww_vector b) {
    return ww_distance_xz(a, b) + fabs(a.y - b.y);
}

static void note_progress(ww_follower *follower) {
    ww_evasion *evasion = &follower->evasion;
    const ww_path *path = &follower->path;
    ww_vector at = follower->player.position;
    double gain = evasion->least_distance - distance_between(at, evasion->aim);
    if (evasion->in_vain > 0 && evasion->calm_ticks < CALM &&
        gain < (evasion->in_vain < MOST_IN_VAIN ? GAIN : WAY_PAST))
        return;
    evasion->in_vain = 0;
    evasion->aim = ww_centre_of(&path->steps.items[path->steps.count - 1]);
    evasion->least_distance = distance_between(at, evasion->aim);
}

void ww_evade_mobs(ww_follower *follower) {
    ww_evasion *evasion = &follower->evasion;
    evasion->has_just_reset = false;
    evasion->calm_ticks += evasion->calm_ticks < CALM;
    if (is_busy(follower) || !ww_mobs_threaten(&follower->mobs, &follower->path))
        return;
    note_progress(follower);
    evasion->calm_ticks = 0;
    if (evasion->in_vain == MOST_IN_VAIN || evasion->count == MOST_EVASIONS)
        return;
    evasion->in_vain++;
    evasion->count++;
    evasion->has_just_reset = true;
    follower->pending_reset = WW_RESET_THREATENED;
    ww_restart_route(follower);
}
