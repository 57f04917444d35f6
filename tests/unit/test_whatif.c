/* The steps of a what-if cluster, and what the filters make of them. */
#include "placement/schedule.h"
#include "placement/sweep.h"
#include "room/together.h"
#include "source/saved.h"
#include "sys/file.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#include <glob.h>

#define STEPS 40

/* Node "gpu" has two cards of 16 GiB: a holds 10 of the first, and b 4 of the second. */
static const char small_cluster[] =
    "kind: List\n"
    "items:\n"
    "- kind: Node\n"
    "  metadata: {name: gpu}\n"
    "  status:\n"
    "    capacity: {aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2, cpu: 8, pods: 110}\n"
    "    conditions: &ready [{type: Ready, status: 'True'}]\n"
    "- {kind: Node, metadata: {name: cpu}, status: {capacity: {cpu: 4, pods: 110},\n"
    "   conditions: *ready}}\n"
    "- kind: Pod\n"
    "  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: '0'}}\n"
    "  spec: {nodeName: gpu, containers: [{resources: {limits: {aliyun.com/gpu-mem: 10}}}]}\n"
    "- kind: Pod\n"
    "  metadata: {name: b, annotations: {ALIYUN_COM_GPU_MEM_IDX: '1'}}\n"
    "  spec: {nodeName: gpu, containers: [{resources: {limits: {aliyun.com/gpu-mem: 4}}}]}\n"
    "- kind: Pod\n"
    "  metadata: {name: web}\n"
    "  spec: {nodeName: cpu, containers: [{resources: {limits: {cpu: 3}}}]}\n"
    "- kind: Pod\n"
    "  metadata: {name: eight}\n"
    "  spec: {containers: [{resources: {limits: {aliyun.com/gpu-mem: 8}}}]}\n"
    "- kind: Pod\n"
    "  metadata: {name: nominated}\n"
    "  spec: {containers: [{resources: {limits: {cpu: 3}}}]}\n"
    "  status: {nominatedNodeName: gpu}\n"
    "- kind: Pod\n"
    "  metadata: {name: plain}\n"
    "  spec: {containers: [{resources: {limits: {cpu: 2}}}]}\n";

struct fixture {
    snapshot_set snapshots;
    struct ledger ledger;
    struct whatif *whatif;
};

static struct whatif *open_fixture(struct fixture *fixture, struct str text)
{
    static const struct scheme_options options;
    struct read_set read_set = schemes_read_set(&test_arena, &(struct scheme_options){0});
    whatif_needs(&test_arena, &read_set);
    *fixture = (struct fixture){0};
    struct saved saved = {&test_arena, &read_set, .snapshots = &fixture->snapshots};
    struct err err;
    if (!saved_read(&saved, STR("the cluster"), chunk_source_of(&text), &err))
        fail_msg("%s", err.text);
    return fixture->whatif = whatif_open(
               account(&fixture->ledger, fixture->snapshots.items[0], (str_list){0}, &options));
}

static void close_fixture(struct fixture *fixture)
{
    whatif_close(fixture->whatif);
    ledger_free(&fixture->ledger);
    snapshots_free(&fixture->snapshots);
}

static struct pod_info *pod_named(struct whatif *whatif, const char *name)
{
    struct str key = pod_key(&test_arena, STR("default"), str_from(name));
    return whatif_pod(whatif, map_get(&whatif->snapshot->objects[KIND_POD], key));
}

static size_t how_many_fit(struct whatif *whatif, struct node_info *node,
                           const struct pod_info *pod)
{
    size_t mark = whatif_mark(whatif), count = 0;
    while (count < STEPS && schedule_add(whatif, node, pod, NULL).obstacles == 0)
        count++;
    whatif_undo(whatif, mark);
    return count;
}

static struct str reasons_against(struct whatif *whatif, struct node_info *node,
                                  const struct pod_info *pod)
{
    struct attempt attempt = schedule_try(whatif, node, pod, NULL);
    return str_join(whatif->arena, schedule_reasons(whatif, whatif->arena, &attempt), "; ");
}

TEST(steps_change_what_fits_until_they_are_undone)
{
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, str_from(small_cluster));
    struct node_info *node = whatif_node(whatif, STR("gpu"));
    struct pod_info *eight = pod_named(whatif, "eight"), *a = pod_named(whatif, "a");
    assert_int_equal(how_many_fit(whatif, node, eight), 1);

    size_t start = whatif_mark(whatif);
    whatif_remove(whatif, a->binding);
    assert_int_equal(how_many_fit(whatif, node, eight), 3);

    size_t without_a = whatif_mark(whatif);
    whatif_remove(whatif, pod_named(whatif, "b")->binding);
    whatif_put_back(whatif, a->binding);
    assert_int_equal(how_many_fit(whatif, node, eight), 2);

    whatif_undo(whatif, without_a);
    assert_int_equal(how_many_fit(whatif, node, eight), 3);
    whatif_undo(whatif, start);
    assert_int_equal(how_many_fit(whatif, node, eight), 1);
    close_fixture(&fixture);
}

TEST(an_added_pod_keeps_its_card_and_can_be_removed)
{
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, str_from(small_cluster));
    struct node_info *node = whatif_node(whatif, STR("gpu"));
    struct pod_info *eight = pod_named(whatif, "eight");
    assert_int_equal(schedule_add(whatif, node, eight, NULL).obstacles, 0);
    struct pod_binding *first = node->pods;
    assert_int_equal(first->grants->cards.items[0].index, 1);
    assert_str(reasons_against(whatif, node, eight), "GPU 0: 6 GiB free; GPU 1: 4 GiB free");

    whatif_remove(whatif, pod_named(whatif, "a")->binding);
    assert_int_equal(schedule_add(whatif, node, eight, NULL).obstacles, 0);
    assert_int_equal(schedule_add(whatif, node, eight, NULL).obstacles, 0);
    assert_str(reasons_against(whatif, node, eight), "GPU 0: 0 GiB free; GPU 1: 4 GiB free");

    whatif_remove(whatif, first);
    assert_int_equal(how_many_fit(whatif, node, eight), 1);
    close_fixture(&fixture);
}

TEST(a_nominated_pod_keeps_its_room_until_it_is_added)
{
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, str_from(small_cluster));
    struct node_info *node = whatif_node(whatif, STR("gpu"));
    struct pod_info *plain = pod_named(whatif, "plain");
    assert_int_equal(how_many_fit(whatif, node, plain), 2); /* of 8 CPUs, 3 are kept */
    assert_int_equal(schedule_add(whatif, node, pod_named(whatif, "nominated"), NULL).obstacles, 0);
    assert_int_equal(how_many_fit(whatif, node, plain), 2); /* and not counted twice */
    whatif_remove(whatif, node->pods);
    assert_int_equal(how_many_fit(whatif, node, plain), 4);
    close_fixture(&fixture);
}

TEST(a_node_without_gpus_promises_only_if_its_pods_were_read)
{
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, str_from(small_cluster));
    struct node_info *node = whatif_node(whatif, STR("cpu"));
    assert_int_equal(whatif->nodes.len, 2);
    assert_int_equal(whatif->gpu_nodes.len, 1);
    assert_str(reasons_against(whatif, node, pod_named(whatif, "eight")), "it has no GPUs");

    struct attempt attempt = schedule_try(whatif, node, pod_named(whatif, "plain"), NULL);
    assert_int_equal(attempt_outcome(&attempt), OUTCOME_REFUSED);
    assert_string_equal(schedule_objection(whatif, whatif->arena, &attempt).cause, "resource");
    whatif_remove(whatif, pod_named(whatif, "web")->binding);
    attempt = schedule_try(whatif, node, attempt.pod, NULL);
    assert_int_equal(attempt_outcome(&attempt), OUTCOME_FITS);
    node->has_all_pods = false;
    attempt = schedule_try(whatif, node, attempt.pod, NULL);
    assert_int_equal(attempt_outcome(&attempt), OUTCOME_UNKNOWN);
    close_fixture(&fixture);
}

typedef VEC(const struct pod_info *) pod_info_list;

/* A replica of each of the cluster's GPU pods. */
static pod_info_list replicas_of(struct whatif *whatif)
{
    pod_info_list replicas = {0};
    object_list pods = snapshot_sorted(whatif->arena, whatif->snapshot, KIND_POD);
    FOR_EACH (const struct meta *const, meta, pods) {
        struct pod *pod = ARENA_NEW(whatif->arena, struct pod);
        *pod = *(const struct pod *)*meta;
        pod->node_name = (struct str){0};
        const struct pod_info *info = pod_info_read(&whatif->cluster, pod, FROM_MANIFEST);
        if (info->needs_gpu)
            VEC_PUSH(whatif->arena, &replicas, info);
    }
    return replicas;
}

static struct str all_answers(struct whatif *whatif, pod_info_list pods)
{
    struct buf text = {0};
    FOR_EACH (struct node_info, node, whatif->nodes)
        FOR_EACH (const struct pod_info *const, pod, pods)
            buf_format(&text, "%zu %s\n", how_many_fit(whatif, node, *pod),
                       reasons_against(whatif, node, *pod).ptr);
    return buf_finish(&text, whatif->arena);
}

static void take_random_steps(struct whatif *whatif, pod_info_list pods, struct dice *dice)
{
    for (size_t step = 0; step < STEPS && pods.len && whatif->gpu_nodes.len; step++) {
        struct node_info *node = &whatif->gpu_nodes.items[dice_roll(dice, whatif->gpu_nodes.len)];
        struct pod_binding *binding = node->pods;
        while (binding && binding->next && dice_roll(dice, 3))
            binding = binding->next;
        if (!binding || dice_roll(dice, 2))
            schedule_add(whatif, node, pods.items[dice_roll(dice, pods.len)], NULL);
        else if (binding->is_removed)
            whatif_put_back(whatif, binding);
        else
            whatif_remove(whatif, binding);
    }
}

static glob_t all_cases(void)
{
    glob_t cases;
    assert_int_equal(glob("tests/cases/*.yaml", 0, NULL, &cases), 0);
    assert_int_equal(glob("tests/cases/*.json", GLOB_APPEND, NULL, &cases), 0);
    return cases;
}

static struct str text_of(const char *path)
{
    struct str text;
    assert_true(file_read(&test_arena, str_from(path), DOC_MAX_BYTES, &text, &(struct err){0}));
    return text;
}

/* The first steps come before any question, so that what is worked out on first use is tested. */
TEST(undoing_any_steps_brings_back_every_answer_of_every_scheme)
{
    glob_t cases = all_cases();
    size_t changed = 0;
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        struct fixture untouched, fixture;
        struct str text = text_of(cases.gl_pathv[i]);
        struct dice dice = {i};
        struct whatif *fresh = open_fixture(&untouched, text),
                      *whatif = open_fixture(&fixture, text);
        struct str expected = all_answers(fresh, replicas_of(fresh));

        pod_info_list pods = replicas_of(whatif);
        take_random_steps(whatif, pods, &dice);
        struct str halfway = all_answers(whatif, pods);
        size_t mark = whatif_mark(whatif);
        take_random_steps(whatif, pods, &dice);
        whatif_undo(whatif, mark);
        bool is_back_halfway = str_equal(all_answers(whatif, pods), halfway);
        whatif_undo(whatif, 0);
        if (!is_back_halfway || !str_equal(all_answers(whatif, pods), expected))
            fail_msg("%s", cases.gl_pathv[i]);
        changed += !str_equal(halfway, expected);
        close_fixture(&untouched);
        close_fixture(&fixture);
    }
    assert_true(changed > cases.gl_pathc / 3);
    globfree(&cases);
}

static void check_sweep(struct whatif *whatif, const struct pod_info *pod, const char *path)
{
    node_info_list nodes = sweep_nodes(whatif, pod);
    const obstacle_set *obstacles = sweep(whatif, pod);
    FOR_EACH (struct node_info, node, nodes)
        if (obstacles[node->index] != schedule_try(whatif, node, pod, NULL).obstacles)
            fail_msg("%s: %.*s on %.*s", path, STR_ARG(pod->pod->meta.key), STR_ARG(node->name));
}

/* A filter whose signature leaves out something that it reads fails here. */
TEST(a_sweep_gives_what_each_node_gives_alone)
{
    glob_t cases = all_cases();
    size_t swept = 0;
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        struct fixture fixture;
        struct whatif *whatif = open_fixture(&fixture, text_of(cases.gl_pathv[i]));
        pod_info_list pods = replicas_of(whatif);
        MAP_FOR_EACH (const struct pod, pod, &whatif->snapshot->objects[KIND_POD])
            if (!pod->node_name.len)
                VEC_PUSH(whatif->arena, &pods, whatif_pod(whatif, pod));
        VEC_KEEP(const struct pod_info *, pod, &pods, (*pod)->needs_gpu);
        FOR_EACH (const struct pod_info *const, pod, pods)
            check_sweep(whatif, *pod, cases.gl_pathv[i]);
        swept += pods.len;
        close_fixture(&fixture);
    }
    assert_true(swept > cases.gl_pathc);
    globfree(&cases);
}

#define FEW_NODES 3
#define FEW_SIZES 3

struct size {
    int64_t gpus, cpus;
};

/* The most pods of those sizes that the nodes hold, by trying each pod on each node. */
static int64_t most_by_trying(struct size nodes[FEW_NODES], const struct size *pods, size_t count)
{
    int64_t most = count ? most_by_trying(nodes, pods + 1, count - 1) : 0;
    for (size_t i = 0; count && i < FEW_NODES; i++) {
        struct size before = nodes[i];
        nodes[i] = (struct size){before.gpus - pods->gpus, before.cpus - pods->cpus};
        bool fits = nodes[i].gpus >= 0 && nodes[i].cpus >= 0;
        int64_t with = fits ? 1 + most_by_trying(nodes, pods + 1, count - 1) : 0;
        nodes[i] = before;
        most = MAX(most, with);
    }
    return most;
}

static struct size roll_size(struct dice *dice, size_t most_gpus, size_t most_cpus)
{
    int64_t gpus = 1 + (int64_t)dice_roll(dice, most_gpus);
    return (struct size){gpus, 1 + (int64_t)dice_roll(dice, most_cpus)};
}

/* Returns whether some of the pods did not fit. */
static bool compare_with_trying(struct dice *dice)
{
    struct buf text = {0};
    struct size nodes[FEW_NODES], size_of[FEW_SIZES], sizes[FEW_SIZES * 3];
    for (size_t i = 0; i < FEW_NODES; i++) {
        nodes[i] = roll_size(dice, 8, 16);
        buf_format(&text,
                   "---\n{kind: Node, metadata: {name: n%zu}, status: {capacity: {nvidia.com/gpu: "
                   "%jd, cpu: %jd},"
                   " conditions: [{type: Ready, status: 'True'}]}}\n",
                   i, (intmax_t)nodes[i].gpus, (intmax_t)nodes[i].cpus);
    }
    for (size_t i = 0; i < FEW_SIZES; i++) {
        size_of[i] = roll_size(dice, 4, 5);
        buf_format(
            &text,
            "---\n{kind: Pod, metadata: {name: p%zu},"
            " spec: {containers: [{resources: {limits: {nvidia.com/gpu: %jd, cpu: %jd}}}]}}\n",
            i, (intmax_t)size_of[i].gpus, (intmax_t)size_of[i].cpus);
    }
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, buf_finish(&text, &test_arena));

    struct batch batches[FEW_SIZES];
    size_t count = 0;
    for (size_t i = 0; i < FEW_SIZES; i++) {
        batches[i] = (struct batch){pod_named(whatif, str_format(&test_arena, "p%zu", i).ptr),
                                    .count = 1 + (int64_t)dice_roll(dice, 3)};
        for (int64_t each = 0; each < batches[i].count; each++)
            sizes[count++] = size_of[i];
    }
    struct together together = place_together(whatif, (batch_list){batches, FEW_SIZES}, 0);
    int64_t most = most_by_trying(nodes, sizes, count);
    assert_int_equal(together.placed, most);
    assert_int_equal(together.most, most);
    assert_int_equal(batches[0].placed + batches[1].placed + batches[2].placed, most);
    assert_int_equal(whatif_mark(whatif), 0);
    close_fixture(&fixture);
    return most < (int64_t)count;
}

TEST(as_many_pods_are_placed_together_as_any_choice_of_nodes_allows)
{
    struct dice dice = {13};
    size_t too_many = 0;
    for (int round = 0; round < 1000; round++)
        too_many += compare_with_trying(&dice);
    assert_in_range(too_many, 200, 900);
}

/* Far too many choices to try: each of 12 nodes holds one pod, and so would the 4 others' sum. */
TEST(a_master_and_its_workers_are_counted_without_a_search)
{
    struct buf text = {0};
    for (int i = 0; i < 16; i++)
        buf_format(&text,
                   "---\n{kind: Node, metadata: {name: n%d}, status: {capacity: {cpu: 64, "
                   "nvidia.com/gpu: %d},"
                   " conditions: [{type: Ready, status: 'True'}]}}\n",
                   i, i < 12 ? 8 : 7);
    for (int cpus = 4; cpus <= 8; cpus += 4)
        buf_format(&text,
                   "---\n{kind: Pod, metadata: {name: p%d},"
                   " spec: {containers: [{resources: {limits: {cpu: %d, nvidia.com/gpu: 8}}}]}}\n",
                   cpus, cpus);
    struct fixture fixture;
    struct whatif *whatif = open_fixture(&fixture, buf_finish(&text, &test_arena));
    struct batch batches[] = {{pod_named(whatif, "p8"), .count = 1},
                              {pod_named(whatif, "p4"), .count = 12}};
    struct together together = place_together(whatif, (batch_list){batches, COUNT_OF(batches)}, 0);
    assert_int_equal(together.placed, 12);
    assert_int_equal(together.most, 12);
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_change_what_fits_until_they_are_undone),
        cmocka_unit_test(an_added_pod_keeps_its_card_and_can_be_removed),
        cmocka_unit_test(a_nominated_pod_keeps_its_room_until_it_is_added),
        cmocka_unit_test(a_node_without_gpus_promises_only_if_its_pods_were_read),
        cmocka_unit_test(a_sweep_gives_what_each_node_gives_alone),
        cmocka_unit_test(undoing_any_steps_brings_back_every_answer_of_every_scheme),
        cmocka_unit_test(as_many_pods_are_placed_together_as_any_choice_of_nodes_allows),
        cmocka_unit_test(a_master_and_its_workers_are_counted_without_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
