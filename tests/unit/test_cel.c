#include "base/buf.h"
#include "cel/cel.h"
#include "codec/json.h"
#include "scheme/dra/attributes.h"
#include "scheme/dra/selector.h"
#include "sys/file.h"
#include "tests/unit/support.h"

#define DRIVER "gpu.example.com"

static struct str read_fixture(const char *name)
{
    struct str path = str_format(&test_arena, "tests/cluster/cel/%s", name), text;
    assert_true(file_read(&test_arena, path, MIB, &text, &(struct err){0}));
    return text;
}

static struct dra_device read_device(bool is_abridged)
{
    struct dra_device device = {0};
    struct dra_attribute_reader reader = {&test_arena, .is_abridged = is_abridged};
    dra_attributes_read(&reader, json_try_parse(&test_arena, read_fixture("device.json")),
                        STR(DRIVER), &device);
    dra_attribute_reader_free(&reader);
    return device;
}

static const struct dra_selector *selector_of(struct str text)
{
    struct buf expression = {0};
    for (size_t i = 0; i < text.len; i++) {
        struct str name = str_slice(text, i, i + 2);
        if (str_is(name, "$a") || str_is(name, "$c"))
            buf_format(&expression, "device.%s['" DRIVER "']",
                       text.ptr[++i] == 'a' ? "attributes" : "capacity");
        else
            buf_add_char(&expression, text.ptr[i]);
    }
    return dra_selector_parse(&test_arena, buf_finish(&expression, &test_arena));
}

TEST(answers_as_kubernetes_does_or_not_at_all)
{
    static const char *const answers[] = {
        [DRA_FALSE] = "false", [DRA_UNKNOWN] = "?*", [DRA_TRUE] = "true", [DRA_ERROR] = "error"};
    struct dra_device device = read_device(false);
    str_list lines = str_split(&test_arena, read_fixture("selectors.txt"), '\n');
    size_t tried = 0, wrong = 0;
    FOR_EACH (struct str, line, lines) {
        struct str expected = str_take_word(line);
        if (expected.len == 0 || expected.ptr[0] == '#')
            continue;
        const char *answer = answers[dra_selector_test(selector_of(*line), &device)];
        tried++;
        if (!str_matches(expected, answer) && ++wrong)
            print_error("%s, not %.*s: %.*s\n", answer, STR_ARG(expected), STR_ARG(*line));
    }
    assert_true(tried > 100);
    assert_int_equal(wrong, 0);
}

TEST(tells_why_it_has_no_answer)
{
    struct dra_device device = read_device(false);
    assert_str(dra_selector_reason(&test_arena, selector_of(STR("$a.model == 'x'")), &device),
               "no such key: model");
    assert_str(dra_selector_reason(&test_arena, selector_of(STR("isURL($a.type)")), &device),
               "isURL() is not evaluated");
}

TEST(an_attribute_that_an_old_snapshot_lacks_is_unknown)
{
    struct dra_device device = read_device(true);
    const char *const doubtful[] = {"$a.model == 'x'", "has($a.model)", "'model' in $a",
                                    "size($a) > 1", "has(device.attributes['other'].model)"};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++)
        assert_int_equal(dra_selector_test(selector_of(str_from(doubtful[i])), &device),
                         DRA_UNKNOWN);
    assert_int_equal(dra_selector_test(selector_of(STR("$a.type == 'gpu'")), &device), DRA_TRUE);
}

/* With x as 1. */
static struct cel_value nested(const char *before, const char *core, const char *after,
                               size_t times)
{
    struct buf text = {0};
    for (size_t i = 0; i < times; i++)
        buf_add_text(&text, before);
    buf_add_text(&text, core);
    for (size_t i = 0; i < times; i++)
        buf_add_text(&text, after);
    struct cel_program program = cel_compile(&test_arena, buf_finish(&text, &test_arena), "x");
    return cel_evaluate(&test_arena, &program, cel_int(1));
}

TEST(bounds_depth_length_and_cost)
{
    static const struct {
        const char *before, *core, *after;
        size_t within, beyond;
        const char *reason;
    } cases[] = {
        {"(", "true", ")", 60, 2000, "it is nested too deeply"},
        {"cel.bind(x, x, ", "x == 1", ")", 60, 600, "it is nested too deeply"},
        {"", "0 < x", " + x", 60, 70, "it is nested too deeply"},
        {"x == 2 || ", "x == 1", "", 1000, 1100, "it is too long"},
        {"[1, 2, 3, 4].all(y, ", "x == 1", ")", 5, 30, "it takes too many steps"},
        {"cel.bind(x, string(x) + string(x), ", "x != ''", ")", 10, 50, "it takes too many steps"},
        {"cel.bind(x, [x, x], ", "x == x", ")", 10, 50, "it takes too many steps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct cel_value value =
            nested(cases[i].before, cases[i].core, cases[i].after, cases[i].within);
        assert_true(value.type == CEL_BOOL && value.boolean);
        value = nested(cases[i].before, cases[i].core, cases[i].after, cases[i].beyond);
        assert_int_equal(value.type, CEL_UNKNOWN);
        assert_str(value.text, cases[i].reason);
    }
}

TEST(quoted_text_is_one_literal)
{
    assert_str(cel_quote(&test_arena, STR("gpu.nvidia.com")), "'gpu.nvidia.com'");
    assert_str(cel_quote(&test_arena, STR("a'] || b['\\\n\x1b")), "'a\\'] || b[\\'\\\\\\n\\x1b'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_as_kubernetes_does_or_not_at_all),
        cmocka_unit_test(tells_why_it_has_no_answer),
        cmocka_unit_test(an_attribute_that_an_old_snapshot_lacks_is_unknown),
        cmocka_unit_test(bounds_depth_length_and_cost),
        cmocka_unit_test(quoted_text_is_one_literal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
