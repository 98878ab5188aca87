#include "tour/quest/quest.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "wendway/internal/map_tools.h"

ww_status ww_quest_check_size(int64_t width, int64_t height, ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    if (width * height > WW_QUEST_MAX_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a quest can have at most %d cells, not %" PRId64 " by %" PRId64,
                       WW_QUEST_MAX_CELLS, width, height);
    return WW_OK;
}

/* `change` is 1 or -1. */
static void count_letter(ww_quest_summary *summary, char letter, int change) {
    summary->princesses += (size_t)(change * (letter == 'P'));
    summary->generators += (size_t)(change * (letter == 'G'));
    summary->teleports += (size_t)(change * ww_is_teleport(letter));
}

static ww_status fail_letter(ww_status status, ww_point cell, char letter, ww_error *error) {
    return WW_FAIL(error, status, "cell %d,%d: '%c' is not " WW_QUEST_LETTERS, cell.x, cell.y,
                   letter ? letter : '?');
}

static ww_status take_stock(ww_quest *quest, ww_error *error) {
    ww_quest_summary *summary = &quest->summary;
    bool has_dragon = false;
    for (size_t index = 0; index < ww_quest_cells(quest); index++) {
        char letter = quest->letters[index];
        if (ww_letter_cost(letter) < 0)
            return fail_letter(WW_BAD_DATA, ww_quest_point(quest, index), letter, error);
        count_letter(summary, letter, 1);
        if (letter != 'D')
            continue;
        ww_point cell = ww_quest_point(quest, index);
        if (has_dragon)
            return WW_FAIL(error, WW_BAD_DATA, "cell %d,%d: a second dragon; the first is at %d,%d",
                           cell.x, cell.y, summary->dragon.x, summary->dragon.y);
        has_dragon = true;
        summary->dragon = cell;
    }
    if (quest->letters[0] == 'N')
        return WW_FAIL(error, WW_BAD_DATA, "cell 0,0: the start is in a wall");
    return has_dragon ? WW_OK : WW_FAIL(error, WW_BAD_DATA, "the quest has no dragon, 'D'");
}

ww_status ww_quest_create(const ww_host *host, int64_t width, int64_t height, const char *letters,
                          int64_t wake, ww_quest **quest, ww_error *error) {
    *quest = NULL;
    WW_TRY(ww_quest_check_size(width, height, error));
    ww_quest made = {.host = ww_host_copy(host),
                     .summary = {.width = (int32_t)width, .height = (int32_t)height}};
    WW_TRY(ww_quest_set_wake(&made, wake, error));

    ww_quest *block = ww_allocate(&made.host.allocator, 1, sizeof made + ww_quest_cells(&made));
    if (!block)
        return ww_fail_memory(error);
    *block = made;
    block->letters = memcpy(block + 1, letters, ww_quest_cells(&made));
    ww_status status = take_stock(block, error);
    if (status == WW_OK)
        *quest = block;
    else
        ww_quest_destroy(block);
    return status;
}

void ww_quest_destroy(ww_quest *quest) {
    if (!quest)
        return;
    ww_allocator allocator = quest->host.allocator;
    ww_release(&allocator, quest);
}

ww_quest_summary ww_quest_summarize(const ww_quest *quest) {
    return quest->summary;
}

const char *ww_quest_letters(const ww_quest *quest) {
    return quest->letters;
}

ww_status ww_quest_set_letter(ww_quest *quest, ww_point cell, char letter, ww_error *error) {
    ww_quest_summary *summary = &quest->summary;
    if (cell.x < 0 || cell.y < 0 || cell.x >= summary->width || cell.y >= summary->height)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "cell %d,%d is outside the %d by %d quest", cell.x,
                       cell.y, summary->width, summary->height);
    if (ww_letter_cost(letter) < 0)
        return fail_letter(WW_BAD_ARGUMENT, cell, letter, error);
    char *held = &quest->letters[ww_quest_index(quest, cell)];
    if (*held == 'D' && letter != 'D')
        return WW_FAIL(error, WW_BAD_ARGUMENT, "cell %d,%d holds the dragon; move it first", cell.x,
                       cell.y);
    if (held == quest->letters && letter == 'N')
        return WW_FAIL(error, WW_BAD_ARGUMENT, "cell 0,0 is the start, and cannot be a wall");

    if (letter == 'D') {
        quest->letters[ww_quest_index(quest, summary->dragon)] = 'C';
        summary->dragon = cell;
    }
    count_letter(summary, *held, -1);
    count_letter(summary, letter, 1);
    *held = letter;
    return WW_OK;
}

ww_status ww_quest_set_wake(ww_quest *quest, int64_t wake, ww_error *error) {
    if (wake < 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the wake time must be 0 or more, not %" PRId64,
                       wake);
    quest->summary.wake = wake;
    return WW_OK;
}
