/* The shell's loop: from a typed line to a command line. */
#include "shell/shell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/terminal.h"
#include "shell/line_editor.h"

static const char greeting[] =
    "  h  help [COMMAND]     this list, or a command's options\n"
    "  f  load MAP           a file, a world's folder or a level code\n"
    "  g  generate KIND WxH  a maze, level, quest or cave; g alone makes a quest\n"
    "  p  print              draw the map\n"
    "  s  solve              find the route, or win the quest\n"
    "     save FILE          write the map, or its picture as .png or .svg\n"
    "  q  quit\n"
    "Edit the map with set, door, start, goal and wake. Every wendway command works on it\n"
    "too: info, route --animate, field, tour... Tab completes, and Ctrl-C stops a command.\n";

const alias alias_table[] = {
    {"h", "help"}, {"?", "help"},     {"f", "load"},       {"g", "generate"},
    {"p", "show"}, {"print", "show"}, {"s", "route"},      {"solve", "route"},
    {"q", "quit"}, {"exit", "quit"},  {"save", "convert"}, {0},
};

const char *spelled_out(const char *word) {
    for (const alias *row = alias_table; row->word; row++)
        if (strcasecmp(row->word, word) == 0)
            return row->command;
    return word;
}

char *expand_home(const char *word) {
    const char *home = getenv("HOME");
    char *copy = NULL;
    bool at_home = home && strncmp(word, "~/", 2) == 0;
    return asprintf(&copy, "%s%s", at_home ? home : "", word + at_home) < 0 ? NULL : copy;
}

void shell_adopt(cli_shell *shell, ww_map *map, const ww_cave *cave) {
    ww_map_destroy(shell->session->map);
    shell->session->map = map;
    shell->session->map_file[0] = shell->from[0] = shell->to[0] = 0;
    if (cave) {
        snprintf(shell->from, POINT_TEXT_SIZE, "%d,%d,%d", cave->from.x, cave->from.y,
                 cave->from.z);
        snprintf(shell->to, POINT_TEXT_SIZE, "%d,%d,%d", cave->to.x, cave->to.y, cave->to.z);
    }
}

static void keep_generated(cli_shell *shell, ww_map *map, const ww_cave *cave, bool show) {
    shell_adopt(shell, map, cave);
    shell->wants_picture = show;
}

/* ---- Spelling a line out ---- */

enum { MOST_ADDED_WORDS = 6 };

typedef struct words {
    char **items; /* each to be freed; NULL where memory ran out */
    int count;
} words;

static void add(words *line, const char *word) {
    line->items[line->count++] = expand_home(word);
}

static bool mentions(const char **typed, const char *option) {
    for (; *typed; typed++)
        if (strncmp(*typed, option, strlen(option)) == 0)
            return true;
    return false;
}

static bool ends_in(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Leaves the line ready for the file's name. Unless that name tells a format, a map keeps its own.
 */
static void spell_save(const ww_map *map, const char **rest, words *line) {
    bool formatted = mentions(rest + 1, "--format");
    if (!formatted && (ends_in(*rest, ".png") || ends_in(*rest, ".svg"))) {
        add(line, "show");
    } else {
        add(line, "convert");
        if (!formatted && (ends_in(*rest, ".txt") || !ww_format_for_file(*rest))) {
            bool keeps_own = ww_format_can_write(map->format) && strcmp(map->format, "png") != 0;
            add(line, "--format");
            add(line, keeps_own ? map->format : map->world ? "schem" : "text");
        }
    }
    add(line, "-o");
}

/* Adds the command's name, and the words that the shell knows from its map. */
static void spell_command(const cli_shell *shell, const char **typed, words *line) {
    const ww_map *map = shell->session->map;
    const char *name = spelled_out(typed[0]), **rest = typed + 1;
    bool is_alias = name != typed[0], routes = strcmp(name, "route") == 0;
    if (map && *rest && **rest != '-' && strcasecmp(typed[0], "save") == 0) {
        spell_save(map, rest, line);
        return;
    }
    add(line, routes && is_alias && map && map->quest ? "quest" : name);
    if (strcmp(name, "generate") == 0 && (!*rest || (is_alias && **rest == '-')))
        add(line, "quest");
    if (routes && *shell->from && !mentions(rest, "--from")) {
        add(line, "--from");
        add(line, shell->from);
    }
    if (routes && *shell->to && !mentions(rest, "--to")) {
        add(line, "--to");
        add(line, shell->to);
    }
}

/* ---- Running it ---- */

static void complain(const char *message) {
    fprintf(stderr, "wendway: %s\n", message);
}

static void run_words(cli_shell *shell, const char **typed, int count) {
    words line = {calloc((size_t)count + MOST_ADDED_WORDS + 1, sizeof *line.items), 0};
    if (!line.items) {
        complain("out of memory");
        return;
    }
    spell_command(shell, typed, &line);
    bool asks_help = strcmp(spelled_out(typed[0]), "help") == 0;
    for (int i = 1; i < count; i++)
        add(&line, asks_help ? spelled_out(typed[i]) : typed[i]);

    bool whole = true;
    for (int i = 0; i < line.count; i++)
        whole &= line.items[i] != NULL;
    if (whole)
        run_command_line(shell->session, line.count, line.items);
    else
        complain("out of memory");
    for (int i = 0; i < line.count; i++)
        free(line.items[i]);
    free((void *)line.items);
}

static void run_typed(cli_shell *shell, line_editor *editor, const char **typed, int count) {
    const char *name = spelled_out(typed[0]);
    if (count == 1 && strcmp(name, "help") == 0) {
        fputs(greeting, stdout);
    } else if (count == 1 && strcmp(name, "load") == 0) {
        const char *answer = read_line(editor, "File: ");
        char path[PATH_MAX];
        if (answer && snprintf(path, sizeof path, "%.*s", (int)strcspn(answer, "\r\n"), answer) > 0)
            run_words(shell, (const char *[]){name, path, NULL}, 2);
    } else if (strcasecmp(typed[0], "save") == 0 && (count == 1 || typed[1][0] == '-')) {
        complain("usage: save FILE [--format F]");
    } else {
        run_words(shell, typed, count);
    }
}

static void run_line(cli_shell *shell, line_editor *editor, const char *text) {
    Tokenizer *tokenizer = tok_init(" \t\r\n");
    const char **typed = NULL;
    int count = 0;
    if (!tokenizer || tok_str(tokenizer, text, &count, &typed) != 0) {
        complain(tokenizer ? "a quote is not closed" : "out of memory");
    } else if (count > 0 && typed[0][0] != '#') {
        int skipped = count > 1 && strcmp(typed[0], "wendway") == 0; /* pasted from the manual */
        run_typed(shell, editor, typed + skipped, count - skipped);
    }
    if (tokenizer)
        tok_end(tokenizer);
}

/* A person sees each new or changed map at once. A script prints only what it asks for. */
static void show_changes(cli_shell *shell, const line_editor *editor) {
    if (shell->wants_picture && editor->line && !shell->session->map->world)
        run_words(shell, (const char *[]){"show", NULL}, 1);
    shell->wants_picture = false;
}

ww_status run_shell(cli_session *session, ww_error *error) {
    cli_shell shell = {.session = session, .wants_picture = session->map != NULL};
    line_editor editor = {0};
    bool opened = open_editor(&editor);
    if (editor.line)
        printf("Wendway %s\n%s", ww_version(), greeting);

    session->shell = &shell;
    session->keep_generated = keep_generated;
    session->find_command = find_shell_command;
    while (opened && !shell.done) {
        show_changes(&shell, &editor);
        fflush(stdout);
        const char *text = read_line(&editor, "wendway> ");
        if (!text)
            break;
        run_line(&shell, &editor, text);
        if (interruption() && (interruption() != SIGINT || !editor.line))
            break;
        if (interruption() && *text)
            puts("\nStopped.");
    }
    shell_adopt(&shell, NULL, NULL);
    session->shell = NULL;
    session->find_command = find_command;
    close_editor(&editor);
    return opened ? WW_OK : NO_MEMORY(error);
}
