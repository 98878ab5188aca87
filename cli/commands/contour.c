/* wendway contour. */
#include <stdio.h>
#include <string.h>

#include "common/commands.h"
#include "common/output.h"
#include "common/terminal.h"

typedef struct contour_answer {
    const ww_map *map;
    ww_contour contour;
} contour_answer;

static char *add_text(char *at, const char *text) {
    memcpy(at, text, strlen(text) + 1);
    return at + strlen(text);
}

static char *add_integer(char *at, int32_t value) {
    uint32_t rest = value < 0 ? 0u - (uint32_t)value : (uint32_t)value;
    *at = '-';
    at += 1 + (value < 0);
    for (uint64_t power = 10; power <= rest; power *= 10)
        at++;
    char *digit = at;
    do
        *--digit = (char)('0' + rest % 10);
    while (rest /= 10);
    return at;
}

/* A coordinate with the key before it. The walker keeps coming back to the latest few. */
typedef struct numeral {
    char text[24];
    int32_t value, size;
} numeral;

enum { KEPT_NUMERALS = 32 };

static inline char *add_coordinate(char *at, const char *key, int32_t value, numeral *kept) {
    numeral *known = &kept[(uint32_t)value % KEPT_NUMERALS];
    if (!known->size || known->value != value) {
        known->value = value;
        known->size = (int32_t)(add_integer(add_text(known->text, key), value) - known->text);
    }
    memcpy(at, known->text, sizeof known->text);
    return at + known->size;
}

/* A path may have millions of states, which value by value would take longer to print than to find.
 */
static void print_states(ww_printer *out, const ww_outline *outline) {
    struct {
        char text[48];
        int size;
    } endings[6][6] = {0}, *end = NULL;
    numeral kept[3][KEPT_NUMERALS] = {0};
    char block[1 << 16], *at = block;
    for (size_t i = 0; i < outline->count; i++) {
        const ww_contour_state *state = &outline->states[i];
        if (block + sizeof block - at < 128) {
            ww_print_bytes(out, block, (size_t)(at - block));
            at = block;
        }
        at = add_coordinate(at, "{\"x\": ", state->cell.x, kept[0]);
        at = add_coordinate(at, ", \"y\": ", state->cell.y, kept[1]);
        at = add_coordinate(at, ", \"z\": ", state->cell.z, kept[2]);
        end = &endings[state->facing][state->surface];
        if (!end->size)
            end->size = snprintf(
                end->text, sizeof end->text, ", \"facing\": \"%s\", \"surface\": \"%s\"}, ",
                ww_direction_name(state->facing), ww_direction_name(state->surface));
        memcpy(at, end->text, sizeof end->text);
        at += end->size;
    }
    ww_print_bytes(out, block, (size_t)(at - block) - strlen(", "));
}

static void put_outline(json_writer *json, const ww_outline *outline) {
    put_string(json, "status", ww_contour_stop_name(outline->stop));
    if (outline->island || outline->stop == WW_CONTOUR_CLOSED)
        put_string(json, "kind", outline->island ? "island" : "outer");
    else
        put_null(json, "kind");
    put_array(json, "path");
    print_states(json->out, outline);
    end_array(json);
}

static ww_status contour_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const ww_contour *contour = &((const contour_answer *)user)->contour;
    put_outline(json, &contour->walk);
    if (!contour->outline_count)
        return WW_OK;
    put_array(json, "outlines");
    for (size_t i = 0; i < contour->outline_count; i++) {
        put_object(json, NULL);
        put_outline(json, &contour->outlines[i]);
        end_object(json);
    }
    end_array(json);
    return WW_OK;
}

static void contour_summary(void *user, ww_printer *out) {
    static const char *const endings[] = {"Closed round the cave", "Reached the goal",
                                          "Stopped at the limit", "Left the known world"};
    const ww_contour *contour = &((const contour_answer *)user)->contour;
    const ww_outline *walk = &contour->walk;
    size_t choices = walk->count - (walk->stop != WW_CONTOUR_CLOSED && !walk->island), islands = 0;
    const char *island = walk->stop == WW_CONTOUR_CLOSED
                             ? "Closed round an island"
                             : "No cave encloses this island; went round it";
    ww_printf(out, "%s after %zu choice%s.\n", walk->island ? island : endings[walk->stop], choices,
              plural(choices));
    for (size_t i = 0; i < contour->outline_count; i++)
        islands += contour->outlines[i].island;
    if (contour->outline_count)
        ww_printf(out, "Outlines: %zu outer, %zu island%s.\n", contour->outline_count - islands,
                  islands, plural(islands));
}

static ww_status contour_picture(void *user, ww_picture **picture, ww_error *error) {
    const contour_answer *result = user;
    return ww_map_draw_contour(result->map, &result->contour, picture, error);
}

static ww_status write_function(void *user, ww_sink sink, ww_error *error) {
    const contour_answer *result = user;
    return ww_world_write_contour_function(result->map->world, &result->contour, sink, error);
}

/* In a world, X,Z is the first open cell on the surface there. */
static ww_status cell_option(const cli_call *call, option_id id, ww_cell *cell, ww_error *error) {
    const ww_world *world = call->map->world;
    int32_t numbers[3] = {0};
    size_t count = parse_coordinates(option_text(call, id), numbers, 3);
    *cell = (ww_cell){numbers[0], numbers[1], numbers[2]};
    if (!world && cell->z)
        return BAD_USAGE(error, "--%s needs X,Y on a 2D map", option_name(id));
    if (!world || count == 3)
        return WW_OK;
    TRY(ww_world_surface(world, numbers[0], numbers[1], cell, error));
    cell->y += (ww_block_form_of(ww_world_block(world, *cell))->traits & WW_TRAIT_SOLID) != 0;
    return WW_OK;
}

static ww_status trace(const cli_call *call, ww_contour *contour, ww_error *error) {
    if (!has_option(call, OPT_FROM) || !has_option(call, OPT_FACING) ||
        !has_option(call, OPT_SURFACE))
        return BAD_USAGE(error, "contour needs --from, --facing and --surface");
    ww_contour_state start = {.facing = (uint8_t)option_choice(call, OPT_FACING, 0),
                              .surface = (uint8_t)option_choice(call, OPT_SURFACE, 0)};
    ww_contour_options options = ww_contour_defaults();
    apply_options(call, ww_contour_options_table(), &options);
    options.has_goal = has_option(call, OPT_CONTOUR_TO);
    options.progress = progress_bar("Tracing");
    TRY(cell_option(call, OPT_FROM, &start.cell, error));
    if (options.has_goal)
        TRY(cell_option(call, OPT_CONTOUR_TO, &options.goal, error));
    const ww_map *map = call->map;
    return map->world ? ww_world_contour(map->world, start, &options, contour, error)
                      : ww_grid_contour(&map->host, map->grid, start, &options, contour, error);
}

ww_status contour_map(cli_call *call, ww_error *error) {
    contour_answer result = {.map = call->map};
    TRY(trace(call, &result.contour, error));
    end_progress();
    cli_answer answer = {.user = &result, .draw = contour_picture};
    if (call->map->world) {
        ww_box area = ww_contour_area(&result.contour);
        answer.width =
            area.max.x - area.min.x + (area.max.x == area.min.x ? area.max.z - area.min.z : 0) + 1;
    } else {
        answer = grid_answer(call, &result, contour_picture);
    }
    answer.json = contour_json;
    answer.summary = contour_summary;
    answer.function = call->map->world ? write_function : NULL;
    ww_status status = deliver(call, &answer, error);
    ww_contour_release(&result.contour);
    return status;
}
