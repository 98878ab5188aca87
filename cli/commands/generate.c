/* wendway generate. */
#include "commands/generate.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/convert.h"
#include "common/commands.h"
#include "common/output.h"
#include "common/terminal.h"
#include "common/world_json.h"

/* ---- Reading the request ---- */

static bool takes(const generator_row *generator, option_id id) {
    size_t offset;
    if (id == OPT_COUNT || id == OPT_STATS)
        return strcmp(generator->name, "level") == 0;
    return declared_in(generator->options(), id, &offset) != NULL;
}

static ww_status choose_generator(generate_request *request, ww_error *error) {
    const char *name = request->call->operands[0];
    for (const generator_row *row = generator_table; row->name; row++)
        if (strcasecmp(row->name, name) == 0)
            request->generator = row;
    if (!request->generator)
        return BAD_USAGE(error, "generate makes a maze, level, quest or cave, not '%.100s'", name);

    for (size_t i = 0; i < request->call->given_count; i++) {
        option_id id = request->call->given[i].id;
        for (const generator_row *row = generator_table; row->name; row++)
            if (takes(row, id) && !takes(request->generator, id))
                return BAD_USAGE(error, "--%s is for a %s, not a %s", option_name(id), row->name,
                                 request->generator->name);
    }
    return WW_OK;
}

/* Returns how many sides there are, or 0 if the text holds anything else. */
static int parse_size(const char *text, int64_t size[3]) {
    for (int count = 1; count <= 3; count++) {
        char *end = NULL;
        errno = 0;
        size[count - 1] = strtoll(text, &end, 10);
        if (errno || size[count - 1] < 1)
            return 0;
        end += strspn(end, " ");
        if (!*end)
            return count;
        size_t sign =
            strncmp(end, "×", strlen("×")) == 0 ? strlen("×") : strchr("xX*,", *end) != NULL;
        if (!sign)
            return 0;
        text = end + sign;
    }
    return 0;
}

static ww_status read_size(generate_request *request, ww_error *error) {
    const cli_call *call = request->call;
    const char *text = option_text(call, OPT_SIZE);
    if (text && call->operand_count > 1)
        return BAD_USAGE(error, "unexpected argument '%.100s' beside --size", call->operands[1]);
    if (call->operand_count > 1)
        text = call->operands[1];
    int most = request->generator->dimensions,
        sides = text ? parse_size(text, request->size) : most;
    if (sides < 2 || sides > most)
        return BAD_USAGE(error, "the --size of a %s is %s in whole numbers from 1, not '%.100s'",
                         request->generator->name, most == 2 ? "WxH" : "WxHxD", text);
    return WW_OK;
}

static ww_status read_seed(generate_request *request, ww_error *error) {
    const char *text = option_text(request->call, OPT_SEED);
    if (!text) {
        uint32_t drawn; /* short enough to type, and exact in JSON */
        if (getentropy(&drawn, sizeof drawn) != 0)
            return BAD_USAGE(error, "no random seed could be drawn; give --seed");
        request->seed = drawn;
        return WW_OK;
    }
    char *end = NULL;
    errno = 0;
    request->seed = strtoull(text, &end, 10);
    if (errno || !isdigit((unsigned char)*text) || *end)
        return BAD_USAGE(error, "--seed takes a whole number from 0 to %" PRIu64 ", not '%.100s'",
                         UINT64_MAX, text);
    return WW_OK;
}

/* ---- Delivering ---- */

/* Not before the work is under way, since bad usage earns one line only. */
static void announce_seed(generate_request *request) {
    if (!has_option(request->call, OPT_SEED) && !request->announced) {
        end_progress();
        fprintf(stderr, "seed %" PRIu64 "\n", request->seed);
    }
    request->announced = true;
}

static bool wants_picture(const cli_call *call) {
    return !has_option(call, OPT_FORMAT) &&
           (output_ends_in(call, ".png") || output_ends_in(call, ".svg"));
}

static const char *requested_format(const generate_request *request) {
    const char *format = option_text(request->call, OPT_FORMAT);
    if (!format && has_option(request->call, OPT_OUTPUT) && !output_ends_in(request->call, ".txt"))
        format = ww_format_for_file(option_text(request->call, OPT_OUTPUT));
    return format ? format : request->generator->format;
}

/* A file must not get a name that promises another format, such as .jpg or .litematic. */
static ww_status check_output_name(const generate_request *request, ww_error *error) {
    const cli_call *call = request->call;
    const char *path = option_text(call, OPT_OUTPUT);
    if (!path || has_option(call, OPT_FORMAT) || wants_picture(call) || output_ends_in(call, "") ||
        output_ends_in(call, ".json") || output_ends_in(call, ".txt") || ww_format_for_file(path))
        return WW_OK;
    const char *ending = strrchr(path, '.') + 1;
    if (strcasecmp(ending, request->generator->name) == 0 ||
        strcasecmp(ending, request->generator->format) == 0)
        return WW_OK;
    return BAD_USAGE(error, "%.200s: the name tells no format that can be written; add --format",
                     path);
}

/* Carving a maze that is too large to draw would take seconds. */
static ww_status check_drawable(const generate_request *request, ww_error *error) {
    double cells = (2 * (double)request->size[0] + 1) * (2 * (double)request->size[1] + 1);
    if (strcmp(request->generator->name, "maze") != 0 || !wants_picture(request->call) ||
        cells <= WW_PICTURE_MAX_CELLS)
        return WW_OK;
    return BAD_USAGE(error, "a picture of this maze is past the limit of %d cells",
                     WW_PICTURE_MAX_CELLS);
}

static ww_status request_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const generate_request *request = user;
    put_request(json, request);
    if (request->map->world) {
        put_cell(json, "from", request->cave.from);
        put_cell(json, "to", request->cave.to);
    }
    return WW_OK;
}

void put_request(json_writer *json, const generate_request *request) {
    put_string(json, "kind", request->generator->name);
    put_unsigned(json, "seed", request->seed);
    put_integer(json, "width", request->size[0]);
    put_integer(json, "height", request->size[1]);
    if (request->generator->dimensions == 3)
        put_integer(json, "depth", request->size[2]);
}

static ww_status draw_generated(void *user, ww_picture **picture, ww_error *error) {
    const generate_request *request = user;
    return ww_map_draw(request->map, NULL, picture, error);
}

static void print_trail(const generate_request *request) {
    ww_cell from = request->cave.from, to = request->cave.to;
    ww_printf(&request->call->out, "A trail leads from %d,%d,%d to %d,%d,%d.\n", from.x, from.y,
              from.z, to.x, to.y, to.z);
}

static ww_status deliver_map(generate_request *request, ww_error *error) {
    cli_call *call = request->call;
    const ww_cave *cave = &request->cave;
    cli_answer facts = {.user = request, .json = request_json, .draw = draw_generated};
    call->map = request->map;
    if (cave->world && (wants_picture(call) || output_ends_in(call, ".txt")))
        return BAD_USAGE(error, "a cave is written as a .schem; `wendway show` can then draw it");
    if (wants_picture(call))
        return deliver(call, &facts, error);
    if (cave->world && !has_output_file(call) && isatty(STDOUT_FILENO))
        return BAD_USAGE(error, "a cave is not text; add -o FILE.schem");

    TRY(deliver_in_format(call, requested_format(request), &facts, error));
    if (cave->world && has_output_file(call) && !has_option(call, OPT_JSON))
        print_trail(request);
    return WW_OK;
}

/* In the shell the map becomes the current one, and is written only if the options ask. */
static ww_status make_and_deliver(generate_request *request, ww_error *error) {
    cli_call *call = request->call;
    struct cli_shell *shell = call->session->shell;
    bool written = !shell || has_option(call, OPT_OUTPUT) || has_option(call, OPT_FORMAT) ||
                   has_option(call, OPT_JSON);
    TRY(request->generator->make(request, error));
    ww_status status = written ? deliver_map(request, error) : WW_OK;
    if (!shell || status != WW_OK) {
        ww_map_destroy(request->map);
        return status;
    }
    call->session->keep_generated(shell, request->map, request->cave.world ? &request->cave : NULL,
                                  !written);
    if (request->cave.world && !written)
        print_trail(request);
    return WW_OK;
}

/* ---- A maze as text, which is never held whole ---- */

typedef struct row_stream {
    generate_request *request;
    ww_printer rows;
} row_stream;

/* A reader may leave long before the last row, so the seed comes with the first. */
static bool write_row(void *user, const void *bytes, size_t size) {
    row_stream *stream = user;
    if (!stream->request->announced)
        announce_seed(stream->request);
    ww_print_bytes(&stream->rows, bytes, size);
    return !stream->rows.failed;
}

static ww_status stream_maze(void *user, ww_sink sink, ww_error *error) {
    row_stream stream = {.request = user, .rows.sink = sink};
    ww_maze_options options = maze_options(stream.request);
    TRY(ww_maze_write_text(&stream.request->call->session->host, &options,
                           (ww_sink){write_row, &stream}, error));
    return ww_printer_finish(&stream.rows, error);
}

static bool can_stream(const generate_request *request) {
    const cli_call *call = request->call;
    return strcmp(request->generator->name, "maze") == 0 &&
           strcmp(requested_format(request), "text") == 0 && !wants_picture(call) &&
           !has_option(call, OPT_JSON) && !output_ends_in(call, ".json") && !call->session->shell;
}

ww_status generate(cli_call *call, ww_error *error) {
    generate_request request = {.call = call};
    TRY(choose_generator(&request, error));
    TRY(read_size(&request, error));
    TRY(read_seed(&request, error));
    TRY(check_output_name(&request, error));
    TRY(check_drawable(&request, error));
    if (has_option(call, OPT_COUNT) || has_option(call, OPT_STATS))
        TRY(deliver_many_levels(&request, error));
    else if (can_stream(&request))
        TRY(write_output(call, stream_maze, &request, error));
    else
        TRY(make_and_deliver(&request, error));
    announce_seed(&request);
    return WW_OK;
}
