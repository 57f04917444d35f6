#include "tests/unit/support.h"
#include "text/units.h"

static struct str gib(int64_t mib)
{
    return format_memory(&test_arena, amount_of(mib), UNIT_GIB);
}

static struct str some(const char *names)
{
    return format_some(&test_arena, str_split(&test_arena, str_from(names), ' '));
}

TEST(gib_are_cut_toward_zero_and_something_is_never_nothing)
{
    assert_str(gib(0), "0");
    assert_str(gib(15360), "15");
    assert_str(gib(1536), "1.5");
    assert_str(gib(2047), "1.9");
    assert_str(gib(1025), "1.0");
    assert_str(gib(1), "0.1");
    assert_str(gib(-1), "-0.1");
    assert_str(gib(-3072), "-3");
    assert_str(gib(INT64_MIN + 1), "-9007199254740991.9");
}

TEST(unknown_is_never_a_number)
{
    assert_str(format_amount(&test_arena, AMOUNT_UNKNOWN), "-");
    assert_str(format_memory(&test_arena, AMOUNT_UNKNOWN, UNIT_GIB), "-");
    assert_str(format_memory(&test_arena, AMOUNT_UNKNOWN, UNIT_MIB), "-");
    assert_str(format_size(&test_arena, AMOUNT_UNKNOWN), "an unknown amount");
}

TEST(a_size_in_a_sentence_is_exact)
{
    assert_str(format_size(&test_arena, amount_of(15360)), "15 GiB");
    assert_str(format_size(&test_arena, amount_of(11178)), "11178 MiB");
}

TEST(counts_and_lists_read_as_english)
{
    assert_str(format_count(&test_arena, 0, "pod"), "0 pods");
    assert_str(format_count(&test_arena, 1, "pod"), "1 pod");
    assert_str(some("a b c d"), "a, b, c, d");
    assert_str(some("a b c d e"), "a, b, c and 2 more");
}

TEST(a_duration_is_in_its_largest_whole_unit)
{
    assert_str(format_duration(&test_arena, 86400), "24 h");
    assert_str(format_duration(&test_arena, 5400), "90 min");
    assert_str(format_duration(&test_arena, 61), "61 s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gib_are_cut_toward_zero_and_something_is_never_nothing),
        cmocka_unit_test(unknown_is_never_a_number),
        cmocka_unit_test(a_size_in_a_sentence_is_exact),
        cmocka_unit_test(counts_and_lists_read_as_english),
        cmocka_unit_test(a_duration_is_in_its_largest_whole_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
