/* Scanning and printing text, against the C library's own conversions. */
#include <math.h>
#include <string.h>

#include "support/check.h"
#include "text/scan.h"
#include "wendway/internal/printer.h"

static ww_span span_of(const char *text) {
    return (ww_span){text, strlen(text)};
}

/* Short output stays in the printer's buffer, so it needs no sink. */
static const char *text_in(ww_printer *out) {
    out->buffer[out->used] = 0;
    out->used = 0;
    return out->buffer;
}

TEST(numbers_read_back_exactly) {
    ww_printer out = {0};
    uint64_t bits = 1;
    for (int i = 0; i < 20000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        double value = (double)(bits >> 40) / 1000, parsed = 0;
        if (i % 2)
            memcpy(&value, &bits, sizeof value);
        if (isnan(value))
            continue;
        ww_print_number(&out, value);
        const char *text = text_in(&out);
        require(strtod(text, NULL) == value, "%a was printed as %s", value, text);
        require(ww_parse_number(span_of(text), &parsed) && parsed == value, "%s misread", text);
    }
}

TEST(rounded_numbers) {
    ww_printer out = {0};
    ww_print_rounded(&out, 1.0501, 3);
    assert_string_equal(text_in(&out), "1.05");
    ww_print_rounded(&out, -0.0001, 2);
    assert_string_equal(text_in(&out), "0");
    ww_print_rounded(&out, -9.999, 2);
    assert_string_equal(text_in(&out), "-10");
    ww_print_integer(&out, INT64_MIN);
    assert_string_equal(text_in(&out), "-9223372036854775808");
}

TEST(what_is_no_number) {
    static const char *const texts[] = {"", "-", ".", "1e", "e5", "1.2.3", "0x10", "1 ", "--1"};
    double value = 0;
    int64_t whole = 0;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        require(!ww_parse_number(span_of(texts[i]), &value), "'%s' was a number", texts[i]);
    assert_false(ww_parse_integer(span_of("1.5"), &whole));
    assert_false(ww_parse_integer(span_of("1e99999999999999999999999"), &whole));
}

TEST(characters_read_back) {
    ww_printer out = {0};
    for (uint32_t character = 1; character <= 0x10ffff; character += 1 + character / 64) {
        ww_print_character(&out, character);
        ww_span text = span_of(text_in(&out));
        bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
        assert_int_equal(ww_next_character(&text), is_surrogate ? WW_BAD_CHARACTER : character);
    }
    assert_int_equal(ww_next_character(&(ww_span){"\xc0\xaf", 2}), WW_BAD_CHARACTER);
    assert_int_equal(ww_next_character(&(ww_span){"\xe2\x86\x92", 2}), WW_BAD_CHARACTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(rounded_numbers),
        cmocka_unit_test(what_is_no_number),
        cmocka_unit_test(characters_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
