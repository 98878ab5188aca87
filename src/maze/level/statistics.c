/* Totals over many generated levels. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/services.h"
#include "maze/level/level.h"
#include "wendway/internal/map_tools.h"

static void add_level(ww_level_survey *survey, const ww_floorplan *plan) {
    for (int32_t y = 0; y < plan->height; y++)
        for (int32_t x = 0; x < plan->width; x++)
            survey->rooms_naming[plan->rooms[ww_floorplan_index(plan, x, y)]]++;
    survey->levels++;
    survey->rooms += (int64_t)ww_floorplan_room_count(plan);
}

static void count_characters(ww_level_survey *survey, int width, int height) {
    survey->commas = survey->rooms + survey->levels;
    survey->short_characters =
        survey->rooms + survey->levels * snprintf(NULL, 0, "%d%d", width, height);
    survey->long_characters =
        survey->commas + survey->levels * snprintf(NULL, 0, "%02d%02d", width, height);
    for (unsigned doors = 0; doors < WW_DOOR_SETS; doors++)
        survey->long_characters +=
            survey->rooms_naming[doors] * (int64_t)strlen(ww_doors_name(doors));
}

/* Reports a level's progress as that of the whole survey. */
typedef struct survey_progress {
    const ww_progress *outer;
    int64_t done, count;
} survey_progress;

static bool report_share(void *user, double done) {
    const survey_progress *state = user;
    return ww_report(state->outer, ((double)state->done + done) / (double)state->count);
}

ww_status ww_level_survey_seeds(const ww_host *host, const ww_level_options *options, int64_t count,
                                ww_level_survey *survey, ww_error *error) {
    if (count < 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "statistics need 1 or more levels, not %" PRId64,
                       count);
    *survey = (ww_level_survey){0};
    survey_progress progress = {&options->progress, 0, count};
    ww_level_options each = *options;
    each.progress = (ww_progress){report_share, &progress};

    for (; progress.done < count; progress.done++, each.seed++) {
        ww_level *level;
        WW_TRY(ww_level_generate(host, &each, &level, error));
        add_level(survey, &level->plan);
        ww_level_destroy(level);
    }
    count_characters(survey, (int)options->width, (int)options->height);
    return WW_OK;
}
