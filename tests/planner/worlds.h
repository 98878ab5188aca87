/* Worlds to plan in, and ways to look at the routes. */
#ifndef TESTS_PLANNER_WORLDS_H
#define TESTS_PLANNER_WORLDS_H

#include "base/random.h"
#include "player/stage.h"
#include "wendway/world_batch.h"

/* Random worlds lie within this box, which straddles chunks and sections on every axis. */
static const ww_box random_bounds = {{-10, -8, -10}, {9, 11, 9}};

/* Hills, pits, overhangs and a lake, with `clutter` in a hundred cells of any other kind. */
ww_world *random_world(const ww_host *host, uint64_t seed, unsigned clutter);

/* The same over other columns. */
enum { WIDEST_RANDOM_WORLD = 512 };
ww_world *random_world_in(const ww_host *host, ww_box bounds, uint64_t seed, unsigned clutter);

/* A random cell where a player can stay. */
ww_cell random_stand(const ww_world *world, ww_random *random);

/* Gives a world with air all round a quarter turn, east to south, and two cells with it. */
void turn_scene(ww_world **world, ww_cell *from, ww_cell *to);

/* A corridor one cell wide between walls of bedrock, from its side view. The rows end in '/', the
 * last is y = 0, and the first column x = 0. '#' is stone, '.' air, '~' water, and 'a', 'b'... the
 * blocks of `legend`, apart by spaces. 'S' and 'G' are air and set the ends. */
ww_world *corridor_world(const char *picture, const char *legend, ww_cell *start, ww_cell *goal);

/* The route's moves as words, each after "use-", "dig-" or "place-" for every block that it
 * changes; without a route, the outcome. Valid until the next call. */
const char *moves_of(const ww_plan *plan);

/* The cheapest route to one cell. Valid until the planner's next query. */
ww_plan plan_to(ww_planner *planner, ww_cell from, ww_cell to, const ww_plan_options *options);

ww_planner *planner_for(const ww_world *world);

/* Whether the follower walks a route in simulation unhurt, with no new plan. If not, says why. */
bool is_walkable(ww_world *world, const ww_plan *plan, const ww_plan_options *options,
                 const char *name);

/* From a folder under `minecraft/` in the public data. Skips the test if there is none. */
ww_world *open_public_world(const char *folder, const char *name);

#endif
