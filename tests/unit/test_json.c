#include "base/buf.h"
#include "codec/json.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

static const struct doc *parsed(const char *text)
{
    return json_try_parse(&test_arena, str_from(text));
}

#define assert_streamed(text, expected)                                                            \
    assert_str(read_in_chunks(&test_arena, read_as_json, STR(text), 1, 0), expected)

TEST(only_exact_numbers_pass_for_whole)
{
    assert_amount(doc_int(parsed("9007199254740991")), 9007199254740991);
    assert_amount(doc_int(parsed("-1e3")), -1000);
    assert_unknown(doc_int(parsed("9007199254740993")));
    assert_unknown(doc_int(parsed("1e999")));
    assert_unknown(doc_int(parsed("1.5")));
}

TEST(a_nul_escape_does_not_end_a_string)
{
    assert_str(doc_text(parsed("\"1\\u0000x\"")), "1\uFFFDx");
    assert_str(doc_text(parsed("\"1\\\\u0000\"")), "1\\u0000");
}

TEST(takes_exactly_one_value)
{
    assert_non_null(parsed(" {} \n"));
    assert_null(parsed(""));
    assert_null(parsed("{} x"));
    assert_null(parsed("[1,]"));
}

static const struct doc *nested(size_t depth)
{
    struct buf text = {0};
    buf_add_repeated(&text, '[', depth);
    buf_add_repeated(&text, ']', depth);
    return parsed(buf_finish(&text, &test_arena).ptr);
}

TEST(nests_up_to_the_limit)
{
    assert_non_null(nested(DOC_MAX_DEPTH));
    assert_null(nested(DOC_MAX_DEPTH + 1));
}

TEST(streams_the_items_of_each_document)
{
    assert_streamed(
        "{\"a\": 1, \"items\": [{\"b\": \"]}\\\"\"}, 2], \"c\": {\"items\": [3]}} [true]",
        "item {\"b\":\"]}\\\"\"}\nitem 2\n"
        "document {\"a\":1,\"items\":[],\"c\":{\"items\":[3]}}\n"
        "item true\ndocument {\"items\":[]}\n");
}

TEST(a_fault_in_the_stream_has_its_place)
{
    assert_streamed("{\n  \"a\" 1}", "error: line 2, column 7: not valid JSON: expected ':'");
    assert_streamed("[\n{\"a\":\n  x}]", "error: line 3, column 3: not valid JSON");
    assert_streamed("[1,\n2", "item 1\nerror: line 2, column 2: the JSON is cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_exact_numbers_pass_for_whole),
        cmocka_unit_test(a_nul_escape_does_not_end_a_string),
        cmocka_unit_test(takes_exactly_one_value),
        cmocka_unit_test(nests_up_to_the_limit),
        cmocka_unit_test(streams_the_items_of_each_document),
        cmocka_unit_test(a_fault_in_the_stream_has_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
