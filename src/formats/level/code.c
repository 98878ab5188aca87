/* Reading and writing both forms of level code. */
#include "formats/level/code.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/services.h"
#include "maze/level/level.h"
#include "wendway/internal/map_tools.h"

typedef struct reader {
    ww_code_words words;
    ww_span word; /* what is left of the latest; empty at the end of the text */
    ww_allocator allocator;
    WW_LIST(uint8_t) rooms;
    int64_t width, height;
} reader;

/* Moves on by `size` bytes, into the next word if this one is used up. */
static void advance(reader *in, size_t size) {
    in->word = ww_span_after(in->word, size);
    ww_span next;
    if (!in->word.size && ww_next_code_word(&in->words, &next))
        in->word = next;
}

/* Puts the reader's place before a message that is already set. */
static ww_status here(const reader *in, ww_status status, ww_error *error) {
    if (in->word.size)
        ww_error_prefix(error, "line %zu, column %zu", in->words.lines.number,
                        (size_t)(in->word.at - in->words.line.at) + 1);
    else
        ww_error_prefix(error, "at the end of the code");
    return status;
}

static bool at_room(const reader *in) {
    return in->word.size && !ww_is_digit(in->word.at[0]);
}

static ww_status add_room(reader *in, int doors, size_t size, ww_error *error) {
    if (in->rooms.count == WW_LEVEL_MAX_ROOMS)
        return WW_FAIL(error, WW_TOO_LARGE, "the code is past the limit of %d rooms",
                       WW_LEVEL_MAX_ROOMS);
    if (!WW_APPEND(&in->allocator, &in->rooms, (uint8_t)doors))
        return ww_fail_memory(error);
    advance(in, size);
    return WW_OK;
}

static ww_status read_side(reader *in, const char *name, int64_t *side, ww_error *error) {
    size_t digits = ww_leading_number(in->word, side);
    if (!digits)
        return here(in, WW_FAIL(error, WW_BAD_DATA, "the level's %s is missing", name), error);
    if (*side == 0)
        return here(in, WW_FAIL(error, WW_BAD_DATA, "the level's %s is 0", name), error);
    advance(in, digits);
    return WW_OK;
}

static ww_status read_short_form(reader *in, ww_error *error) {
    uint8_t sets[256]; /* by letter */
    memset(sets, WW_DOOR_SETS, sizeof sets);
    sets[(uint8_t)ww_doors_letter(0)] = 0;
    for (uint8_t doors = 1; doors < WW_DOOR_SETS; doors++)
        sets[(uint8_t)ww_doors_letter(doors)] = sets[ww_doors_letter(doors) | 0x20] = doors;

    WW_TRY(read_side(in, "width", &in->width, error));
    while (at_room(in)) {
        uint8_t doors = sets[(uint8_t)in->word.at[0]];
        if (doors == WW_DOOR_SETS) {
            ww_span after = in->word;
            ww_next_character(&after);
            return here(in,
                        WW_FAIL(error, WW_BAD_DATA,
                                "'%.*s' is no room: the letters are A to O, and _ for no door",
                                (int)(after.at - in->word.at), in->word.at),
                        error);
        }
        WW_TRY(add_room(in, doors, 1, error));
    }
    return read_side(in, "height", &in->height, error);
}

static ww_status read_long_form(reader *in, ww_error *error) {
    while (at_room(in)) {
        int doors = ww_doors_named(in->word);
        if (doors < 0)
            return here(in,
                        WW_FAIL(error, WW_BAD_DATA,
                                "'%.*s' is no room: the doors are N, S, E and W, each at most "
                                "once, or _ for none",
                                WW_QUOTE(in->word)),
                        error);
        WW_TRY(add_room(in, doors, in->word.size, error));
    }
    WW_TRY(read_side(in, "width", &in->width, error));
    return read_side(in, "height", &in->height, error);
}

static ww_status read_code(reader *in, ww_level_form form, ww_error *error) {
    advance(in, 0);
    if (!in->word.size)
        return WW_FAIL(error, WW_BAD_DATA, "the level code is empty");
    size_t line = in->words.lines.number;
    WW_TRY(form == WW_LEVEL_SHORT ? read_short_form(in, error) : read_long_form(in, error));
    if (in->word.size)
        return here(in,
                    WW_FAIL(error, WW_BAD_DATA,
                            "'%.*s' follows the level's height; give one code at a time",
                            WW_QUOTE(in->word)),
                    error);
    if (in->width * in->height != (int64_t)in->rooms.count)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: a level of width %" PRId64 " and height %" PRId64 " has %" PRId64
                       " rooms, but the code lists %zu",
                       line, in->width, in->height, in->width * in->height, in->rooms.count);
    return WW_OK;
}

ww_status ww_level_parse(const ww_host *host, const char *text, size_t size, ww_level **level,
                         ww_level_form *form, ww_error *error) {
    *level = NULL;
    reader in = {.word = {"", 0}, .allocator = ww_host_copy(host).allocator};
    ww_level_form found;
    ww_find_code((ww_span){text, size}, &in.words, &found);
    if (form)
        *form = found;

    ww_status status = read_code(&in, found, error);
    if (status == WW_OK)
        status = ww_level_create(host, in.width, in.height, level, error);
    if (status == WW_OK) {
        ww_floorplan *plan = &(*level)->plan;
        for (size_t i = 0; i < in.rooms.count; i++)
            plan->rooms[ww_floorplan_index(plan, (int32_t)i / plan->height,
                                           (int32_t)i % plan->height)] = in.rooms.items[i];
    }
    ww_release(&in.allocator, in.rooms.items);
    return status;
}

void ww_print_code(ww_printer *out, const ww_level *level, ww_level_form form) {
    const ww_floorplan *plan = &level->plan;
    if (form == WW_LEVEL_SHORT)
        ww_print_integer(out, plan->width);
    for (int32_t x = 0; x < plan->width && !out->failed; x++)
        for (int32_t y = 0; y < plan->height; y++) {
            unsigned doors = plan->rooms[ww_floorplan_index(plan, x, y)];
            if (form == WW_LEVEL_LONG)
                ww_print(out, ww_doors_name(doors));
            ww_print_character(out, form == WW_LEVEL_LONG ? ',' : (uint32_t)ww_doors_letter(doors));
        }
    if (form == WW_LEVEL_SHORT)
        ww_print_integer(out, plan->height);
    else
        ww_printf(out, "%02d,%02d", plan->width, plan->height);
}

ww_status ww_level_write(const ww_level *level, ww_level_form form, ww_sink sink, ww_error *error) {
    if (form != WW_LEVEL_SHORT && form != WW_LEVEL_LONG)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no form %d of level code", (int)form);
    ww_printer out = {.sink = sink};
    ww_print_code(&out, level, form);
    return ww_printer_finish(&out, error);
}
