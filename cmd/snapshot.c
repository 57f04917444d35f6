#include "cli/run.h"
#include "fit/serving_runtime.h"
#include "question/check.h"
#include "question/why.h"
#include "report/document.h"
#include "source/snapshot_format.h"

/* Any question may be asked of it. */
static void needs(struct arena *arena, struct read_set *read_set)
{
    why_needs(arena, read_set);
    check_needs(arena, read_set);
    serving_runtime_needs(arena, read_set);
    read_set->judged.are_any = true;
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
        snapshot_format_write(arena, &run->read_set, run->snapshots.items[i], document);
    }
    return all;
}

const struct command_spec command_snapshot = {
    .name = "snapshot",
    .arguments = "",
    .summary = "Save the objects behind the report, without secrets.",
    .examples = PATTERNS("snapshot --output-file saved.json", "save them",
                         "nodes --from saved.json", "read them again"),
    .flag_groups = READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_OUTPUT_FILE | FLAGS_GROUPS | FLAGS_USAGE,
    .needs = needs,
    .document = documents,
};
