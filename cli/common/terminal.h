/* The process's surroundings: standard output, colour, Ctrl-C and the progress bar. */
#ifndef CLI_COMMON_TERMINAL_H
#define CLI_COMMON_TERMINAL_H

#include "wendway/base.h"

/* Unbuffered. It refuses bytes after an interruption. */
ww_sink standard_output(void);

/* Why that sink last refused bytes, or NULL. Asking forgets it. */
const char *take_output_failure(void);

/* Standard output is a terminal that takes colours, and NO_COLOR is not set. */
bool wants_color(void);

/* How much a picture may take up on standard output: the terminal's width and a few screens, or
 * fixed sizes for a file or pipe. */
typedef struct picture_room {
    int columns, lines;
} picture_room;

picture_room room_for_pictures(void);

/* The terminal's own size, or zeroes if standard output is none that can redraw. */
picture_room screen_for_animation(void);

void print_warning(const char *message);

/* Forgets any earlier interruption. From here Ctrl-C, a hang-up or a request to terminate ends the
 * process at once, unless interruptions are put off. They always are `in_shell`. */
void watch_for_interrupts(bool in_shell);

/* While they are put off, an interruption only cancels the work in hand, which can then tidy up. */
void put_off_interrupts(bool put_off);

/* The signal that has arrived since, or 0. */
int interruption(void);

/* Cancels on an interruption. On a terminal, work that lasts draws a bar with this label. */
ww_progress progress_bar(const char *label);

/* Wipes the bar, if there is one. */
void end_progress(void);

/* Whether there is a person to talk to: input and output are both a terminal. */
bool is_interactive(void);

#endif
