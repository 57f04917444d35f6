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

struct gpu *ledger_add_gpu(struct arena *arena, struct gpu_node *node, struct gpu gpu)
{
    return VEC_PUSH(arena, &node->gpus, gpu);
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

void ledger_charge(struct arena *arena, struct gpu_node *node, struct gpu *gpu, struct share share)
{
    share_list *shares = gpu ? &gpu->shares : &node->unplaced;
    if (shares->len == 0 || shares->items[shares->len - 1].pod != share.pod)
        VEC_PUSH(
            arena, shares,
            (struct share){.pod = share.pod, .held = measures_none(), .counted = measures_none()});

    struct share *sum = &shares->items[shares->len - 1];
    sum->held = measures_add(sum->held, share.held);
    sum->is_whole_card |= share.is_whole_card;
    if (!share.is_repeat)
        sum->counted = measures_add_readable(sum->counted, share.held);
    FOR_EACH (const struct str, container, share.containers)
        if (sum->containers.len < MAX_CONTAINER_NAMES)
            str_list_add_once(arena, &sum->containers, *container);
}

static void copy_shares(struct arena *arena, share_list *shares)
{
    VEC_COPY(arena, shares);
    FOR_EACH (struct share, share, *shares) {
        /* Mostly it is the pod's first container alone, and the pod has that list already. */
        struct container *first = share->pod->containers.items;
        if (share->containers.len == 1 && share->pod->containers.len &&
            str_equal(share->containers.items[0], first->name))
            share->containers.items = &first->name;
        else
            VEC_COPY(arena, &share->containers);
    }
}

void gpu_node_copy_lists(struct arena *arena, struct gpu_node *node)
{
    VEC_COPY(arena, &node->gpus);
    FOR_EACH (struct gpu, gpu, node->gpus)
        copy_shares(arena, &gpu->shares);
    copy_shares(arena, &node->unplaced);
    VEC_COPY(arena, &node->pools);
}

void ledger_finish_node(struct ledger *ledger, struct gpu_node *node)
{
    gpu_node_copy_lists(&ledger->arena, node);
    arena_reset(&ledger->scratch);
    ledger_settle(node);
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

static size_t count_shares(const struct gpu_node *node)
{
    size_t count = node->unplaced.len;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        count += gpu->shares.len;
    return count;
}

size_t ledger_gpu_count(const struct ledger *ledger)
{
    size_t count = 0;
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        count += node->gpus.len;
    return count;
}

size_t ledger_share_count(const struct ledger *ledger)
{
    size_t count = 0;
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        count += count_shares(node);
    return count;
}

static int compare_holdings(const void *a, const void *b)
{
    const struct holding *first = a, *second = b;
    int order = meta_compare(&first->share->pod->meta, &second->share->pod->meta);
    if (order || !first->gpu || !second->gpu)
        return order ? order : COMPARE(!first->gpu, !second->gpu);
    return COMPARE(first->gpu->index, second->gpu->index);
}

holding_list gpu_node_holdings_by_card(struct arena *arena, const struct gpu_node *node)
{
    holding_list holdings;
    VEC_RESERVE(arena, &holdings, count_shares(node));
    FOR_EACH (const struct gpu, gpu, node->gpus)
        FOR_EACH (const struct share, share, gpu->shares)
            VEC_PUT(&holdings, (struct holding){gpu, share});
    FOR_EACH (const struct share, share, node->unplaced)
        VEC_PUT(&holdings, (struct holding){NULL, share});
    return holdings;
}

holding_list gpu_node_holdings(struct arena *arena, const struct gpu_node *node)
{
    holding_list holdings = gpu_node_holdings_by_card(arena, node);
    VEC_SORT(&holdings, compare_holdings);
    return holdings;
}

static const struct use unknown_use;

const struct use *gpu_use(const struct gpu *gpu)
{
    return gpu->used ? gpu->used : &unknown_use;
}

const struct use *share_use(const struct share *share)
{
    return share->used ? share->used : &unknown_use;
}

struct use *use_open(struct arena *arena, struct use **used)
{
    if (!*used)
        *used = ARENA_NEW(arena, struct use);
    return *used;
}

void use_add(struct use *sum, const struct use *more)
{
    sum->mib = amount_add(sum->mib, more->mib);
    sum->unused_mib = amount_add(sum->unused_mib, more->unused_mib);
    sum->busy_percent = amount_add(sum->busy_percent, more->busy_percent);
    sum->idle_seconds = amount_min(sum->idle_seconds, more->idle_seconds);
    sum->is_of_card |= more->is_of_card;
}

/* The holdings are all those of one pod. */
static struct share sum_holdings(struct arena *arena, holding_list holdings)
{
    struct share sum = *holdings.items[0].share;
    struct use used = *share_use(&sum);
    bool is_measured = sum.used;
    for (size_t i = 1; i < holdings.len; i++) {
        const struct share *share = holdings.items[i].share;
        sum.held = measures_add(sum.held, share->held);
        sum.counted = measures_add(sum.counted, share->counted);
        use_add(&used, share_use(share));
        is_measured |= share->used != NULL;
    }
    used.busy_percent = amount_div(used.busy_percent, amount_of((int64_t)holdings.len));
    if (is_measured)
        sum.used = memcpy(ARENA_NEW(arena, struct use), &used, sizeof used);
    return sum;
}

share_list node_holders(struct arena *arena, const struct gpu_node *node)
{
    share_list holders = {0};
    for (holding_list rest = gpu_node_holdings(arena, node); rest.len;) {
        holding_list own = {rest.items, 1};
        while (own.len < rest.len && own.items[own.len].share->pod == own.items[0].share->pod)
            own.len++;
        VEC_PUSH(arena, &holders, sum_holdings(arena, own));
        rest = (holding_list){rest.items + own.len, rest.len - own.len};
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
    arena_free(&ledger->scratch);
    *ledger = (struct ledger){0};
}
