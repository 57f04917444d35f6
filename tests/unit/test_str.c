#include "tests/unit/support.h"

TEST(the_empty_text_needs_no_pointer)
{
    struct str empty = str_from(NULL);
    assert_true(str_equal(empty, STR("")));
    assert_true(str_starts_with(empty, empty) && str_ends_with(empty, empty));
    assert_true(str_contains(empty, empty));
    assert_false(str_cut(empty, ',', NULL, NULL) || str_cut_last(empty, ',', NULL, NULL));
    assert_str(str_trim(str_after(empty, 3)), "");
    assert_str(str_format(&test_arena, "<%.*s>", STR_ARG(empty)), "<>");
    assert_str(str_or(empty, STR("other")), "other");
}

TEST(formats_a_text_of_any_length_whole_and_ends_it)
{
    for (int len = 1; len <= 300; len++) {
        struct str text = str_format(&test_arena, "%*s", len, "x");
        assert_int_equal(text.len, len);
        assert_string_equal(text.ptr + len - 1, "x");
    }
}

TEST(compares_bytes_without_sign_and_past_a_nul)
{
    assert_true(str_compare(STR("a"), STR("ab")) < 0);
    assert_true(str_compare(STR("\xC3"), STR("z")) > 0);
    assert_true(str_compare(STR("a\0b"), STR("a\0c")) < 0);
    assert_int_equal(str_compare(STR("ab"), STR("ab")), 0);
    assert_false(str_is(STR("a\0"), "a"));
    assert_true(str_equal_ignoring_case(STR("GiB"), STR("gIb")));
    assert_false(str_equal_ignoring_case(STR("["), STR("{")));
}

TEST(finds_parts_up_to_the_length_only)
{
    struct str text = {"aababc", 5};
    assert_true(str_contains(text, STR("abab")));
    assert_false(str_contains(text, STR("abc")));
    assert_false(str_starts_with(text, STR("aababc")));
    assert_true(str_has_any_of(text, "xb"));
    assert_false(str_has_any_of(text, "xc"));
}

TEST(a_star_stands_for_any_text_between_affixes_that_do_not_overlap)
{
    assert_true(str_matches(STR("gpu-1"), "gpu-*") && str_matches(STR("gpu-"), "gpu-*"));
    assert_true(str_matches(STR("abba"), "ab*ba") && str_matches(STR(""), "*"));
    assert_false(str_matches(STR("aba"), "ab*ba"));
    assert_false(str_matches(STR("gpu"), "gpu-*") || str_matches(STR("gpus"), "gpu"));
    assert_true(str_matches_any(STR("b"), (const char *const[]){"a", "b", NULL}));
    assert_false(str_matches_any(STR(""), NULL));
}

TEST(slices_stay_within_the_text)
{
    assert_str(str_slice(STR("abcd"), 1, 3), "bc");
    assert_str(str_slice(STR("abcd"), 2, SIZE_MAX), "cd");
    assert_str(str_slice(STR("abcd"), 3, 1), "");
    assert_str(str_trim(STR(" \t\r\na b\n")), "a b");

    struct str text = STR("12MiB");
    assert_false(str_strip_suffix(&text, STR("GiB")) || str_strip_prefix(&text, STR("2")));
    assert_true(str_strip_suffix(&text, STR("MiB")) && str_strip_prefix(&text, STR("1")));
    assert_str(text, "2");
}

TEST(cuts_at_the_first_or_the_last_separator)
{
    struct str before, after;
    assert_true(str_cut(STR("a=b=c"), '=', &before, &after));
    assert_str(before, "a");
    assert_str(after, "b=c");
    assert_true(str_cut_last(STR("=b="), '=', &before, &after));
    assert_str(before, "=b");
    assert_str(after, "");
    assert_false(str_cut_last(STR("abc"), '=', &before, &after));
    assert_str(before, "abc");
    assert_str(after, "");
}

TEST(splitting_and_joining_keep_empty_pieces)
{
    assert_int_equal(str_split(&test_arena, STR(""), ',').len, 1);
    assert_str(str_join(&test_arena, str_split(&test_arena, STR(",a,,b,"), ','), "--"),
               "--a----b--");
    assert_str(str_join(&test_arena, (str_list){0}, ","), "");
}

TEST(reads_integers_to_both_ends_of_their_range)
{
    assert_amount(amount_parse(STR("+007")), 7);
    assert_amount(amount_parse(STR("9223372036854775807")), INT64_MAX);
    assert_amount(amount_parse(STR("-9223372036854775808")), INT64_MIN);

    static const char *const refused[] = {
        "", "-", "-+1", " 1", "1 ", "1.0", "0x1", "9223372036854775808", "-9223372036854775809",
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        int64_t value = 42;
        assert_false(str_to_int(str_from(refused[i]), &value));
        assert_int_equal(value, 42);
    }
}

TEST(the_last_pair_with_a_key_wins_even_if_empty)
{
    pair_list pairs = {(struct pair[]){{STR("a"), STR("1")}, {STR("a"), STR("")}}, 2};
    assert_non_null(pairs_find(pairs, STR("a")));
    assert_str(pairs_get(pairs, STR("a")), "");
    assert_null(pairs_find(pairs, STR("b")));
}

TEST(runs_and_words_come_off_the_front)
{
    struct str text = STR("12ab \t cd\n");
    assert_str(str_take_while(&text, ascii_is_letter), "");
    assert_str(str_take_while(&text, ascii_is_digit), "12");
    assert_str(str_take_word(&text), "ab");
    assert_str(text, "cd\n");
    assert_str(str_take_word(&text), "cd");
    assert_int_equal(text.len, 0);
}

TEST(a_byte_past_ascii_is_in_no_class)
{
    for (int byte = 0x80; byte <= 0xFF; byte++) {
        char c = (char)byte;
        assert_false(ascii_is_control(c) || ascii_is_space(c) || ascii_is_letter(c));
    }
    assert_true(ascii_is_control('\0') && ascii_is_control('\x1F') && ascii_is_control('\x7F'));
    assert_false(ascii_is_one_of('\0', "a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_empty_text_needs_no_pointer),
        cmocka_unit_test(formats_a_text_of_any_length_whole_and_ends_it),
        cmocka_unit_test(compares_bytes_without_sign_and_past_a_nul),
        cmocka_unit_test(finds_parts_up_to_the_length_only),
        cmocka_unit_test(a_star_stands_for_any_text_between_affixes_that_do_not_overlap),
        cmocka_unit_test(slices_stay_within_the_text),
        cmocka_unit_test(cuts_at_the_first_or_the_last_separator),
        cmocka_unit_test(splitting_and_joining_keep_empty_pieces),
        cmocka_unit_test(reads_integers_to_both_ends_of_their_range),
        cmocka_unit_test(the_last_pair_with_a_key_wins_even_if_empty),
        cmocka_unit_test(runs_and_words_come_off_the_front),
        cmocka_unit_test(a_byte_past_ascii_is_in_no_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
