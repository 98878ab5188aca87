/* Every struct that has a list of options (wendway/options.h), with that list. */
#ifndef WENDWAY_INTERNAL_OPTION_STRUCTS_H
#define WENDWAY_INTERNAL_OPTION_STRUCTS_H

#include "wendway/wendway.h"

/* A struct comes after those that it holds as groups. */
#define WW_OPTION_STRUCTS(STRUCT)                                                                  \
    STRUCT(ww_movement, WW_MOVEMENT_OPTIONS)                                                       \
    STRUCT(ww_route_options, WW_ROUTE_OPTIONS)                                                     \
    STRUCT(ww_batch_options, WW_BATCH_OPTIONS)                                                     \
    STRUCT(ww_matrix_options, WW_MATRIX_OPTIONS)                                                   \
    STRUCT(ww_field_options, WW_FIELD_OPTIONS)                                                     \
    STRUCT(ww_prepare_options, WW_PREPARE_OPTIONS)                                                 \
    STRUCT(ww_abilities, WW_ABILITY_OPTIONS)                                                       \
    STRUCT(ww_goal, WW_GOAL_OPTIONS)                                                               \
    STRUCT(ww_plan_options, WW_PLAN_OPTIONS)                                                       \
    STRUCT(ww_world_batch_options, WW_WORLD_BATCH_OPTIONS)                                         \
    STRUCT(ww_world_field_options, WW_WORLD_FIELD_OPTIONS)                                         \
    STRUCT(ww_follow_options, WW_FOLLOW_OPTIONS)                                                   \
    STRUCT(ww_tour_effort, WW_EFFORT_OPTIONS)                                                      \
    STRUCT(ww_tour_options, WW_TOUR_OPTIONS)                                                       \
    STRUCT(ww_grid_tour_options, WW_GRID_TOUR_OPTIONS)                                             \
    STRUCT(ww_world_tour_options, WW_WORLD_TOUR_OPTIONS)                                           \
    STRUCT(ww_quest_options, WW_QUEST_OPTIONS)                                                     \
    STRUCT(ww_quest_recipe, WW_QUEST_RECIPE_OPTIONS)                                               \
    STRUCT(ww_contour_options, WW_CONTOUR_OPTIONS)                                                 \
    STRUCT(ww_maze_options, WW_MAZE_OPTIONS)                                                       \
    STRUCT(ww_level_options, WW_LEVEL_OPTIONS)                                                     \
    STRUCT(ww_cave_options, WW_CAVE_OPTIONS)                                                       \
    STRUCT(ww_read_options, WW_READ_OPTIONS)                                                       \
    STRUCT(ww_picture_options, WW_PICTURE_OPTIONS)

#endif
