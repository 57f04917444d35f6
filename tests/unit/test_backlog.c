#include "kube/backlog.h"
#include "tests/unit/support.h"

static void note(struct backlog *backlog, struct str name, bool exists)
{
    struct node node = {.meta = {.key = name, .name = name}};
    backlog_note(backlog, name, exists ? schema_clone(&node_schema, &node) : NULL);
}

TEST(changes_wait_and_the_last_one_counts)
{
    struct snapshot snapshot = {0};
    struct backlog backlog = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    note(&backlog, STR("stays"), true);
    note(&backlog, STR("goes"), true);
    assert_null(snapshot_node(&snapshot, STR("stays")));
    backlog_apply(&backlog);

    note(&backlog, STR("stays"), false);
    note(&backlog, STR("stays"), true);
    note(&backlog, STR("goes"), true);
    note(&backlog, STR("goes"), false);
    assert_non_null(snapshot_node(&snapshot, STR("goes")));
    backlog_apply(&backlog);
    assert_non_null(snapshot_node(&snapshot, STR("stays")));
    assert_null(snapshot_node(&snapshot, STR("goes")));
    assert_true(backlog_is_empty(&backlog));

    note(&backlog, STR("brief"), true);
    backlog_keep_only(&backlog, &(struct str_set){0});
    note(&backlog, STR("new"), true);
    backlog_apply(&backlog);
    assert_non_null(snapshot_node(&snapshot, STR("new")));
    assert_int_equal(snapshot.objects[KIND_NODE].len, 1);
    snapshot_free(&snapshot);
}

TEST(an_object_is_known_only_as_it_last_stood)
{
    struct snapshot snapshot = {0};
    struct backlog backlog = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    struct node open = {.meta = {.key = STR("n"), .name = STR("n")}}, cordoned = open;
    cordoned.unschedulable = true;
    assert_false(backlog_knows(&backlog, &open.meta));
    note(&backlog, STR("n"), true);
    assert_true(backlog_knows(&backlog, &open.meta));
    backlog_apply(&backlog);
    assert_true(backlog_knows(&backlog, &open.meta));
    assert_false(backlog_knows(&backlog, &cordoned.meta));
    note(&backlog, STR("n"), false);
    assert_false(backlog_knows(&backlog, &open.meta));
    backlog_free(&backlog);
    snapshot_free(&snapshot);
}

TEST(what_comes_and_goes_during_a_pause_leaves_nothing)
{
    struct arena names = {0};
    struct snapshot snapshot = {0};
    struct backlog backlog = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    for (int i = 0; i < 100000; i++) {
        struct str name = str_format(&names, "node-%d", i);
        note(&backlog, name, true);
        note(&backlog, name, false);
    }
    assert_true(backlog_is_empty(&backlog));
    assert_in_range(backlog.arrivals.capacity + backlog.departures.capacity, 0, 64);
    backlog_free(&backlog);
    arena_free(&names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_wait_and_the_last_one_counts),
        cmocka_unit_test(an_object_is_known_only_as_it_last_stood),
        cmocka_unit_test(what_comes_and_goes_during_a_pause_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
