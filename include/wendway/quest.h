/* Quests: slay the dragon before it wakes, then save every princess in the least time.
 *
 * A quest is a grid of letters. The knight starts at the top left and moves four ways. He pays for
 * each cell that he enters, and for the one that he starts on.
 *
 *   C  road, 1      D  the dragon, 1     G    a generator, 1
 *   H  bush, 2      P  a princess, 1     0-9  a teleport, 1
 *   N  wall
 *
 * Once he has been on a generator, he may jump from a teleport to any other with the same digit at
 * no cost. A princess is saved only after the dragon is slain. */
#ifndef WENDWAY_QUEST_H
#define WENDWAY_QUEST_H

#include "wendway/options.h"
#include "wendway/tour.h"

/* Limits. Past them a quest is refused with WW_TOO_LARGE; the second applies only to solving. */
#define WW_QUEST_MAX_CELLS (1 << 26)
#define WW_QUEST_MAX_PRINCESSES (WW_TOUR_MAX_STOPS - 3)

/* The wake time of a dragon that sleeps for ever. */
#define WW_QUEST_NEVER INT64_MAX

/* It always has one dragon, and no wall at the start. Any number of threads may read or solve one
 * quest; an edit needs it to itself. */
typedef struct ww_quest ww_quest;

/* `letters` holds `height` rows of `width` capitals or digits, with nothing between rows. A bad
 * letter, no dragon, a second dragon or a start in a wall is WW_BAD_DATA. `wake` is 0 or more. */
WW_API ww_status ww_quest_create(const ww_host *host, int64_t width, int64_t height,
                                 const char *letters, int64_t wake, ww_quest **quest,
                                 ww_error *error);

WW_API void ww_quest_destroy(ww_quest *quest);

typedef struct ww_quest_summary {
    int32_t width, height;
    int64_t wake; /* the dragon must be reached at this time or before */
    ww_point dragon;
    size_t princesses, teleports, generators;
} ww_quest_summary;

WW_API ww_quest_summary ww_quest_summarize(const ww_quest *quest);

/* The rows, in the form that ww_quest_create takes. They last as long as the quest. */
WW_API const char *ww_quest_letters(const ww_quest *quest);

/* Changes one cell. A 'D' moves the dragon there and leaves road behind. Overwriting the dragon,
 * walling the start, a bad letter or a cell outside is WW_BAD_ARGUMENT, and changes nothing. */
WW_API ww_status ww_quest_set_letter(ww_quest *quest, ww_point cell, char letter, ww_error *error);

/* `wake` is 0 or more, or WW_QUEST_NEVER. */
WW_API ww_status ww_quest_set_wake(ww_quest *quest, int64_t wake, ww_error *error);

/* ---- Solving ---- */

// clang-format off
#define WW_QUEST_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_quest_options) \
    OPTION(GROUP)(ww_tour_effort, effort, ww_tour_effort_defaults) \
    WW_THREAD_OPTIONS(OPTION)
// clang-format on

typedef struct ww_quest_options {
    WW_QUEST_OPTIONS(WW_MEMBER)
} ww_quest_options;

WW_DEFAULTS(ww_quest_options, ww_quest_defaults, WW_QUEST_OPTIONS);

/* The way to the next dragon, princess or generator. */
typedef struct ww_quest_leg {
    char letter;  /* 'D', 'P', or 'G' for the first generator on a path that goes on to jump */
    int64_t time; /* on arrival, counted from the start of the quest */
    size_t end;   /* the place in the path where it ends */
} ww_quest_leg;

/* Legs and path are empty unless the outcome is WW_TOUR_FOUND. */
typedef struct ww_quest_solution {
    ww_tour_outcome outcome; /* never WW_TOUR_BUDGET */
    int64_t time;            /* on reaching the last princess, or the dragon if there is none */
    int64_t lower_bound;     /* no path takes less; equal to `time` when that is optimal */
    bool optimal;
    int64_t dragon_time; /* on this path; with WW_TOUR_TOO_LATE, the earliest possible */
    ww_point cut_off; /* with WW_TOUR_UNREACHABLE, the dragon or a princess that has no way to it */

    ww_quest_leg *legs;
    size_t leg_count;
    ww_point *path; /* every cell; a jump lists both teleports */
    size_t path_count;
    ww_allocator allocator;
} ww_quest_solution;

/* Where teleports can be used, the answer is sure to be proved for up to this many princesses. */
#define WW_QUEST_TELEPORT_PROOF 16

/* NULL options mean the defaults. */
WW_API ww_status ww_quest_solve(const ww_quest *quest, const ww_quest_options *options,
                                ww_quest_solution *solution, ww_error *error);

WW_API void ww_quest_solution_release(ww_quest_solution *solution);

/* ---- Generating ---- */

// clang-format off
#define WW_QUEST_RECIPE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_quest_recipe) \
    OPTION(NUMBER)(int64_t, width, 20, 1, INFINITY, "in cells") \
    OPTION(NUMBER)(int64_t, height, 10, 1, INFINITY, "in cells") \
    WW_SEED_OPTIONS(OPTION) \
    OPTION(NUMBER)(int64_t, princesses, 3, 0, WW_QUEST_MAX_PRINCESSES, "how many a quest has") \
    OPTION(NUMBER)(int64_t, wake, -1, 1, INFINITY, \
        "when the dragon wakes; by default a little after the earliest arrival") \
    OPTION(NUMBER)(double, walls, 0.18, 0, 1, "the share of a quest's cells that are walls") \
    OPTION(NUMBER)(double, bushes, 0.27, 0, 1, "the share of a quest's cells that are bushes") \
    OPTION(NUMBER)(int, teleports, 0, 0, 10, "how many pairs a quest has, with one generator")
// clang-format on

/* The dragon is put where it can be reached by `wake`. The two shares are at most 1 together. */
typedef struct ww_quest_recipe {
    WW_QUEST_RECIPE_OPTIONS(WW_MEMBER)
} ww_quest_recipe;

WW_DEFAULTS(ww_quest_recipe, ww_quest_recipe_defaults, WW_QUEST_RECIPE_OPTIONS);

/* A quest that can be won, the same for a recipe on every platform. A size with too few cells for
 * what it must hold is WW_BAD_ARGUMENT. */
WW_API ww_status ww_quest_generate(const ww_host *host, const ww_quest_recipe *recipe,
                                   ww_quest **quest, ww_error *error);

/* ---- The file format. Not part of the core library. ---- */

/* Reads an optional line of rows, columns and wake time, then the rows of letters. A number on a
 * last line of its own, where some files keep the answer, is ignored. Failures name the line. */
WW_API ww_status ww_quest_read(const ww_host *host, const void *bytes, size_t size,
                               ww_quest **quest, ww_error *error);

/* Writes what ww_quest_read reads. A quest whose dragon never wakes has no first line. */
WW_API ww_status ww_quest_write(const ww_quest *quest, ww_sink sink, ww_error *error);

#endif
