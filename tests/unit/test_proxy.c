#include "login/proxy.h"
#include "tests/unit/support.h"

/* The proxy's URL, "direct", or the error. */
static struct str choose(struct proxy_settings settings, const char *server)
{
    struct url url;
    struct proxy proxy;
    struct err err;
    assert_true(url_parse(str_from(server), &url));
    if (!proxy_choose(&test_arena, &settings, &url, &proxy, &err))
        return str_copy(&test_arena, str_from(err.text));
    assert_false(str_contains(str_from(proxy.shown), STR("secret")));
    return str_from(proxy.url ? proxy.url : "direct");
}

TEST(no_proxy_follows_the_rules_of_go)
{
    static const struct {
        const char *no_proxy, *server;
        bool is_direct;
    } cases[] = {
        {"", "https://a.test", false},
        {"", "https://localhost:6443", true},
        {"", "https://127.8.9.1", true},
        {"", "https://[::1]:6443", true},
        {"", "https://a.localhost", false},
        {"*", "https://a.test", true},
        {"b.test, * ,", "https://192.0.2.1", true},
        {",, ,", "https://a.test", false},
        {"a.test", "https://a.test:6443", true},
        {"A.test", "https://api.a.TEST", true},
        {"a.test", "https://banana.test", false},
        {"api.a.test", "https://a.test", false},
        {".a.test", "https://a.test", false},
        {".a.test", "https://api.a.test", true},
        {"*.a.test", "https://a.test", false},
        {"*.a.test", "https://x.y.a.test", true},
        {"b.test a.test", "https://a.test", false},
        {"https://a.test", "https://a.test", false},
        {"a.test:443", "https://a.test", true},
        {"a.test:443", "https://a.test:6443", false},
        {"192.0.2.1", "https://192.0.2.1:6443", true},
        {"192.0.2.1", "https://192.0.2.10", false},
        {"2.1", "https://192.0.2.1", false},
        {"192.0.2.1:6443", "https://192.0.2.1:6443", true},
        {"192.0.2.1:6443", "https://192.0.2.1", false},
        {"192.0.2.0/25", "https://192.0.2.127", true},
        {"192.0.2.0/25", "https://192.0.2.128", false},
        {"192.0.2.0/33", "https://192.0.2.0", false},
        {"0.0.0.0/0", "https://192.0.2.1", true},
        {"0.0.0.0/0", "https://a.test", false},
        {"0.0.0.0/0", "https://[2001:db8::1]", false},
        {"::/0", "https://192.0.2.1", false},
        {"2001:db8::/32", "https://[2001:db8::1]", true},
        {"2001:DB8:0::1", "https://[2001:db8::1]", true},
        {"[2001:db8::1]:443", "https://[2001:db8::1]", true},
        {"[2001:db8::1]:1", "https://[2001:db8::1]", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct proxy_settings settings = {.https_proxy = STR("p.test"),
                                          .no_proxy = str_from(cases[i].no_proxy)};
        if (str_is(choose(settings, cases[i].server), "direct") != cases[i].is_direct)
            fail_msg("%s with NO_PROXY=%s", cases[i].server, cases[i].no_proxy);
    }
}

TEST(a_variable_becomes_a_url_that_libcurl_reads_as_go_would)
{
    static const char *const cases[][2] = {
        {"p.test", "http://p.test:80"},
        {"p.test:", "http://p.test:80"},
        {"p.test:3128/", "http://p.test:3128"},
        {"HTTPS://p.test", "https://p.test:443"},
        {"SOCKS5://p.test", "socks5h://p.test:1080"},
        {"socks5h://[::1]", "socks5h://[::1]:1080"},
        {"me@corp:secret%21@p.test:1", "http://me%40corp:secret%21@p.test:1"},
        {"socks4://me:secret@p.test", "$HTTPS_PROXY is not an http, https or socks5 URL"},
        {"http://me:secret/@p.test", "$HTTPS_PROXY is not an http, https or socks5 URL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct proxy_settings settings = {.https_proxy = str_from(cases[i][0])};
        assert_str(choose(settings, "https://a.test"), cases[i][1]);
    }
}

TEST(each_scheme_has_its_own_variable)
{
    assert_str(choose((struct proxy_settings){.http_proxy = STR("p")}, "https://a.test"), "direct");
    assert_str(choose((struct proxy_settings){.https_proxy = STR("p")}, "http://a.test"), "direct");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_proxy_follows_the_rules_of_go),
        cmocka_unit_test(a_variable_becomes_a_url_that_libcurl_reads_as_go_would),
        cmocka_unit_test(each_scheme_has_its_own_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
