/* Routes, batches and fields in worlds. */
#include "conversions.h"
#include "options.h"

/* What the options say of every goal. */
typedef struct goal_model {
    ww_goal goal;
    bool column;
} goal_model;

#define COLUMN_OPTION LONE_OPTION("column", .kind = WW_OPTION_FLAG)

static ww_status make_goal(const ww_world *world, const goal_model *model, const ww_cell *cell,
                           ww_goal *goal, ww_error *error) {
    *goal = model->goal;
    if (!model->column)
        return place_cells(world, (packed){cell, sizeof *cell}, &goal->cell, error);
    goal->kind = WW_GOAL_COLUMN;
    goal->cell = (ww_cell){cell->x, 0, cell->z};
    return WW_OK;
}

/* What WorldRoute's constructor takes. */
static PyObject *plan_at(const void *plans, size_t i) {
    const ww_plan *plan = (const ww_plan *)plans + i;
    return Py_BuildValue("sddKNNN", ww_outcome_name(plan->outcome), plan->cost, plan->penalty,
                         (unsigned long long)plan->expanded, PyBool_FromLong(plan->optimal),
                         PyBool_FromLong(plan->absent), new_plan_result(plan));
}

typedef struct request {
    packed start, cells, blocks;
    goal_model model;
    ww_plan_options options;
    ww_goal *goals; /* with room for each cell and block */
    ww_planner *planner;
} request;

static ww_status find_plan(const ww_world *world, request *asked, ww_plan *plan, ww_error *error) {
    ww_cell from = {0};
    size_t count = 0;
    ww_status status = place_cells(world, asked->start, &from, error);
    for (; status == WW_OK && count < asked->cells.size / sizeof(ww_cell); count++)
        status = make_goal(world, &asked->model, (const ww_cell *)asked->cells.items + count,
                           &asked->goals[count], error);
    for (size_t i = 0; i < asked->blocks.size / sizeof(ww_block); i++)
        asked->goals[count++] =
            (ww_goal){.kind = WW_GOAL_BLOCK, .block = ((const ww_block *)asked->blocks.items)[i]};
    if (status == WW_OK && !asked->planner)
        status = ww_planner_create(world, &asked->planner, error);
    return status == WW_OK ? ww_world_route(asked->planner, from, asked->goals, count,
                                            &asked->options, plan, error)
                           : status;
}

FUNCTION(plan) {
    map_handle *on;
    PyObject *given;
    locked_call work = {0};
    request asked = {.options = ww_plan_defaults()};
    asked.options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O", as_world, &on, as_packed, &asked.start, as_packed,
                          &asked.cells, as_packed, &asked.blocks, &given) ||
        !READ_OPTIONS(given, &work, {ww_goal_table(), &asked.model.goal},
                      {ww_plan_options_table(), &asked.options},
                      {COLUMN_OPTION, &asked.model.column}))
        return NULL;
    if (asked.start.size != sizeof(ww_cell))
        return PyErr_Format(PyExc_TypeError, "a route has one start");
    PyObject *room =
        new_array(asked.cells.size / sizeof(ww_cell) + asked.blocks.size / sizeof(ww_block),
                  sizeof(ww_goal), &asked.goals);
    if (!room)
        return NULL;
    asked.planner = borrow_search(on);
    ww_plan found = {0};
    PyObject *answer = RUN(&work, on, READS, find_plan(on->map->world, &asked, &found, &work.error))
                           ? plan_at(&found, 0)
                           : NULL;
    return_search(on, asked.planner);
    Py_DECREF(room);
    return answer;
}

/* `pairs` holds a start and a goal for each query. */
static ww_status make_queries(const ww_world *world, const goal_model *model, const ww_cell *pairs,
                              size_t count, ww_world_query *queries, ww_error *error) {
    ww_status status = WW_OK;
    for (size_t i = 0; i < count && status == WW_OK; i++) {
        status =
            place_cells(world, (packed){&pairs[2 * i], sizeof *pairs}, &queries[i].from, error);
        if (status == WW_OK)
            status = make_goal(world, model, &pairs[2 * i + 1], &queries[i].goal, error);
    }
    return status;
}

FUNCTION(prepare_world) {
    map_handle *on;
    packed area;
    PyObject *given;
    locked_call work = {0};
    ww_world_batch_options options = ww_world_batch_defaults();
    options.plan.progress = progress_of(&work);
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_packed, &area, &given) &&
        READ_OPTIONS(given, &work, {ww_abilities_table(), &options.plan.abilities},
                     {THREADS_OPTION, &options.threads}) &&
        RUN(&work, on, WRITES,
            ww_world_prepare(on->map->world, box_or_null(area), &options, &work.error)));
}

FUNCTION(plans) {
    ww_prepare_mode prepare = WW_PREPARE_AUTO;

    map_handle *on;
    packed pairs;
    PyObject *given;
    locked_call work = {0};
    goal_model model = {0};
    ww_world_batch_options options = ww_world_batch_defaults();
    options.keep_steps = true;
    options.plan.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_packed, &pairs, &given) ||
        !READ_OPTIONS(given, &work, {ww_goal_table(), &model.goal},
                      {ww_world_batch_options_table(), &options}, {COLUMN_OPTION, &model.column},
                      {PREPARE_OPTION, &prepare}))
        return NULL;
    ww_world *world = on->map->world;
    size_t count = pairs.size / (2 * sizeof(ww_cell));
    ww_world_query *queries;
    PyObject *room = new_array(count, sizeof *queries, &queries), *answer = NULL;
    ww_world_batch batch = {0};
    if (room &&
        RUN(&work, on, READS,
            make_queries(world, &model, pairs.items, count, queries, &work.error)) &&
        (prepare == WW_PREPARE_NEVER ||
         RUN(&work, on, WRITES,
             ww_world_prepare_for_batch(world, queries, count, &options, prepare, &work.error))) &&
        RUN(&work, on, READS,
            ww_world_route_batch(world, queries, count, &options, &batch, &work.error)))
        answer = list_of(batch.plans, count, plan_at);
    ww_world_batch_release(&batch);
    Py_XDECREF(room);
    return answer;
}

_Static_assert(sizeof(ww_reached_cell) == 24 && offsetof(ww_reached_cell, cost) == 16,
               "worlds.py reads these as REACHED_CELL");

FUNCTION(world_field) {
    map_handle *on;
    packed sources;
    PyObject *given;
    locked_call work = {0};
    ww_world_field_options options = ww_world_field_defaults();
    options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_packed, &sources, &given) ||
        !READ_OPTIONS(given, &work, {ww_world_field_options_table(), &options}))
        return NULL;
    size_t count = sources.size / sizeof(ww_cell);
    ww_cell *cells;
    PyObject *room = new_array(count, sizeof *cells, &cells), *answer = NULL;
    ww_world_field field = {0};
    if (room && RUN(&work, on, READS, place_cells(on->map->world, sources, cells, &work.error)) &&
        RUN(&work, on, READS,
            ww_world_cost_field(on->map->world, cells, count, &options, &field, &work.error))) {
        answer = bytes_of(field.cells, field.count, sizeof *field.cells);
    }
    ww_world_field_release(&field);
    Py_XDECREF(room);
    return answer;
}

PyMethodDef plan_functions[] = {
    METHOD(plan), METHOD(plans), METHOD(prepare_world), METHOD(world_field), {0}};
