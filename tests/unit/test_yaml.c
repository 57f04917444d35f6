#include "codec/yaml.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#define assert_streamed(text, expected)                                                            \
    assert_str(read_in_chunks(&test_arena, read_as_yaml, STR(text), 1, 0), expected)

static void assert_refused(const char *text, const char *message)
{
    const struct doc *doc;
    struct err err;
    assert_false(yaml_parse(&test_arena, str_from(text), &doc, &err));
    assert_string_equal(err.text, message);
}

TEST(a_plain_scalar_is_typed_by_its_spelling)
{
    assert_streamed(
        "a: [yes, Off, yEs, ~, 12, '12', !!str 12, 1e, 1e999]",
        "document {\"a\":[true,false,\"yEs\",null,12,\"12\",\"12\",\"1e\",\"1e999\"]}\n");
}

TEST(a_merge_beats_earlier_keys_and_yields_to_later_ones)
{
    struct str text = STR("x: &x {a: x, b: x, c: x}\n"
                          "y: &y {c: other, d: other}\n"
                          "z: {a: own, <<: [*x, *y], b: own}\n");
    const struct doc *doc;
    assert_true(yaml_parse(&test_arena, text, &doc, &(struct err){0}));
    assert_str(doc_text(doc_get(doc, "z.a")), "x");
    assert_str(doc_text(doc_get(doc, "z.b")), "own");
    assert_str(doc_text(doc_get(doc, "z.c")), "x");
    assert_str(doc_text(doc_get(doc, "z.d")), "other");
}

TEST(an_anchor_outlives_its_item_but_not_its_document)
{
    assert_streamed("items:\n- &a {k: v}\n- {l: w}\n- *a\n---\n---\nm: 1\n",
                    "item {\"k\":\"v\"}\nitem {\"l\":\"w\"}\nitem {\"k\":\"v\"}\n"
                    "document {\"items\":[]}\ndocument {\"m\":1}\n");
    assert_streamed("a: &a 1\n---\nb: *a\n", "error");
}

TEST(a_fault_has_its_place_and_quotes_nothing)
{
    assert_refused("a: 1\nb: *secret",
                   "line 2, column 4: the alias names no anchor that is complete by then");
    assert_refused("<<: secret", "line 1, column 5: '<<' takes an object or a list of objects");
    assert_refused("[secret]: 1", "line 1, column 1: a key must be plain text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_scalar_is_typed_by_its_spelling),
        cmocka_unit_test(a_merge_beats_earlier_keys_and_yields_to_later_ones),
        cmocka_unit_test(an_anchor_outlives_its_item_but_not_its_document),
        cmocka_unit_test(a_fault_has_its_place_and_quotes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
