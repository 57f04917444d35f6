#include "base/buf.h"
#include "scheme/dra/selector.h"
#include "tests/unit/support.h"

#define TYPE "device.attributes['d'].type"
#define SIZE "device.capacity['d'].memory"
#define OPAQUE TYPE ".matches('g')"

static enum dra_truth truth_of(struct str expression)
{
    struct pair type = {STR("type"), STR("gpu")};
    struct dra_device device = {
        .driver = STR("d"), .attributes = {&type, 1}, .stated_bytes = amount_of(8192)};
    return dra_selector_test(dra_selector_parse(&test_arena, expression), &device);
}

TEST(evaluates_what_it_knows_and_no_more)
{
    static const struct {
        const char *expression;
        enum dra_truth truth;
    } cases[] = {
        {"device.driver == \"d\"", DRA_TRUE},
        {"device.driver != 'd'", DRA_FALSE},
        {"device.attributes[\"d\"]['type'] == 'gpu'", DRA_TRUE},
        {TYPE " == 'a && b' || " TYPE " == ')'", DRA_FALSE},
        {"true || false && false", DRA_TRUE},
        {"(true || false) && false", DRA_FALSE},
        {"!(" TYPE " == 'mig') && (true)", DRA_TRUE},
        {SIZE ".compareTo(quantity('8Ki')) >= 0", DRA_TRUE},
        {SIZE ".compareTo(quantity('8Ki')) > 0", DRA_FALSE},
        {SIZE ".isLessThan(quantity('9k'))", DRA_TRUE},
        {"!" SIZE ".isGreaterThan(quantity('8k'))", DRA_FALSE},
        {OPAQUE " && false", DRA_FALSE},
        {OPAQUE " || true", DRA_TRUE},
        {OPAQUE " && true", DRA_UNKNOWN},
        {"!(" OPAQUE ")", DRA_UNKNOWN},
        {SIZE ".compareTo(quantity('8Ki')) >= 0.5", DRA_UNKNOWN},
        {"device.attributes['d'].other == 'x'", DRA_UNKNOWN},
        {"device.attributes['e'].type == 'gpu'", DRA_UNKNOWN},
        {"device.attributes.d.type == 'gpu'", DRA_UNKNOWN},
        {"device.attributes['d'] == 'gpu'", DRA_UNKNOWN},
        {SIZE ".isLessThan(9000)", DRA_UNKNOWN},
        {"cel.bind(x, 1, false && true)", DRA_UNKNOWN},
        {"false && true ? true : true", DRA_UNKNOWN},
        {"false // || true", DRA_UNKNOWN},
        {"(true", DRA_UNKNOWN},
        {"device.driver == 'd", DRA_UNKNOWN},
        {"(", DRA_UNKNOWN},
        {"", DRA_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (truth_of(str_from(cases[i].expression)) != cases[i].truth)
            fail_msg("%s", cases[i].expression);
}

TEST(gives_up_on_deep_nesting)
{
    struct buf text = {0};
    buf_add_repeated(&text, '(', 2000);
    buf_add_text(&text, "true");
    buf_add_repeated(&text, ')', 2000);
    assert_int_equal(truth_of(buf_finish(&text, &test_arena)), DRA_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evaluates_what_it_knows_and_no_more),
        cmocka_unit_test(gives_up_on_deep_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
