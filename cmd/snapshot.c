#include "cli/run.h"
#include "question/check.h"
#include "question/why.h"
#include "report/document.h"
#include "source/snapshot_format.h"

/* Any question may be asked of it. */
static void needs(struct arena *arena, struct read_set *read_set)
{
    placement_needs(arena, read_set);
    check_needs(arena, read_set);
}

/* Most of a cluster's pods have nothing to do with GPUs, and no place in a bug report. */
static void drop_non_gpu_pods(struct arena *arena, struct snapshot *snapshot,
                              const struct ledger *ledger)
{
    struct map gpu_nodes = {0};
    FOR_EACH (struct gpu_node, node, ledger->nodes)
        map_put(&gpu_nodes, node->name, node);
    object_list pods = snapshot_sorted(arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        if (pod->is_non_gpu && snapshot_node(snapshot, pod->node_name) &&
            !map_get(&gpu_nodes, pod->node_name))
            snapshot_remove(snapshot, KIND_POD, pod->meta.key);
    }
    map_free(&gpu_nodes);
}

/* One for each cluster, with the warnings of that cluster's objects alone. */
static struct doc *documents(struct run *run)
{
    struct arena *arena = run->answer.arena;
    struct doc *all = doc_new(arena, DOC_ARRAY);
    for (size_t i = 0; i < run->snapshots.len; i++) {
        struct ledger view = filter_view(arena, &(struct filter){0},
                                         (cluster_list){run->answer.clusters.items + i, 1});
        VEC_KEEP(struct notice, notice, &view.notices, notice->code != NOTICE_USAGE_UNKNOWN);
        struct doc *document = doc_append(all, document_begin(arena, "Snapshot", &view));
        drop_non_gpu_pods(arena, run->snapshots.items[i], &view);
        snapshot_format_write(arena, &run->read_set, run->snapshots.items[i], document);
    }
    return all;
}

const struct command_spec command_snapshot = {
    .name = "snapshot",
    .arguments = "",
    .summary = "Save the objects behind the report, without secrets.",
    .examples = PATTERNS("snapshot > saved.json", "save them", "nodes --from saved.json",
                         "read them again"),
    .flag_groups = READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_GROUPS | FLAGS_USAGE,
    .needs = needs,
    .document = documents,
};
