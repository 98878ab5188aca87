/* Parsing a command's arguments against the option table, and reading their values. */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/commands.h"

/* What getopt_long returns for an operand, and for option 0: below and above every letter. */
enum { OPERAND_CODE = 1, FIRST_CODE = 256 };

/* Operands come in their turn. Each digit is a letter with an optional value, so that a word such
 * as "-5,3" comes back whole. */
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

bool parse_spacing(const char *text, double sides[3]) {
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        sides[axis] = strtod(text, &end);
        if (!(sides[axis] > 0) || *end != ',')
            return sides[axis] > 0 && !*end && axis > 0;
        text = end + 1;
    }
    return false;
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
    if (row->most == INFINITY)
        return BAD_USAGE(error, "--%s takes a number, %g or more, not '%s'", row->name, row->least,
                         text);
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
    if (row == &option_table()[OPT_SPACING] && !parse_spacing(text, (double[3]){0}))
        return BAD_USAGE(error, "--spacing takes positive numbers %s, not '%s'", row->value, text);
    if (row->type == PATH && !*text)
        return BAD_USAGE(error, "--%s needs a file's name", row->name);
    return WW_OK;
}

static ww_status refuse_unknown(const cli_call *call, const char *word, ww_error *error) {
    const char *command = call->command->name;
    char letter[] = {'-', (char)optopt, 0};
    if (optopt >= FIRST_CODE)
        return BAD_USAGE(error, "--%s takes no value", option_name(optopt - FIRST_CODE));
    return BAD_USAGE(error, "%s has no option %s; see `wendway %s --help`", command,
                     optopt ? letter : word, command);
}

static option_id option_for_code(int code) {
    for (int id = 0; option_name(id); id++)
        if (option_table()[id].letter == code)
            return id;
    return code - FIRST_CODE;
}

/* The row of this name that the command takes on such a map; NULL if there is none. */
static const option_row *row_named(const cli_command *command, const char *name, map_kind maps) {
    for (const option_row *row = option_table(); row->name; row++)
        if (row->commands & command->bit && strcmp(row->name, name) == 0 &&
            (maps == ANY_MAP || row->maps == ANY_MAP || row->maps == maps))
            return row;
    return NULL;
}

static void list_options(const cli_command *command, struct option *known) {
    for (int id = 0; option_name(id); id++) {
        const option_row *row = &option_table()[id];
        if (row->commands & command->bit && row == row_named(command, row->name, ANY_MAP))
            *known++ = (struct option){row->name, row->type != FLAG, NULL, FIRST_CODE + id};
    }
}

/* Points may follow one another after an option that repeats, as in `--via 1,2 3,4`. */
static void add_word(cli_call *call, char *word) {
    int32_t coordinates[3];
    const given_option *last = call->given_count ? &call->given[call->given_count - 1] : NULL;
    if (last && option_table()[last->id].type == POINT && option_table()[last->id].repeats &&
        parse_coordinates(word, coordinates, 3) >= 2)
        call->given[call->given_count++] = (given_option){last->id, word};
    else
        call->operands[call->operand_count++] = word;
}

/* Each --costs adds to the legend of the one before. */
static ww_status extend_legend(cli_call *call, option_id id, const char **text, ww_error *error) {
    const char *earlier = option_text(call, id);
    if (!earlier || strcmp(option_name(id), "costs") != 0)
        return WW_OK;
    size_t size = strlen(earlier) + strlen(*text) + 2;
    char *joined = scratch(call, size, 1);
    if (!joined)
        return NO_MEMORY(error);
    snprintf(joined, size, "%s,%s", earlier, *text);
    *text = joined;
    return WW_OK;
}

static ww_status add_option(cli_call *call, option_id id, const char *text, ww_error *error) {
    if (id == OPT_HELP && has_option(call, id))
        return WW_OK; /* "-hhh" would outnumber the arguments */
    /* A name may mean one thing on a 2D map and another in a world, which is not yet known. */
    if (check_value(&option_table()[id], text, error) != WW_OK) {
        const option_row *in_worlds = row_named(call->command, option_name(id), ONLY_WORLDS);
        TRY(check_value(in_worlds ? in_worlds : &option_table()[id], text, error));
    }
    TRY(extend_legend(call, id, &text, error));
    call->given[call->given_count++] = (given_option){id, text};
    return WW_OK;
}

ww_status parse_arguments(cli_call *call, int count, char **arguments, ww_error *error) {
    struct option known[MOST_OPTIONS + 1] = {0};
    list_options(call->command, known);
    call->given = scratch(call, count, sizeof *call->given);
    call->operands = (char **)scratch(call, count, sizeof *call->operands);
    if (!call->given || !call->operands)
        return NO_MEMORY(error);

    bool has_output = option_table()[OPT_OUTPUT].commands & call->command->bit;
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

ww_status fit_options_to_map(cli_call *call, ww_error *error) {
    bool is_world = call->map->world != NULL;
    for (given_option *given = call->given; given < call->given + call->given_count; given++) {
        const char *name = option_name(given->id);
        const option_row *row = row_named(call->command, name, is_world ? ONLY_WORLDS : ONLY_2D);
        size_t offset = 0;
        if (!row)
            return BAD_USAGE(error, "--%s is for %s", name,
                             is_world ? "2D maps, and this is a world"
                                      : "worlds, and this is a 2D map");
        bool is_for_loading =
            row->declared
                ? ww_find_option(ww_read_options_table(), row->declared->name, &offset) != NULL
                : given->id >= OPT_LAYERS && given->id <= OPT_STEP_COSTS;
        if (!call->map_path && is_for_loading)
            return BAD_USAGE(error, "--%s applies when a map is loaded", name);
        TRY(check_value(row, given->text, error));
        given->id = (option_id)(row - option_table());
    }
    return WW_OK;
}

bool has_option_named(const cli_call *call, const char *name) {
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(option_name(call->given[i].id), name) == 0)
            return true;
    return false;
}

const ww_option *declared_in(const ww_option *table, option_id id, size_t *offset) {
    const ww_option *declared = option_table()[id].declared;
    *offset = 0;
    return declared ? ww_find_option(table, declared->name, offset) : NULL;
}

static void store_number(ww_element element, double value, void *member) {
    switch (element) {
    case WW_INT32: *(int32_t *)member = (int32_t)value; break;
    case WW_UINT32: *(uint32_t *)member = (uint32_t)value; break;
    case WW_INT64: *(int64_t *)member = (int64_t)value; break;
    case WW_UINT64: *(uint64_t *)member = (uint64_t)value; break;
    default: *(double *)member = value; break;
    }
}

void apply_options(const cli_call *call, const ww_option *table, void *options) {
    for (const given_option *given = call->given; given < call->given + call->given_count;
         given++) {
        size_t offset;
        const ww_option *declared = declared_in(table, given->id, &offset);
        const option_row *row = &option_table()[given->id];
        void *member = (char *)options + offset;
        if (!declared)
            continue;
        if (declared->kind == WW_OPTION_FLAG)
            *(bool *)member = declared->initial == 0;
        else if (declared->kind == WW_OPTION_NUMBER)
            store_number(declared->element, strtod(given->text, NULL), member);
        else if (declared->kind == WW_OPTION_CHOICE)
            *(int *)member = find_choice(row, given->text);
        else if (declared->kind == WW_OPTION_TEXT)
            *(const char **)member = given->text;
    }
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

int option_choice(const cli_call *call, option_id id, int fallback) {
    const char *text = option_text(call, id);
    return text ? find_choice(&option_table()[id], text) : fallback;
}
