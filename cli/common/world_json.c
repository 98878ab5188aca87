#include "common/world_json.h"

void put_cell(json_writer *json, const char *key, ww_cell cell) {
    put_array(json, key);
    put_integer(json, NULL, cell.x);
    put_integer(json, NULL, cell.y);
    put_integer(json, NULL, cell.z);
    end_array(json);
}

void put_box(json_writer *json, ww_box box) {
    if (box.min.x > box.max.x) {
        put_null(json, "min");
        put_null(json, "max");
        return;
    }
    put_cell(json, "min", box.min);
    put_cell(json, "max", box.max);
}

static void put_cells(json_writer *json, const char *key, const ww_cell *cells, size_t count) {
    if (!count)
        return;
    put_array(json, key);
    for (size_t i = 0; i < count; i++)
        put_cell(json, NULL, cells[i]);
    end_array(json);
}

void put_steps(json_writer *json, const char *key, const ww_step *steps, size_t count) {
    put_array(json, key);
    for (size_t i = 0; i < count; i++) {
        const ww_step *step = &steps[i];
        put_object(json, NULL);
        put_integer(json, "x", step->cell.x);
        put_integer(json, "y", step->cell.y);
        put_integer(json, "z", step->cell.z);
        put_number(json, "feet", step->feet);
        put_string(json, "move", ww_move_name(step->move));
        put_cells(json, "use", step->use, step->use_count);
        put_cells(json, "dig", step->dig, step->dig_count);
        put_cells(json, "place", step->place, step->place_count);
        end_object(json);
    }
    end_array(json);
}
