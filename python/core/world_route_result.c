/* A route in a world, kept in the library's form: listing, drawing and walking it. */
#include <string.h>

#include "conversions.h"
#include "options.h"

typedef struct kept_plan {
    kept_result base;
    ww_plan plan;
    ww_step steps[]; /* and then the cells that they point to */
} kept_plan;

static ww_status draw_plan(const kept_result *self, const ww_map *map, ww_view view,
                           ww_picture **picture, ww_error *error) {
    const ww_plan *plan = &((const kept_plan *)self)->plan;
    return ww_world_draw_route(map->world, plan->steps, plan->count, view, picture, error);
}

static ww_status write_plan(const kept_result *self, const ww_world *world, ww_sink sink,
                            ww_error *error) {
    const ww_plan *plan = &((const kept_plan *)self)->plan;
    return ww_world_write_route_function(world, plan->steps, plan->count, sink, error);
}

static const result_kind plan_kind = {.draw = draw_plan, .write_function = write_plan};

static void move_cells(const ww_cell **cells, size_t count, ww_cell **room) {
    if (count)
        *cells = memcpy(*room, *cells, count * sizeof **cells);
    *room += count;
}

PyObject *new_plan_result(const ww_plan *plan) {
    size_t count = plan->steps ? plan->count : 0, cell_count = 0;
    if (count == 0)
        Py_RETURN_NONE;
    for (const ww_step *step = plan->steps; step < plan->steps + count; step++)
        cell_count += step->use_count + step->dig_count + step->place_count;
    kept_plan *kept;
    PyObject *capsule = new_result(
        &plan_kind, sizeof *kept + count * sizeof(ww_step) + cell_count * sizeof(ww_cell), &kept);
    if (!capsule)
        return NULL;
    kept->plan = *plan;
    kept->plan.steps = memcpy(kept->steps, plan->steps, count * sizeof(ww_step));
    ww_cell *room = (ww_cell *)(kept->steps + count);
    for (ww_step *step = kept->steps; step < kept->steps + count; step++) {
        move_cells(&step->use, step->use_count, &room);
        move_cells(&step->dig, step->dig_count, &room);
        move_cells(&step->place, step->place_count, &room);
    }
    return capsule;
}

static int as_plan(PyObject *object, const ww_plan **plan) {
    kept_result *kept;
    if (!as_result(object, &kept))
        return 0;
    if (kept->kind != &plan_kind)
        PyErr_SetString(PyExc_TypeError, "this needs a route in a world");
    *plan = &((const kept_plan *)kept)->plan;
    return kept->kind == &plan_kind;
}

static PyObject *cell_at(const void *cells, size_t i) {
    return cell_tuple(((const ww_cell *)cells)[i]);
}

/* The fields of Step. */
static PyObject *step_at(const void *steps, size_t i) {
    const ww_step *step = (const ww_step *)steps + i;
    return Py_BuildValue("iiidsdNNN", step->cell.x, step->cell.y, step->cell.z, step->feet,
                         ww_move_name(step->move), step->cost,
                         list_of(step->use, step->use_count, cell_at),
                         list_of(step->dig, step->dig_count, cell_at),
                         list_of(step->place, step->place_count, cell_at));
}

FUNCTION(plan_steps) {
    const ww_plan *plan;
    return PyArg_ParseTuple(arguments, "O&", as_plan, &plan)
               ? list_of(plan->steps, plan->count, step_at)
               : NULL;
}

FUNCTION(walk) {
    map_handle *on;
    const ww_plan *plan;
    PyObject *given;
    locked_call work = {0};
    ww_follow_options options = ww_follow_defaults();
    options.plan.progress = progress_of(&work);
    ww_walk walked;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_plan, &plan, &given) ||
        !READ_OPTIONS(given, &work, {ww_abilities_table(), &options.plan.abilities}) ||
        !RUN(&work, on, WRITES,
             ww_world_walk(&native_host, on->map->world, plan, &options, &walked, &work.error)))
        return NULL;
    return Py_BuildValue("NKd(ddd)s", PyBool_FromLong(walked.end == WW_FOLLOW_ARRIVED),
                         (unsigned long long)walked.ticks, walked.damage, walked.position.x,
                         walked.position.y, walked.position.z, ww_follow_state_name(walked.end));
}

PyMethodDef step_functions[] = {METHOD(plan_steps), METHOD(walk), {0}};
