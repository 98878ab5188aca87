#include "text/scan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/error.h"

static bool is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_no_break_space(const char *two_bytes) {
    return two_bytes[0] == '\xc2' && two_bytes[1] == '\xa0';
}

/* The bytes in the blank that starts `span`, or 0. */
static size_t leading_blank(ww_span span) {
    if (span.size && is_blank(span.at[0]))
        return 1;
    return span.size >= 2 && is_no_break_space(span.at) ? 2 : 0;
}

ww_span ww_trim_end(ww_span span) {
    for (;;) {
        if (span.size && is_blank(span.at[span.size - 1]))
            span.size--;
        else if (span.size >= 2 && is_no_break_space(span.at + span.size - 2))
            span.size -= 2;
        else
            return span;
    }
}

ww_span ww_trim(ww_span span) {
    for (size_t blank; (blank = leading_blank(span));)
        span = ww_span_after(span, blank);
    return ww_trim_end(span);
}

bool ww_span_is(ww_span span, const char *word) {
    if (span.size != strlen(word))
        return false;
    for (size_t i = 0; i < span.size; i++) {
        char byte = span.at[i];
        if ((byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) != word[i])
            return false;
    }
    return true;
}

bool ww_span_is_any(ww_span span, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (ww_span_is(span, words[i]))
            return true;
    return false;
}

enum { DOS_END_OF_FILE = 0x1a };

bool ww_looks_like_text(ww_span bytes) {
    for (size_t i = 0; i < WW_MIN(bytes.size, 4096); i++) {
        char byte = bytes.at[i];
        if ((unsigned char)byte < ' ' && !is_blank(byte) && byte != DOS_END_OF_FILE)
            return false;
    }
    return true;
}

ww_status ww_require_text(ww_span bytes, ww_error *error) {
    if (ww_looks_like_text(bytes))
        return WW_OK;
    return WW_FAIL(error, WW_BAD_DATA,
                   "it is not plain text; save it as UTF-8, not as UTF-16 or a document");
}

ww_lines ww_lines_of(ww_span text) {
    while (text.size >= 3 && memcmp(text.at, "\xef\xbb\xbf", 3) == 0)
        text = ww_span_after(text, 3);
    if (text.size && text.at[text.size - 1] == DOS_END_OF_FILE)
        text.size--;
    /* A tool may have put one LF after a file of CRs. */
    bool has_feeds = text.size > 1 && memchr(text.at, '\n', text.size - 1);
    bool has_returns = !has_feeds && text.size && memchr(text.at, '\r', text.size);
    if (has_returns && text.at[text.size - 1] == '\n')
        text.size--;
    return (ww_lines){.rest = text, .ending = has_returns ? '\r' : '\n'};
}

bool ww_next_line(ww_lines *lines, ww_span *line) {
    ww_span rest = lines->rest;
    if (!rest.size)
        return false;
    const char *end = memchr(rest.at, lines->ending, rest.size);
    *line = (ww_span){rest.at, end ? (size_t)(end - rest.at) : rest.size};
    lines->rest = ww_span_after(rest, line->size + (end != NULL));
    lines->number++;
    while (line->size && line->at[line->size - 1] == '\r')
        line->size--;
    return true;
}

bool ww_next_filled_line(ww_lines *lines, ww_span *line) {
    while (ww_next_line(lines, line)) {
        *line = ww_trim(*line);
        if (line->size)
            return true;
    }
    return false;
}

static bool begins_with(ww_span span, const char *start) {
    return span.size >= strlen(start) && memcmp(span.at, start, strlen(start)) == 0;
}

bool ww_is_comment(ww_span text) {
    static const char *const faults[] = {"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!", "#ERROR!"};
    if (!begins_with(text, "#"))
        return begins_with(text, "//") || begins_with(text, "/*") || begins_with(text, "```");
    for (size_t i = 0; i < WW_COUNT(faults); i++)
        if (begins_with(text, faults[i]))
            return false;
    return true;
}

bool ww_has_word(ww_span text) {
    for (int letters = 0; text.size;) {
        letters = ww_is_any_letter(ww_next_character(&text)) ? letters + 1 : 0;
        if (letters == 2)
            return true;
    }
    return false;
}

/* The text before the first `sign`, if that follows a blank and begins a comment with a word in it.
 */
static ww_span before_comment(ww_span line, char sign) {
    const char *at = line.size ? memchr(line.at, sign, line.size) : NULL;
    if (!at || at == line.at || !is_blank(at[-1]))
        return line;
    ww_span before = {line.at, (size_t)(at - line.at)}, comment = ww_span_after(line, before.size);
    return ww_has_word(comment) && ww_is_comment(comment) ? ww_trim_end(before) : line;
}

ww_span ww_without_comment(ww_span line) {
    return before_comment(before_comment(line, '/'), '#');
}

static size_t leading_separator(ww_span span) {
    if (span.size &&
        (span.at[0] == ',' || span.at[0] == ';' || span.at[0] == '|' || span.at[0] == '"'))
        return 1;
    return leading_blank(span);
}

bool ww_next_word(ww_span *rest, ww_span *word) {
    ww_span left = *rest;
    for (size_t separator; (separator = leading_separator(left));)
        left = ww_span_after(left, separator);
    const char *first = left.at;
    while (left.size && !leading_separator(left))
        left = ww_span_after(left, 1);
    *word = (ww_span){first, (size_t)(left.at - first)};
    *rest = left;
    return word->size > 0;
}

uint32_t ww_next_character(ww_span *rest) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)rest->at;
    size_t length = bytes[0] < 0xc0 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    bool sound = length == 1 ? bytes[0] < 0x80 : length <= rest->size && bytes[0] < 0xf8;
    uint32_t character = length == 1 ? bytes[0] : bytes[0] & (0x7fU >> length);
    for (size_t i = 1; sound && i < length; i++) {
        sound = (bytes[i] & 0xc0) == 0x80;
        character = character << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = character >= 0xd800 && character <= 0xdfff;
    sound = sound && character >= least[length] && character <= 0x10ffff && !surrogate;
    *rest = ww_span_after(*rest, sound ? length : 1);
    return sound ? character : WW_BAD_CHARACTER;
}

size_t ww_count_characters(ww_span text) {
    uint8_t all = 0;
    for (size_t i = 0; i < text.size; i++)
        all |= (uint8_t)text.at[i];
    size_t count = all < 128 ? text.size : 0;
    while (all >= 128 && text.size)
        count += ww_next_character(&text) != WW_VARIATION_SELECTOR;
    return count;
}

/* A decimal number as digits times a power of ten. Digits past the 19th are dropped. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

static bool take_sign(ww_span *span) {
    bool negative = span->size && span->at[0] == '-';
    if (negative || (span->size && span->at[0] == '+'))
        *span = ww_span_after(*span, 1);
    return negative;
}

/* Returns how many digits there were. */
static size_t take_digits(ww_span *span, bool fraction, decimal *number) {
    size_t count = 0;
    for (; count < span->size && ww_is_digit(span->at[count]); count++) {
        bool fits = number->digits < UINT64_C(1000000000000000000);
        if (fits)
            number->digits = number->digits * 10 + (uint64_t)(span->at[count] - '0');
        number->exponent += !fits - fraction;
    }
    *span = ww_span_after(*span, count);
    return count;
}

static bool parse_decimal(ww_span span, decimal *number) {
    size_t count = take_digits(&span, false, number);
    if (span.size && span.at[0] == '.') {
        span = ww_span_after(span, 1);
        count += take_digits(&span, true, number);
    }
    if (count && span.size && (span.at[0] == 'e' || span.at[0] == 'E')) {
        span = ww_span_after(span, 1);
        int sign = take_sign(&span) ? -1 : 1;
        decimal power = {0};
        count = take_digits(&span, false, &power);
        number->exponent += sign * (int64_t)WW_MIN(power.digits, 99999);
    }
    return count && !span.size;
}

static double decimal_value(decimal number) {
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    /* Both operands are exact, so their quotient is correctly rounded. */
    if (number.digits < UINT64_C(1) << 53 && number.exponent <= 0 && number.exponent >= -15)
        return (double)(int64_t)number.digits / powers[-number.exponent];
    char plain[48]; /* with no decimal point, the locale cannot matter */
    snprintf(plain, sizeof plain, "%llue%lld", (unsigned long long)number.digits,
             (long long)number.exponent);
    return strtod(plain, NULL);
}

bool ww_parse_number(ww_span span, double *value) {
    double sign = take_sign(&span) ? -1 : 1;
    decimal number = {0};
    if (parse_decimal(span, &number))
        *value = sign * decimal_value(number);
    else if (ww_span_is(span, "inf") || ww_span_is(span, "infinity"))
        *value = sign * INFINITY;
    else if (ww_span_is(span, "nan"))
        *value = NAN;
    else
        return false;
    return true;
}

bool ww_parse_integer(ww_span span, int64_t *value) {
    double number = 0;
    if (!ww_parse_number(span, &number) || !(fabs(number) < 1e15))
        return false;
    *value = (int64_t)number;
    return (double)*value == number;
}
