#include "model/selector.h"
#include "tests/unit/support.h"

static bool selects(const char *text)
{
    struct pair labels[] = {
        {STR("app"), STR("web")}, {STR("example.com/gpus"), STR("8")}, {STR("blank"), STR("")}};
    selector requirements = {0};
    struct err err;
    assert_true(selector_parse(&test_arena, str_from(text), &requirements, &err));
    return selector_matches(requirements, (pair_list){labels, COUNT_OF(labels)});
}

TEST(selects_as_kubectl_does)
{
    static const char *const matching[] = {
        "",
        "app",
        "!tier",
        "app=web",
        "app == web",
        "app!=db",
        "tier!=db",
        "blank=",
        "app in (db, web)",
        "app notin(db)",
        "tier notin (db)",
        "example.com/gpus>7",
        "example.com/gpus<9",
        " app=web , !tier ",
    };
    static const char *const others[] = {
        "tier",
        "!app",
        "!blank",
        "app=Web",
        "app!=web",
        "tier=",
        "tier in (db)",
        "app notin (web)",
        "example.com/gpus>8",
        "app>0",
        "tier<1",
        "app=web,tier",
    };
    for (size_t i = 0; i < COUNT_OF(matching); i++)
        assert_true(selects(matching[i]));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(selects(others[i]));
}

TEST(refuses_what_is_no_selector)
{
    static const char *const texts[] = {
        "=a", "a,", ",a", "a b", "a in b", "a in (b", "!a=b", "a>x", "a===b", "a=b c", "a=*", "!",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        selector requirements = {0};
        struct err err;
        assert_false(selector_parse(&test_arena, str_from(texts[i]), &requirements, &err));
        assert_int_equal(err.kind, ERR_USAGE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(selects_as_kubectl_does),
        cmocka_unit_test(refuses_what_is_no_selector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
