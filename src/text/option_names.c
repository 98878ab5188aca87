/* How each face spells an option, and the library's messages in that spelling. */
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "wendway/internal/option_tables.h"

/* The names that do not follow from the C name. */
static const struct {
    ww_face face;
    const char *name, *spelled;
} irregular[] = {
    {WW_FACE_COMMAND, "closed", "return"},
    {WW_FACE_COMMAND, "tools", "tool"},
    {WW_FACE_COMMAND, "avoid_boxes", "avoid-box"},
    {WW_FACE_COMMAND, "no_work_boxes", "no-work-box"},
    {WW_FACE_COMMAND, "format", "input-format"},
    {WW_FACE_COMMAND, "creative", "mode"},
    {WW_FACE_COMMAND, "max_bytes", "max-memory"},
    {WW_FACE_COMMAND, "width", "size"},
    {WW_FACE_COMMAND, "height", "size"},
    {WW_FACE_COMMAND, "depth", "size"},
    {WW_FACE_JAVASCRIPT, "progress", "onProgress"},
    {WW_FACE_JAVASCRIPT, "min_distance_xz", "minDistanceXZ"},
};

void ww_spell_option(const char *name, ww_face face, char spelled[WW_OPTION_NAME_SIZE]) {
    for (size_t i = 0; i < WW_COUNT(irregular); i++)
        if (irregular[i].face == face && strcmp(irregular[i].name, name) == 0)
            name = irregular[i].spelled;
    size_t length = 0;
    for (; *name && length < WW_OPTION_NAME_SIZE - 1; name++) {
        char letter = *name;
        if (letter == '_' && face == WW_FACE_COMMAND)
            letter = '-';
        else if (letter == '_' && face == WW_FACE_JAVASCRIPT && name[1])
            letter = (char)(*++name - 'a' + 'A');
        spelled[length++] = letter;
    }
    spelled[length] = 0;
}

static const ww_option *declared_option(const char *name) {
#define TABLE(type, LIST) type##_table,
    static const ww_option *(*const tables[])(void) = {WW_OPTION_STRUCTS(TABLE)};
    /* The faces take spacing_x, spacing_y and spacing_z as one option too. */
    static const ww_option spacing = {.name = "spacing", .kind = WW_OPTION_LIST};
    const ww_option *found = strcmp(name, spacing.name) == 0 ? &spacing : NULL;
    for (size_t i = 0, offset = 0; !found && i < WW_COUNT(tables); i++)
        found = ww_find_option(tables[i](), name, &offset);
    return found;
}

static void spell_for_command(const ww_option *option, const char *name, const char *value,
                              char *out, size_t size) {
    bool is_plain = !value || !value[strcspn(value, " <>|&;#*?~$()[]{}\"\\!")];
    const char *quote = is_plain ? "" : "'";
    if (strcmp(option->name, "creative") == 0)
        snprintf(out, size, "--mode %s", value && *value == 'f' ? "survival" : "creative");
    else if (option->kind == WW_OPTION_FLAG)
        snprintf(out, size, "--%s%s", value && *value == 'f' ? "no-" : "", name);
    else if (value)
        snprintf(out, size, "--%s %s%s%s", name, quote, value, quote);
    else
        snprintf(out, size, "--%s", name);
}

/* `value` may be NULL. */
static void spell_setting(const ww_option *option, const char *value, ww_face face, char *out,
                          size_t size) {
    char name[WW_OPTION_NAME_SIZE];
    ww_spell_option(option->name, face, name);
    bool is_text = option->kind == WW_OPTION_CHOICE || option->kind == WW_OPTION_TEXT;
    const char *quote = is_text ? "'" : "";
    if (face == WW_FACE_COMMAND)
        spell_for_command(option, name, value, out, size);
    else if (!value)
        snprintf(out, size, "%s", name);
    else if (face == WW_FACE_PYTHON && option->kind == WW_OPTION_FLAG)
        snprintf(out, size, "%s=%s", name, *value == 'f' ? "False" : "True");
    else
        snprintf(out, size, "%s%s%s%s%s", name, face == WW_FACE_PYTHON ? "=" : ": ", quote, value,
                 quote);
}

/* Respells the setting between the backtick at `at` and the next. Returns how many bytes of the
 * message that took, or 0 if they name no option, as when a message quotes its input. */
static size_t respell_one(const char *at, ww_face face, char *out, size_t size) {
    char setting[sizeof(ww_error)];
    size_t length = strcspn(at + 1, "`");
    if (!at[1 + length])
        return 0;
    snprintf(setting, sizeof setting, "%.*s", (int)length, at + 1);
    char *value = strchr(setting, '=');
    if (value)
        *value++ = 0;
    const ww_option *option = declared_option(setting);
    if (!option)
        return 0;
    spell_setting(option, value, face, out, size);
    return length + 2;
}

void ww_respell_message(ww_error *error, ww_face face) {
    char out[sizeof error->message] = "";
    size_t used = 0;
    for (const char *at = error->message; *at && used < sizeof out - 1;) {
        size_t taken = *at == '`' ? respell_one(at, face, out + used, sizeof out - used) : 0;
        if (taken)
            used += strlen(out + used);
        else
            out[used++] = *at;
        at += taken ? taken : 1;
    }
    ww_error_set(error, error->status, "%s", out);
}
