/* From the text of a kubeconfig to an endpoint. tests/cluster/logins compares with kubectl. */
#include "login/endpoint.h"
#include "tests/unit/support.h"

#define WITH(cluster, user)                                                                        \
    "current-context: c\n"                                                                         \
    "contexts: [{name: c, context: {cluster: k, user: u}}]\n"                                      \
    "clusters: [{name: k, cluster: {server: 'https://localhost:6443/api', " cluster "}}]\n"        \
    "users: [{name: u, user: {" user "}}]\n"

/* The start of each URL, or else the error. */
static struct str outcome(const char *text)
{
    static const struct connection_flags flags;
    struct kubeconfig config = {0};
    struct kube_target target;
    struct endpoint endpoint;
    struct err err;
    bool ok = kubeconfig_merge(&test_arena, STR("config"), str_from(text), &config, &err) &&
              target_resolve(&test_arena, &config, &flags, &target, &err) &&
              endpoint_make(&test_arena, &target, "agent", &endpoint, &err);
    return ok ? endpoint.base_url : str_copy(&test_arena, str_from(err.text));
}

TEST(a_wrong_type_is_named_with_its_place)
{
    assert_str(outcome("users: {}"), "users must be a list, not an object");
    assert_str(outcome("users: [me]"), "users: each entry must be an object, not a string");
    assert_str(outcome("users: [{name: u, user: []}]"),
               "user \"u\": user must be an object, not a list");
    assert_str(outcome(WITH("", "as-groups: [1]")),
               "user \"u\": as-groups: each entry must be a string, not a number");
    assert_str(outcome(WITH("", "as-user-extra: {a: b}")),
               "user \"u\": as-user-extra: each value must be a list, not a string");
}

TEST(a_context_that_leads_nowhere_says_what_it_lacks)
{
    assert_str(outcome("current-context: c"), "the kubeconfig has no context \"c\"");
    assert_str(outcome("current-context: c\ncontexts: [{name: c}]"),
               "the kubeconfig's context \"c\" names no cluster");
}

TEST(the_server_name_takes_the_place_of_the_host)
{
    assert_str(outcome(WITH("tls-server-name: a.test", "")), "https://a.test:6443/api");
    assert_str(outcome(WITH("tls-server-name: '::1'", "")), "https://[::1]:6443/api");
    assert_str(outcome(WITH("tls-server-name: '[::1]'", "")), "https://[::1]:6443/api");
    assert_str(outcome(WITH("tls-server-name: '[a.test]'", "")),
               "tls-server-name is not a host name");
    assert_str(outcome(WITH("tls-server-name: a.test/b", "")),
               "tls-server-name is not a host name");
}

TEST(no_impersonation_header_takes_a_line_break)
{
    assert_str(outcome(WITH("", "as: a, as-uid: \"1\\n\"")),
               "the value for Impersonate-Uid holds a control character");
    assert_str(outcome(WITH("", "as: a, as-groups: [\"1\\n\"]")),
               "the value for Impersonate-Group holds a control character");
    assert_str(outcome(WITH("", "as: a, as-user-extra: {k: [\"1\\n\"]}")),
               "the value for Impersonate-Extra-k holds a control character");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_type_is_named_with_its_place),
        cmocka_unit_test(a_context_that_leads_nowhere_says_what_it_lacks),
        cmocka_unit_test(the_server_name_takes_the_place_of_the_host),
        cmocka_unit_test(no_impersonation_header_takes_a_line_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
