#include "kube/delta_queue.h"
#include "model/kept.h"
#include "tests/unit/support.h"

static void note(struct delta_queue *queue, struct str name, bool exists)
{
    struct node node = {.meta = {.key = name, .name = name}};
    delta_queue_note(queue, name, exists ? kept_clone(KIND_NODE, &node) : NULL);
}

TEST(changes_wait_and_the_last_one_counts)
{
    struct snapshot snapshot = {0};
    struct delta_queue queue = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    note(&queue, STR("stays"), true);
    note(&queue, STR("goes"), true);
    assert_null(snapshot_node(&snapshot, STR("stays")));
    delta_queue_apply(&queue);

    note(&queue, STR("stays"), false);
    note(&queue, STR("stays"), true);
    note(&queue, STR("goes"), true);
    note(&queue, STR("goes"), false);
    assert_non_null(snapshot_node(&snapshot, STR("goes")));
    delta_queue_apply(&queue);
    assert_non_null(snapshot_node(&snapshot, STR("stays")));
    assert_null(snapshot_node(&snapshot, STR("goes")));
    assert_true(delta_queue_is_empty(&queue));

    note(&queue, STR("brief"), true);
    delta_queue_keep_only(&queue, &(struct str_set){0});
    note(&queue, STR("new"), true);
    delta_queue_apply(&queue);
    assert_non_null(snapshot_node(&snapshot, STR("new")));
    assert_int_equal(snapshot.objects[KIND_NODE].len, 1);
    snapshot_free(&snapshot);
}

TEST(an_object_is_known_only_as_it_last_stood)
{
    struct snapshot snapshot = {0};
    struct delta_queue queue = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    struct node open = {.meta = {.key = STR("n"), .name = STR("n")}}, cordoned = open;
    cordoned.unschedulable = true;
    assert_false(delta_queue_knows(&queue, &open.meta));
    note(&queue, STR("n"), true);
    assert_true(delta_queue_knows(&queue, &open.meta));
    delta_queue_apply(&queue);
    assert_true(delta_queue_knows(&queue, &open.meta));
    assert_false(delta_queue_knows(&queue, &cordoned.meta));
    note(&queue, STR("n"), false);
    assert_false(delta_queue_knows(&queue, &open.meta));
    delta_queue_free(&queue);
    snapshot_free(&snapshot);
}

TEST(what_comes_and_goes_during_a_pause_leaves_nothing)
{
    struct arena names = {0};
    struct snapshot snapshot = {0};
    struct delta_queue queue = {.snapshot = &snapshot, .type = {KIND_NODE, NULL}};
    for (int i = 0; i < 100000; i++) {
        struct str name = str_format(&names, "node-%d", i);
        note(&queue, name, true);
        note(&queue, name, false);
    }
    assert_true(delta_queue_is_empty(&queue));
    assert_in_range(queue.updated.capacity + queue.deleted.capacity, 0, 64);
    delta_queue_free(&queue);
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
