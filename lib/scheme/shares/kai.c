/* The KAI scheduler shares cards that NVIDIA's plugin advertises whole. A sharing pod has no GPU in
 * its resources: annotations state its share, and labels name a group for each card. So the API
 * tells which pods are on one card, and never its index: the shared cards are numbered first, in
 * the order of their pods, then those taken whole. */
#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/shares/kai_request.h"
#include "scheme/shares/kai_rule.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

/* On a reservation pod that has run. Despite its name, it holds a UUID. */
#define UUID_ANNOTATION "run.ai/reserve_for_gpu_index"

/* The scheduler rounds a card's size down to this. */
#define MIB_STEP 100

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    struct measures card;
    struct map card_of_group; /* to an index, as a size_t */
    size_t cards_taken;
};

static bool asks_for_whole_cards(const struct pod *pod)
{
    return pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU)) && !kai_is_reservation(pod);
}

static bool is_sharing_or_reservation(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return kai_is_sharing(pod) || kai_is_reservation(pod);
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return is_sharing_or_reservation(handle, pod) || asks_for_whole_cards(pod);
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return node_has_pod(handle, node, is_sharing_or_reservation) ? PRESENCE_IN_USE : PRESENCE_NONE;
}

/* Without a size the scheduler works with 100 made-up MiB, which makes them percentages. */
static struct measures measure_card(const struct gpu_node *node)
{
    int64_t mib = nvidia_device_mib(node, STR(NVIDIA_GPU)).value / MIB_STEP * MIB_STEP;
    return mib ? (struct measures){.mib = amount_of(mib)}
               : (struct measures){.cores = amount_of(CORES_PER_CARD)};
}

static void list_cards(const struct accounting *work)
{
    const struct scheme_handle *handle = work->handle;
    struct gpu_node *node = work->node;
    struct gpu_set set = gpu_set_read(handle->scratch, node, PATTERNS(NVIDIA_GPU));
    bool is_advertised = set.pools.len;
    set.model = nvidia_model(node);
    gpu_set_spread(&set,
                   amount_or(nvidia_card_count(node), is_advertised ? set.slots : AMOUNT_UNKNOWN));
    if (is_advertised && set.slots_per_card.value != 1) {
        node->may_hold_more = true;
        set.doubt = "its labels and its " NVIDIA_GPU " disagree on the number of GPUs, so free "
                    "memory is unknown";
    }
    gpu_sets_begin(handle, node, set.offered);
    gpu_set_add(handle, node, &set, work->card);
    node->total.cores = amount_mul(node->gpu_count, work->card.cores);
}

/* NULL if none is left. Where their number is unknown, a card is listed once it is seen in use. */
static struct gpu *take_card(struct accounting *work)
{
    struct gpu_node *node = work->node;
    if (!node->gpu_count.known && node->gpus.len < LEDGER_MAX_GPUS) {
        struct gpu gpu = {(int64_t)node->gpus.len, .model = node->model, .total = work->card};
        ledger_add_gpu(work->handle->scratch, node, gpu);
    }
    return work->cards_taken < node->gpus.len ? &node->gpus.items[work->cards_taken++] : NULL;
}

/* NULL, with a notice, if the node has more groups than cards. */
static struct gpu *card_of(struct accounting *work, const struct pod *pod, struct str group)
{
    size_t *index = map_get(&work->card_of_group, group);
    if (index)
        return &work->node->gpus.items[*index];

    struct gpu *gpu = take_card(work);
    if (!gpu) {
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_GPU, work->node, pod,
                      "the node has no GPU left for its group %.*s", STR_ARG(group));
        return NULL;
    }
    index = ARENA_NEW(work->handle->scratch, size_t);
    *index = (size_t)gpu->index;
    map_put(&work->card_of_group, group, index);
    return gpu;
}

/* So many times the share, on cards that are not known. */
static void charge_unplaced(const struct accounting *work, struct share share, struct amount times)
{
    if (times.known && times.value <= 0)
        return;
    share.held.mib = ledger_bounded(amount_mul(share.held.mib, times));
    share.held.cores = ledger_bounded(amount_mul(share.held.cores, times));
    ledger_charge(work->handle->scratch, work->node, NULL, share);
}

static void charge_sharing(struct accounting *work, const struct pod *pod)
{
    const struct scheme_handle *handle = work->handle;
    struct kai_portion portion = kai_portion_of(pod);
    struct share share = {.pod = pod, .held = kai_measure_portion(&portion, work->card.mib)};
    if (portion.container.len)
        VEC_PUSH(handle->scratch, &share.containers, portion.container);
    if (portion.unreadable)
        ledger_notice(handle->ledger, NOTICE_UNREADABLE_ANNOTATION, work->node, pod,
                      "its annotation %s is not valid, so its share is unknown",
                      portion.unreadable);
    work->node->may_hold_more |= !share.held.cores.known;

    str_list groups = kai_groups_of(handle->scratch, pod);
    FOR_EACH (const struct str, group, groups)
        ledger_charge(handle->scratch, work->node, card_of(work, pod, *group), share);
    charge_unplaced(work, share, amount_of(portion.devices - (int64_t)groups.len));
}

/* After the sharing pods: a reservation counts only while none of them does. */
static void charge_reservation(struct accounting *work, const struct pod *pod)
{
    str_list groups = kai_groups_of(work->handle->scratch, pod);
    struct gpu *gpu = card_of(work, pod, groups.items[0]);
    if (!gpu)
        return;
    gpu->keeper = pod;
    gpu->uuid = str_or(gpu->uuid, pairs_get(pod->meta.annotations, STR(UUID_ANNOTATION)));
    if (gpu->shares.len == 0)
        gpu->reserved = work->card;
}

/* Such a pod's cards are in no group, and nothing else tells the remaining ones apart. */
static void charge_whole_cards(struct accounting *work, const struct pod *pod)
{
    const struct scheme_handle *handle = work->handle;
    struct amount left = ledger_bounded(pod_request(pod, STR(NVIDIA_GPU)));
    struct share share = {
        .pod = pod,
        .containers = containers_asking(handle->scratch, pod, PATTERNS(NVIDIA_GPU)),
        .held = {.mib = work->card.mib, .cores = amount_of(CORES_PER_CARD)},
    };
    if (!left.known) {
        work->node->may_hold_more = true;
        ledger_notice(handle->ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, pod,
                      "its " NVIDIA_GPU " is malformed or out of range, and was not counted");
    }
    for (; left.value > 0; left.value--) {
        struct gpu *gpu = take_card(work);
        if (!gpu)
            break;
        ledger_charge(handle->scratch, work->node, gpu, share);
    }
    charge_unplaced(work, share, left);
}

static void for_pods(struct accounting *work, bool (*test)(const struct pod *pod),
                     void (*charge)(struct accounting *work, const struct pod *pod))
{
    pod_list pods = work->node->pods;
    for (size_t i = 0; i < pods.len; i++)
        if (test(pods.items[i]))
            charge(work, pods.items[i]);
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    struct accounting work = {.handle = handle, .node = node, .card = measure_card(node)};
    node->numbers_cards_itself = true;
    node->tracked = (struct tracking){
        .memory = work.card.mib.known,
        .cores = work.card.cores.known,
        .per_card = true,
    };
    if (node->node)
        list_cards(&work);
    if (node->node && !node->tracked.memory)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "it lacks a readable label " NVIDIA_GPU ".memory, so shares are in percent");

    for_pods(&work, kai_is_sharing, charge_sharing);
    for_pods(&work, kai_is_reservation, charge_reservation);
    for_pods(&work, asks_for_whole_cards, charge_whole_cards);
    ledger_set_share_unit(node, 1);
    map_free(&work.card_of_group);
}

/* For the rule: the nodes, sorted, on which a DRA driver lists GPUs beside those of the device
 * plugin. */
static const void *prepare(const struct scheme_handle *handle)
{
    str_list *nodes = ARENA_NEW(handle->arena, str_list);
    struct arena scratch = {0};
    MAP_FOR_EACH (const struct unstructured, slice, &handle->snapshot->objects[KIND_UNSTRUCTURED]) {
        const struct node *node = str_is(slice->list, DRA_SLICE_LIST)
                                      ? snapshot_node(handle->snapshot, slice->node)
                                      : NULL;
        if (!node || !resource_amount(node->allocatable, STR(NVIDIA_GPU)).value)
            continue;
        const struct doc *spec = doc_get(unstructured_body(&scratch, &slice->meta), "spec");
        if (str_contains(doc_text_at(spec, "driver"), STR("gpu")) &&
            doc_first(doc_get(spec, "devices")))
            VEC_PUSH(handle->arena, nodes, node->meta.name);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    VEC_SORT(nodes, str_compare_items);
    return nodes;
}

const struct scheme scheme_kai = {
    .name = "kai",
    .needs.node_traces.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.annotations = PATTERNS(KAI_FRACTION, KAI_MEMORY),
    .needs.annotations = PATTERNS(KAI_DEVICES, KAI_CONTAINER, UUID_ANNOTATION),
    .prepare = prepare,
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &kai_rule,
};
