/* The inside of a quest, and its letters. */
#ifndef WW_TOUR_QUEST_QUEST_H
#define WW_TOUR_QUEST_QUEST_H

#include "wendway/quest.h"

struct ww_quest {
    ww_host host;
    ww_quest_summary summary;
    char *letters;
};

#define WW_QUEST_LETTERS "C, H, N, D, P, G or a digit"

static inline bool ww_is_teleport(char letter) {
    return letter >= '0' && letter <= '9';
}

/* What it costs to walk onto a letter: 0 for a wall, and -1 if it is no letter of a quest. */
static inline int ww_letter_cost(char letter) {
    switch (letter) {
    case 'N': return 0;
    case 'H': return 2;
    case 'C':
    case 'D':
    case 'G':
    case 'P': return 1;
    default: return ww_is_teleport(letter) ? 1 : -1;
    }
}

static inline size_t ww_quest_cells(const ww_quest *quest) {
    return (size_t)quest->summary.width * (size_t)quest->summary.height;
}

static inline size_t ww_quest_index(const ww_quest *quest, ww_point cell) {
    return (size_t)cell.y * (size_t)quest->summary.width + (size_t)cell.x;
}

static inline ww_point ww_quest_point(const ww_quest *quest, size_t index) {
    size_t width = (size_t)quest->summary.width;
    return (ww_point){(int32_t)(index % width), (int32_t)(index / width)};
}

ww_status ww_quest_check_size(int64_t width, int64_t height, ww_error *error);

#endif
