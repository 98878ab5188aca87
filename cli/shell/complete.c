/* Completion, from the tables of commands and options and from the names of files. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "commands/generate.h"
#include "common/terminal.h"
#include "shell/line_editor.h"
#include "shell/shell.h"

enum { MOST_LISTED = 100, NAME_SIZE = 260 };

/* The words that begin with what was typed. */
typedef struct matches {
    const char *typed;
    size_t count;
    char shared[NAME_SIZE]; /* the start that they all have */
    char listed[MOST_LISTED][NAME_SIZE];
} matches;

static void offer(matches *found, const char *prefix, const char *name, size_t length,
                  const char *suffix) {
    char word[NAME_SIZE] = {0};
    snprintf(word, sizeof word, "%s%.*s%s", prefix, (int)length, name, suffix);
    if (strncmp(word, found->typed, strlen(found->typed)) != 0)
        return;
    if (found->count == 0)
        memcpy(found->shared, word, sizeof word);
    size_t same = 0;
    while (word[same] && word[same] == found->shared[same])
        same++;
    while ((word[same] & 0xc0) == 0x80 && same > 0)
        same--; /* never half a character */
    found->shared[same] = 0;
    if (found->count < MOST_LISTED)
        memcpy(found->listed[found->count], word, sizeof word);
    found->count++;
}

static void offer_word(matches *found, const char *word) {
    offer(found, "", word, strlen(word), "");
}

/* ---- What may come next ---- */

static void offer_commands(matches *found) {
    for (const cli_command *row = shell_command_table; row->name; row++)
        offer_word(found, row->name);
    for (const cli_command *row = command_table; row->name; row++)
        if (row->bit != FOR_SHELL)
            offer_word(found, row->name);
    for (const alias *row = alias_table; row->word; row++)
        if (strlen(row->word) > 1)
            offer_word(found, row->word);
    offer_word(found, "help");
}

static void offer_options(matches *found, const cli_command *command) {
    for (const option_row *row = option_table(); row->name; row++)
        if (row->commands & command->bit)
            offer(found, "--", row->name, strlen(row->name), "");
}

static void offer_files(matches *found) {
    const char *slash = strrchr(found->typed, '/');
    char folder[PATH_MAX] = ".";
    if (slash) {
        snprintf(folder, sizeof folder, "%.*s/", (int)(slash - found->typed), found->typed);
        found->typed = slash + 1;
    }
    char *expanded = expand_home(folder);
    DIR *entries = expanded ? opendir(expanded) : NULL;
    free(expanded);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.' && found->typed[0] != '.')
            continue;
        struct stat facts;
        bool is_folder =
            fstatat(dirfd(entries), entry->d_name, &facts, 0) == 0 && S_ISDIR(facts.st_mode);
        offer(found, "", entry->d_name, strlen(entry->d_name), is_folder ? "/" : "");
    }
    closedir(entries);
}

static void offer_values(matches *found, const option_row *row) {
    char word[CHOICE_SIZE];
    for (size_t i = 0; choice_at(row, i, word); i++)
        offer_word(found, word);
    if (row->type == PATH)
        offer_files(found);
}

/* The option that `word` names, if it takes a value. */
static const option_row *option_awaiting_value(const cli_command *command, const char *word) {
    for (const option_row *row = option_table(); row->name; row++)
        if (row->commands & command->bit && row->type != FLAG && strncmp(word, "--", 2) == 0 &&
            strcmp(word + 2, row->name) == 0)
            return row;
    return NULL;
}

/* `before` holds the `count` words before the one that is being typed. */
static void find_matches(matches *found, const char **before, int count) {
    const char *name = count ? spelled_out(before[0]) : "help";
    const cli_command *command = find_shell_command(name);
    const option_row *option = command ? option_awaiting_value(command, before[count - 1]) : NULL;
    if (strcmp(name, "help") == 0)
        offer_commands(found);
    else if (option)
        offer_values(found, option);
    else if (command && found->typed[0] == '-')
        offer_options(found, command);
    else if (command && command->bit == FOR_GENERATE && count == 1)
        for (const generator_row *row = generator_table; row->name; row++)
            offer_word(found, row->name);
    else
        offer_files(found);
}

/* ---- Answering the key ---- */

static void insert_escaped(EditLine *line, const char *text) {
    char escaped[2 * NAME_SIZE], *end = escaped;
    for (; *text; text++) {
        if (strchr(" \t'\"\\", *text))
            *end++ = '\\';
        *end++ = *text;
    }
    *end = 0;
    el_insertstr(line, escaped);
}

static int by_name(const void *first, const void *second) {
    return strcmp(first, second);
}

static void list_matches(matches *found) {
    size_t listed = found->count < MOST_LISTED ? found->count : MOST_LISTED;
    qsort(found->listed, listed, NAME_SIZE, by_name);
    int columns = room_for_pictures().columns, column = columns;
    for (size_t i = 0; i < listed; i++) {
        if (column + (int)strlen(found->listed[i]) + 2 > columns) {
            putchar('\n');
            column = 0;
        }
        for (char *byte = found->listed[i]; *byte; byte++)
            if ((unsigned char)*byte < ' ')
                *byte = '?'; /* a file's name stays text */
        column += printf("%s  ", found->listed[i]);
    }
    if (found->count > listed)
        printf("\nand %zu more", found->count - listed);
    putchar('\n');
}

static unsigned char answer_key(EditLine *line, matches *found) {
    if (found->count == 0)
        return CC_ERROR;
    size_t typed = strlen(found->typed), shared = strlen(found->shared);
    if (shared > typed)
        insert_escaped(line, found->shared + typed);
    if (found->count == 1 && !strchr(found->shared, '/'))
        el_insertstr(line, " ");
    if (found->count == 1 || shared > typed)
        return CC_REFRESH;
    list_matches(found);
    return CC_REDISPLAY;
}

unsigned char complete_word(EditLine *line, int key) {
    (void)key;
    LineInfo so_far = *el_line(line);
    so_far.lastchar = so_far.cursor;
    Tokenizer *tokenizer = tok_init(NULL);
    if (!tokenizer)
        return CC_ERROR;

    const char **words = NULL;
    int count = 0, current = 0, offset = 0;
    matches found = {0};
    if (tok_line(tokenizer, &so_far, &count, &words, &current, &offset) == 0) {
        found.typed = current < count ? words[current] : "";
        find_matches(&found, words, current);
    }
    unsigned char outcome = answer_key(line, &found);
    tok_end(tokenizer);
    return outcome;
}
