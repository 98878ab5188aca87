/* Plain measurements of a generated maze or level, from its cells alone. */
#ifndef TESTS_MAZE_INSPECT_H
#define TESTS_MAZE_INSPECT_H

#include "wendway/grid.h"

typedef struct inspection {
    int64_t rooms, passages, dead_ends, border_openings;
    int64_t reached; /* rooms joined to the first */
    int64_t moves;   /* from the first room to the last, or -1 */
} inspection;

/* Also requires that every room is floor and every post wall. */
inspection inspect_rooms(const ww_grid *grid);

/* FNV-1a, continued from `hash`; start from 0. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* A progress callback that cancels once it has been called as often as `*calls_left` says. */
bool cancel_after(void *calls_left, double done);

#endif
