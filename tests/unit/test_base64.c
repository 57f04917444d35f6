#include "codec/base64.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_gives_the_examples_of_its_rfc),
        cmocka_unit_test(base64_is_as_strict_as_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
