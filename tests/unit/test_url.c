#include "codec/url.h"
#include "tests/unit/support.h"

TEST(a_url_comes_apart)
{
    struct url url;
    assert_true(url_parse(STR("https://me:a@b@[::1]:6443/k8s/c@1//?q=/#f"), &url));
    assert_str(url.scheme, "https");
    assert_str(url.userinfo, "me:a@b");
    assert_str(url.authority, "[::1]:6443");
    assert_str(url.host, "::1");
    assert_str(url.port, "6443");
    assert_str(url.path, "/k8s/c@1");

    static const char *const bad[] = {"",    "https://", "https://:1", "a:b", "a:65536", "a:+1",
                                      "::1", "[::1",     "[::1]1",     "a b", "a\n"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(url_parse(str_from(bad[i]), &url));
}

TEST(percent_escapes_are_undone_once)
{
    assert_str(url_unescape(&test_arena, STR("a%2fb%2F%2541+%C3%A9")), "a/b/%41+\xC3\xA9");
    assert_str(url_unescape(&test_arena, STR("%%zz%4")), "%%zz%4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_comes_apart),
        cmocka_unit_test(percent_escapes_are_undone_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
