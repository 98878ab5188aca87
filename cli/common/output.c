#include "common/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/commands.h"
#include "common/grid_options.h"
#include "common/terminal.h"

/* ---- The -o file ---- */

/* From the last dot of the file's own name; empty if it has none. */
static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

bool output_ends_in(const cli_call *call, const char *extension) {
    const char *path = option_text(call, OPT_OUTPUT);
    return path && strcasecmp(extension_of(path), extension) == 0;
}

/* "-" is the stream with the number `standard`. */
static bool look_up(const char *path, int standard, struct stat *facts) {
    return path && (strcmp(path, "-") == 0 ? fstat(standard, facts) : stat(path, facts)) == 0;
}

static bool is_same_file(const struct stat *file, const char *path, int standard) {
    struct stat other;
    return look_up(path, standard, &other) && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

bool has_output_file(const cli_call *call) {
    const char *path = option_text(call, OPT_OUTPUT);
    struct stat file;
    return path &&
           !(look_up(path, STDOUT_FILENO, &file) && is_same_file(&file, "-", STDOUT_FILENO));
}

static bool is_listed(const char *extensions, const char *extension) {
    size_t length = strlen(extension);
    for (const char *at = extensions; (at = strcasestr(at, extension)); at++)
        if (at[length] == ' ' || !at[length])
            return true;
    return false;
}

static bool is_chunk_file(const char *path) {
    return is_listed(".mca .mcc", extension_of(path)) && *extension_of(path);
}

/* Saves are only ever read. Nothing that is written here is a file of chunks, or lies beside a
 * level.dat under one of the game's own names. */
static bool belongs_to_save(const char *path) {
    char real[PATH_MAX + sizeof "level.dat"];
    if (!realpath(path, real))
        return is_chunk_file(path);
    char *name = strrchr(real, '/') + 1;
    if (is_chunk_file(name))
        return true;
    if (strncmp(name, "level.dat", strlen("level.dat")) != 0 && strcmp(name, "icon.png") != 0 &&
        strcmp(name, "session.lock") != 0)
        return false;
    memcpy(name, "level.dat", sizeof "level.dat");
    return access(real, F_OK) == 0;
}

ww_status check_output(const cli_call *call, ww_error *error) {
    const char *path = option_text(call, OPT_OUTPUT), *extensions = call->command->extensions;
    if (!path)
        return WW_OK;
    if (extensions && !is_listed(extensions, extension_of(path)))
        return BAD_USAGE(error, "%.200s: %s writes only %s", path, call->command->name, extensions);
    if (belongs_to_save(path))
        return BAD_USAGE(error, "%.200s: the output would be a file of a save", path);
    struct stat file;
    if (!look_up(path, STDOUT_FILENO, &file) || !S_ISREG(file.st_mode))
        return WW_OK;
    bool is_input = is_same_file(&file, option_text(call, OPT_INDEX), STDIN_FILENO);
    is_input |= is_same_file(&file, option_text(call, OPT_STOPS), STDIN_FILENO);
    is_input |= is_same_file(&file, option_text(call, OPT_STEP_COSTS), STDIN_FILENO);
    is_input |= is_same_file(&file, option_text(call, OPT_FROM_MASK), STDIN_FILENO);
    for (int i = 0; i < call->operand_count; i++)
        is_input |= is_same_file(&file, call->operands[i], STDIN_FILENO);
    if (call->command->bit != FOR_CONVERT) /* which is how the shell saves its map */
        is_input |= is_same_file(&file, call->session->map_file, STDIN_FILENO);
    if (is_input)
        return BAD_USAGE(error, "%.200s: the output would replace its own input", path);
    return WW_OK;
}

/* A writer whose sink refuses bytes after Ctrl-C, so that the file is abandoned. */
typedef struct guarded_writer {
    ww_file_writer *writer;
    void *user;
} guarded_writer;

static bool write_unless_interrupted(void *user, const void *bytes, size_t size) {
    const ww_sink *file = user;
    return !interruption() && file->write(file->user, bytes, size);
}

static ww_status write_guarded(void *user, ww_sink file, ww_error *error) {
    const guarded_writer *guarded = user;
    return guarded->writer(guarded->user, (ww_sink){write_unless_interrupted, &file}, error);
}

ww_status write_output(cli_call *call, ww_file_writer *writer, void *user, ww_error *error) {
    if (!has_output_file(call)) {
        TRY(ww_printer_finish(&call->out, error));
        return writer(user, standard_output(), error);
    }
    put_off_interrupts(true);
    ww_status status = ww_file_write(option_text(call, OPT_OUTPUT), write_guarded,
                                     &(guarded_writer){writer, user}, error);
    put_off_interrupts(false);
    return status;
}

/* ---- The forms of an answer ---- */

typedef struct answer_delivery {
    cli_call *call;
    const cli_answer *answer;
} answer_delivery;

ww_status print_json(const cli_answer *answer, ww_printer *out, ww_error *error) {
    json_writer json = {.out = out, .layer_rows = answer->layer_rows};
    put_object(&json, NULL);
    TRY(answer->json(answer->user, &json, error));
    end_object(&json);
    ww_print(out, "\n");
    return ww_printer_finish(out, error);
}

static ww_hex hex_option(const cli_call *call) {
    ww_movement movement = ww_movement_defaults();
    apply_options(call, ww_movement_table(), &movement);
    return movement.hex;
}

static ww_status write_picture(const answer_delivery *delivery, ww_sink sink, ww_error *error) {
    ww_picture_options options = ww_picture_defaults();
    apply_options(delivery->call, ww_picture_options_table(), &options);
    options.hex = hex_option(delivery->call);
    if (output_ends_in(delivery->call, ".svg"))
        options.format = WW_PICTURE_SVG;
    if (output_ends_in(delivery->call, ".png"))
        options.format = WW_PICTURE_PNG;
    ww_picture *picture = NULL;
    TRY(delivery->answer->draw(delivery->answer->user, &picture, error));
    ww_status status = ww_picture_write(picture, &options, sink, error);
    ww_picture_destroy(picture);
    return status;
}

static ww_status write_file(void *user, ww_sink sink, ww_error *error) {
    const answer_delivery *delivery = user;
    const cli_call *call = delivery->call;
    const cli_answer *answer = delivery->answer;
    ww_printer out = {.sink = sink};
    if (output_ends_in(call, ".json") || (output_ends_in(call, "") && has_option(call, OPT_JSON)))
        return print_json(answer, &out, error);
    if (output_ends_in(call, ".mcfunction"))
        return answer->function
                   ? answer->function(answer->user, sink, error)
                   : BAD_USAGE(error, "an .mcfunction shows a route or contour in a world");
    if (answer->draw)
        return write_picture(delivery, sink, error);
    if (output_ends_in(call, ".svg") || output_ends_in(call, ".png"))
        return BAD_USAGE(error, "this answer has no picture");
    if (answer->summary)
        answer->summary(answer->user, &out);
    return ww_printer_finish(&out, error);
}

ww_picture_options screen_options(const cli_call *call, const ww_picture *picture,
                                  picture_room room) {
    ww_picture_options options = ww_picture_defaults();
    options.hex = hex_option(call);
    if (wants_color()) {
        options.format = WW_PICTURE_TERMINAL;
        options.scale = 2;
        if (ww_picture_columns(picture, &options) > room.columns)
            options.scale = 1;
    }
    return options;
}

/* Sets `printed` if the picture fits. */
static ww_status print_picture(const cli_call *call, const cli_answer *answer, bool *printed,
                               ww_error *error) {
    picture_room room = room_for_pictures();
    if (answer->picture_is_answer)
        room = (picture_room){isatty(STDOUT_FILENO) ? room.columns : INT32_MAX, INT32_MAX};
    if (answer->width > room.columns || answer->height > room.lines)
        return WW_OK;
    ww_picture *picture = NULL;
    TRY(answer->draw(answer->user, &picture, error));
    ww_picture_options options = screen_options(call, picture, room);
    *printed = ww_picture_columns(picture, &options) <= room.columns &&
               ww_picture_height(picture) <= room.lines;
    ww_status status =
        *printed ? ww_picture_write(picture, &options, standard_output(), error) : WW_OK;
    ww_picture_destroy(picture);
    return status;
}

/* So that a map that was read in the wrong way shows. */
static void print_reading(cli_call *call) {
    const ww_map *map = call->map;
    if (!call->map_path || !map->grid || call->command->bit == FOR_INFO)
        return;
    const char *walls = map->rooms ? "between rooms" : map->walls[0] ? map->walls : "none";
    ww_printf(&call->out, "Read as %s, %dx%d; walls: %s.\n", map->format, map->width, map->height,
              walls);
}

ww_status deliver(cli_call *call, const cli_answer *answer, ww_error *error) {
    if (call->map && call->map->world && !call->session->shell)
        TRY(ww_world_check_loads(call->map->world, error));
    bool to_file = has_option(call, OPT_OUTPUT), printed = false;
    if (to_file) {
        bool is_standard_output = !has_output_file(call);
        TRY(write_output(call, write_file, &(answer_delivery){call, answer}, error));
        if (is_standard_output)
            return WW_OK;
    }
    if (has_option(call, OPT_JSON))
        return print_json(answer, &call->out, error);
    TRY(ww_printer_finish(&call->out, error));
    if (answer->draw && !to_file)
        TRY(print_picture(call, answer, &printed, error));
    if (answer->summary && (answer->draw || !to_file)) {
        print_reading(call);
        answer->summary(answer->user, &call->out);
    }
    if (answer->draw && !to_file && !printed && isatty(STDOUT_FILENO))
        ww_print(&call->out, "The picture does not fit here; add -o FILE.png to see it.\n");
    return WW_OK;
}

cli_answer grid_answer(const cli_call *call, void *user,
                       ww_status (*draw)(void *user, ww_picture **picture, ww_error *error)) {
    const ww_grid *grid = call->map->grid;
    return (cli_answer){.user = user,
                        .draw = draw,
                        .width = ww_grid_width(grid),
                        .height = ww_grid_height(grid),
                        .layer_rows = layer_rows(call->map)};
}

void print_cost(ww_printer *out, double cost) {
    if (cost >= 1)
        ww_print_rounded(out, cost, 3);
    else
        ww_printf(out, "%.4g", cost);
}
