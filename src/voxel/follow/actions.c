#include "voxel/follow/actions.h"

#include "voxel/follow/aim.h"
#include "voxel/moves/tools.h"

#define ATTEMPTS 3
#define SERVER_DELAY 30 /* ticks that an answer may take */
#define CLICK_TICKS 3   /* that a client may take to click */
#define LONGEST_DIG 1000000
#define HOP_DRIFT 0.01 /* the most level speed at which a hop lands where it began */
#define LEAN 0.16      /* blocks past the edge; the soles keep as much again on it */

static ww_cell above(ww_cell cell) {
    return (ww_cell){cell.x, cell.y + 1, cell.z};
}

static uint32_t traits_at(const ww_world *world, ww_cell cell) {
    return ww_block_form_of(ww_world_block(world, cell))->traits;
}

double ww_dig_slowdown(ww_physics *physics, const ww_player *player) {
    return (player->on_ground ? 1 : WW_DIG_SLOWDOWN) *
           (ww_is_submerged(physics, player->position, player->pose) ? WW_DIG_SLOWDOWN : 1);
}

static ww_pending_action action_on(const ww_physics *physics, ww_action_kind kind, ww_cell cell) {
    return (ww_pending_action){.action = {.kind = kind, .cell = cell, .clicked = cell, .tool = -1},
                               .before = ww_world_block(physics->world, cell),
                               .time_limit = SERVER_DELAY};
}

ww_pending_action ww_action_to_dig(ww_physics *physics, const ww_player *player,
                                   const ww_abilities *abilities, ww_cell cell) {
    ww_pending_action job = action_on(physics, WW_ACTION_DIG, cell);
    int tool = -1;
    double ticks = ww_dig_ticks_at_speed(job.before, abilities->tools, abilities->tool_count,
                                         abilities->dig_speed, &tool);
    job.action.tool = tool;
    job.dig_ticks = player->effects.creative ? 0 : ticks;
    job.time_limit +=
        (int32_t)fmin(2 * job.dig_ticks * ww_dig_slowdown(physics, player), LONGEST_DIG);
    job.refills = traits_at(physics->world, above(cell)) & WW_TRAIT_FALLS;
    return job;
}

/* The side of the block underfoot can be seen only from beyond it. */
static ww_pending_action action_to_place(ww_physics *physics, const ww_player *player,
                                         const ww_step *step, ww_cell cell) {
    ww_pending_action job = action_on(physics, WW_ACTION_PLACE, cell);
    job.underfoot = step->move == WW_MOVE_PILLAR;
    bool is_visible = ww_aim_to_place(physics, ww_eyes_of(player), &job.action);
    ww_cell face = job.action.face;
    job.leans = !is_visible && !job.underfoot && face.y == 0 && player->on_ground &&
                cell.y + 1 <= player->position.y + WW_STEP_HEIGHT;
    job.stance = (ww_vector){job.action.point.x + face.x * LEAN, player->position.y,
                             job.action.point.z + face.z * LEAN};
    job.time_limit += job.leans ? SERVER_DELAY : 0;
    return job;
}

ww_pending_action ww_next_action(const ww_path *path, size_t index, ww_physics *physics,
                                 const ww_player *player, const ww_abilities *abilities) {
    const ww_step *step = &path->steps.items[index];
    const ww_step_state *state = &path->states.items[index];
    ww_cell cell = path->jobs.items[state->first_job + (size_t)state->jobs_done];
    ww_pending_action job;
    if (state->jobs_done >= step->use_count + step->dig_count)
        job = action_to_place(physics, player, step, cell);
    else if (state->jobs_done >= step->use_count)
        job = ww_action_to_dig(physics, player, abilities, cell);
    else
        job = action_on(physics, WW_ACTION_USE, cell);
    job.step = index;
    return job;
}

/* A door's halves may be reported one at a time. */
static bool has_swung(const ww_pending_action *job, const ww_world *world) {
    uint32_t before = ww_block_form_of(job->before)->traits;
    uint32_t lower = traits_at(world, job->action.cell);
    uint32_t upper = traits_at(world, above(job->action.cell));
    bool halves_differ = before & upper & WW_TRAIT_DOOR && (lower ^ upper) & WW_TRAIT_OPEN;
    return (before ^ lower) & WW_TRAIT_OPEN && (!halves_differ || job->ticks >= SERVER_DELAY / 2);
}

bool ww_action_is_done(const ww_pending_action *job, const ww_world *world) {
    ww_block now = ww_world_block(world, job->action.cell);
    uint32_t traits = ww_block_form_of(now)->traits;
    if (job->action.kind == WW_ACTION_USE)
        return has_swung(job, world);
    if (job->action.kind == WW_ACTION_PLACE)
        return now != job->before && traits & WW_TRAIT_SOLID;
    return traits & WW_TRAIT_AIR || (now != job->before && !(traits & WW_TRAIT_SOLID));
}

/* ---- Keys ---- */

/* The server must have seen the feet leave the cell, and it hears of them a tick late. */
static bool has_cleared(const ww_player *player, ww_cell cell) {
    double over = player->position.y - (cell.y + 1);
    return over > 0.1 || (over > 0 && player->velocity.y < 0.1);
}

/* How far the player is in front of the face to click. */
static double lean_of(const ww_pending_action *job, const ww_player *player) {
    ww_vector at = player->position, point = job->action.point;
    return (at.x - point.x) * job->action.face.x + (at.z - point.z) * job->action.face.z;
}

static double speed_of(const ww_player *player) {
    return ww_distance_xz(player->velocity, (ww_vector){0});
}

static bool is_past_face(const ww_pending_action *job, const ww_player *player) {
    return lean_of(job, player) - 2 * speed_of(player) > 0.02;
}

/* One who leans out from a slab or another low block is in the cell to fill, and must hop. */
static bool is_in_own_way(const ww_pending_action *job, const ww_player *player) {
    return player->position.y < job->action.cell.y + 1 - 1e-6;
}

/* Backward, looking at the face to come, and sneaking from before the soles reach the edge. */
static ww_controls lean_out(const ww_pending_action *job, ww_physics *physics,
                            const ww_player *player) {
    ww_vector stance = {job->stance.x, player->position.y, job->stance.z};
    ww_maneuver maneuver = ww_maneuver_to_rest((ww_target){stance, WW_STANDING});
    maneuver.sneak = lean_of(job, player) > -0.45;
    maneuver.ticks = 1;
    maneuver.facing = (ww_vector){-job->action.face.x, 0, -job->action.face.z};
    /* Sneaking holds nobody in the air, so a hop goes straight up, from rest. */
    if (!job->under_way && is_in_own_way(job, player) && player->on_ground &&
        is_past_face(job, player) && speed_of(player) < HOP_DRIFT)
        return (ww_controls){.jump = true, .sneak = true, .look = maneuver.facing};
    return ww_maneuver_steer(physics, &maneuver, player);
}

/* A sneaking player's click uses the item in hand, and any other's uses the block. */
static void choose_sneak(const ww_pending_action *job, ww_physics *physics, const ww_player *player,
                         ww_controls *keys) {
    uint32_t inert = WW_TRAIT_NATURAL | WW_TRAIT_SCAFFOLDING;
    if (job->action.kind == WW_ACTION_PLACE)
        keys->sneak |= !(traits_at(physics->world, job->action.clicked) & inert);
    if (job->action.kind != WW_ACTION_USE || (job->under_way && job->ticks > CLICK_TICKS))
        return;
    keys->jump |= keys->sneak && !player->on_ground && player->velocity.y < 0 &&
                  ww_is_climbing(physics, player->position);
    keys->sneak = false;
}

/* The server hears of the sneak key and the position with the tick that uses them. */
static bool is_ready(const ww_pending_action *job, const ww_player *player,
                     const ww_controls *keys) {
    if (job->action.kind != WW_ACTION_DIG && keys->sneak != player->sneak_held && !player->in_water)
        return false;
    if (job->action.kind == WW_ACTION_USE)
        return !player->sneak_held;
    if (job->underfoot)
        return has_cleared(player, job->action.cell);
    if (!job->leans)
        return true;
    return is_past_face(job, player) && (player->on_ground ? !is_in_own_way(job, player)
                                                           : has_cleared(player, job->action.cell));
}

static void aim(ww_pending_action *job, ww_physics *physics, const ww_player *player) {
    if (job->action.kind != WW_ACTION_PLACE)
        ww_aim_at_block(physics, ww_eyes_of(player), &job->action);
    else if (!job->underfoot)
        ww_aim_to_place(physics, ww_eyes_of(player), &job->action);
}

static void look_at(ww_vector point, const ww_player *player, ww_controls *keys) {
    ww_vector eyes = ww_eyes_of(player);
    *keys = (ww_controls){.jump = keys->jump,
                          .sneak = keys->sneak,
                          .fly = keys->fly,
                          .look = {point.x - eyes.x, point.y - eyes.y, point.z - eyes.z}};
}

/* Only the push that the game gives a swimmer against a wall lifts the feet out of the water. */
static void press_against_wall(const ww_world *world, ww_cell cell, ww_controls *keys) {
    static const int sides[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < WW_COUNT(sides); i++)
        if (traits_at(world, (ww_cell){cell.x + sides[i][0], cell.y, cell.z + sides[i][1]}) &
            WW_TRAIT_CUBE)
            *keys =
                (ww_controls){.forward = true, .jump = true, .look = {sides[i][0], 0, sides[i][1]}};
}

/* Starts another attempt when one has run out of time. False after the last. */
static bool keep_time(ww_pending_action *job, const ww_observation *seen) {
    if (job->under_way && seen->action_failed)
        return false;
    if (job->under_way && seen->action_pending && job->client_ticks++ < LONGEST_DIG) {
        job->ticks = WW_MIN(job->ticks + (job->action.kind == WW_ACTION_DIG),
                            job->time_limit - SERVER_DELAY);
        return true;
    }
    if (++job->ticks <= job->time_limit)
        return true;
    job->ticks = 0;
    job->under_way = false;
    return ++job->attempts < ATTEMPTS;
}

bool ww_perform_action(ww_pending_action *job, ww_physics *physics, const ww_player *player,
                       const ww_observation *seen, ww_command *command) {
    ww_controls *keys = &command->controls;
    if (!keep_time(job, seen))
        return false;
    if (job->leans)
        *keys = lean_out(job, physics, player);
    choose_sneak(job, physics, player, keys);
    bool begins = !job->under_way && is_ready(job, player, keys);
    if (begins) {
        aim(job, physics, player);
        job->under_way = true;
        job->ticks = 0;
    }
    /* A current must be swum against meanwhile. */
    if (begins || (!ww_walks(keys) && (job->under_way || job->underfoot)))
        look_at(job->action.point, player, keys);
    if (job->underfoot)
        keys->jump = !job->under_way;
    if (job->underfoot && !job->under_way && player->in_water)
        press_against_wall(physics->world, job->action.cell, keys);
    if (job->under_way) {
        command->action = job->action;
        command->action.begin = begins;
    }
    return true;
}
