/* Quests. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

FUZZ(bytes, size) {
    try_map("quest", bytes, size);
    ww_quest *quest = NULL;
    ww_quest_solution solution;
    ww_error error;
    if (succeeded(ww_quest_read(fuzz_host(), bytes, size, &quest, &error), &error) &&
        ww_quest_summarize(quest).princesses <= 6 &&
        succeeded(ww_quest_solve(quest, NULL, &solution, &error), &error)) {
        promise(solution.outcome != WW_TOUR_FOUND || solution.lower_bound == solution.time);
        ww_quest_solution_release(&solution);
    }
    ww_quest_destroy(quest);
}
