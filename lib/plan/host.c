#include "plan/host.h"

#include "model/owners.h"
#include "placement/resources.h"

/* Of a resource that nothing is known to limit. Sums of it do not overflow. */
#define PLENTY (INT64_C(1) << 48)

static int64_t free_of(struct node_info *node, struct str name)
{
    const struct node_resource *resource = node_info_resource(node, name);
    return resource->is_listed && resource->free.known ? MIN(resource->free.value, PLENTY) : PLENTY;
}

static void measure_cards(struct whatif *whatif, struct host *host)
{
    struct node_info *node = host->node;
    arena_reset(&whatif->scratch);
    struct trial trial = node_info_trial(
        &whatif->scratch, node, node_info_cards(node, node->scheme), &(struct pod_info){0});
    for (size_t i = 0; i < trial.node->gpus.len; i++) {
        const struct gpu *gpu = &trial.node->gpus.items[i];
        bool is_open = gpu->health != HEALTH_BAD && !gpu->is_cordoned;
        host->free_mib[i] = is_open ? amount_sub(gpu->total.mib, gpu->allocated.mib).value : 0;
        if (is_open && !measures_are_any(gpu->allocated))
            host->spare.cards++;
        else
            host->spare.gap_mib = MAX(host->spare.gap_mib, host->free_mib[i]);
    }
}

static void measure_pools(struct host *host)
{
    FOR_EACH (const struct slot_pool, pool, host->node->gpus->pools) {
        int64_t slots = node_info_resource(host->node, pool->resource)->free.value;
        int64_t each = amount_or(pool->slot_portion, amount_of(WHOLE_CARD)).value;
        if (!pool->is_measure && slots > 0)
            host->spare.cards += (double)slots * (double)each / (double)WHOLE_CARD;
    }
}

void host_measure(struct whatif *whatif, struct host *host)
{
    struct node_info *node = host->node;
    if (!node->node)
        return;
    host->spare = (struct spare){free_of(node, STR("cpu")), .memory = free_of(node, STR("memory"))};
    if (host->books_cards)
        measure_cards(whatif, host);
    else if (node->gpus)
        measure_pools(host);
}

struct host host_open(struct whatif *whatif, struct node_info *node)
{
    struct host host = {node, node->index, .stamp = 1};
    if (node->node) {
        host.architecture = pairs_get(node->node->meta.labels, STR("kubernetes.io/arch"));
        host.is_deleted = node->node->meta.deleted_at;
    }
    if (node->gpus) {
        host.books_cards = node->scheme && gpu_node_books_cards(node->gpus);
        host.has_slices = node->gpus->pools.len && !gpu_node_is_unshared(node->gpus);
        host.free_mib = arena_array(whatif->arena, node->gpus->gpus.len, sizeof(int64_t));
        FOR_EACH (const struct gpu, gpu, node->gpus->gpus)
            host.card_mib = MAX(host.card_mib, gpu->total.mib.value);
    }
    for (const struct pod_binding *binding = node->pods; binding; binding = binding->next)
        host.has_terminating_pods |= pod_is_terminating(binding->pod);
    host_measure(whatif, &host);
    return host;
}

/* NULL if it asks for none. */
static const struct slot_pool *pool_for(const struct host *host, const struct pod *pod)
{
    FOR_EACH (const struct slot_pool, pool, host->node->gpus->pools)
        if (!pool->is_measure && pod_request(pod, pool->resource).value)
            return pool;
    return NULL;
}

/* A time-slice has no memory of its own, and counts as its part of the card's. */
static int64_t slot_mib(const struct host *host, const struct pod *pod)
{
    const struct slot_pool *pool = pool_for(host, pod);
    if (!pool)
        return host->card_mib;
    struct amount part = amount_div(amount_mul(amount_of(host->card_mib), pool->slot_portion),
                                    amount_of(WHOLE_CARD));
    return amount_or(pool->slot_mib, part).value;
}

bool tenant_gets_less(const struct tenant *tenant, const struct host *host,
                      const struct pod_binding *added)
{
    if (!tenant->needs_gpu || !host->node->gpus)
        return false;
    int64_t mib = 0;
    FOR_EACH (const struct card_grant, grant, added->grants->cards)
        mib = MAX(mib, grant->held.mib.value);
    const struct slot_pool *pool = pool_for(host, tenant->pod);
    return piece_is_smaller(mib ? mib : slot_mib(host, tenant->pod), tenant->piece_mib) ||
           (pool && !tenant->is_share && amount_exceeds(amount_of(WHOLE_CARD), pool->slot_portion));
}

static void add_holding(struct tenant *tenant, struct holding holding)
{
    const struct gpu_node *node = tenant->home->node->gpus;
    struct amount portion = share_portion(node, holding.gpu, holding.share);
    tenant->needs_gpu = true;
    tenant->gpu = tenant->gpu ? tenant->gpu : holding.gpu;
    tenant->portion = amount_add(tenant->portion, portion);
    const struct slot_pool *pool = pool_for(tenant->home, tenant->pod);
    tenant->is_share |= (pool ? pool->slot_portion : portion).value < WHOLE_CARD;
    tenant->pieces += MAX(portion.value / WHOLE_CARD, 1);
    tenant->piece_mib = MAX(tenant->piece_mib, holding.gpu && holding.share->held.mib.known
                                                   ? holding.share->held.mib.value
                                                   : slot_mib(tenant->home, tenant->pod));
}

static void add_holdings(struct tenant *tenant, const struct gpu_node *node)
{
    FOR_EACH (const struct share, share, node->unplaced)
        if (share->pod == tenant->pod)
            add_holding(tenant, (struct holding){NULL, share});
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        tenant->is_fixture |= gpu->keeper == tenant->pod;
        FOR_EACH (const struct share, share, gpu->shares)
            if (share->pod == tenant->pod)
                add_holding(tenant, (struct holding){gpu, share});
    }
}

static struct tenant read_tenant(struct whatif *whatif, struct host *host,
                                 struct pod_binding *binding)
{
    const struct pod *pod = binding->pod;
    struct tenant tenant = {
        pod,
        host,
        .running_seconds = pod_running_seconds(pod, whatif->snapshot->now),
        .cpu = MIN(pod_takes(pod, STR("cpu")).value, PLENTY),
        .memory = MIN(pod_takes(pod, STR("memory")).value, PLENTY),
        .portion = amount_of(0),
        .host = host,
        .binding = binding,
    };
    if (host->node->gpus && !pod->is_non_gpu)
        add_holdings(&tenant, host->node->gpus);
    if (!tenant.needs_gpu && !tenant.is_fixture && !pod->is_non_gpu &&
        cluster_scheme_for(&whatif->cluster, pod)) {
        tenant.needs_gpu = true;
        tenant.portion = AMOUNT_UNKNOWN;
    }
    tenant.is_fixture |= !tenant.needs_gpu && pod_is_daemon(pod);
    return tenant;
}

tenant_list host_tenants(struct whatif *whatif, struct host *host)
{
    if (host->has_tenants)
        return host->tenants;
    host->has_tenants = true;
    VEC_RESERVE(whatif->arena, &host->tenants, host->node->binding_count);
    for (struct pod_binding *binding = host->node->pods; binding; binding = binding->next) {
        if (binding->info || binding->is_removed)
            continue;
        struct tenant *tenant = ARENA_NEW(whatif->arena, struct tenant);
        *tenant = read_tenant(whatif, host, binding);
        VEC_PUT(&host->tenants, tenant);
    }
    tenants_sort(host->tenants);
    return host->tenants;
}

static int compare_tenants(const void *a, const void *b)
{
    const struct tenant *first = *(struct tenant *const *)a, *second = *(struct tenant *const *)b;
    int order = COMPARE(second->needs_gpu, first->needs_gpu);
    order = order ? order : COMPARE(second->portion.value, first->portion.value);
    order = order ? order : COMPARE(second->cpu, first->cpu);
    order = order ? order : COMPARE(second->memory, first->memory);
    order = order ? order : COMPARE(first->running_seconds.value, second->running_seconds.value);
    return order ? order : meta_compare(&first->pod->meta, &second->pod->meta);
}

void tenants_sort(tenant_list tenants)
{
    VEC_SORT(&tenants, compare_tenants);
}
