/* Tours over a matrix, on a map and in a world; and quests. */
#include <string.h>

#include "conversions.h"
#include "options.h"

static PyObject *number_at(const void *numbers, size_t i) {
    return PyLong_FromUnsignedLong(((const uint32_t *)numbers)[i]);
}

static PyObject *leg_at(const void *legs, size_t i) {
    const ww_tour_leg *leg = (const ww_tour_leg *)legs + i;
    return Py_BuildValue("Idn", leg->stop, leg->cost, (Py_ssize_t)leg->end);
}

/* The first fields of Tour. */
static PyObject *tour_fields(const ww_tour *tour) {
    return Py_BuildValue("sddNN", ww_tour_outcome_name(tour->outcome), tour->cost,
                         tour->lower_bound, PyBool_FromLong(tour->optimal),
                         tour->no_way_from == tour->no_way_to
                             ? Py_NewRef(Py_None)
                             : Py_BuildValue("II", tour->no_way_from, tour->no_way_to));
}

FUNCTION(solve_tour) {
    packed costs;
    Py_ssize_t count;
    PyObject *given;
    locked_call work = {0};
    ww_tour_options options = ww_tour_defaults();
    options.effort.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&nO", as_packed, &costs, &count, &given) ||
        !READ_OPTIONS(given, &work, {ww_tour_options_table(), &options}))
        return NULL;
    if (count < 0 || count > INT32_MAX || costs.size / sizeof(double) != (uint64_t)count * count)
        return PyErr_Format(PyExc_ValueError, "the costs must be a square matrix");
    uint32_t *order;
    PyObject *room = new_array(count, sizeof *order, &order), *answer = NULL;
    ww_tour tour;
    if (room &&
        RUN(&work, NULL, READS,
            ww_tour_solve(&native_host, costs.items, count, &options, order, &tour, &work.error)))
        answer =
            Py_BuildValue("NN", tour_fields(&tour),
                          list_of(order, tour.outcome == WW_TOUR_FOUND ? count : 0, number_at));
    Py_XDECREF(room);
    return answer;
}

typedef struct kept_tour {
    kept_result base;
    ww_grid_itinerary itinerary;
    size_t count;
    ww_point stops[];
} kept_tour;

static ww_status draw_tour(const kept_result *self, const ww_map *map, ww_view view,
                           ww_picture **picture, ww_error *error) {
    (void)view;
    const kept_tour *kept = (const kept_tour *)self;
    return ww_map_draw_tour(map, kept->stops, kept->count, &kept->itinerary, picture, error);
}

static void release_tour(kept_result *self) {
    ww_grid_itinerary_release(&((kept_tour *)self)->itinerary);
}

FUNCTION(grid_tour) {
    static const result_kind kind = {.draw = draw_tour, .release = release_tour};
    map_handle *on;
    packed stops;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_grid, &on, as_packed, &stops, &given))
        return NULL;
    locked_call work = {0};
    ww_grid_tour_options options = ww_grid_tour_defaults();
    options.movement = ww_map_movement(on->map);
    options.tour.effort.progress = progress_of(&work);
    kept_tour *kept;
    PyObject *capsule = new_result(&kind, sizeof *kept + stops.size, &kept), *answer = NULL;
    if (!capsule)
        return NULL;
    memcpy(kept->stops, stops.items, stops.size);
    kept->count = stops.size / sizeof(ww_point);
    ww_grid_itinerary *found = &kept->itinerary;
    if (READ_OPTIONS(given, &work, {ww_grid_tour_options_table(), &options}) &&
        RUN(&work, on, READS,
            ww_grid_tour(on->map->grid, kept->stops, kept->count, &options, found, &work.error)))
        answer = Py_BuildValue("NNNO", tour_fields(&found->tour),
                               list_of(found->legs, found->leg_count, leg_at),
                               bytes_of(found->path, found->path_count, sizeof(ww_point)), capsule);
    Py_DECREF(capsule);
    return answer;
}

FUNCTION(world_tour) {
    map_handle *on;
    packed stops;
    PyObject *given;
    locked_call work = {0};
    ww_world_tour_options options = ww_world_tour_defaults();
    options.tour.effort.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_packed, &stops, &given) ||
        !READ_OPTIONS(given, &work, {ww_world_tour_options_table(), &options}))
        return NULL;
    size_t count = stops.size / sizeof(ww_cell);
    ww_cell *cells;
    PyObject *room = new_array(count, sizeof *cells, &cells), *answer = NULL;
    ww_world_itinerary found = {0};
    if (room && RUN(&work, on, READS, place_cells(on->map->world, stops, cells, &work.error)) &&
        RUN(&work, on, READS,
            ww_world_tour(on->map->world, cells, count, &options, &found, &work.error)))
        answer = Py_BuildValue(
            "NNN", tour_fields(&found.tour), list_of(found.legs, found.leg_count, leg_at),
            new_plan_result(&(ww_plan){
                .cost = found.tour.cost, .steps = found.steps, .count = found.step_count}));
    ww_world_itinerary_release(&found);
    Py_XDECREF(room);
    return answer;
}

typedef struct kept_quest {
    kept_result base;
    ww_quest_solution solution;
} kept_quest;

static ww_status draw_quest(const kept_result *self, const ww_map *map, ww_view view,
                            ww_picture **picture, ww_error *error) {
    (void)view;
    return ww_quest_draw(map->quest, &((const kept_quest *)self)->solution, picture, error);
}

static void release_quest(kept_result *self) {
    ww_quest_solution_release(&((kept_quest *)self)->solution);
}

static int as_quest(PyObject *object, map_handle **result) {
    if (as_grid(object, result) && !(*result)->map->quest)
        PyErr_SetString(PyExc_TypeError, "this needs a quest");
    return !PyErr_Occurred();
}

static PyObject *quest_leg_at(const void *legs, size_t i) {
    const ww_quest_leg *leg = (const ww_quest_leg *)legs + i;
    return Py_BuildValue("CLn", leg->letter, (long long)leg->time, (Py_ssize_t)leg->end);
}

FUNCTION(solve_quest) {
    static const result_kind kind = {.draw = draw_quest, .release = release_quest};
    map_handle *on;
    PyObject *given;
    locked_call work = {0};
    ww_quest_options options = ww_quest_defaults();
    options.effort.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O", as_quest, &on, &given) ||
        !READ_OPTIONS(given, &work, {ww_quest_options_table(), &options}))
        return NULL;
    kept_quest *kept;
    PyObject *capsule = new_result(&kind, sizeof *kept, &kept), *answer = NULL;
    if (!capsule)
        return NULL;
    ww_quest_solution *found = &kept->solution;
    if (RUN(&work, on, READS, ww_quest_solve(on->map->quest, &options, found, &work.error)))
        answer = Py_BuildValue("(sLLLN)NNO", ww_tour_outcome_name(found->outcome),
                               (long long)found->time, (long long)found->dragon_time,
                               (long long)found->lower_bound, PyBool_FromLong(found->optimal),
                               list_of(found->legs, found->leg_count, quest_leg_at),
                               bytes_of(found->path, found->path_count, sizeof(ww_point)), capsule);
    Py_DECREF(capsule);
    return answer;
}

FUNCTION(wake) {
    map_handle *on;
    int64_t time;
    locked_call work = {0};
    if (!PyArg_ParseTuple(arguments, "O&", as_quest, &on) ||
        !RUN(&work, on, READS, (time = ww_quest_summarize(on->map->quest).wake, WW_OK)))
        return NULL;
    return time == WW_QUEST_NEVER ? Py_NewRef(Py_None) : PyLong_FromLongLong(time);
}

FUNCTION(set_wake) {
    map_handle *on;
    PyObject *given;
    int64_t time = WW_QUEST_NEVER;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O", as_quest, &on, &given) &&
        READ_OPTIONS(given, &work,
                     {LONE_OPTION("wake", .kind = WW_OPTION_NUMBER, .element = WW_INT64), &time}) &&
        RUN(&work, on, WRITES, ww_quest_set_wake(on->map->quest, time, &work.error)));
}

PyMethodDef tour_functions[] = {METHOD(solve_tour),
                                METHOD(grid_tour),
                                METHOD(world_tour),
                                METHOD(solve_quest),
                                METHOD(wake),
                                METHOD(set_wake),
                                {0}};
