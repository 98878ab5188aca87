/* Parsing a command's arguments against the option table, and reading their values. */
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "frame/commands.h"

/* What getopt_long returns for an operand, and for option 0: below and above every letter. */
enum { OPERAND_CODE = 1, FIRST_CODE = 256 };

/* Operands come in their turn. Each digit is a letter with an optional value, so that a word such
 * as
 * "-5,3" comes back whole. */
#define SHORT_OPTIONS "-:h0::1::2::3::4::5::6::7::8::9::"

size_t parse_coordinates(const char *text, int32_t *values, size_t most) {
    size_t count = 0;
    for (text += strspn(text, "([ ");; text += *text == ',') {
        char *end = NULL;
        long long value = strtoll(text, &end, 10);
        if (end == text || count == most || value < -INT32_MAX || value > INT32_MAX)
            return 0;
        values[count++] = (int32_t)value;
        if (!end[strspn(end, ")] ")])
            return count;
        if (*end != ',' && *end != ' ')
            return 0;
        text = end + strspn(end, " ");
    }
}

static int find_choice(const option_row *row, const char *text) {
    char word[CHOICE_SIZE];
    for (int index = 0; choice_at(row, index, word); index++)
        if (strcasecmp(word, text) == 0)
            return index;
    return -1;
}

static ww_status check_number(const option_row *row, const char *text, ww_error *error) {
    char *end = NULL;
    double value = strtod(text, &end);
    bool is_number = end != text && !*end && (row->type == NUMBER || value == floor(value));
    if (is_number && value >= row->least && value <= row->most)
        return WW_OK;
    return BAD_USAGE(error, "--%s takes a %snumber from %.10g to %.10g, not '%s'", row->name,
                     row->type == INTEGER ? "whole " : "", row->least, row->most, text);
}

static ww_status check_value(const option_row *row, const char *text, ww_error *error) {
    int32_t coordinates[3];
    if (row->type == INTEGER || row->type == NUMBER)
        return check_number(row, text, error);
    if (row->type == CHOICE && find_choice(row, text) < 0)
        return BAD_USAGE(error, "--%s takes %s, not '%s'", row->name, row->value, text);
    if (row->type == POINT && parse_coordinates(text, coordinates, 3) < 2)
        return BAD_USAGE(error, "--%s takes whole numbers X,Y or X,Y,Z, not '%s'", row->name, text);
    if (row->type == PATH && !*text)
        return BAD_USAGE(error, "--%s needs a file's name", row->name);
    return WW_OK;
}

static ww_status refuse_unknown(const cli_call *call, const char *word, ww_error *error) {
    const char *command = call->command->name;
    char letter[] = {'-', (char)optopt, 0};
    if (optopt >= FIRST_CODE)
        return BAD_USAGE(error, "--%s takes no value", option_table[optopt - FIRST_CODE].name);
    return BAD_USAGE(error, "%s has no option %s; see `wendway %s --help`", command,
                     optopt ? letter : word, command);
}

static option_id option_for_code(int code) {
    for (int id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].letter == code)
            return id;
    return code - FIRST_CODE;
}

static void list_options(const cli_command *command, struct option *known) {
    for (int id = 0; id < OPTION_COUNT; id++) {
        const option_row *row = &option_table[id];
        if (row->commands & command->bit)
            *known++ = (struct option){row->name, row->type != FLAG, NULL, FIRST_CODE + id};
    }
}

/* Points may follow one another after an option that repeats, as in `--via 1,2 3,4`. */
static void add_word(cli_call *call, char *word) {
    int32_t coordinates[3];
    const given_option *last = call->given_count ? &call->given[call->given_count - 1] : NULL;
    if (last && option_table[last->id].type == POINT && option_table[last->id].repeats &&
        parse_coordinates(word, coordinates, 3) >= 2)
        call->given[call->given_count++] = (given_option){last->id, word};
    else
        call->operands[call->operand_count++] = word;
}

static ww_status add_option(cli_call *call, option_id id, const char *text, ww_error *error) {
    if (id == OPT_HELP && has_option(call, id))
        return WW_OK; /* "-hhh" would outnumber the arguments */
    TRY(check_value(&option_table[id], text, error));
    call->given[call->given_count++] = (given_option){id, text};
    return WW_OK;
}

ww_status parse_arguments(cli_call *call, int count, char **arguments, ww_error *error) {
    struct option known[OPTION_COUNT + 1] = {0};
    list_options(call->command, known);
    call->given = scratch(call, count, sizeof *call->given);
    call->operands = (char **)scratch(call, count, sizeof *call->operands);
    if (!call->given || !call->operands)
        return NO_MEMORY(error);

    bool has_output = option_table[OPT_OUTPUT].commands & call->command->bit;
    const char *letters = has_output ? SHORT_OPTIONS "o:" : SHORT_OPTIONS;
    optind = 0; /* forget the last command line */
    for (int code; (code = getopt_long(count, arguments, letters, known, NULL)) != -1;) {
        char *word = arguments[optind - 1];
        if (code == '?')
            return refuse_unknown(call, word, error);
        if (code == ':')
            return BAD_USAGE(error, "%s needs a value", word);
        if (code == OPERAND_CODE || (code >= '0' && code <= '9'))
            add_word(call, word);
        else
            TRY(add_option(call, option_for_code(code), optarg, error));
    }
    while (optind < count) /* after "--" */
        call->operands[call->operand_count++] = arguments[optind++];
    return WW_OK;
}

size_t option_count(const cli_call *call, option_id id) {
    size_t count = 0;
    for (size_t i = 0; i < call->given_count; i++)
        count += call->given[i].id == id;
    return count;
}

const char *option_text_at(const cli_call *call, option_id id, size_t index) {
    for (size_t i = 0; i < call->given_count; i++)
        if (call->given[i].id == id && index-- == 0)
            return call->given[i].text;
    return NULL;
}

const char *option_text(const cli_call *call, option_id id) {
    return option_text_at(call, id, option_count(call, id) - 1);
}

double option_number(const cli_call *call, option_id id, double fallback) {
    const char *text = option_text(call, id);
    return text ? strtod(text, NULL) : fallback;
}

int64_t option_integer(const cli_call *call, option_id id, int64_t fallback) {
    return has_option(call, id) ? (int64_t)option_number(call, id, 0) : fallback;
}

uint64_t max_nodes_option(const cli_call *call) {
    int64_t nodes = option_integer(call, OPT_MAX_NODES, 0);
    return nodes || !has_option(call, OPT_MAX_NODES) ? (uint64_t)nodes : 1;
}

double max_ms_option(const cli_call *call, double fallback) {
    const double least_ms = 1e-9;
    double ms = option_number(call, OPT_MAX_MS, fallback);
    return ms > 0 || !has_option(call, OPT_MAX_MS) ? ms : least_ms;
}

int option_choice(const cli_call *call, option_id id, int fallback) {
    const char *text = option_text(call, id);
    return text ? find_choice(&option_table[id], text) : fallback;
}
