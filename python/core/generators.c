/* Generating mazes, levels, quests and caves, and the figures of levels. */
#include "conversions.h"
#include "options.h"

static ww_status make_maze(const ww_maze_options *options, ww_map **map, ww_error *error) {
    ww_grid *grid = NULL;
    ww_status status = ww_maze_generate(&native_host, options, &grid, error);
    return status == WW_OK ? ww_map_from_grid(&native_host, grid, map, error) : status;
}

FUNCTION(generate_maze) {
    PyObject *given;
    locked_call work = {0};
    ww_maze_options options = ww_maze_defaults();
    options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O", &given) ||
        !READ_OPTIONS(given, &work, {ww_maze_options_table(), &options}))
        return NULL;
    map_handle *made = new_handle();
    return handle_or_null(
        made, made && RUN(&work, NULL, READS, make_maze(&options, &made->map, &work.error)));
}

static ww_status make_level(const ww_level_options *options, ww_map **map, ww_error *error) {
    ww_level *level = NULL;
    ww_status status = ww_level_generate(&native_host, options, &level, error);
    return status == WW_OK ? ww_map_from_level(&native_host, level, map, error) : status;
}

FUNCTION(generate_level) {
    PyObject *given;
    locked_call work = {0};
    ww_level_options options = ww_level_defaults();
    options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O", &given) ||
        !READ_OPTIONS(given, &work, {ww_level_options_table(), &options}))
        return NULL;
    map_handle *made = new_handle();
    return handle_or_null(
        made, made && RUN(&work, NULL, READS, make_level(&options, &made->map, &work.error)));
}

static PyObject *door_count_at(const void *counts, size_t doors) {
    return Py_BuildValue("sL", ww_doors_name((unsigned)doors),
                         (long long)((const int64_t *)counts)[doors]);
}

FUNCTION(summarize_level) {
    map_handle *on;
    ww_level_summary facts;
    locked_call work = {0};
    if (!PyArg_ParseTuple(arguments, "O&", as_grid, &on))
        return NULL;
    if (!on->map->level)
        return PyErr_Format(PyExc_TypeError, "this needs a level");
    if (!RUN(&work, on, READS, ww_level_summarize(on->map->level, &facts, &work.error)))
        return NULL;
    return Py_BuildValue(
        "{sL sL sL sL sL sN sN}", "parts", (long long)facts.parts, "passages",
        (long long)facts.passages, "loops", (long long)facts.loops, "dead_ends",
        (long long)facts.dead_ends, "doors_off_map", (long long)facts.doors_off_map, "route_moves",
        facts.route_moves < 0 ? Py_NewRef(Py_None) : PyLong_FromLongLong(facts.route_moves),
        "doors", list_of(facts.rooms_naming, WW_DOOR_SETS, door_count_at));
}

FUNCTION(survey_levels) {
    PyObject *given;
    long long count;
    locked_call work = {0};
    ww_level_options options = ww_level_defaults();
    options.progress = progress_of(&work);
    ww_level_survey survey;
    if (!PyArg_ParseTuple(arguments, "LO", &count, &given) ||
        !READ_OPTIONS(given, &work, {ww_level_options_table(), &options}) ||
        !RUN(&work, NULL, READS,
             ww_level_survey_seeds(&native_host, &options, count, &survey, &work.error)))
        return NULL;
    return Py_BuildValue("{sL sL sL sL sL sN}", "levels", (long long)survey.levels, "rooms",
                         (long long)survey.rooms, "short_characters",
                         (long long)survey.short_characters, "long_characters",
                         (long long)survey.long_characters, "commas", (long long)survey.commas,
                         "doors", list_of(survey.rooms_naming, WW_DOOR_SETS, door_count_at));
}

static ww_status make_quest(const ww_quest_recipe *recipe, ww_map **map, ww_error *error) {
    ww_quest *quest = NULL;
    ww_status status = ww_quest_generate(&native_host, recipe, &quest, error);
    return status == WW_OK ? ww_map_from_quest(&native_host, quest, map, error) : status;
}

FUNCTION(generate_quest) {
    PyObject *given;
    locked_call work = {0};
    ww_quest_recipe recipe = ww_quest_recipe_defaults();
    if (!PyArg_ParseTuple(arguments, "O", &given) ||
        !READ_OPTIONS(given, &work, {ww_quest_recipe_table(), &recipe}))
        return NULL;
    map_handle *made = new_handle();
    return handle_or_null(
        made, made && RUN(&work, NULL, READS, make_quest(&recipe, &made->map, &work.error)));
}

static ww_status make_cave(const ww_cave_options *options, ww_cave *cave, map_handle *made,
                           ww_error *error) {
    ww_status status = ww_cave_generate(&native_host, options, cave, error);
    if (status != WW_OK)
        return status;
    ww_world_on_warning(cave->world, note_warning, made);
    return ww_map_from_world(&native_host, cave->world, &made->map, error);
}

FUNCTION(generate_cave) {
    PyObject *given;
    locked_call work = {0};
    ww_cave_options options = ww_cave_defaults();
    options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O", &given) ||
        !READ_OPTIONS(given, &work, {ww_cave_options_table(), &options}))
        return NULL;
    ww_cave cave;
    map_handle *made = new_handle();
    if (!made || !RUN(&work, NULL, READS, make_cave(&options, &cave, made, &work.error)))
        return handle_or_null(made, false);
    return Py_BuildValue("NNN", made, cell_tuple(cave.from), cell_tuple(cave.to));
}

PyMethodDef generator_functions[] = {METHOD(generate_maze),
                                     METHOD(generate_level),
                                     METHOD(summarize_level),
                                     METHOD(survey_levels),
                                     METHOD(generate_quest),
                                     METHOD(generate_cave),
                                     {0}};
