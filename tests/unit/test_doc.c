#include "base/doc.h"
#include "tests/unit/support.h"

static struct doc *number(const char *text)
{
    return doc_new_scalar(&test_arena, DOC_NUMBER, str_from(text));
}

TEST(every_reader_takes_null_as_absent)
{
    assert_null(doc_get(NULL, "a.b"));
    assert_null(doc_first(NULL));
    assert_int_equal(doc_type(NULL), DOC_NULL);
    assert_str(doc_text(NULL), "");
    assert_unknown(doc_int(NULL));
    assert_false(doc_is_true(NULL) || doc_is_container(NULL));
}

TEST(a_path_leads_through_objects_only)
{
    struct doc *root = doc_new(&test_arena, DOC_OBJECT);
    struct doc *spec = doc_put(root, "spec", doc_new(&test_arena, DOC_OBJECT));
    doc_put(spec, "size", number("3"));
    doc_append(doc_put(spec, "list", doc_new(&test_arena, DOC_ARRAY)), number("4"));

    assert_amount(doc_int(doc_get(root, "spec.size")), 3);
    assert_null(doc_get(root, "spec.size.more"));
    assert_null(doc_get(root, "spec.list."));
    assert_str(doc_text(spec), "");
}

TEST(the_last_member_of_a_name_wins_even_if_null)
{
    struct doc *root = doc_new(&test_arena, DOC_OBJECT);
    doc_put(root, "a.b", number("1"));
    doc_put(root, "a.b", number("2"));
    assert_amount(doc_int(doc_member(root, STR("a.b"))), 2);
    doc_put(root, "a.b", doc_new_amount(&test_arena, AMOUNT_UNKNOWN));
    assert_null(doc_member(root, STR("a.b")));
}

TEST(a_string_passes_for_no_other_type)
{
    assert_unknown(doc_int(doc_new_string(&test_arena, STR("1"))));
    assert_unknown(doc_int(number("1.5")));
    assert_false(doc_is_true(doc_new_string(&test_arena, STR("true"))));
    assert_true(doc_is_true(doc_new_bool(&test_arena, true)));
}

TEST(an_alias_takes_neither_its_neighbour_along_nor_the_key_away)
{
    struct doc *first = doc_new(&test_arena, DOC_OBJECT);
    struct doc *original = doc_put(first, "original", number("1"));
    doc_put(first, "neighbour", number("2"));

    struct doc *second = doc_new(&test_arena, DOC_OBJECT);
    doc_put(second, "alias", doc_new_alias(&test_arena, original));
    assert_amount(doc_int(doc_get(second, "alias")), 1);
    assert_null(doc_get(second, "neighbour"));
    assert_ptr_equal(doc_get(first, "original"), original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reader_takes_null_as_absent),
        cmocka_unit_test(a_path_leads_through_objects_only),
        cmocka_unit_test(the_last_member_of_a_name_wins_even_if_null),
        cmocka_unit_test(a_string_passes_for_no_other_type),
        cmocka_unit_test(an_alias_takes_neither_its_neighbour_along_nor_the_key_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
