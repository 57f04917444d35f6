/* The KAI scheduler shares cards that NVIDIA's plugin advertises whole. The API tells which pods
 * are on one card, and never its index: the shared cards are numbered first, in the order of their
 * pods, then those taken whole. */
#include "scheme/kai_request.h"
#include "scheme/nvidia_labels.h"
#include "scheme/slot_resources.h"

/* On a reservation pod that has run. Despite its name, it holds a UUID. */
#define UUID_ANNOTATION "run.ai/reserve_for_gpu_index"

/* The scheduler rounds a card's size down to this. */
#define MIB_STEP 100

struct layout {
    const struct books *books;
    struct gpu_node *node;
    struct measures card;
    struct map card_of_group; /* to an index, as a size_t */
    size_t cards_taken;
};

static bool asks_for_whole_cards(const struct pod *pod)
{
    return pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU)) && !kai_is_reservation_pod(pod);
}

static bool is_in_group(const struct books *books, const struct pod *pod)
{
    (void)books;
    return kai_is_sharing_pod(pod) || kai_is_reservation_pod(pod);
}

static bool is_requested_by(const struct books *books, const struct pod *pod)
{
    return is_in_group(books, pod) || asks_for_whole_cards(pod);
}

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    return node_has_pod(books, node, is_in_group) ? CLAIM_IN_USE : CLAIM_NONE;
}

/* Without a size the scheduler works with 100 made-up MiB, which makes them percentages. */
static struct measures measure_card(const struct gpu_node *node)
{
    int64_t mib = nvidia_device_mib(node, STR(NVIDIA_GPU)).value / MIB_STEP * MIB_STEP;
    return mib ? (struct measures){.mib = amount_of(mib)}
               : (struct measures){.cores = amount_of(CORES_PER_CARD)};
}

static void list_cards(const struct layout *layout)
{
    const struct books *books = layout->books;
    struct gpu_node *node = layout->node;
    struct stock stock = stock_read(books->arena, node, PATTERNS(NVIDIA_GPU));
    bool is_advertised = stock.pools.len;
    stock.model = nvidia_model(node);
    stock_spread(&stock,
                 amount_or(nvidia_card_count(node), is_advertised ? stock.slots : AMOUNT_UNKNOWN));
    if (is_advertised && stock.slots_per_card.value != 1) {
        node->may_hold_more = true;
        stock.doubt = "its labels and its " NVIDIA_GPU " disagree on the number of GPUs, so free "
                      "memory is unknown";
    }
    stock_open_node(books, node, stock.offered);
    stock_enter(books, node, &stock, layout->card);
    node->total.cores = amount_mul(node->gpu_count, layout->card.cores);
}

/* NULL if none is left. Where their number is unknown, a card is listed once it is seen in use. */
static struct gpu *take_card(struct layout *layout)
{
    struct gpu_node *node = layout->node;
    if (!node->gpu_count.known && node->gpus.len < LEDGER_MAX_GPUS) {
        struct gpu gpu = {(int64_t)node->gpus.len, .model = node->model, .total = layout->card};
        ledger_add_gpu(layout->books->ledger, node, gpu);
    }
    return layout->cards_taken < node->gpus.len ? &node->gpus.items[layout->cards_taken++] : NULL;
}

/* NULL, with a notice, if the node has more groups than cards. */
static struct gpu *card_of(struct layout *layout, const struct pod *pod, struct str group)
{
    size_t *index = map_get(&layout->card_of_group, group);
    if (index)
        return &layout->node->gpus.items[*index];

    struct gpu *gpu = take_card(layout);
    if (!gpu) {
        ledger_notice(layout->books->ledger, NOTICE_UNKNOWN_GPU, layout->node, pod,
                      "the node has no GPU left for its group %.*s", STR_ARG(group));
        return NULL;
    }
    index = ARENA_NEW(layout->books->arena, size_t);
    *index = (size_t)gpu->index;
    map_put(&layout->card_of_group, group, index);
    return gpu;
}

/* So many times the share, on cards that are not known. */
static void charge_unplaced(const struct layout *layout, struct share share, struct amount times)
{
    if (times.known && times.value <= 0)
        return;
    share.held.mib = ledger_bounded(amount_mul(share.held.mib, times));
    share.held.cores = ledger_bounded(amount_mul(share.held.cores, times));
    ledger_charge(layout->books->ledger, layout->node, NULL, share);
}

static void charge_tenant(struct layout *layout, const struct pod *pod)
{
    const struct books *books = layout->books;
    struct kai_request request = kai_request_of(books->arena, pod);
    struct share share = {.pod = pod, .held = kai_share(&request, layout->card.mib)};
    if (request.container.len)
        VEC_PUSH(books->arena, &share.containers, request.container);
    if (request.unreadable)
        ledger_notice(books->ledger, NOTICE_UNREADABLE_ANNOTATION, layout->node, pod,
                      "its annotation %s is not valid, so its share is unknown",
                      request.unreadable);
    layout->node->may_hold_more |= !share.held.cores.known;

    str_list groups = kai_groups_of(books->arena, pod);
    FOR_EACH (const struct str, group, groups)
        ledger_charge(books->ledger, layout->node, card_of(layout, pod, *group), share);
    charge_unplaced(layout, share, amount_of(request.devices - (int64_t)groups.len));
}

/* After the tenants: a reservation counts only while none of them does. */
static void enter_reservation(struct layout *layout, const struct pod *pod)
{
    str_list groups = kai_groups_of(layout->books->arena, pod);
    struct gpu *gpu = card_of(layout, pod, groups.items[0]);
    if (!gpu)
        return;
    gpu->uuid = str_or(gpu->uuid, pairs_get(pod->meta.annotations, STR(UUID_ANNOTATION)));
    if (gpu->shares.len == 0)
        gpu->reserved = layout->card;
}

/* Such a pod's cards are in no group, and nothing else tells the remaining ones apart. */
static void charge_whole_cards(struct layout *layout, const struct pod *pod)
{
    const struct books *books = layout->books;
    struct amount left = ledger_bounded(pod_request(pod, STR(NVIDIA_GPU)));
    struct share share = {
        .pod = pod,
        .containers = containers_asking_for(books->arena, pod, STR(NVIDIA_GPU)),
        .held = {.mib = layout->card.mib, .cores = amount_of(CORES_PER_CARD)},
    };
    if (!left.known) {
        layout->node->may_hold_more = true;
        ledger_notice(books->ledger, NOTICE_SUSPICIOUS_REQUEST, layout->node, pod,
                      "its " NVIDIA_GPU " is malformed or out of range, and was not counted");
    }
    for (; left.value > 0; left.value--) {
        struct gpu *gpu = take_card(layout);
        if (!gpu)
            break;
        ledger_charge(books->ledger, layout->node, gpu, share);
    }
    charge_unplaced(layout, share, left);
}

static void for_pods(struct layout *layout, bool (*test)(const struct pod *pod),
                     void (*enter)(struct layout *layout, const struct pod *pod))
{
    pod_list pods = layout->node->pods;
    for (size_t i = 0; i < pods.len; i++)
        if (test(pods.items[i]))
            enter(layout, pods.items[i]);
}

static void account(const struct books *books, struct gpu_node *node)
{
    struct layout layout = {.books = books, .node = node, .card = measure_card(node)};
    node->numbers_cards_itself = true;
    node->booked = (struct bookkeeping){
        .memory = layout.card.mib.known,
        .cores = layout.card.cores.known,
        .per_card = true,
    };
    if (node->node)
        list_cards(&layout);
    if (node->node && !node->booked.memory)
        ledger_notice(books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "it lacks a readable label " NVIDIA_GPU ".memory, so shares are in percent");

    for_pods(&layout, kai_is_sharing_pod, charge_tenant);
    for_pods(&layout, kai_is_reservation_pod, enter_reservation);
    for_pods(&layout, asks_for_whole_cards, charge_whole_cards);
    map_free(&layout.card_of_group);
}

const struct scheme scheme_kai = {
    .name = "kai",
    .needs.node_traces.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.annotations = PATTERNS(KAI_FRACTION, KAI_MEMORY),
    .needs.annotations = PATTERNS(KAI_DEVICES, KAI_CONTAINER, UUID_ANNOTATION),
    .is_requested_by = is_requested_by,
    .claim = claim,
    .account = account,
    .rule = &kai_rule,
};
