#include "codec/json_write.h"
#include "tests/unit/support.h"

static struct str written(const struct doc *doc, enum json_layout layout)
{
    struct buf out = {0};
    json_write(&out, doc, layout);
    return buf_finish(&out, &test_arena);
}

static struct str quoted(struct str text)
{
    return written(doc_new_string(&test_arena, text), JSON_ONE_LINE);
}

TEST(strings_are_safe_for_parsers_and_terminals)
{
    assert_str(quoted((struct str){0}), "\"\"");
    assert_str(quoted(STR("a\"b\\c/\n")), "\"a\\\"b\\\\c/\\n\"");
    assert_str(quoted(STR("\0\x1b\x7f\xC2\x9B\u2028")), "\"\\u0000\\u001b\\u007f\\u009b\\u2028\"");
    assert_str(quoted(STR("\u00e9\U0001F600")), "\"\u00e9\U0001F600\"");
    assert_str(quoted(STR("\xFF\xE2\"")), "\"\uFFFD\uFFFD\\\"\"");
}

TEST(lays_out_on_one_line_or_as_jq_does)
{
    struct arena *arena = &test_arena;
    struct doc *root = doc_new(arena, DOC_OBJECT);
    struct doc *list = doc_put(root, "a\"", doc_new(arena, DOC_ARRAY));
    doc_append(list, doc_new_amount(arena, amount_of(INT64_MIN)));
    doc_append(list, doc_new_amount(arena, AMOUNT_UNKNOWN));
    doc_append(list, doc_new(arena, DOC_OBJECT));
    doc_put(root, "b", doc_new_strings(arena, (str_list){0}));
    doc_put(root, "c", doc_new_bool(arena, false));

    assert_str(written(root, JSON_ONE_LINE),
               "{\"a\\\"\":[-9223372036854775808,null,{}],\"b\":[],\"c\":false}");
    assert_str(written(root, JSON_INDENTED), "{\n"
                                             "  \"a\\\"\": [\n"
                                             "    -9223372036854775808,\n"
                                             "    null,\n"
                                             "    {}\n"
                                             "  ],\n"
                                             "  \"b\": [],\n"
                                             "  \"c\": false\n"
                                             "}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_safe_for_parsers_and_terminals),
        cmocka_unit_test(lays_out_on_one_line_or_as_jq_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
