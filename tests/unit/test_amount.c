#include "tests/unit/support.h"

TEST(computes_with_what_is_known)
{
    assert_amount(amount_add(amount_of(2), amount_of(-5)), -3);
    assert_amount(amount_sub(amount_of(2), amount_of(5)), -3);
    assert_amount(amount_mul(amount_of(15), amount_of(1024)), 15360);
    assert_amount(amount_div(amount_of(-7), amount_of(2)), -3);
    assert_amount(amount_min(amount_of(-7), amount_of(-2)), -7);
    assert_amount(amount_max(amount_of(-7), amount_of(-2)), -2);
    assert_amount(amount_percent(amount_of(29), amount_of(100)), 29);
    assert_amount(amount_percent(amount_of(999), amount_of(1000)), 99);
    assert_amount(amount_percent(amount_of(18), amount_of(15)), 120);
}

TEST(an_unknown_operand_on_either_side_gives_unknown)
{
    struct amount (*const operations[])(struct amount, struct amount) = {
        amount_add, amount_sub, amount_mul, amount_div, amount_min, amount_max, amount_percent,
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        assert_unknown(operations[i](AMOUNT_UNKNOWN, amount_of(1)));
        assert_unknown(operations[i](amount_of(1), AMOUNT_UNKNOWN));
        assert_int_equal(operations[i](amount_of(1), AMOUNT_UNKNOWN).value, 0);
    }
}

TEST(overflow_and_division_by_zero_give_unknown)
{
    assert_unknown(amount_add(amount_of(INT64_MAX), amount_of(1)));
    assert_unknown(amount_sub(amount_of(0), amount_of(INT64_MIN)));
    assert_unknown(amount_mul(amount_of(INT64_MAX), amount_of(2)));
    assert_unknown(amount_div(amount_of(INT64_MIN), amount_of(-1)));
    assert_unknown(amount_div(amount_of(1), amount_of(0)));
    assert_unknown(amount_percent(amount_of(INT64_MAX), amount_of(INT64_MAX)));
}

TEST(unknown_is_not_zero)
{
    assert_amount(amount_or(amount_of(0), amount_of(5)), 0);
    assert_amount(amount_or(AMOUNT_UNKNOWN, amount_of(5)), 5);
    assert_true(amount_exceeds(amount_of(1), amount_of(0)));
    assert_false(amount_exceeds(amount_of(1), amount_of(1)));
    assert_false(amount_exceeds(amount_of(1), AMOUNT_UNKNOWN));
    assert_false(amount_exceeds(AMOUNT_UNKNOWN, amount_of(-1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_with_what_is_known),
        cmocka_unit_test(an_unknown_operand_on_either_side_gives_unknown),
        cmocka_unit_test(overflow_and_division_by_zero_give_unknown),
        cmocka_unit_test(unknown_is_not_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
