#include "tests/unit/support.h"
#include "text/redact.h"

#define assert_redacted(text, expected) assert_str(redact_message(&test_arena, STR(text)), expected)
#define assert_unchanged(text) assert_redacted(text, text)

TEST(accounts_and_people_are_hidden)
{
    assert_redacted("User: arn:aws:sts::123456789012:assumed-role/ca/i-1 is not authorized",
                    "User: [hidden] is not authorized");
    assert_redacted("(AccountId: 123456789012) in account 123456789012.",
                    "(AccountId: [hidden]) in account [hidden]");
    assert_redacted("Instance 'projects/acme/zones/a/instances/x' in project acme-prod",
                    "Instance 'projects/[hidden]/zones/a/instances/x' in project [hidden]");
    assert_redacted("over scope '/subscriptions/1/resourcegroups/acme/providers/x'",
                    "over scope '/subscriptions/[hidden]/resourcegroups/[hidden]/providers/x'");
    assert_redacted("User \"ann\" (ann@example.com)", "User \"[hidden]\" ([hidden])");
}

TEST(addresses_are_hidden)
{
    assert_redacted("Post \"https://api.example.com:6443/x?key=1\": dial tcp 192.0.2.1:6443: EOF",
                    "Post \"https://[hidden]/x?[hidden]\": dial tcp [hidden] EOF");
}

TEST(what_the_scheduler_says_stays)
{
    assert_unchanged("0/3 nodes are available: 1 node(s) had untolerated taint {project: ml-2}, "
                     "2 Insufficient nvidia.com/gpu.");
    assert_unchanged("exceeded quota: q, requested: requests.memory=137438953472");
    assert_unchanged("warn: node 192.0.2.1 has no GPU with id 0 for this user at 10:00:00.5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accounts_and_people_are_hidden),
        cmocka_unit_test(addresses_are_hidden),
        cmocka_unit_test(what_the_scheduler_says_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
