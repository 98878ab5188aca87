/* wendway generate level, with --count or --stats. */
#include <inttypes.h>
#include <string.h>

#include "commands/generate.h"
#include "commands/level_summary.h"
#include "common/output.h"

typedef struct many_levels {
    generate_request *request;
    ww_level_options options;
    int64_t count;
    ww_level_form form;
    ww_level_survey survey;
} many_levels;

/* ---- The codes ---- */

static bool print_to(void *printer, const void *bytes, size_t size) {
    ww_printer *out = printer;
    ww_print_bytes(out, bytes, size);
    return !out->failed;
}

static ww_status write_code(const many_levels *many, int64_t index, ww_sink sink, ww_error *error) {
    ww_level_options options = many->options;
    options.seed += (uint64_t)index;
    ww_level *level;
    TRY(ww_level_generate(&many->request->call->session->host, &options, &level, error));
    ww_status status = ww_level_write(level, many->form, sink, error);
    ww_level_destroy(level);
    return status;
}

static ww_status write_lines(void *user, ww_sink sink, ww_error *error) {
    const many_levels *many = user;
    ww_printer out = {.sink = sink};
    for (int64_t i = 0; i < many->count; i++) {
        TRY(write_code(many, i, (ww_sink){print_to, &out}, error));
        ww_print(&out, "\n");
    }
    return ww_printer_finish(&out, error);
}

static ww_status codes_json(void *user, json_writer *json, ww_error *error) {
    const many_levels *many = user;
    put_request(json, many->request);
    put_array(json, "codes");
    ww_buffer code = {0};
    ww_sink sink = ww_buffer_sink(&code);
    ww_status status = WW_OK;
    for (int64_t i = 0; i < many->count && status == WW_OK && !json->out->failed; i++) {
        code.size = 0;
        status = write_code(many, i, sink, error);
        if (status == WW_OK && !sink.write(sink.user, "", 1))
            status = NO_MEMORY(error);
        if (status == WW_OK)
            put_string(json, NULL, (const char *)code.bytes);
    }
    ww_buffer_release(&code);
    end_array(json);
    return status;
}

/* ---- The statistics ---- */

/* What the short form saves on a long one, as a mean for one level. */
typedef struct code_lengths {
    double long_characters, characters, share;
} code_lengths;

static double mean(const ww_level_survey *survey, int64_t total) {
    return (double)total / (double)survey->levels;
}

static code_lengths code_lengths_of(const ww_level_survey *survey, bool with_commas) {
    int64_t total = survey->long_characters - (with_commas ? 0 : survey->commas);
    int64_t saved = total - survey->short_characters;
    return (code_lengths){mean(survey, total), mean(survey, saved), (double)saved / (double)total};
}

static void put_code_lengths(json_writer *json, const char *key, code_lengths saved) {
    put_object(json, key);
    put_number(json, "long_characters", saved.long_characters);
    put_number(json, "saved_characters", saved.characters);
    put_number(json, "saved_share", saved.share);
    end_object(json);
}

static ww_status stats_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const many_levels *many = user;
    const ww_level_survey *survey = &many->survey;
    put_request(json, many->request);
    put_integer(json, "count", survey->levels);
    put_number(json, "short_characters", mean(survey, survey->short_characters));
    put_code_lengths(json, "with_commas", code_lengths_of(survey, true));
    put_code_lengths(json, "without_commas", code_lengths_of(survey, false));
    put_door_shares(json, survey->rooms_naming);
    return WW_OK;
}

static void print_code_lengths(ww_printer *out, const char *label, code_lengths saved) {
    ww_printf(out, "%-26s%10.1f %10.1f %6.1f%%\n", label, saved.long_characters, saved.characters,
              100 * saved.share);
}

static void stats_summary(void *user, ww_printer *out) {
    const many_levels *many = user;
    const ww_level_survey *survey = &many->survey;
    ww_printf(out, "%" PRId64 " level%s of %" PRId64 " x %" PRId64 " rooms\n", survey->levels,
              plural(survey->levels), many->options.width, many->options.height);
    print_door_shares(out, survey->rooms_naming);
    ww_printf(out, "\n%-26s%10s %10s %7s\n", "Mean code", "Characters", "Saved", "Share");
    ww_printf(out, "%-26s%10.1f\n", "Short form", mean(survey, survey->short_characters));
    print_code_lengths(out, "Long form, with commas", code_lengths_of(survey, true));
    print_code_lengths(out, "Long form, without commas", code_lengths_of(survey, false));
}

ww_status deliver_many_levels(generate_request *request, ww_error *error) {
    cli_call *call = request->call;
    const char *format = option_text(call, OPT_FORMAT);
    bool is_long = format && strcmp(format, "long-code") == 0;
    if ((format && !is_long && strcmp(format, "code") != 0) || output_ends_in(call, ".png") ||
        output_ends_in(call, ".svg") || output_ends_in(call, ".schem"))
        return BAD_USAGE(error, "--count and --stats write only text: code, long-code or JSON");

    many_levels many = {.request = request,
                        .options = level_options(request),
                        .count = option_integer(call, OPT_COUNT, 1),
                        .form = is_long ? WW_LEVEL_LONG : WW_LEVEL_SHORT};
    if (has_option(call, OPT_STATS)) {
        TRY(ww_level_survey_seeds(&call->session->host, &many.options, many.count, &many.survey,
                                  error));
        return deliver(call,
                       &(cli_answer){.user = &many, .json = stats_json, .summary = stats_summary},
                       error);
    }
    if (output_ends_in(call, ".json") || (has_option(call, OPT_JSON) && !has_output_file(call)))
        return deliver(call, &(cli_answer){.user = &many, .json = codes_json}, error);
    TRY(write_output(call, write_lines, &many, error));
    cli_answer codes = {.user = &many, .json = codes_json};
    return has_option(call, OPT_JSON) ? print_json(&codes, &call->out, error) : WW_OK;
}
