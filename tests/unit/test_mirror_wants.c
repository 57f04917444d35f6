#include "kube/mirror_job.h"
#include "model/keep.h"
#include "tests/unit/support.h"

#include <stdlib.h>

static struct node gpu_node(struct str name)
{
    static struct pair label = {STR_INIT("gpu"), STR_INIT("yes")};
    return (struct node){.meta = {.key = name, .name = name, .labels = {&label, 1}}};
}

static bool wants_pods_of(struct mirror *mirror, const char *node_name)
{
    struct pod pod = {.node_name = str_from(node_name)};
    struct meta *kept = keep_pod(mirror->plan.read_set, &pod, &test_arena);
    bool is_wanted = wants_object(mirror->pods, kept);
    free(kept);
    return is_wanted;
}

TEST(nodes_that_come_and_go_are_forgotten_and_the_others_are_not)
{
    struct needs needs = {.node.labels = PATTERNS("gpu")};
    struct read_set read_set = {.needs = {&needs, 1}, .is_thorough = true};
    struct snapshot snapshot = {0};
    struct mirror *mirror =
        mirror_start(NULL, &(struct fetch_plan){.read_set = &read_set}, &snapshot);

    struct node lasting = gpu_node(STR("lasting")), unlisted = gpu_node(STR("has-a-slice"));
    struct unstructured slice = {.meta.key = STR("slice"), .node = unlisted.meta.name};
    wants_object(mirror->nodes, &lasting.meta);
    wants_object(mirror->nodes, &unlisted.meta);
    snapshot_put(&snapshot, KIND_NODE, schema_clone(&node_schema, &lasting));
    snapshot_put(&snapshot, KIND_UNSTRUCTURED, schema_clone(&unstructured_schema, &slice));
    for (int i = 0; i < 1000; i++) {
        struct node brief = gpu_node(str_format(&test_arena, "brief-%d", i));
        wants_object(mirror->nodes, &brief.meta);
        assert_true(wants_pods_of(mirror, brief.meta.name.ptr));
        wants_forget_gone_nodes(mirror);
        assert_in_range(mirror->wanted_nodes.map.len, 2, 66);
    }
    assert_true(wants_pods_of(mirror, "lasting"));
    assert_true(wants_pods_of(mirror, "has-a-slice"));
    assert_false(wants_pods_of(mirror, "brief-0"));
    mirror_free(mirror);
    snapshot_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_that_come_and_go_are_forgotten_and_the_others_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
