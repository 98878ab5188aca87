#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

/* The length of the printable UTF-8 character at `text` (RFC 3629, section 4), or 0. */
static int printable_length(const unsigned char *text) {
    unsigned char lead = text[0];
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7f;
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    unsigned char least = lead == 0xc2 || lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned char most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < least || text[1] > most)
        return 0;
    int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (int i = 2; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

static void make_printable(char *message) {
    while (*message) {
        int length = printable_length((const unsigned char *)message);
        if (length == 0)
            *message++ = '?';
        message += length;
    }
}

void ww_error_set(ww_error *error, ww_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    make_printable(error->message);
    error->status = status;
}

void ww_error_prefix(ww_error *error, const char *format, ...) {
    if (!error)
        return;
    char place[sizeof error->message / 2]; /* a long path must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    ww_error cause = *error;
    ww_error_set(error, cause.status, "%s: %s", place, cause.message);
}
