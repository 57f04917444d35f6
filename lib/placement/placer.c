#include "placement/placer.h"

#include "base/alloc.h"
#include "placement/trial_node.h"

#include <stdlib.h>

static const struct api_resource api_resources[] = {{
    .name = QUOTA_LIST,
    .kind = "ResourceQuota",
    .resource = "resourcequotas",
    .api_versions = PATTERNS("v1"),
    .kept_paths = PATTERNS("spec/hard", "spec/scopes", "spec/scopeSelector", "status"),
    .without = "quotas are not checked",
}};

void placer_widen(struct arena *arena, struct read_set *read_set)
{
    read_set->is_thorough = true;
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {api_resources, COUNT_OF(api_resources)},
                            .always_lists = true});
}

static void note_pod(struct placer *placer, const struct pod *pod)
{
    struct str nominated = pod_progress(pod)->nominated_node;
    struct host *host =
        nominated.len && !pod->node_name.len ? placer_host(placer, nominated) : NULL;
    if (host)
        VEC_PUSH(placer->arena, &host->nominees, pod);
    placer->has_anti_affinity |= pod->node_name.len && pod_constraints(pod)->anti_affinities.len;
}

struct placer *placer_open(const struct snapshot *snapshot, const struct scheme_options *options)
{
    struct placer *placer = xmalloc(sizeof *placer);
    *placer = (struct placer){.snapshot = snapshot, .arena = &placer->ledger.arena};
    placer->cluster = account(&placer->ledger, snapshot, (str_list){0}, options);
    placer->quotas = snapshot_objects(placer->arena, snapshot, QUOTA_LIST);
    FOR_EACH (const struct gpu_node, node, placer->ledger.nodes) {
        struct host *host = VEC_PUSH(placer->arena, &placer->hosts, (struct host){.node = node});
        host->own_offer = host_offer(placer, host, cluster_scheme_of(placer->cluster, node));
    }
    size_t cursor = 0;
    for (const struct pod *pod; (pod = map_next(&snapshot->objects[KIND_POD], &cursor));)
        note_pod(placer, pod);
    return placer;
}

void placer_close(struct placer *placer)
{
    if (!placer)
        return;
    map_free(&placer->diagnoses);
    arena_free(&placer->scratch);
    ledger_free(&placer->ledger);
    free(placer);
}

static int compare_name_with_host(const void *name, const void *host)
{
    return str_compare(*(const struct str *)name, ((const struct host *)host)->node->name);
}

struct host *placer_host(const struct placer *placer, struct str name)
{
    return placer->hosts.len ? bsearch(&name, placer->hosts.items, placer->hosts.len,
                                       sizeof(struct host), compare_name_with_host)
                             : NULL;
}

const struct offer *host_offer(struct placer *placer, struct host *host,
                               const struct scheme_handle *handle)
{
    for (size_t i = 0; i < host->offers.len; i++)
        if (host->offers.items[i]->handle == handle)
            return host->offers.items[i];

    struct offer *offer = ARENA_NEW(placer->arena, struct offer);
    offer->handle = handle;
    offer->node = host->own_offer
                      ? cluster_account_as(placer->arena, placer->cluster, handle, host->node)
                      : *host->node;
    const struct rule *rule = handle ? handle->scheme->rule : NULL;
    if (rule && rule->frees_terminating)
        offer->node = *node_without_terminating(placer->arena, &offer->node);
    return *VEC_PUSH(placer->arena, &host->offers, offer);
}

const struct supply *host_supply(struct placer *placer, struct host *host, struct str resource)
{
    for (size_t i = 0; i < host->supplies.len; i++)
        if (str_equal(host->supplies.items[i]->name, resource))
            return host->supplies.items[i];

    pod_list pods = host->node->pods;
    struct supply *supply = ARENA_NEW(placer->arena, struct supply);
    supply->name = resource;
    supply->free = supply->allocatable = resource_amount(host->node->node->allocatable, resource);
    supply->held = arena_array(placer->arena, pods.len, sizeof *supply->held);
    for (size_t i = 0; i < pods.len; i++) {
        struct amount held = pod_takes(pods.items[i], resource);
        supply->is_doubtful |= !held.known;
        supply->held[i] = held.value;
        supply->free = amount_sub(supply->free, amount_of(held.value));
    }
    return *VEC_PUSH(placer->arena, &host->supplies, supply);
}
