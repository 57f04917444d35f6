/* The bound of ample.h against the search of every order and choice, on random small clusters and
 * manifests. A failure names its seed, and prints both. */
#include "base/buf.h"
#include "fit/ample.h"
#include "fit/rollout.h"
#include "fit/search.h"
#include "source/saved.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#define SEEDS 300
#define MOST_NODES 4
#define MOST_WORKLOADS 3

enum scheme_id {
    WHOLE,
    GPUSHARE,
    HAMI,
    SCHEME_ID_COUNT
};

struct draw {
    struct dice dice;
    enum scheme_id scheme;
    size_t node_count, cards[MOST_NODES];
    struct buf cluster, manifest;
};

static size_t roll(struct draw *draw, size_t least, size_t most)
{
    return least + dice_roll(&draw->dice, most - least + 1);
}

/* A card has 16 GiB. */
static void add_node(struct draw *draw, size_t node)
{
    struct buf *out = &draw->cluster;
    size_t cards = draw->cards[node] = roll(draw, 1, draw->scheme == WHOLE ? 8 : 3);
    buf_format(out,
               "- kind: Node\n  metadata:\n    name: n%zu\n    labels: {host: n%zu, zone: z%zu}\n",
               node, node, roll(draw, 0, 1));
    if (draw->scheme == HAMI) {
        buf_add_text(out, "    annotations:\n      hami.io/node-nvidia-register: '");
        for (size_t card = 0; card < cards; card++)
            buf_format(out, "GPU-%zu-%zu,4,16384,100,NVIDIA-T4,0,true,%zu,hami-core:", node, card,
                       card);
        buf_add_text(out, "'\n");
    }
    buf_format(out,
               "  status:\n    conditions: [{type: Ready, status: 'True'}]\n    capacity: {pods: "
               "110, cpu: %zu, ",
               roll(draw, 4, 24));
    if (draw->scheme == GPUSHARE)
        buf_format(out, "aliyun.com/gpu-mem: %zu, aliyun.com/gpu-count: %zu}\n", cards * 16, cards);
    else
        buf_format(out, "nvidia.com/gpu: %zu}\n", cards * (draw->scheme == HAMI ? 4 : 1));
}

/* The size is in cards or in GiB. */
static void add_containers(struct draw *draw, struct buf *out, size_t size, size_t cpus,
                           size_t cards)
{
    buf_format(out, "containers: [{resources: {limits: {cpu: %zu, ", cpus);
    if (draw->scheme == HAMI && size)
        buf_format(out, "nvidia.com/gpu: %zu, nvidia.com/gpumem: %zu, nvidia.com/gpucores: %zu",
                   cards, size * 1024, size % 3 * 50);
    else if (size)
        buf_format(out, "%s: %zu", draw->scheme == WHOLE ? "nvidia.com/gpu" : "aliyun.com/gpu-mem",
                   size);
    buf_add_text(out, "}}}]");
}

static size_t roll_size(struct draw *draw)
{
    return roll(draw, 1, draw->scheme == WHOLE ? 3 : 10);
}

static void add_old_pod(struct draw *draw, size_t workload, size_t size, size_t cpus)
{
    struct buf *out = &draw->cluster;
    size_t node = roll(draw, 0, draw->node_count - 1), card = roll(draw, 0, draw->cards[node] - 1);
    buf_format(
        out,
        "- kind: Pod\n  metadata:\n    name: p%zu\n    labels: {app: w%zu, pod-template-hash: h}\n"
        "    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: w%zu-h, controller: "
        "true}]\n",
        out->len, workload, workload);
    if (draw->scheme == GPUSHARE)
        buf_format(out, "    annotations: {ALIYUN_COM_GPU_MEM_IDX: '%zu'}\n", card);
    if (draw->scheme == HAMI)
        buf_format(
            out,
            "    annotations: {hami.io/vgpu-devices-allocated: 'GPU-%zu-%zu,NVIDIA,%zu,%zu:;'}\n",
            node, card, size * 1024, size % 3 * 50);
    buf_format(out, "  spec: {nodeName: n%zu, ", node);
    add_containers(draw, out, size, cpus, 1);
    buf_add_text(out, "}\n");
}

static void add_rule(struct draw *draw, size_t workload)
{
    size_t kind = roll(draw, 0, 7);
    size_t other = roll(draw, 0, 3) ? workload : roll(draw, 0, MOST_WORKLOADS - 1);
    struct str term =
        str_format(&test_arena, "topologyKey: %s, labelSelector: {matchLabels: {app: w%zu}}",
                   roll(draw, 0, 1) ? "host" : "zone", other);
    if (kind < 2)
        buf_format(&draw->manifest,
                   "affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{%s}]}}, ",
                   kind ? "podAffinity" : "podAntiAffinity", term.ptr);
    else if (kind < 4)
        buf_format(&draw->manifest, "topologySpreadConstraints: [{maxSkew: %zu, %s}], ", kind - 1,
                   term.ptr);
}

static void add_workload(struct draw *draw, size_t workload)
{
    struct buf *out = &draw->manifest;
    size_t size = roll(draw, 0, 7) ? roll_size(draw) : 0, cpus = roll(draw, 0, 4);
    size_t replicas = roll(draw, 1, 3), surge = roll(draw, 0, 1);
    size_t old_size = size && roll(draw, 0, 1) ? size : roll_size(draw);
    for (size_t old = roll(draw, 0, 1) ? roll(draw, 1, 3) : 0; old; old--)
        add_old_pod(draw, workload, old_size, cpus);
    buf_format(
        out,
        "---\n{kind: Deployment, metadata: {name: w%zu}, spec: {replicas: %zu, strategy: "
        "{rollingUpdate: {maxSurge: %zu, maxUnavailable: %zu}}, template: {metadata: {labels: "
        "{app: w%zu}}, spec: {",
        workload, replicas, surge, roll(draw, !surge, 1), workload);
    add_rule(draw, workload);
    add_containers(draw, out, size, cpus, roll(draw, 0, 4) ? 1 : 2);
    buf_add_text(out, "}}}}\n");
}

static struct draw draw_for(uint64_t seed)
{
    struct draw draw = {{seed}, .scheme = seed % SCHEME_ID_COUNT};
    draw.node_count = roll(&draw, 1, MOST_NODES);
    buf_add_text(&draw.cluster, "items:\n- {kind: PodList}\n");
    for (size_t node = 0; node < draw.node_count; node++)
        add_node(&draw, node);
    for (size_t workload = roll(&draw, 1, MOST_WORKLOADS); workload-- > 0;)
        add_workload(&draw, workload);
    return draw;
}

static struct race line_up(struct whatif *whatif, struct str text)
{
    struct manifest *manifest = ARENA_NEW(whatif->arena, struct manifest);
    struct race race = {.whatif = whatif};
    struct err err;
    if (!manifest_read(whatif->arena, text, manifest, &err))
        fail_msg("%s", err.text);
    FOR_EACH (const struct manifest_workload, source, manifest->workloads) {
        struct submission *submission = submission_open(whatif, source, STR("default"));
        rollout_prepare(submission);
        rollout_add_lanes(submission, &race, &(pod_list){0});
    }
    return race;
}

TEST(a_race_with_ample_room_never_stalls)
{
    static const struct scheme_options options;
    struct read_set read_set = schemes_read_set(&test_arena, &(struct scheme_options){0});
    whatif_needs(&test_arena, &read_set);
    size_t ample[SCHEME_ID_COUNT] = {0}, stalls = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        struct draw draw = draw_for(seed);
        struct str text = buf_view(&draw.cluster);
        snapshot_set snapshots = {0};
        struct saved saved = {&test_arena, &read_set, .snapshots = &snapshots};
        assert_true(saved_read(&saved, STR("cluster"), chunk_source_of(&text), &(struct err){0}));
        struct ledger ledger = {0};
        struct whatif *whatif =
            whatif_open(account(&ledger, snapshots.items[0], (str_list){0}, &options));
        struct race race = line_up(whatif, buf_view(&draw.manifest));

        bool is_ample = room_is_ample(&race, (bool[MOST_WORKLOADS]){0});
        struct endings endings = search_endings(&race, SEARCH_EFFORT, true);
        if (is_ample && endings.may_stall)
            fail_msg("seed %u: %s\n%.*s%.*s", seed, endings.best.reason.ptr,
                     STR_ARG(buf_view(&draw.cluster)), STR_ARG(buf_view(&draw.manifest)));
        ample[draw.scheme] += is_ample;
        stalls += endings.may_stall;
        whatif_close(whatif);
        ledger_free(&ledger);
        snapshots_free(&snapshots);
        buf_free(&draw.cluster);
        buf_free(&draw.manifest);
    }
    /* Or the test would show nothing. */
    for (enum scheme_id scheme = 0; scheme < SCHEME_ID_COUNT; scheme++)
        assert_true(ample[scheme] > SEEDS / 50);
    assert_true(stalls > SEEDS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_race_with_ample_room_never_stalls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
