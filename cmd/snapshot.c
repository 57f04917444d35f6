/* The snapshot command. */
#include "check/check.h"
#include "cli/inspection.h"
#include "placement/placer.h"
#include "report/document.h"
#include "scheme/account.h"
#include "source/snapshot_format.h"

/* Any command may be run on it. */
static void widen(struct arena *arena, struct read_set *read_set)
{
    placer_widen(arena, read_set);
    findings_widen(arena, read_set);
    read_set->wants_all_pods = true;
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

/* One document for each cluster, with that cluster's warnings alone. */
static void answer(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    for (size_t i = 0; i < inspection->snapshots.len; i++) {
        struct snapshot *snapshot = inspection->snapshots.items[i];
        struct ledger own = {0};
        account(&own, snapshot, (str_list){0}, &inspection->options->schemes);
        struct doc *document = document_begin(arena, "Snapshot", &own);
        drop_non_gpu_pods(arena, snapshot, &own);
        snapshot_format_write(arena, &inspection->read_set, snapshot, document);
        inspection_put_document(inspection, document);
        ledger_free(&own);
    }
}

static enum exit_status run_snapshot(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){.widen = widen, .answer = answer});
}

const struct command_spec command_snapshot = {
    .name = "snapshot",
    .arguments = "",
    .summary = "Save the objects behind the report, without secrets.",
    .examples = PATTERNS("snapshot > saved.json", "save them", "nodes --from saved.json",
                         "read them again"),
    .flag_groups = READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_GROUPS | FLAGS_USAGE,
    .lacked_formats = ~(FORMAT_BIT(OUTPUT_JSON) | FORMAT_BIT(OUTPUT_YAML)),
    .run = run_snapshot,
};
