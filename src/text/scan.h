/* Reading text as people save it: lines, words, characters and numbers. Nothing here allocates or
 * looks at the locale. */
#ifndef WW_TEXT_SCAN_H
#define WW_TEXT_SCAN_H

#include "wendway/base.h"

/* Some bytes of the input, with no terminator. */
typedef struct ww_span {
    const char *at;
    size_t size;
} ww_span;

/* The arguments for "%.*s" that quote the start of a span in a message. */
#define WW_QUOTE(span) (int)((span).size < 40 ? (span).size : 40), (span).at

static inline ww_span ww_span_after(ww_span span, size_t skipped) {
    return (ww_span){span.at + skipped, span.size - skipped};
}

/* Without blanks at both ends, or at the end alone. Blanks are ASCII's and the no-break space. */
ww_span ww_trim(ww_span span);
ww_span ww_trim_end(ww_span span);

/* Whether the span is `word`, which is in lower case, in any letter case. */
bool ww_span_is(ww_span span, const char *word);

bool ww_span_is_any(ww_span span, const char *const *words, size_t count);

static inline bool ww_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool ww_is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* Unicode's alphabets and scripts lie below and above its symbols. */
static inline bool ww_is_any_letter(uint32_t character) {
    return character < 128 ? ww_is_letter((char)character)
                           : (character >= 0xc0 && character < 0x2000) ||
                                 (character >= 0x3040 && character < 0xd800);
}

/* Whether the first 4 KiB are free of the control bytes that mark a binary file. */
bool ww_looks_like_text(ww_span bytes);

/* Fails for anything else, and says how to save it. */
ww_status ww_require_text(ww_span bytes, ww_error *error);

/* ---- Lines. Copy the struct to come back to the same line. ---- */

typedef struct ww_lines {
    ww_span rest;
    size_t number; /* of the latest line, from 1 */
    char ending;
} ww_lines;

/* Skips a byte-order mark. Lines end in LF, CRLF or CR. */
ww_lines ww_lines_of(ww_span text);

/* The next line without its ending; false at the end of the text. */
bool ww_next_line(ww_lines *lines, ww_span *line);

/* The next line that is not blank, trimmed. */
bool ww_next_filled_line(ww_lines *lines, ww_span *line);

/* Whether `text` begins with '#', a comment of C's, or a code fence. What a spreadsheet leaves in a
 * cell that went wrong, such as "#REF!", is no comment. */
bool ww_is_comment(ww_span text);

/* Whether two letters stand together. */
bool ww_has_word(ww_span text);

/* Without a comment in words at its end, after a blank. */
ww_span ww_without_comment(ww_span line);

/* ---- Within a line ---- */

/* Takes the next word from `rest`. Any run of blanks, commas, semicolons, bars and double quotes
 * parts words. */
bool ww_next_word(ww_span *rest, ww_span *word);

#define WW_BAD_CHARACTER 0xfffdU

/* Takes a code point from `rest`, which is not empty. A byte that is not UTF-8 gives
 * WW_BAD_CHARACTER. */
uint32_t ww_next_character(ww_span *rest);

/* Asks for an emoji's coloured form, and takes no room of its own. */
#define WW_VARIATION_SELECTOR 0xfe0fU

/* Code points, but for that one. */
size_t ww_count_characters(ww_span text);

/* The whole span as a decimal number, with optional sign, fraction and exponent, or as "inf",
 * "infinity" or "nan". */
bool ww_parse_number(ww_span span, double *value);

/* The same for a whole number of at most 15 digits; "12.0" is one. */
bool ww_parse_integer(ww_span span, int64_t *value);

#endif
