#include "base/utf8.h"
#include "tests/unit/support.h"

TEST(reads_both_ends_of_each_length)
{
    static const struct {
        uint32_t code_point;
        const char *bytes;
    } cases[] = {
        {0x7F, "\x7F"},
        {0x80, "\xC2\x80"},
        {0x7FF, "\xDF\xBF"},
        {0x800, "\xE0\xA0\x80"},
        {0xFFFF, "\xEF\xBF\xBF"},
        {0x10000, "\xF0\x90\x80\x80"},
        {0x10FFFF, "\xF4\x8F\xBF\xBF"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct str text = str_from(cases[i].bytes);
        assert_int_equal(utf8_take(&text).code_point, cases[i].code_point);
        assert_int_equal(text.len, 0);
    }
}

TEST(takes_one_byte_of_what_is_malformed)
{
    static const struct str cases[] = {
        STR_INIT("\x80"),             /* no lead */
        STR_INIT("\xC3("),            /* no continuation */
        {"\xE2\x82\xAC", 2},          /* cut short */
        STR_INIT("\xC0\x9B"),         /* overlong */
        STR_INIT("\xE0\x9F\xBF"),     /* overlong */
        STR_INIT("\xED\xA0\x80"),     /* a surrogate */
        STR_INIT("\xF4\x90\x80\x80"), /* past the last code point */
        STR_INIT("\xFF\x80\x80\x80"),
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct str text = cases[i];
        assert_int_equal(utf8_take(&text).code_point, UTF8_INVALID);
        assert_int_equal(text.len, cases[i].len - 1);
    }
}

TEST(tells_controls_from_their_neighbours)
{
    static const uint32_t controls[] = {0,      0x1F,   0x7F,   0x9B,   0x61C, 0x200F,
                                        0x2028, 0x202E, 0x2066, 0x2069, 0xFEFF};
    static const uint32_t others[] = {' ', '~', 0xA0, 0x2027, 0x202F, 0xFFFD, 0x1F600};
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        assert_false(utf8_is_printable((struct character){.code_point = controls[i]}));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_true(utf8_is_printable((struct character){.code_point = others[i]}));
}

TEST(only_what_is_not_printable_is_spelled_out)
{
    struct buf out = {0};
    utf8_add_printable(&out, STR("a\033\xFF\xC2\x9B\xC3\xA9\xE2\x80\xA8"));
    assert_str(buf_finish(&out, &test_arena), "a\\x1b\\xff\\u009b\xC3\xA9\\u2028");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_both_ends_of_each_length),
        cmocka_unit_test(takes_one_byte_of_what_is_malformed),
        cmocka_unit_test(tells_controls_from_their_neighbours),
        cmocka_unit_test(only_what_is_not_printable_is_spelled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
