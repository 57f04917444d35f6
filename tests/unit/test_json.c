#include "base/buf.h"
#include "codec/json.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#include <pthread.h>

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

TEST(half_a_surrogate_pair_reads_as_in_go)
{
    assert_str(doc_text(parsed("\"\\ud83d\\uDE00\"")), "\U0001F600");
    assert_str(doc_text(parsed("\"a\\ud83d\"")), "a\uFFFD");
    assert_str(doc_text(parsed("\"\\ude00\\ud83d\\u0041\"")), "\uFFFD\uFFFDA");
    assert_str(doc_text(parsed("\"\\ud83d\\ud83d\\ude00\"")), "\uFFFD\U0001F600");
    assert_str(doc_text(parsed("\"\\\\ud83d\"")), "\\ud83d");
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
    assert_streamed("{ }", "document {}\n");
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
    assert_streamed("[{\"a\": [1},\n2,\n3,\n4", "error: line 1, column 10: not valid JSON");
    assert_streamed("[1,\n2", "item 1\nerror: line 2, column 2: the JSON is cut short");
}

/* Returns the text if it ever reads wrongly. */
static void *parse_often(void *text)
{
    struct arena arena = {0};
    bool is_right = true;
    for (int i = 0; i < 200000 && is_right; i++) {
        arena_reset(&arena);
        struct str word = doc_text(doc_first(json_try_parse(&arena, str_from(text))));
        is_right = str_equal(word, str_slice(str_from(text), 2, 5));
    }
    arena_free(&arena);
    return is_right ? NULL : text;
}

/* The thread that renews an OIDC login reads its token while the loop reads events. */
TEST(two_threads_parse_at_once)
{
    char one[] = "[\"one\"]", two[] = "[\"two\"]";
    pthread_t thread;
    void *theirs;
    assert_int_equal(pthread_create(&thread, NULL, parse_often, one), 0);
    void *ours = parse_often(two);
    assert_int_equal(pthread_join(thread, &theirs), 0);
    assert_null(ours);
    assert_null(theirs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_exact_numbers_pass_for_whole),
        cmocka_unit_test(a_nul_escape_does_not_end_a_string),
        cmocka_unit_test(half_a_surrogate_pair_reads_as_in_go),
        cmocka_unit_test(takes_exactly_one_value),
        cmocka_unit_test(nests_up_to_the_limit),
        cmocka_unit_test(streams_the_items_of_each_document),
        cmocka_unit_test(a_fault_in_the_stream_has_its_place),
        cmocka_unit_test(two_threads_parse_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
