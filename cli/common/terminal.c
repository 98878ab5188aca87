#include "common/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "wendway/host.h"

enum { BAR_WIDTH = 30, BAR_DELAY_MS = 400, BAR_PERIOD_MS = 100 };

static volatile sig_atomic_t caught_signal, is_in_shell, is_put_off;

static int output_errno;

static const char wipe_line[] = "\r\033[K";

static struct {
    ww_host clock;
    const char *label; /* NULL when there is no terminal to draw on */
    double next_ms;
    volatile sig_atomic_t frames;
} bar;

static bool write_output(void *user, const void *bytes, size_t size) {
    (void)user;
    end_progress();
    if (caught_signal)
        return false;
    bool written = fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
    output_errno = written ? 0 : errno;
    return written;
}

const char *take_output_failure(void) {
    int number = output_errno;
    output_errno = 0;
    return number ? strerror(number) : NULL;
}

ww_sink standard_output(void) {
    return (ww_sink){write_output, NULL};
}

static bool is_smart_terminal(int file) {
    const char *name = getenv("TERM");
    return isatty(file) && !(name && strcmp(name, "dumb") == 0);
}

bool wants_color(void) {
    const char *refused = getenv("NO_COLOR");
    return is_smart_terminal(STDOUT_FILENO) && !(refused && *refused);
}

picture_room room_for_pictures(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col)
        return (picture_room){160, 120};
    return (picture_room){size.ws_col, size.ws_row > 60 ? 2 * size.ws_row : 120};
}

picture_room screen_for_animation(void) {
    struct winsize size;
    if (!is_smart_terminal(STDOUT_FILENO) || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return (picture_room){0, 0};
    return size.ws_col ? (picture_room){size.ws_col, size.ws_row} : (picture_room){80, 24};
}

void print_warning(const char *message) {
    end_progress();
    fprintf(stderr, "wendway: warning: %s\n", message);
}

static void catch_signal(int number) {
    caught_signal = number;
    if (is_in_shell || is_put_off)
        return;
    if (bar.frames && write(STDERR_FILENO, wipe_line, sizeof wipe_line - 1) > 0)
        bar.frames = 0;
    signal(number, SIG_DFL);
    raise(number);
}

void watch_for_interrupts(bool in_shell) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    caught_signal = 0;
    is_in_shell = in_shell;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* With no SA_RESTART, a read that waits for input ends too. */
        struct sigaction action = {.sa_handler = catch_signal}, before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a failed write, which cleans up */
}

void put_off_interrupts(bool put_off) {
    is_put_off = put_off;
}

int interruption(void) {
    return caught_signal;
}

static void draw_bar(double done) {
    char cells[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = (done < 0 ? i == bar.frames % BAR_WIDTH : i < done * BAR_WIDTH) ? '#' : ' ';
    fprintf(stderr, "\r%s [%s]", bar.label, cells);
    if (done >= 0)
        fprintf(stderr, " %3.0f%%", done * 100);
    bar.frames++;
}

static bool report_progress(void *user, double done) {
    (void)user;
    double now = bar.label ? bar.clock.now_ms(bar.clock.user) : 0;
    if (bar.label && now >= bar.next_ms) {
        bar.next_ms = now + BAR_PERIOD_MS;
        draw_bar(done);
    }
    return !caught_signal;
}

ww_progress progress_bar(const char *label) {
    end_progress();
    bar.label = is_smart_terminal(STDERR_FILENO) ? label : NULL;
    if (bar.label) {
        bar.clock = ww_host_native();
        bar.next_ms = bar.clock.now_ms(bar.clock.user) + BAR_DELAY_MS;
    }
    return (ww_progress){report_progress, NULL};
}

void end_progress(void) {
    if (bar.frames)
        fputs(wipe_line, stderr);
    bar.frames = 0;
}

bool is_interactive(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}
