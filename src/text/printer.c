#include "wendway/internal/printer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static void flush(ww_printer *out) {
    if (out->used && !out->failed)
        out->failed = !out->sink.write(out->sink.user, out->buffer, out->used);
    out->used = 0;
}

/* Where the next `size` bytes go. They are far fewer than the buffer holds. */
static char *room_for(ww_printer *out, size_t size) {
    if (size > sizeof out->buffer - out->used)
        flush(out);
    return out->buffer + out->used;
}

void ww_print_bytes(ww_printer *out, const void *bytes, size_t size) {
    if (size >= sizeof out->buffer) {
        flush(out);
        out->failed = out->failed || !out->sink.write(out->sink.user, bytes, size);
        return;
    }
    for (const char *next = bytes; size;) {
        char *room = room_for(out, 1);
        size_t taken = WW_MIN(size, sizeof out->buffer - out->used);
        memcpy(room, next, taken);
        out->used += taken;
        next += taken;
        size -= taken;
    }
}

void ww_print(ww_printer *out, const char *text) {
    ww_print_bytes(out, text, strlen(text));
}

void ww_print_repeated(ww_printer *out, char character, size_t count) {
    for (; count; count--) {
        *room_for(out, 1) = character;
        out->used++;
    }
}

void ww_print_character(ww_printer *out, uint32_t character) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    int length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    char *room = room_for(out, 4);
    for (int i = length - 1; i > 0; i--, character >>= 6)
        room[i] = (char)(0x80 | (character & 0x3f));
    room[0] = (char)(leads[length] | character);
    out->used += length;
}

static void print_digits(ww_printer *out, uint64_t value, int least_digits) {
    int length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        length++;
    length = WW_MAX(length, least_digits);
    char *room = room_for(out, 20);
    for (int i = length - 1; i >= 0; i--, value /= 10)
        room[i] = (char)('0' + value % 10);
    out->used += length;
}

void ww_print_integer(ww_printer *out, int64_t value) {
    ww_print_repeated(out, '-', value < 0);
    print_digits(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 1);
}

static void print_with_all_digits(ww_printer *out, double value) {
    char text[48];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    /* Whatever else stands in the text is the locale's decimal point. */
    static const char plain[] = "0123456789+-e";
    size_t before = strspn(text, plain);
    ww_print_bytes(out, text, before);
    if (text[before]) {
        ww_print(out, ".");
        ww_print(out, text + before + strcspn(text + before, plain));
    }
}

void ww_print_number(ww_printer *out, double value) {
    if (!isfinite(value))
        ww_print(out, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    else if (fabs(value) < 1e9 && round(value * 1e6) / 1e6 == value)
        ww_print_rounded(out, value, 6);
    else
        print_with_all_digits(out, value);
}

void ww_print_rounded(ww_printer *out, double value, int places) {
    static const uint32_t powers[] = {1,      10,      100,      1000,      10000,
                                      100000, 1000000, 10000000, 100000000, 1000000000};
    places = WW_MIN(WW_MAX(places, 0), 9);
    double scaled = round(fabs(value) * powers[places]);
    if (!isfinite(value)) {
        ww_print_number(out, value);
    } else if (scaled >= 1e18) {
        print_with_all_digits(out, value);
    } else {
        uint64_t whole = (uint64_t)scaled / powers[places];
        uint64_t fraction = (uint64_t)scaled % powers[places];
        ww_print_repeated(out, '-', value < 0 && scaled > 0);
        print_digits(out, whole, 1);
        if (!fraction)
            return;
        for (; fraction % 10 == 0; fraction /= 10)
            places--;
        ww_print_repeated(out, '.', 1);
        print_digits(out, fraction, places);
    }
}

void ww_printf(ww_printer *out, const char *format, ...) {
    enum { MOST = 1024 };
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room_for(out, MOST), MOST, format, arguments);
    va_end(arguments);
    if (length > 0)
        out->used += WW_MIN(length, MOST - 1);
}

ww_status ww_printer_finish(ww_printer *out, ww_error *error) {
    flush(out);
    return out->failed ? WW_FAIL(error, WW_IO_FAILED, "the output could not be written") : WW_OK;
}
