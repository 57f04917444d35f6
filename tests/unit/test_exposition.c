#include "codec/exposition.h"
#include "tests/unit/support.h"

static bool wants(struct str metric)
{
    return str_is(metric, "m");
}

static bool note(void *notes, struct str metric, pair_list labels, double value, struct err *err)
{
    (void)metric, (void)err;
    FOR_EACH (const struct pair, label, labels)
        buf_format(notes, "%.*s<%.*s>", STR_ARG(label->key), STR_ARG(label->value));
    buf_format(notes, "%g;", value);
    return true;
}

/* A byte at a time. */
static void assert_reads(struct str text, const char *expected)
{
    struct buf notes = {0};
    struct exposition reader = {.sink = {wants, note, &notes}};
    struct err err;
    bool ok = true;
    for (size_t i = 0; ok && i < text.len; i++)
        ok = exposition_feed(&reader, str_slice(text, i, i + 1), &err);
    if (!ok || !exposition_finish(&reader, &err))
        buf_add_text(&notes, err.text);
    buf_add_char(&notes, '\0');
    assert_string_equal(notes.bytes, expected);
    exposition_free(&reader);
    buf_free(&notes);
}

TEST(reads_values)
{
    assert_reads(STR("m 1\nm{} 71.532000 17\r\n\n m\t-2e+3\nm +Inf\nm NaN\n# EOF"),
                 "1;71.532;-2000;inf;nan;");
}

TEST(reads_labels)
{
    assert_reads(STR("m{a=\"x, y}\", b = \"\\\"\\\\\\n\",\"c.d\"=\"\",} 1\n"),
                 "a<x, y}>b<\"\\\n>c.d<>1;");
}

TEST(passes_over_other_metrics)
{
    assert_reads(STR("# HELP m 5\nmm 2\nother{broken\n{\"a.b\"} 3\nm 4\n"), "4;");
}

TEST(refuses_a_malformed_sample)
{
    static const char *const lines[] = {
        "m\n",        "m 1x\n", "m{a=\"b} 1\n", "m{a=b} 1\n", "m{a=\"b\"c=\"d\"} 1\n",
        "m{a=\"\\\n", "<p>\n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_reads(str_from(lines[i]), "line 1 is not a sample in Prometheus's text format");
}

TEST(refuses_a_cut_or_endless_line)
{
    assert_reads(STR("m 1\nm 40"), "1;line 2 has no line feed, so it may be cut short");
    struct buf text = {0};
    buf_add_repeated(&text, 'x', EXPOSITION_MAX_LINE_BYTES + 1);
    assert_reads(buf_view(&text), "line 1 is longer than 64 KiB");
    buf_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_values),
        cmocka_unit_test(reads_labels),
        cmocka_unit_test(passes_over_other_metrics),
        cmocka_unit_test(refuses_a_malformed_sample),
        cmocka_unit_test(refuses_a_cut_or_endless_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
