#include "model/quantity.h"
#include "tests/unit/support.h"

TEST(reads_every_form_that_the_server_writes_or_echoes)
{
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"0", 0},
        {"1024", 1024},
        {"1k", 1000},
        {"16k", 16000},
        {"2M", 2000000},
        {"1536Mi", 1610612736},
        {"1.5Gi", 1610612736},
        {"32Gi", 34359738368},
        {"0Gi", 0},
        {"1e3", 1000},
        {"10e3", 10000},
        {"1E3", 1000},
        {"1E", 1000000000000000000},
        {"+1", 1},
        {"1.", 1},
        {"2000m", 2},
        {" 7 ", 7},
        {"0e999999999", 0},
        {"7Ei", INT64_C(7) << 60},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_amount(quantity_parse(str_from(cases[i].text)), cases[i].value);
}

TEST(rounds_away_from_zero)
{
    assert_amount(quantity_parse(STR("500m")), 1);
    assert_amount(quantity_parse(STR("1.500")), 2);
    assert_amount(quantity_parse(STR(".5")), 1);
    assert_amount(quantity_parse(STR("-1500m")), -2);
    assert_amount(quantity_parse(STR("1n")), 1);
    assert_amount(quantity_parse(STR("1e-999999999")), 1);
    assert_amount(quantity_parse(STR("0.1Ki")), 103);
}

TEST(refuses_what_is_malformed_or_too_large)
{
    static const char *const texts[] = {
        "",      "1K", "1ki",  "1mi", "1GB", "1MiB", "1e",  "1e1.5",       "1 Gi",
        "1e3Ki", ".",  "1..2", "--1", "Gi",  "8Ei",  "10E", "1e999999999", "9223372036854775808",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_unknown(quantity_parse(str_from(texts[i])));
}

TEST(has_the_same_lower_limit_with_a_suffix_and_without)
{
    assert_amount(quantity_parse(STR("-9223372036854775807")), -INT64_MAX);
    assert_amount(quantity_parse(STR("-9223372036854775807000m")), -INT64_MAX);
    assert_unknown(quantity_parse(STR("-9223372036854775808")));
    assert_unknown(quantity_parse(STR("-9223372036854775808000m")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_form_that_the_server_writes_or_echoes),
        cmocka_unit_test(rounds_away_from_zero),
        cmocka_unit_test(refuses_what_is_malformed_or_too_large),
        cmocka_unit_test(has_the_same_lower_limit_with_a_suffix_and_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
