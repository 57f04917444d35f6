#include "login/oidc.h"
#include "tests/unit/support.h"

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
        cmocka_unit_test(a_jwt_tells_when_it_expires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
