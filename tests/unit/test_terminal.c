#include "tests/unit/support.h"
#include "text/terminal.h"

#include <locale.h>

static int use_utf8(void **state)
{
    (void)state;
    return !setlocale(LC_CTYPE, "C.UTF-8");
}

static void assert_shows(struct str text, const char *expected, size_t width)
{
    struct buf out = {0};
    assert_int_equal(term_add(&out, text), width);
    assert_int_equal(term_width(text), width);
    assert_str(buf_finish(&out, &test_arena), expected);
}

static struct str fitted(struct str text, size_t cells)
{
    struct buf out = {0};
    size_t width = term_add_fitted(&out, text, cells);
    assert_int_equal(width, term_width(buf_view(&out)));
    assert_true(width <= cells);
    return buf_finish(&out, &test_arena);
}

TEST(measures_in_cells)
{
    assert_shows(STR("gpu-0"), "gpu-0", 5);
    assert_shows(STR("\u5b66\u4e60"), "\u5b66\u4e60", 4);
    assert_shows(STR("e\u0301"), "e\u0301", 1);
}

TEST(escapes_what_a_terminal_would_act_on)
{
    assert_shows(STR("\x1b[2J"), "\\x1b[2J", 7);
    assert_shows(STR("\0\n\x7f"), "\\x00\\x0a\\x7f", 12);
    assert_shows(STR("\xC2\x9B"), "\\u009b", 6);
    assert_shows(STR("\u2028"), "\\u2028", 6);
    assert_shows(STR("\x9B\xE2\x82"), "\\x9b\\xe2\\x82", 12);
}

TEST(fitting_keeps_both_ends)
{
    assert_str(fitted(STR("trainer-17"), 10), "trainer-17");
    assert_str(fitted(STR("trainer-17"), 7), "tra\u2026-17");
    assert_str(fitted(STR("trainer-17"), 1), "\u2026");
    assert_str(fitted(STR("trainer-17"), 0), "");
}

TEST(fitting_never_splits_a_wide_character_or_an_escape)
{
    assert_str(fitted(STR("\u5b66\u4e60\u5b66\u4e60"), 6), "\u5b66\u2026\u4e60");
    assert_str(fitted(STR("a\x1b\x1b\x1b"), 7), "a\u2026\\x1b");
    for (size_t cells = 1; cells < 14; cells++)
        assert_true(
            str_contains(fitted(STR("\u5b66\x1b-e\u0301\xFF\u4e60"), cells), STR("\u2026")));
}

TEST(another_locale_gets_ascii_only)
{
    assert_non_null(setlocale(LC_CTYPE, "C"));
    assert_shows(STR("\u00e9\U0001F600"), "\\u00e9\\U0001f600", 16);
    assert_str(fitted(STR("trainer-17"), 7), "tra~-17");
    assert_int_equal(use_utf8(NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_in_cells),
        cmocka_unit_test(escapes_what_a_terminal_would_act_on),
        cmocka_unit_test(fitting_keeps_both_ends),
        cmocka_unit_test(fitting_never_splits_a_wide_character_or_an_escape),
        cmocka_unit_test(another_locale_gets_ascii_only),
    };
    return cmocka_run_group_tests(tests, use_utf8, NULL);
}
