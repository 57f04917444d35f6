#include "codec/transcode.h"
#include "tests/unit/support.h"

#define REPLACEMENT "\uFFFD"

/* In chunks of every size, so that each sequence is cut at each of its bytes. */
static void assert_becomes(struct str input, const char *expected)
{
    for (size_t size = 1; size <= input.len + 1; size++) {
        struct transcoder transcoder = {0};
        struct buf out = {0};
        for (size_t at = 0; at < input.len + size; at += size) {
            struct str chunk = str_slice(input, at, at + size);
            assert_true(transcode(&transcoder, &chunk, &(struct err){0}));
            buf_add(&out, chunk);
        }
        assert_true(str_is(buf_finish(&out, &test_arena), expected));
        transcoder_free(&transcoder);
    }
}

TEST(utf8_loses_only_its_bom)
{
    assert_becomes(STR(""), "");
    assert_becomes(STR("{"), "{");
    assert_becomes(STR("{}"), "{}");
    assert_becomes(STR("\xEF\xBB\xBF"), "");
    assert_becomes(STR("\xEF\xBB\xBFk: \u00e9\xFF"), "k: \u00e9\xFF");
}

TEST(utf16_of_either_order_becomes_utf8)
{
    assert_becomes(STR("\xFF\xFEk\0\xAC\x20\x3D\xD8\x00\xDE"), "k\u20AC\U0001F600");
    assert_becomes(STR("\xFE\xFF\0k\x20\xAC\xD8\x3D\xDE\x00"), "k\u20AC\U0001F600");
    assert_becomes(STR("\xFF\xFE"), "");
}

TEST(joined_utf16_files_lose_every_bom)
{
    assert_becomes(STR("\xFF\xFEk\0\xFF\xFE\xFF\xFEz\0"), "kz");
}

TEST(utf16_with_no_bom_is_refused_with_the_way_to_convert_it)
{
    const struct pair cases[] = {{STR("{\0}\0"), STR("-f UTF-16LE")},
                                 {STR("\0{\0}"), STR("-f UTF-16BE")}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct transcoder transcoder = {0};
        struct str chunk = cases[i].key;
        struct err err;
        assert_false(transcode(&transcoder, &chunk, &err));
        assert_true(str_contains(str_from(err.hint), cases[i].value));
        transcoder_free(&transcoder);
    }
}

TEST(broken_utf16_is_replaced_and_the_rest_goes_on)
{
    assert_becomes(STR("\xFF\xFE\x3D\xD8k\0"), REPLACEMENT "k");
    assert_becomes(STR("\xFF\xFE\x00\xDEk\0"), REPLACEMENT "k");
    assert_becomes(STR("\xFF\xFEk\0\x3D\xD8"), "k" REPLACEMENT);
    assert_becomes(STR("\xFF\xFEk\0z"), "k" REPLACEMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_loses_only_its_bom),
        cmocka_unit_test(utf16_of_either_order_becomes_utf8),
        cmocka_unit_test(joined_utf16_files_lose_every_bom),
        cmocka_unit_test(utf16_with_no_bom_is_refused_with_the_way_to_convert_it),
        cmocka_unit_test(broken_utf16_is_replaced_and_the_rest_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
