/* Flying in creative. The search goes from cell to cell near blocks and from patch to patch in open
 * air, pulled toward the goals, and its route is then drawn tight into straight lines. */
#ifndef WW_VOXEL_PLAN_FLYING_H
#define WW_VOXEL_PLAN_FLYING_H

#include "voxel/plan/steps.h"

/* Among blocks a flier has to brake and turn, so the search rates those moves at this percentage of
 * their time, and rises over a forest rather than thread through it. */
enum { WW_FLIGHT_AMONG_BLOCKS = 220 };

/* Takes the label's moves through the air. Returns whether it may have others. There must be room
 * for new tiles. */
bool ww_astar_expand_flight(ww_astar *search, uint32_t number, ww_cell cell);

/* Replaces each run of flown steps with fewer and longer ones, and prices those. */
void ww_straighten_flights(ww_steps *steps, ww_astar *search);

#endif
