#include "model/ledger.h"

/* Past this, a share's containers go unnamed. Their amounts still count. */
#define MAX_CONTAINER_NAMES 64

struct amount ledger_bounded(struct amount amount)
{
    return amount.value < 0 || amount.value > LEDGER_MAX_AMOUNT ? AMOUNT_UNKNOWN : amount;
}

static int compare_name_to_node(const void *name, const void *node)
{
    return str_compare(*(const struct str *)name, ((const struct gpu_node *)node)->name);
}

const struct gpu_node *ledger_find_node(const struct ledger *ledger, struct str name)
{
    return VEC_FIND(ledger->nodes, &name, compare_name_to_node);
}

struct gpu *ledger_find_gpu(const struct gpu_node *node, int64_t index)
{
    FOR_EACH (struct gpu, gpu, node->gpus)
        if (gpu->index == index)
            return gpu;
    return NULL;
}

struct gpu *ledger_find_uuid(const struct gpu_node *node, struct str uuid)
{
    FOR_EACH (struct gpu, gpu, node->gpus)
        if (uuid.len && str_equal(gpu->uuid, uuid))
            return gpu;
    return NULL;
}

struct gpu *ledger_add_gpu(struct ledger *ledger, struct gpu_node *node, struct gpu gpu)
{
    return VEC_PUSH(&ledger->arena, &node->gpus, gpu);
}

void ledger_set_share_unit(struct gpu_node *node, int64_t mib)
{
    FOR_EACH (struct gpu, gpu, node->gpus)
        gpu->least_share_mib = gpu->share_step_mib = gpu->is_partitioned ? 0 : mib;
}

void ledger_sum_gpus(struct gpu_node *node)
{
    int64_t unhealthy = 0;
    node->total = node->gpus.len ? measures_none() : (struct measures){0};
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        node->total = measures_add(node->total, gpu->total);
        unhealthy += gpu->health == HEALTH_BAD;
    }
    node->gpu_count = amount_of((int64_t)node->gpus.len);
    node->unhealthy_count = amount_of(unhealthy);
}

void ledger_charge(struct ledger *ledger, struct gpu_node *node, struct gpu *gpu,
                   struct share share)
{
    share_list *shares = gpu ? &gpu->shares : &node->unplaced;
    if (shares->len == 0 || shares->items[shares->len - 1].pod != share.pod)
        VEC_PUSH(
            &ledger->arena, shares,
            (struct share){.pod = share.pod, .held = measures_none(), .counted = measures_none()});

    struct share *sum = &shares->items[shares->len - 1];
    sum->held = measures_add(sum->held, share.held);
    sum->is_whole_card |= share.is_whole_card;
    if (!share.is_repeat)
        sum->counted = measures_add_readable(sum->counted, share.held);
    FOR_EACH (const struct str, container, share.containers)
        if (sum->containers.len < MAX_CONTAINER_NAMES && !str_list_has(sum->containers, *container))
            VEC_PUSH(&ledger->arena, &sum->containers, *container);
}

void ledger_notice(struct ledger *ledger, enum notice_code code, const struct gpu_node *node,
                   const struct pod *pod, const char *format, ...)
{
    struct notice notice = {.code = code, .pod = pod};
    if (node) {
        notice.context = node->context;
        notice.node = node->name;
    }
    va_list args;
    va_start(args, format);
    notice.message = str_vformat(&ledger->arena, format, args);
    va_end(args);
    VEC_PUSH(&ledger->arena, &ledger->notices, notice);
}

bool gpu_is_held(const struct gpu *gpu)
{
    return gpu->shares.len || measures_are_any(gpu->reserved);
}

bool gpu_node_is_ready(const struct gpu_node *node)
{
    return node->node && node_is_ready(node->node) && !node->gpus_are_down;
}

bool gpu_node_books_cards(const struct gpu_node *node)
{
    return node->tracked.per_card && node->pools.len == 0;
}

bool gpu_lists_its_pods(const struct gpu_node *node, const struct gpu *gpu)
{
    return node->tracked.per_card || gpu->allocated.slots.known;
}

bool gpu_node_has_indices(const struct gpu_node *node)
{
    return node->gpu_count.known || !node->numbers_cards_itself;
}

const struct gpu_node *gpu_node_unfiltered(const struct gpu_node *node)
{
    return node->unfiltered ? node->unfiltered : node;
}

struct str gpu_node_model(const struct gpu_node *node)
{
    node = gpu_node_unfiltered(node);
    return node->gpus.len ? str_or(node->gpus.items[0].model, node->model) : node->model;
}

const struct slot_pool *gpu_node_fullest_measure(const struct gpu_node *node)
{
    const struct slot_pool *fullest = NULL;
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        if (!pool->is_measure)
            return NULL;
        if (!fullest || amount_exceeds(amount_percent(pool->allocated, pool->total),
                                       amount_percent(fullest->allocated, fullest->total)))
            fullest = pool;
    }
    return fullest;
}

static int compare_holdings(const void *a, const void *b)
{
    const struct holding *first = a, *second = b;
    int order = meta_compare(&first->share->pod->meta, &second->share->pod->meta);
    if (order || !first->gpu || !second->gpu)
        return order ? order : COMPARE(!first->gpu, !second->gpu);
    return COMPARE(first->gpu->index, second->gpu->index);
}

holding_list gpu_node_holdings(struct arena *arena, const struct gpu_node *node)
{
    holding_list holdings = {0};
    FOR_EACH (const struct gpu, gpu, node->gpus)
        FOR_EACH (const struct share, share, gpu->shares)
            VEC_PUSH(arena, &holdings, (struct holding){gpu, share});
    FOR_EACH (const struct share, share, node->unplaced)
        VEC_PUSH(arena, &holdings, (struct holding){NULL, share});
    VEC_SORT(&holdings, compare_holdings);
    return holdings;
}

void use_add(struct use *sum, const struct use *more)
{
    sum->mib = amount_add(sum->mib, more->mib);
    sum->unused_mib = amount_add(sum->unused_mib, more->unused_mib);
    sum->busy_percent = amount_add(sum->busy_percent, more->busy_percent);
    sum->idle_seconds = amount_min(sum->idle_seconds, more->idle_seconds);
    sum->is_of_card |= more->is_of_card;
}

static void add_share(struct share *sum, const struct share *share)
{
    sum->held = measures_add(sum->held, share->held);
    sum->counted = measures_add(sum->counted, share->counted);
    use_add(&sum->used, &share->used);
}

share_list node_holders(struct arena *arena, const struct gpu_node *node)
{
    share_list holders = {0};
    holding_list holdings = gpu_node_holdings(arena, node);
    for (size_t next = 0; next < holdings.len;) {
        size_t first = next++;
        struct share *sum = VEC_PUSH(arena, &holders, *holdings.items[first].share);
        while (next < holdings.len && holdings.items[next].share->pod == sum->pod)
            add_share(sum, holdings.items[next++].share);
        sum->used.busy_percent =
            amount_div(sum->used.busy_percent, amount_of((int64_t)(next - first)));
    }
    return holders;
}

struct totals ledger_totals(const struct ledger *ledger)
{
    struct totals totals = {.total_mib = amount_of(0), .allocated_mib = amount_of(0)};
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        totals.node_count++;
        totals.gpu_count += node->gpu_count.value;
        if (node->total.mib.known && node->allocated.mib.known) {
            totals.total_mib = amount_add(totals.total_mib, node->total.mib);
            totals.allocated_mib = amount_add(totals.allocated_mib, node->allocated.mib);
        } else {
            totals.nodes_with_unknown_memory++;
        }
    }
    return totals;
}

bool notice_qualifies_all(const struct notice *notice)
{
    return notice->code == NOTICE_UNREAD || notice->code == NOTICE_PARTIAL ||
           (notice->code == NOTICE_USAGE_UNKNOWN && !notice->node.len);
}

struct str notice_text(struct arena *arena, const struct ledger *ledger,
                       const struct notice *notice)
{
    str_list parts = {0};
    if (ledger->names_contexts && notice->context.len)
        str_list_add(arena, &parts, "context %.*s", STR_ARG(notice->context));
    if (notice->node.len)
        str_list_add(arena, &parts, "node %.*s", STR_ARG(notice->node));
    if (notice->pod)
        str_list_add(arena, &parts, "pod %.*s", STR_ARG(notice->pod->meta.key));
    if (notice->code == NOTICE_PARTIAL)
        VEC_PUSH(arena, &parts, STR("partial report"));
    VEC_PUSH(arena, &parts, notice->message);
    return str_join(arena, parts, ": ");
}

const struct ledger *ledger_as_booked(const struct ledger *ledger)
{
    return ledger->booked ? ledger->booked : ledger;
}

void ledger_free(struct ledger *ledger)
{
    arena_free(&ledger->arena);
    *ledger = (struct ledger){0};
}
