#include "voxel/follow/actions.h"

#define ATTEMPTS 3
#define SERVER_DELAY 30 /* ticks that an answer may take */
#define LONGEST_DIG 1e6

/* Down comes first: a block is best set on top of another. */
static const ww_cell SIDES[] = {{0, -1, 0}, {1, 0, 0},  {-1, 0, 0},
                                {0, 0, 1},  {0, 0, -1}, {0, 1, 0}};

static ww_cell beside(ww_cell cell, ww_cell side) {
    return (ww_cell){cell.x + side.x, cell.y + side.y, cell.z + side.z};
}

static uint32_t traits_at(const ww_world *world, ww_cell cell) {
    return ww_block_form_of(ww_world_block(world, cell))->traits;
}

/* From the eyes to the middle of one side of a cell. */
static ww_vector sight_line(const ww_player *player, ww_cell cell, ww_cell side) {
    ww_vector at = player->position;
    return (ww_vector){cell.x + 0.5 * (1 + side.x) - at.x,
                       cell.y + 0.5 * (1 + side.y) - at.y - WW_PLAYER_EYE_HEIGHT,
                       cell.z + 0.5 * (1 + side.z) - at.z};
}

/* The side that faces the player most squarely, of those that no cube hides. */
static ww_cell visible_side(const ww_world *world, const ww_player *player, ww_cell cell) {
    ww_cell best = SIDES[0];
    double most = -INFINITY;
    for (size_t i = 0; i < WW_COUNT(SIDES); i++) {
        ww_cell side = SIDES[i];
        ww_vector line = sight_line(player, cell, side);
        double facing = -(line.x * side.x + line.y * side.y + line.z * side.z);
        if (traits_at(world, beside(cell, side)) & WW_TRAIT_CUBE)
            facing -= 100;
        if (facing > most) {
            most = facing;
            best = side;
        }
    }
    return best;
}

/* The nearest solid neighbour, and a cube rather than any other. */
static void choose_anchor(const ww_world *world, const ww_player *player, ww_action *action) {
    double least = INFINITY;
    for (size_t i = 0; i < WW_COUNT(SIDES); i++) {
        ww_cell side = SIDES[i], anchor = beside(action->cell, side);
        uint32_t traits = traits_at(world, anchor);
        double cost = ww_distance_xz(sight_line(player, action->cell, side), (ww_vector){0}) +
                      (traits & WW_TRAIT_CUBE ? 0 : 10) + (traits & WW_TRAIT_SOLID ? 0 : 100);
        if (cost < least) {
            least = cost;
            action->clicked = anchor;
            action->face = (ww_cell){-side.x, -side.y, -side.z};
        }
    }
}

double ww_ticks_to_dig(ww_physics *physics, const ww_player *player, const ww_abilities *abilities,
                       ww_block block, int *tool) {
    double ticks = ww_dig_ticks(block, abilities->tools, abilities->tool_count, tool);
    if (player->effects.creative)
        return 0;
    return ticks * (player->on_ground ? 1 : 5) *
           (ww_is_submerged(physics, player->position) ? 5 : 1);
}

ww_pending_action ww_next_action(const ww_path *path, ww_physics *physics, const ww_player *player,
                                 const ww_abilities *abilities) {
    const ww_step *step = &path->steps.items[path->reached + 1];
    const ww_step_state *note = &path->states.items[path->reached + 1];
    ww_cell cell = path->jobs.items[note->first_job + (size_t)note->jobs_done];
    ww_pending_action job = {
        .action = {.kind = WW_ACTION_USE, .cell = cell, .clicked = cell, .tool = -1},
        .before = ww_world_block(physics->world, cell),
        .time_limit = SERVER_DELAY};
    job.action.face = visible_side(physics->world, player, cell);
    if (note->jobs_done >= step->use_count + step->dig_count) {
        job.action.kind = WW_ACTION_PLACE;
        job.underfoot = step->move == WW_MOVE_PILLAR;
        choose_anchor(physics->world, player, &job.action);
    } else if (note->jobs_done >= step->use_count) {
        int tool = -1;
        double ticks = ww_ticks_to_dig(physics, player, abilities, job.before, &tool);
        job.action.kind = WW_ACTION_DIG;
        job.action.tool = tool;
        job.time_limit += (int32_t)fmin(2 * ticks, LONGEST_DIG);
    }
    return job;
}

/* A door's halves may be reported one at a time. */
static bool has_swung(const ww_pending_action *job, const ww_world *world) {
    uint32_t before = ww_block_form_of(job->before)->traits;
    uint32_t lower = traits_at(world, job->action.cell);
    uint32_t upper = traits_at(world, beside(job->action.cell, (ww_cell){0, 1, 0}));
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

/* The server must have seen the feet leave the cell, and it hears of them a tick late. */
static bool has_cleared(const ww_player *player, ww_cell cell) {
    double above = player->position.y - (cell.y + 1);
    return above > 0.1 || (above > 0 && player->velocity.y < 0.1);
}

static void aim(const ww_action *action, const ww_world *world, const ww_player *player,
                ww_controls *keys) {
    bool walks = keys->forward || keys->back || keys->left || keys->right;
    if (walks && !action->begin)
        return; /* a current must be swum against meanwhile */
    *keys = (ww_controls){.jump = keys->jump,
                          .sneak = keys->sneak,
                          .look = sight_line(player, action->clicked, action->face)};
    /* Without sneaking, a click on a chest or a door would open it. */
    uint32_t harmless = WW_TRAIT_NATURAL | WW_TRAIT_SCAFFOLDING;
    if (action->kind == WW_ACTION_PLACE && !(traits_at(world, action->clicked) & harmless))
        keys->sneak = true;
}

bool ww_perform_action(ww_pending_action *job, ww_physics *physics, const ww_player *player,
                       ww_command *command) {
    if (++job->ticks > job->time_limit) {
        if (++job->attempts == ATTEMPTS)
            return false;
        job->ticks = 0;
        job->under_way = false;
    }
    ww_action action = job->action;
    action.begin = !job->under_way && (!job->underfoot || has_cleared(player, action.cell));
    job->under_way |= action.begin;
    aim(&action, physics->world, player, &command->controls);
    if (job->underfoot)
        command->controls.jump = !job->under_way;
    if (job->under_way)
        command->action = action;
    return true;
}
