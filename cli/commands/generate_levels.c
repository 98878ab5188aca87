/* wendway generate level, with --count or --stats. */
#include <inttypes.h>
#include <string.h>

#include "commands/generate.h"
#include "commands/level_facts.h"
#include "frame/output.h"

typedef struct many_levels {
    cli_order *order;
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
    TRY(ww_level_generate(&many->order->call->session->host, &options, &level, error));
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
    put_order(json, many->order);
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
typedef struct saving {
    double long_characters, characters, share;
} saving;

static double mean(const ww_level_survey *survey, int64_t total) {
    return (double)total / (double)survey->levels;
}

static saving saving_of(const ww_level_survey *survey, bool with_commas) {
    int64_t total = survey->long_characters - (with_commas ? 0 : survey->commas);
    int64_t saved = total - survey->short_characters;
    return (saving){mean(survey, total), mean(survey, saved), (double)saved / (double)total};
}

static void put_saving(json_writer *json, const char *key, saving saved) {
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
    put_order(json, many->order);
    put_integer(json, "count", survey->levels);
    put_number(json, "short_characters", mean(survey, survey->short_characters));
    put_saving(json, "with_commas", saving_of(survey, true));
    put_saving(json, "without_commas", saving_of(survey, false));
    put_door_shares(json, survey->rooms_naming);
    return WW_OK;
}

static void print_saving(ww_printer *out, const char *label, saving saved) {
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
    print_saving(out, "Long form, with commas", saving_of(survey, true));
    print_saving(out, "Long form, without commas", saving_of(survey, false));
}

ww_status deliver_many_levels(cli_order *order, ww_error *error) {
    cli_call *call = order->call;
    const char *format = option_text(call, OPT_FORMAT);
    bool is_long = format && strcmp(format, "long-code") == 0;
    if ((format && !is_long && strcmp(format, "code") != 0) || output_ends_in(call, ".png") ||
        output_ends_in(call, ".svg") || output_ends_in(call, ".schem"))
        return BAD_USAGE(error, "--count and --stats write only text: code, long-code or JSON");

    many_levels many = {.order = order,
                        .options = level_options(order),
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
