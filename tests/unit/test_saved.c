#include "source/saved.h"
#include "tests/unit/support.h"

#define SNAPSHOT(header, items)                                                                    \
    "formatVersion: 1\ncapturedAt: '2026-01-05T12:00:00Z'\n" header "\nitems: [" items             \
    "]\nwhole: true\n"

static snapshot_set snapshots;
static struct err err;

static bool read_text(struct str text)
{
    static const struct read_set read_set;
    struct saved saved = {&test_arena, &read_set, .snapshots = &snapshots};
    snapshots_free(&snapshots);
    return saved_read(&saved, STR("it"), chunk_source_of(&text), &err);
}

static void assert_refused(const char *text, const char *reason)
{
    assert_false(read_text(str_from(text)));
    if (!str_ends_with(str_from(err.text), str_from(reason)))
        fail_msg("%s", err.text);
}

TEST(a_list_in_a_list_needs_a_list_of_items)
{
    assert_refused("[{\"items\": [{\"items\": 1}]}]", "items must be a list, not a number");
    assert_refused("a: 1\nitems:\n- items: x\n",
                   "line 3, column 3: items must be a list, not a string");
}

TEST(a_snapshot_keeps_its_warnings_and_passes_over_a_newer_metric)
{
    assert_true(read_text(STR(
        SNAPSHOT("sourceWarnings: [careful]", "{kind: UsageSample, metric: novel, value: '1'}"))));
    assert_int_equal(snapshots.items[0]->warnings.len, 1);
    assert_str(snapshots.items[0]->warnings.items[0], "careful");
    assert_int_equal(snapshots.items[0]->usage.samples.len, 0);
}

/* Format 1 was written so from YAML that had merge keys. */
TEST(an_item_of_a_snapshot_may_repeat_a_key)
{
    assert_true(
        read_text(STR(SNAPSHOT("", "{kind: Node, metadata: {name: a}, metadata: {name: b}}"))));
    assert_non_null(snapshot_node(snapshots.items[0], STR("b")));
    assert_null(snapshot_node(snapshots.items[0], STR("a")));
}

TEST(a_damaged_snapshot_is_refused)
{
    assert_refused(
        "apiVersion: gpushare.inspect/v1\nkind: Snapshot\nformatVersion: 1\ncapturedAt: today\n",
        "capturedAt is not an RFC 3339 time");
    assert_refused(SNAPSHOT("", "{kind: UsageSample, metric: HostGPUMemoryUsage, value: much}"),
                   "a sample of HostGPUMemoryUsage has no valid value");

    struct buf text = {0};
    buf_add_text(&text, SNAPSHOT("", "") "lists:\n");
    for (int i = 0; i < 300; i++)
        buf_format(&text, "- {name: list-%d, state: read}\n", i);
    assert_refused(buf_finish(&text, &test_arena).ptr, "the snapshot names too many lists");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_in_a_list_needs_a_list_of_items),
        cmocka_unit_test(a_snapshot_keeps_its_warnings_and_passes_over_a_newer_metric),
        cmocka_unit_test(an_item_of_a_snapshot_may_repeat_a_key),
        cmocka_unit_test(a_damaged_snapshot_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
