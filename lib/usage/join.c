#include "usage/join.h"

#include "text/units.h"
#include "usage/attribution.h"
#include "usage/cards.h"
#include "usage/holders.h"
#include "usage/tenure.h"
#include "usage/xids.h"

/* What a driver takes for itself counts as used, and is given to no pod. */
#define DRIVER_ALLOWANCE_MIB 1024

static bool is_tracked_in_full(const struct gpu_node *node, const struct gpu *gpu)
{
    return node->tracked.per_card && !node->has_unplaced && !node->may_hold_more &&
           gpu->reserved.mib.value == 0;
}

/* A card's use is an upper bound for its pod's, and is shown for a pod that is alone on it. But a
 * peak above the pod's share may be that of an earlier pod. */
static void copy_to_sole_holder(struct arena *arena, const struct gpu_node *node,
                                const struct gpu *gpu, bool are_peaks)
{
    struct share *share = gpu->shares.items;
    if (gpu->shares.len != 1 || !is_tracked_in_full(node, gpu))
        return;
    const struct use *of_card = gpu_use(gpu);
    struct use *used = use_open(arena, &share->used);
    if (!used->mib.known && of_card->mib.known &&
        !(are_peaks && amount_exceeds(of_card->mib, share->held.mib))) {
        *used = *of_card;
        used->is_of_card = true;
    }
    used->is_alone = true;
}

/* Where pods hold one claim together, what one leaves unused another may be using. */
static void settle_unused(share_list shares)
{
    FOR_EACH (const struct share, share, shares)
        if (share->counted.mib.value != share->held.mib.value)
            return;
    FOR_EACH (struct share, share, shares)
        if (share->used)
            share->used->unused_mib = amount_sub(share->held.mib, share->used->mib);
}

static void settle_node(struct arena *arena, struct gpu_node *node, bool are_peaks)
{
    struct amount mib = amount_of(0), busy_percent = amount_of(0);
    FOR_EACH (struct gpu, gpu, node->gpus) {
        /* A card's peak may have been that of pods which are gone, and an exporter may lag behind
         * the pods that it has placed. */
        if (gpu->used && is_tracked_in_full(node, gpu) && !are_peaks && node->pools.len == 0)
            gpu->used->unused_mib = amount_sub(gpu->allocated.mib, gpu->used->mib);
        copy_to_sole_holder(arena, node, gpu, are_peaks);
        settle_unused(gpu->shares);
        mib = amount_add(mib, gpu_use(gpu)->mib);
        busy_percent = amount_add(busy_percent, gpu_use(gpu)->busy_percent);
    }
    settle_unused(node->unplaced);
    if (node->gpus.len && node->gpu_count.value == (int64_t)node->gpus.len) {
        node->used.mib = amount_or(mib, node->used.mib);
        node->used.busy_percent =
            amount_or(amount_div(busy_percent, node->gpu_count), node->used.busy_percent);
    }
}

/* Nodes that have no samples, and no gap to explain it, are told of together. */
static void notice_gaps(struct ledger *ledger, const struct snapshot *snapshot, gpu_node_list nodes,
                        str_list silent)
{
    struct map by_name = {0};
    FOR_EACH (struct gpu_node, node, nodes)
        map_put(&by_name, node->name, node);

    struct gpu_node cluster = {.context = snapshot->context};
    struct map explained = {0};
    FOR_EACH (const struct usage_gap, gap, snapshot->usage.gaps) {
        struct gpu_node *node = gap->node.len ? map_get(&by_name, gap->node) : &cluster;
        if (!node)
            continue;
        ledger_notice(ledger, NOTICE_USAGE_UNKNOWN, node, NULL, "%.*s", STR_ARG(gap->reason));
        map_put(&explained, node->name, node);
    }
    VEC_KEEP(struct str, name, &silent, !map_get(&explained, *name));
    if (silent.len && !map_get(&explained, cluster.name))
        ledger_notice(ledger, NOTICE_USAGE_UNKNOWN, &cluster, NULL,
                      "usage is unknown on %s: no sample is from there",
                      format_some(&ledger->arena, silent).ptr);
    map_free(&by_name);
    map_free(&explained);
}

static void set_booked_aside(struct ledger *ledger)
{
    struct ledger *booked = ARENA_NEW(&ledger->arena, struct ledger);
    *booked = *ledger;
    ledger->booked = booked;
    VEC_COPY(&ledger->arena, &ledger->nodes);
    FOR_EACH (struct gpu_node, node, ledger->nodes)
        gpu_node_copy_lists(&ledger->arena, node);
}

static void join_node(struct ledger *ledger, struct gpu_node *node, located_list samples)
{
    cards_identify(ledger, node, &samples);
    if (node->pools.len)
        holders_place(ledger, node, samples);
    xids_read(ledger, node, samples);

    struct arena scratch = {0};
    reading_list readings = readings_of(&scratch, samples);
    if (readings.len)
        attribute_readings(&ledger->arena, &scratch, readings, ledger->peak_seconds);
    FOR_EACH (struct gpu, gpu, node->gpus)
        FOR_EACH (struct share, share, gpu->shares)
            tenure_trim_peaks(&scratch, node, share);
    FOR_EACH (struct share, share, node->unplaced)
        tenure_trim_peaks(&scratch, node, share);
    arena_free(&scratch);
}

void usage_join(struct ledger *ledger, const struct snapshot *snapshot)
{
    const struct usage_record *usage = &snapshot->usage;
    if (!usage->is_read)
        return;
    set_booked_aside(ledger);
    ledger->has_usage = true;
    ledger->is_partial |= usage->is_partial;
    ledger->peak_seconds = usage->peak_seconds;

    struct arena scratch = {0};
    gpu_node_list nodes = {ledger->nodes.items, ledger->nodes.len};
    located_list rest = locate_samples(&scratch, snapshot, nodes);
    str_list silent = {0};
    FOR_EACH (struct gpu_node, node, nodes) {
        located_list samples = located_take_node(&rest, node);
        if (samples.len)
            join_node(ledger, node, samples);
        else if (!node->gpus_are_down)
            VEC_PUSH(&scratch, &silent, node->name);
        settle_node(&ledger->arena, node, usage->peak_seconds);
    }
    notice_gaps(ledger, snapshot, nodes, silent);
    arena_free(&scratch);
}

struct use usage_of_share(const struct share *share)
{
    return share_use(share)->is_of_card ? (struct use){0} : *share_use(share);
}

struct str usage_source(struct use used)
{
    return used.is_of_card ? STR("card") : str_from(used.source);
}

bool share_is_overused(const struct share *share)
{
    return amount_exceeds(usage_of_share(share).mib, share->held.mib);
}

bool gpu_is_overused(const struct gpu *gpu)
{
    return gpu_use(gpu)->unused_mib.value < -DRIVER_ALLOWANCE_MIB;
}
