#include "account/account.h"
#include "check/plugins.h"
#include "scheme/vgpu/kind.h"
#include "source/saved.h"
#include "tests/unit/support.h"

static const struct vgpu_kind acme_kind = {
    .register_keys = PATTERNS("acme.example/cards"),
    .allocation_keys = PATTERNS("acme.example/given"),
    .resources.count = STR_INIT("acme.example/vgpu"),
};

static struct vendor acme = {
    .name = "Acme",
    .node_labels = PATTERNS("acme.example/present"),
    .resources = PATTERNS("acme.example/gpu"),
    .plugin_labels = PATTERNS("app=acme-plugin"),
    .dra_drivers = PATTERNS("dra.acme.example"),
    .hami_kinds = {&acme_kind, 1},
};

#define NODE(name, metadata, capacity)                                                             \
    "---\n{kind: Node, metadata: {name: " name ", " metadata "}, status: {capacity: {" capacity    \
    "}}}\n"
#define POD(name, metadata, node, limits)                                                          \
    "---\n{kind: Pod, metadata: {name: " name ", " metadata "}, spec: {nodeName: '" node           \
    "', containers: [{name: c, resources: {limits: {" limits "}}}]}}\n"

struct run {
    snapshot_set snapshots;
    struct ledger ledger;
    const struct cluster *cluster;
};

static void read_and_account(struct run *run, struct str text, vendor_list added)
{
    const struct scheme_options options = {.vendors = added};
    struct read_set read_set = schemes_read_set(&test_arena, &options);
    plugins_widen(&test_arena, &read_set);
    struct saved saved = {
        .arena = &test_arena, .read_set = &read_set, .snapshots = &run->snapshots};
    assert_true(saved_read(&saved, STR("objects"), chunk_source_of(&text), &(struct err){0}));
    run->cluster = account(&run->ledger, run->snapshots.items[0], (str_list){0}, &options);
}

static void run_free(struct run *run)
{
    ledger_free(&run->ledger);
    snapshots_free(&run->snapshots);
}

/* The one GPU node of the objects. Without the added row they have none, and no pod is kept. */
static const struct gpu_node *node_with_acme(struct run *run, struct str objects)
{
    struct run without = {0};
    read_and_account(&without, objects, (vendor_list){0});
    assert_int_equal(without.ledger.nodes.len, 0);
    assert_int_equal(without.ledger.waiting.len, 0);
    assert_null(map_get(&without.snapshots.items[0]->objects[KIND_POD], STR("default/p")));
    run_free(&without);

    read_and_account(run, objects, (vendor_list){&acme, 1});
    assert_int_equal(run->ledger.nodes.len, 1);
    return run->ledger.nodes.items;
}

TEST(an_added_vendors_cards_and_pods_are_accounted)
{
    struct run run = {0};
    const struct gpu_node *node = node_with_acme(
        &run, STR(NODE("n1", "", "acme.example/gpu: 4") POD("p", "", "n1", "acme.example/gpu: 3")
                      POD("waits", "", "", "acme.example/gpu: 2")));
    assert_string_equal(node->scheme, "whole");
    assert_amount(node->gpu_count, 4);
    assert_amount(node->allocated.slots, 3);
    assert_amount(node->pools.items[0].free, 1);
    assert_str(node->unplaced.items[0].pod->meta.name, "p");
    assert_int_equal(run.ledger.waiting.len, 1);
    run_free(&run);
}

TEST(its_label_shows_a_node_whose_gpus_are_down_and_its_plugin_is_known)
{
    struct run run = {0};
    const struct gpu_node *node =
        node_with_acme(&run, STR(NODE("n1", "labels: {acme.example/present: a}", "")
                                     POD("p", "labels: {app: acme-plugin}", "n1", "")));
    assert_true(node->gpus_are_down);
    known_plugins plugins = plugins_known(&test_arena, run.cluster->common.vendors);
    plugin_pod_list pods = plugin_pods(&test_arena, plugins, run.snapshots.items[0]);
    assert_int_equal(pods.len, 1);
    assert_string_equal(pods.items[0].plugin->name, "Acme");
    run_free(&run);
}

TEST(hami_shares_its_cards)
{
    struct run run = {0};
    const struct gpu_node *node = node_with_acme(
        &run, STR(NODE("n1", "annotations: {acme.example/cards: 'A,10,8192,100,Z1,true:'}",
                       "acme.example/vgpu: 10")
                      POD("p", "annotations: {acme.example/given: 'A,Z1,3000,0:;'}", "n1",
                          "acme.example/vgpu: 1")));
    assert_string_equal(node->scheme, "hami");
    assert_amount(node->gpus.items[0].total.mib, 8192);
    assert_amount(node->gpus.items[0].free_mib, 5192);
    run_free(&run);
}

TEST(its_dra_drivers_slices_are_kept)
{
    struct run run = {0};
    const struct gpu_node *node = node_with_acme(
        &run, STR(NODE("n1", "", "") "---\n{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, "
                                     "metadata: {name: s}, spec: {driver: dra.acme.example, "
                                     "nodeName: n1, pool: {name: n1, resourceSliceCount: 1}, "
                                     "devices: [{name: a}, {name: b}]}}\n"));
    assert_string_equal(node->scheme, "dra");
    assert_amount(node->gpu_count, 2);
    run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_added_vendors_cards_and_pods_are_accounted),
        cmocka_unit_test(its_label_shows_a_node_whose_gpus_are_down_and_its_plugin_is_known),
        cmocka_unit_test(hami_shares_its_cards),
        cmocka_unit_test(its_dra_drivers_slices_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
