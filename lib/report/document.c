#include "report/document.h"

#include "health/reason.h"
#include "report/builder.h"
#include "usage/join.h"

struct doc *document_begin(struct arena *arena, const char *kind, const struct ledger *ledger)
{
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    put_text(to, "apiVersion", STR(DOCUMENT_API_VERSION));
    put_text(to, "kind", str_from(kind));
    put_truth(to, "complete", true, !ledger->is_partial);
    struct doc *warnings = put_array(to, "warnings");
    FOR_EACH (const struct notice, notice, ledger->notices)
        doc_append(warnings, doc_new_string(arena, notice_text(arena, ledger, notice)));
    return to.object;
}

static void put_use(struct builder to, struct use used)
{
    put_amount(to, "usedMiB", used.mib);
    put_amount(to, "utilizationPercent", used.busy_percent);
}

static void put_peak_seconds(struct builder to, const struct ledger *ledger)
{
    put_amount(to, "peakSeconds",
               ledger->peak_seconds ? amount_of(ledger->peak_seconds) : AMOUNT_UNKNOWN);
}

static void put_shares(struct builder owner, const char *key, share_list shares)
{
    struct doc *array = put_array(owner, key);
    FOR_EACH (const struct share, share, shares) {
        struct builder to = add_object(owner.arena, array);
        put_text(to, "namespace", share->pod->meta.namespace);
        put_text(to, "name", share->pod->meta.name);
        put_text(to, "state", pod_state(share->pod));
        put_optional(to, "reason", pod_reason(to.arena, share->pod));
        put_texts(to, "containers", share->containers);
        put_amount(to, "allocatedMiB", share->held.mib);
        put_amount(to, "allocatedCores", share->held.cores);
        put_amount(to, "allocatedSlots", share->held.slots);
        put_use(to, usage_of_share(share));
    }
}

static void put_memory(struct builder to, struct measures total, struct measures allocated,
                       struct amount free_mib)
{
    put_amount(to, "totalMiB", total.mib);
    put_amount(to, "allocatedMiB", allocated.mib);
    put_amount(to, "freeMiB", free_mib);
}

static void put_gpu(struct builder to, const struct gpu_node *node, const struct gpu *gpu)
{
    put_amount(to, "index", gpu_node_has_indices(node) ? amount_of(gpu->index) : AMOUNT_UNKNOWN);
    put_optional(to, "uuid", gpu->uuid);
    put_optional(to, "model", gpu->model);
    put_truth(to, "healthy", gpu->health != HEALTH_UNKNOWN, gpu->health == HEALTH_GOOD);
    put_memory(to, gpu->total, gpu->allocated, gpu->free_mib);
    put_use(to, *gpu_use(gpu));
    put_amount(to, "physicalMiB", gpu_use(gpu)->physical_mib);
    put_amount(to, "totalCores", gpu->total.cores);
    put_amount(to, "allocatedCores", gpu->allocated.cores);
    put_amount(to, "totalSlots", gpu->total.slots);
    put_amount(to, "allocatedSlots", gpu->allocated.slots);
    put_shares(to, "pods", gpu->shares);
}

static void put_pools(struct builder owner, const struct gpu_node *node)
{
    struct doc *array = put_array(owner, "slotPools");
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        struct builder to = add_object(owner.arena, array);
        put_text(to, "resource", pool->resource);
        put_optional(to, "profile", pool->profile);
        put_amount(to, "slotMiB", pool->slot_mib);
        put_amount(to, "totalSlots", pool->total);
        put_amount(to, "allocatedSlots", pool->allocated);
        put_amount(to, "freeSlots", pool->free);
    }
}

static struct doc *make_node(struct arena *arena, const void *source)
{
    const struct gpu_node *node = source;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    const struct node *object = node->node;
    put_optional(to, "context", node->context);
    put_text(to, "name", node->name);
    put_optional(to, "scheme", str_from(node->scheme));
    put_optional(to, "address", object ? node_address(object) : (struct str){0});
    put_truth(to, "ready", object, gpu_node_is_ready(node));
    put_truth(to, "schedulable", object, object && !object->unschedulable);
    put_optional(to, "model", gpu_node_model(node));
    put_amount(to, "gpuCount", node->gpu_count);
    put_amount(to, "unhealthyGpuCount", node->unhealthy_count);
    put_memory(to, node->total, node->allocated, node->free_mib);
    put_use(to, node->used);
    put_amount(to, "largestFreeMiB", node->largest_free_mib);
    put_amount(to, "totalSlots", node->total.slots);
    put_amount(to, "allocatedSlots", node->allocated.slots);

    struct doc *gpus = put_array(to, "gpus");
    FOR_EACH (const struct gpu, gpu, node->gpus)
        put_gpu(add_object(to.arena, gpus), node, gpu);
    put_shares(to, "unplaced", node->unplaced);
    put_pools(to, node);
    return to.object;
}

static void put_totals(struct builder owner, const struct ledger *ledger)
{
    struct totals totals = ledger_totals(ledger);
    struct builder to = put_object(owner, "totals");
    put_amount(to, "nodeCount", amount_of(totals.node_count));
    put_amount(to, "gpuCount", amount_of(totals.gpu_count));
    put_amount(to, "totalMiB", totals.total_mib);
    put_amount(to, "allocatedMiB", totals.allocated_mib);
    put_amount(to, "nodesWithUnknownMemory", amount_of(totals.nodes_with_unknown_memory));
}

struct doc *document_report(struct arena *arena, const struct ledger *ledger)
{
    struct builder report = {arena, document_begin(arena, "Report", ledger)};
    put_peak_seconds(report, ledger);
    put_totals(report, ledger);

    struct doc *nodes = put_array(report, "nodes");
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        doc_append(nodes, doc_new_deferred(arena, make_node, node));

    struct doc *waiting = put_array(report, "waiting");
    FOR_EACH (const struct waiting_pod, entry, ledger->waiting) {
        struct builder to = add_object(arena, waiting);
        put_optional(to, "context", entry->context);
        put_text(to, "namespace", entry->pod->meta.namespace);
        put_text(to, "name", entry->pod->meta.name);
        put_optional(to, "reason", pod_reason(arena, entry->pod));
    }
    return report.object;
}

static struct doc *make_subtotal(struct arena *arena, const void *source)
{
    const struct subtotal *subtotal = source;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    put_optional(to, "context", subtotal->context);
    put_optional(to, "name", subtotal->name);
    put_amount(to, "podCount", amount_of(subtotal->pod_count));
    put_gpus(to, "allocatedGpus", sum_amount(subtotal->gpus));
    put_amount(to, "allocatedMiB", subtotal->mib);
    put_amount(to, "allocatedSlots", subtotal->slots);
    put_amount(to, "podsWithUnknownMemory", amount_of(subtotal->pods_with_unknown_memory));
    return to.object;
}

struct doc *document_breakdown(struct arena *arena, const struct ledger *ledger,
                               subtotal_list subtotals)
{
    struct builder breakdown = {arena, document_begin(arena, "Breakdown", ledger)};
    struct doc *rows = put_array(breakdown, "rows");
    FOR_EACH (const struct subtotal, subtotal, subtotals)
        doc_append(rows, doc_new_deferred(arena, make_subtotal, subtotal));
    return breakdown.object;
}

static void put_reclaimable(struct builder to, struct gpu_amount reclaimable)
{
    put_amount(to, "reclaimableMiB", reclaimable.mib);
    put_gpus(to, "reclaimableGpus", reclaimable.portion);
}

static struct doc *make_idle_pod(struct arena *arena, const void *source)
{
    const struct idle_pod *entry = source;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    const struct conduct *conduct = &entry->conduct;
    put_optional(to, "context", entry->node->context);
    put_text(to, "namespace", entry->pod->meta.namespace);
    put_text(to, "name", entry->pod->meta.name);
    put_text(to, "node", entry->node->name);
    put_amount(to, "allocatedMiB", entry->held.mib);
    put_use(to, conduct->used);
    put_amount(to, "unusedMiB", conduct->used.unused_mib);
    put_amount(to, "idleSeconds", conduct->used.idle_seconds);
    put_text(to, "source", usage_source(conduct->used));
    put_optional(to, "model", entry->model);
    put_gpus(to, "allocatedGpus", entry->held.portion);
    put_amount(to, "meanUtilizationPercent", idle_pod_mean_percent(entry));
    put_amount(to, "coveredSeconds", conduct->covered_seconds);
    put_amount(to, "idleForSeconds", conduct->idle_seconds);
    put_reclaimable(to, entry->reclaimable);
    return to.object;
}

struct doc *document_idle(struct arena *arena, const struct ledger *ledger,
                          const struct idleness *idleness)
{
    struct builder idle = {arena, document_begin(arena, "Idle", ledger)};
    put_peak_seconds(idle, ledger);
    put_amount(idle, "coveredSeconds", idleness->covered_seconds);
    put_reclaimable(idle, idleness->reclaimable);
    put_amount(idle, "unusedMiB", idleness->unused_mib);
    put_count(idle, "podsWithUnknownUsage", idleness->unmeasured_count);
    struct doc *pods = put_array(idle, "pods"), *others = put_array(idle, "otherIdlePods");
    FOR_EACH (const struct idle_pod, entry, idleness->pods)
        doc_append(entry->conduct.used.mib.known ? pods : others,
                   doc_new_deferred(arena, make_idle_pod, entry));
    return idle.object;
}
