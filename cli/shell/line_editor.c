#include "shell/line_editor.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/terminal.h"
#include "shell/shell.h"

enum { HISTORY_LINES = 500 };

static const char *current_prompt(EditLine *line) {
    line_editor *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor->prompt;
}

static void load_history(line_editor *editor) {
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    const char *home = getenv("HOME");
    if (!home || !*home)
        return;
    snprintf(editor->history_path, sizeof editor->history_path, "%s/.wendway_history", home);
    history(editor->history, &event, H_LOAD, editor->history_path);
}

bool open_editor(line_editor *editor) {
    if (!is_interactive())
        return true;
    /* libedit drops bytes that the locale cannot decode, and the plain one decodes only ASCII. */
    if (!setlocale(LC_CTYPE, "") || MB_CUR_MAX == 1)
        setlocale(LC_CTYPE, "C.UTF-8");
    editor->line = el_init("wendway", stdin, stdout, stderr);
    editor->history = history_init();
    if (!editor->line || !editor->history)
        return false;

    load_history(editor);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, current_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    /* The narrow form of this call leaks its copies of the two strings. */
    el_wset(editor->line, EL_ADDFN, L"complete", L"Complete a word", complete_word);
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(editor->line, NULL);
    return true;
}

void close_editor(line_editor *editor) {
    HistEvent event;
    if (*editor->history_path)
        history(editor->history, &event, H_SAVE, editor->history_path);
    if (editor->history)
        history_end(editor->history);
    if (editor->line)
        el_end(editor->line);
    free(editor->plain_line);
}

const char *read_line(line_editor *editor, const char *prompt) {
    watch_for_interrupts(editor->line != NULL);
    if (!editor->line)
        return getline(&editor->plain_line, &editor->plain_capacity, stdin) < 0
                   ? NULL
                   : editor->plain_line;

    int length = 0;
    editor->prompt = prompt;
    const char *text = el_gets(editor->line, &length);
    if (!text) {
        puts("");
        return interruption() == SIGINT ? "" : NULL;
    }
    HistEvent event;
    if (text[strspn(text, " \t\n")])
        history(editor->history, &event, H_ENTER, text);
    return text;
}
