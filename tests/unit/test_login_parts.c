/* The small readers that logging in rests on. */
#include "codec/base64.h"
#include "codec/url.h"
#include "kube/oidc.h"
#include "sys/file.h"
#include "tests/unit/support.h"

TEST(base64_gives_the_examples_of_its_rfc)
{
    static const char *const texts[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                        "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct str bytes = str_slice(STR("foobar"), 0, i), decoded;
        assert_str(base64_encode(&test_arena, bytes), texts[i]);
        assert_true(base64_decode(&test_arena, str_from(texts[i]), BASE64_STANDARD, &decoded));
        assert_true(str_equal(decoded, bytes));
    }
}

TEST(base64_is_as_strict_as_go)
{
    static const char *const bad[] = {
        "Zg", "Zg=", "Zg===", "Z===", "Zg==Zg==", "Zm 9v", "-_-_", "="};
    struct str bytes;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(base64_decode(&test_arena, str_from(bad[i]), BASE64_STANDARD, &bytes));
    assert_false(base64_decode(&test_arena, STR("Zg=="), BASE64_URL, &bytes));
    assert_true(base64_decode(&test_arena, STR("-_8"), BASE64_URL, &bytes));
    assert_str(bytes, "\xFB\xFF");
}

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

TEST(a_path_starts_from_the_folder_of_a_file)
{
    static const char *const cases[][3] = {
        {"/a/config", "", ""},
        {"/a/config", "/b/../c", "/b/../c"},
        {"/a/config", "b//./c", "/a/b/c"},
        {"/a/b/config", "../c", "/a/c"},
        {"/config", "c", "/c"},
        {"a/config", "c", "a/c"},
        {"a/config", "../c", "./c"},
        {"../a/config", "../../c", "../../c"},
        {"config", "./c", "./c"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(path_beside(&test_arena, str_from(cases[i][0]), str_from(cases[i][1])),
                   cases[i][2]);
}

TEST(a_jwt_tells_when_it_expires)
{
    static const struct {
        const char *token;
        int64_t expiry;
    } cases[] = {
        {"e30.eyJleHAiOjEwMDAwMDAwMDB9.c2ln", 1000000000}, /* {"exp":1000000000} */
        {"e30.eyJleHAiOjEyLjV9.", 12},                     /* {"exp":12.5} */
        {"e30.eyJleHAiOi01fQ.", 0},                        /* {"exp":-5} */
        {"e30.e30.c2ln", 0},                               /* {} */
        {"e30.eyJleHAiOjEwMDAwMDAwMDB9", 0},
        {"", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(oidc_token_expiry(&test_arena, str_from(cases[i].token)), cases[i].expiry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_gives_the_examples_of_its_rfc),
        cmocka_unit_test(base64_is_as_strict_as_go),
        cmocka_unit_test(a_url_comes_apart),
        cmocka_unit_test(percent_escapes_are_undone_once),
        cmocka_unit_test(a_path_starts_from_the_folder_of_a_file),
        cmocka_unit_test(a_jwt_tells_when_it_expires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
