#include "kube/plan.h"
#include "model/keep.h"
#include "model/kept.h"
#include "tests/unit/support.h"

static struct node gpu_node(struct str name)
{
    static struct pair label = {STR_INIT("gpu"), STR_INIT("yes")};
    return (struct node){.meta = {.key = name, .name = name, .labels = {&label, 1}}};
}

static bool wants_pod(struct plan *plan, struct pod pod)
{
    struct meta *kept = keep_wants_pod(plan->read_set, &pod, &test_arena)
                            ? keep_pod(plan->read_set, &pod, &test_arena)
                            : NULL;
    bool is_wanted = plan_observe(plan->pods, kept);
    kept_free(kept);
    return is_wanted;
}

static bool wants_pods_of(struct plan *plan, const char *node_name)
{
    return wants_pod(plan, (struct pod){.node_name = str_from(node_name)});
}

TEST(nodes_that_come_and_go_are_forgotten_and_the_others_are_not)
{
    struct needs needs = {.node.labels = PATTERNS("gpu")};
    struct read_set read_set = {.needs = {&needs, 1}, .is_thorough = true};
    struct snapshot snapshot = {0};
    struct plan plan = {.read_set = &read_set, .snapshot = &snapshot};
    plan_add_nodes_and_pods(&plan);

    struct node lasting = gpu_node(STR("lasting")), unlisted = gpu_node(STR("has-a-slice"));
    struct unstructured slice = {.meta.key = STR("slice"), .node = unlisted.meta.name};
    plan_observe(plan.nodes, &lasting.meta);
    plan_observe(plan.nodes, &unlisted.meta);
    snapshot_put(&snapshot, KIND_NODE, kept_clone(KIND_NODE, &lasting));
    snapshot_put(&snapshot, KIND_UNSTRUCTURED, kept_clone(KIND_UNSTRUCTURED, &slice));
    for (int i = 0; i < 1000; i++) {
        struct node brief = gpu_node(str_format(&test_arena, "brief-%d", i));
        plan_observe(plan.nodes, &brief.meta);
        assert_true(wants_pods_of(&plan, brief.meta.name.ptr));
        plan.new_gpu_nodes.len = 0;
        plan_forget_gone_nodes(&plan);
        assert_in_range(plan.gpu_nodes.map.len, 2, 66);
    }
    assert_true(wants_pods_of(&plan, "lasting"));
    assert_true(wants_pods_of(&plan, "has-a-slice"));
    assert_false(wants_pods_of(&plan, "brief-0"));
    plan_free(&plan);
    snapshot_free(&snapshot);
}

TEST(the_needs_of_check_and_why_together_leave_out_plain_pods_of_plain_nodes)
{
    struct needs needs = {.node.labels = PATTERNS("gpu"), .pod.labels = PATTERNS("gpu")};
    struct read_set read_set = {.needs = {&needs, 1}, .is_thorough = true, .wants_all_pods = true};
    struct plan plan = {.read_set = &read_set};
    plan_add_nodes_and_pods(&plan);
    struct node marked = gpu_node(STR("marked")), plain = {.meta.name = STR("plain")};
    plan_observe(plan.nodes, &marked.meta);
    plan_observe(plan.nodes, &plain.meta);

    assert_true(wants_pods_of(&plan, "marked"));
    assert_true(wants_pod(&plan, (struct pod){.meta = marked.meta, .node_name = STR("plain")}));
    assert_false(wants_pods_of(&plan, "plain"));
    plan_free(&plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_that_come_and_go_are_forgotten_and_the_others_are_not),
        cmocka_unit_test(the_needs_of_check_and_why_together_leave_out_plain_pods_of_plain_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
