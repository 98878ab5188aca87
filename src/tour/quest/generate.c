/* Quests that can be won: random ground, opened up until enough of it joins the start, and then the
 * dragon and the others on cells of that part alone. */
#include <inttypes.h>

#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "base/services.h"
#include "tour/quest/knight_search.h"

typedef WW_LIST(uint32_t) cell_list;

typedef struct generator {
    const ww_quest_recipe *recipe;
    ww_random random;
    ww_quest draft;
    bool *seen;       /* for each cell */
    cell_list joined; /* the floor that can be reached and is still free; the start comes first */
    cell_list rim;    /* the walls round it */
} generator;

/* The dragon, the princesses, the teleports and their generator. */
static int64_t cells_needed(const ww_quest_recipe *recipe) {
    return 1 + recipe->princesses + 2 * recipe->teleports + (recipe->teleports > 0);
}

static ww_status check_recipe(const ww_quest_recipe *recipe, ww_error *error) {
    WW_TRY(ww_quest_recipe_check(recipe, error));
    WW_TRY(ww_quest_check_size(recipe->width, recipe->height, error));
    if (recipe->walls + recipe->bushes > 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`walls` and `bushes` must be at most 1 together");
    if (cells_needed(recipe) > recipe->width * recipe->height)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the dragon, princesses and teleports need %" PRId64 " cells, but %" PRId64
                       " by %" PRId64 " has only %" PRId64,
                       cells_needed(recipe), recipe->width, recipe->height,
                       recipe->width * recipe->height);
    return WW_OK;
}

/* Takes a cell at random from the places `first` on. */
static uint32_t draw_from(generator *g, cell_list *list, size_t first) {
    size_t place = first + ww_random_below(&g->random, WW_MAX((uint32_t)(list->count - first), 1));
    uint32_t cell = list->items[place];
    list->items[place] = list->items[--list->count];
    return cell;
}

/* Returns how many cells are floor. */
static size_t lay_ground(generator *g) {
    size_t floors = 0;
    for (size_t cell = 0; cell < ww_quest_cells(&g->draft); cell++) {
        double roll = cell ? ww_random_fraction(&g->random) : 1;
        bool wall = roll < g->recipe->walls, bush = roll < g->recipe->walls + g->recipe->bushes;
        g->draft.letters[cell] = wall ? 'N' : bush ? 'H' : 'C';
        floors += !wall;
    }
    return floors;
}

static bool see(generator *g, uint32_t cell) {
    if (g->seen[cell])
        return true;
    g->seen[cell] = true;
    cell_list *list = g->draft.letters[cell] == 'N' ? &g->rim : &g->joined;
    return WW_APPEND(&g->draft.host.allocator, list, cell);
}

/* Floods from the start, and breaks a wall on the rim whenever it stops short of `wanted` cells. */
static bool join_up(generator *g, size_t wanted) {
    uint32_t width = (uint32_t)g->draft.summary.width, cells = (uint32_t)ww_quest_cells(&g->draft);
    bool ok = see(g, 0);
    for (size_t head = 0; ok && head < g->joined.count; head++) {
        uint32_t cell = g->joined.items[head], x = cell % width;
        ok = (x + 1 == width || see(g, cell + 1)) && (x == 0 || see(g, cell - 1)) &&
             (cell + width >= cells || see(g, cell + width)) &&
             (cell < width || see(g, cell - width));
        if (ok && head + 1 == g->joined.count && g->joined.count < wanted) {
            uint32_t broken = draw_from(g, &g->rim, 0);
            g->draft.letters[broken] = 'C';
            g->seen[broken] = false;
            ok = see(g, broken);
        }
    }
    return ok;
}

/* When the knight would stand on `cell` if the dragon were there. */
static int64_t dragon_time(const generator *g, const ww_knight_search *knight, uint32_t cell) {
    int32_t state =
        ww_quest_graph_state(knight->graph, ww_quest_point(&g->draft, cell), WW_ON_FOOT);
    return 1 + knight->times[state] - (g->draft.letters[cell] == 'H');
}

/* Picks evenly among the cells that can be reached in time; the start only if there is no other. */
static void choose_lair(generator *g, const ww_knight_search *knight) {
    int64_t wake = g->recipe->wake;
    size_t chosen = 0;
    uint32_t candidates = 0;
    for (size_t place = 1; place < g->joined.count; place++)
        if ((wake < 0 || dragon_time(g, knight, g->joined.items[place]) <= wake) &&
            ww_random_below(&g->random, ++candidates) == 0)
            chosen = place;
    int64_t time = dragon_time(g, knight, g->joined.items[chosen]);
    g->draft.summary.wake = wake < 0 ? time + time / 8 : wake;
    g->draft.letters[g->joined.items[chosen]] = 'D';
    g->joined.items[chosen] = g->joined.items[--g->joined.count];
}

static bool place_dragon(generator *g) {
    const ww_allocator *allocator = &g->draft.host.allocator;
    ww_quest_graph graph;
    ww_knight_search knight = {0};
    bool ok =
        ww_quest_graph_init(&graph, &g->draft) && ww_knight_search_init(&knight, &graph, allocator);
    if (ok) {
        ww_knight_search_run(&knight, ww_quest_graph_state(&graph, (ww_point){0, 0}, WW_ON_FOOT),
                             0);
        choose_lair(g, &knight);
    }
    ww_knight_search_release(&knight, allocator);
    ww_quest_graph_release(&graph, allocator);
    return ok;
}

/* None costs more than the ground that it replaces, so the dragon is still reached in time. The
 * start is kept free unless it is the last cell. */
static void place(generator *g, char letter) {
    g->draft.letters[draw_from(g, &g->joined, g->joined.count > 1)] = letter;
}

static bool fill_draft(generator *g) {
    const ww_quest_recipe *recipe = g->recipe;
    size_t floors = lay_ground(g), needed = (size_t)cells_needed(recipe);
    size_t wanted = WW_MIN(WW_MAX(floors / 2, needed + 1), ww_quest_cells(&g->draft));
    if (!join_up(g, wanted) || !place_dragon(g))
        return false;
    for (int64_t princess = 0; princess < recipe->princesses; princess++)
        place(g, 'P');
    for (int teleport = 0; teleport < 2 * recipe->teleports; teleport++)
        place(g, (char)('0' + teleport / 2));
    if (recipe->teleports)
        place(g, 'G');
    return true;
}

ww_status ww_quest_generate(const ww_host *host, const ww_quest_recipe *recipe, ww_quest **quest,
                            ww_error *error) {
    *quest = NULL;
    WW_TRY(check_recipe(recipe, error));
    generator g = {
        .recipe = recipe,
        .random = {recipe->seed},
        .draft = {.host = ww_host_copy(host),
                  .summary = {.width = (int32_t)recipe->width, .height = (int32_t)recipe->height}},
    };
    const ww_allocator *allocator = &g.draft.host.allocator;
    g.draft.letters = ww_allocate(allocator, ww_quest_cells(&g.draft), 1);
    g.seen = ww_allocate_zeroed(allocator, ww_quest_cells(&g.draft), sizeof(bool));
    ww_status status = g.draft.letters && g.seen && fill_draft(&g)
                           ? ww_quest_create(host, recipe->width, recipe->height, g.draft.letters,
                                             g.draft.summary.wake, quest, error)
                           : ww_fail_memory(error);
    ww_release(allocator, g.draft.letters);
    ww_release(allocator, g.seen);
    ww_release(allocator, g.joined.items);
    ww_release(allocator, g.rim.items);
    return status;
}
