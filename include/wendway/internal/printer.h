/* Buffered text for a ww_sink. Numbers ignore the locale. After a failure of the sink the rest is
 * dropped, and ww_printer_finish reports it, so that writers need not check each call. */
#ifndef WENDWAY_INTERNAL_PRINTER_H
#define WENDWAY_INTERNAL_PRINTER_H

#include "wendway/base.h"

/* Start from `ww_printer out = {.sink = sink};`. */
typedef struct ww_printer {
    ww_sink sink;
    bool failed; /* long loops may stop early on this */
    size_t used;
    char buffer[8192];
} ww_printer;

void ww_print(ww_printer *out, const char *text);
void ww_print_bytes(ww_printer *out, const void *bytes, size_t size);
void ww_print_repeated(ww_printer *out, char character, size_t count);

/* A Unicode code point, as UTF-8. */
void ww_print_character(ww_printer *out, uint32_t character);

void ww_print_integer(ww_printer *out, int64_t value);

/* With enough digits to read back exactly: "3", "0.1", "1e+100", "inf", "nan". */
void ww_print_number(ww_printer *out, double value);

/* Rounded to at most `places` decimals, 0 to 9, with no trailing zeros. */
void ww_print_rounded(ww_printer *out, double value, int places);

/* As printf, up to 1,023 bytes. Its floating-point conversions do follow the locale. */
void ww_printf(ww_printer *out, const char *format, ...) WW_PRINTF(2, 3);

/* Sends what is buffered. WW_IO_FAILED if the sink ever refused. The printer stays usable. */
ww_status ww_printer_finish(ww_printer *out, ww_error *error);

#endif
