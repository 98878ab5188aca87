/* Reading lines: on a terminal with libedit's prompt, history and completion, else plainly. */
#ifndef CLI_SHELL_LINE_EDITOR_H
#define CLI_SHELL_LINE_EDITOR_H

#include <histedit.h>
#include <limits.h>
#include <stdbool.h>

/* Start from zeroes. */
typedef struct line_editor {
    EditLine *line; /* NULL off a terminal */
    History *history;
    char history_path[PATH_MAX];
    const char *prompt;

    char *plain_line;
    size_t plain_capacity;
} line_editor;

/* False if memory ran out. Close it either way. */
bool open_editor(line_editor *editor);
void close_editor(line_editor *editor);

/* The next line, valid until the next call; NULL at the end of input. Ctrl-C gives an empty one. */
const char *read_line(line_editor *editor, const char *prompt);

/* The Tab key. */
unsigned char complete_word(EditLine *line, int key);

#endif
