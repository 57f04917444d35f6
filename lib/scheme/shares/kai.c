/* The KAI scheduler shares cards that NVIDIA's plugin advertises whole. A sharing pod has no GPU in
 * its resources: annotations state its share, and labels name a group for each card. So the API
 * tells which pods are on one card, and never its index: the shared cards are numbered first, in
 * the order of their pods, then those taken whole. */
#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/rule_parts.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

#define SCHEDULER "kai-scheduler"
#define GROUP_LABEL "runai-gpu-group"
#define MIG_LABEL "node-role.kubernetes.io/mig-enabled"

#define FRACTION "gpu-fraction"
#define MEMORY "gpu-memory"
#define DEVICES "gpu-fraction-num-devices"
#define CONTAINER "gpu-fraction-container-name"

/* On a reservation pod that has run. Despite its name, it holds a UUID. */
#define UUID_ANNOTATION "run.ai/reserve_for_gpu_index"

/* The scheduler rounds a card's size down to this. */
#define MIB_STEP 100

/* What a sharing pod asks for: the same share of each of some cards. */
struct portion {
    double fraction;   /* 0 if it asks for memory */
    struct amount mib; /* unknown if it asks for a fraction */
    int64_t devices;
    struct str container;
    const char *unreadable; /* the annotation at fault, if one is; the share is then unknown */
};

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    struct measures card;
    struct map card_of_group; /* to an index, as a size_t */
    size_t cards_taken;
};

/* A pod on one card has the plain label, and one on several a label for each. */
static bool names_group(const struct pair *label)
{
    return label->value.len &&
           (str_is(label->key, GROUP_LABEL) || str_matches(label->key, GROUP_LABEL "/*"));
}

static bool has_group(const struct pod *pod)
{
    FOR_EACH (const struct pair, label, pod->meta.labels)
        if (names_group(label))
            return true;
    return false;
}

static bool states_share(const struct pod *pod)
{
    return pairs_find(pod->meta.annotations, STR(FRACTION)) ||
           pairs_find(pod->meta.annotations, STR(MEMORY));
}

/* The annotations have no prefix, so by themselves they could be anyone's. */
static bool is_sharing(const struct pod *pod)
{
    return states_share(pod) && (str_is(pod->scheduler_name, SCHEDULER) || has_group(pod));
}

/* Such a pod takes a group's card from the device plugin, on behalf of the group's pods. Its
 * namespace, name and app label all depend on the release and its settings. */
static bool is_reservation(const struct pod *pod)
{
    return has_group(pod) && !states_share(pod) && pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU));
}

/* 0 unless it is a decimal number between 0 and 1. */
static double parse_fraction(struct str text)
{
    double fraction;
    bool is_decimal = !str_has_any_of(text, "xX \t\n\v\f\r") && str_to_double(text, &fraction);
    return is_decimal && fraction > 0 && fraction < 1 ? fraction : 0;
}

static struct portion portion_of(const struct pod *pod)
{
    pair_list annotations = pod->meta.annotations;
    const struct str *fraction = pairs_find(annotations, STR(FRACTION));
    const struct str *memory = pairs_find(annotations, STR(MEMORY));
    const struct str *devices = pairs_find(annotations, STR(DEVICES));
    struct portion portion = {
        .fraction = fraction ? parse_fraction(*fraction) : 0,
        .mib = memory ? parse_positive(*memory) : AMOUNT_UNKNOWN,
        .devices = devices ? parse_positive(*devices).value : 1,
        .container = pairs_get(annotations, STR(CONTAINER)),
    };
    if (portion.container.len == 0 && pod->containers.len)
        portion.container = pod->containers.items[0].name;

    if (fraction && (memory || portion.fraction <= 0))
        portion.unreadable = FRACTION;
    else if (!fraction && !portion.mib.known)
        portion.unreadable = MEMORY;
    else if (portion.devices == 0 || portion.devices > LEDGER_MAX_GPUS)
        portion.unreadable = DEVICES;
    if (portion.unreadable)
        portion.devices = 1;
    return portion;
}

/* Its memory on one card, and as cores the percentage of the card that this is. The
 * arithmetic is the scheduler's: a product of doubles is cut off, and a part is rounded up. */
static struct measures measure_portion(const struct portion *portion, struct amount card_mib)
{
    struct measures share = {0};
    if (portion->unreadable)
        return share;
    if (portion->mib.known) {
        struct amount hundredfold = amount_mul(portion->mib, amount_of(CORES_PER_CARD));
        share.mib = portion->mib;
        share.cores = amount_div(amount_add(hundredfold, amount_of(card_mib.value - 1)), card_mib);
        return share;
    }
    if (card_mib.known)
        share.mib = amount_of((int64_t)(portion->fraction * (double)card_mib.value));
    share.cores = amount_of((int64_t)(portion->fraction * 2 * CORES_PER_CARD + 1) / 2);
    return share;
}

/* Sorted, each once. */
static str_list groups_of(struct arena *arena, const struct pod *pod)
{
    str_list all = {0}, groups = {0};
    FOR_EACH (const struct pair, label, pod->meta.labels)
        if (names_group(label))
            VEC_PUSH(arena, &all, label->value);
    VEC_SORT(&all, str_compare_items);
    FOR_EACH (const struct str, group, all)
        if (group == all.items || !str_equal(*group, group[-1]))
            VEC_PUSH(arena, &groups, *group);
    return groups;
}

static bool asks_for_whole_cards(const struct pod *pod)
{
    return pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU)) && !is_reservation(pod);
}

static bool is_sharing_or_reservation(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return is_sharing(pod) || is_reservation(pod);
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
    struct portion portion = portion_of(pod);
    struct share share = {.pod = pod, .held = measure_portion(&portion, work->card.mib)};
    if (portion.container.len)
        VEC_PUSH(handle->scratch, &share.containers, portion.container);
    if (portion.unreadable)
        ledger_notice(handle->ledger, NOTICE_UNREADABLE_ANNOTATION, work->node, pod,
                      "its annotation %s is not valid, so its share is unknown",
                      portion.unreadable);
    work->node->may_hold_more |= !share.held.cores.known;

    str_list groups = groups_of(handle->scratch, pod);
    FOR_EACH (const struct str, group, groups)
        ledger_charge(handle->scratch, work->node, card_of(work, pod, *group), share);
    charge_unplaced(work, share, amount_of(portion.devices - (int64_t)groups.len));
}

/* After the sharing pods: a reservation counts only while none of them does. */
static void charge_reservation(struct accounting *work, const struct pod *pod)
{
    str_list groups = groups_of(work->handle->scratch, pod);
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

    for_pods(&work, is_sharing, charge_sharing);
    for_pods(&work, is_reservation, charge_reservation);
    for_pods(&work, asks_for_whole_cards, charge_whole_cards);
    ledger_set_share_unit(node, 1);
    map_free(&work.card_of_group);
}

/* Placement: a share goes to the fullest shared card that has room, and else opens an idle one;
 * whole cards have to be idle. */

struct request {
    struct portion portion;
    int64_t whole_cards; /* 0 for a sharing pod */
};

/* Reservation pods come and go with the sharing pods, so the cards tell more than the count does.
 */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    return str_is(resource, NVIDIA_GPU) ? RESOURCE_RULED : RESOURCE_OTHER;
}

/* A node shows nothing of KAI until it has a sharing pod. */
static bool can_adopt(const struct scheme_handle *handle, const struct gpu_node *node)
{
    (void)handle;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (node->node && str_is(pool->resource, NVIDIA_GPU) && pool->profile.len == 0)
            return pool->total.value > 0 && nvidia_replicas(node, pool).value == 1;
    return false;
}

/* The nodes, sorted, on which a DRA driver lists GPUs beside those of the device plugin. */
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
        if (str_contains(doc_text(doc_get(spec, "driver")), STR("gpu")) &&
            doc_first(doc_get(spec, "devices")))
            VEC_PUSH(handle->arena, nodes, node->meta.name);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    VEC_SORT(nodes, str_compare_items);
    return nodes;
}

static bool has_mig(const struct node *node)
{
    const struct str *label = pairs_find(node->meta.labels, STR(MIG_LABEL));
    if (label)
        return str_matches_any(*label, PATTERNS("1", "t", "T", "true", "True", "TRUE"));
    FOR_EACH (const struct pair, resource, node->allocatable)
        if (str_matches(resource->key, "nvidia.com/mig-*") && !str_is(resource->value, "0"))
            return true;
    return false;
}

/* The scheduler's PredicateByNodeResourcesType. To it, a pod that asks for MiB asks for no GPU. */
static struct str bars_node(const struct demand *demand, const struct node *node)
{
    const struct request *request = demand->own;
    const str_list *dra_nodes = demand->handle->state;
    if (!str_is(demand->pod->scheduler_name, SCHEDULER))
        return (struct str){0};
    if (!request->portion.mib.known && VEC_FIND(*dra_nodes, &node->meta.name, str_compare_items))
        return STR("KAI gives out no " NVIDIA_GPU " where a DRA driver lists GPUs");
    struct str strategy =
        has_mig(node) ? pairs_get(node->meta.labels, STR("nvidia.com/mig.strategy")) : STR("");
    if (str_is(strategy, "mixed"))
        return STR("KAI places only MIG pods on a node with the mixed MIG strategy");
    if (str_is(strategy, "single") && !request->whole_cards)
        return STR("KAI shares no GPU on a node with the single MIG strategy");
    return (struct str){0};
}

static void describe(struct demand *demand, const struct portion *portion)
{
    int64_t percent = measure_portion(portion, AMOUNT_UNKNOWN).cores.value;
    describe_share(demand, (struct wanted_share){portion->mib, percent, .cards = portion->devices});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct request *request = ARENA_NEW(handle->arena, struct request);
    demand->own = request;
    if (!is_sharing(demand->pod)) {
        request->whole_cards = MAX(saturated(pod_request(demand->pod, STR(NVIDIA_GPU))), 1);
        demand->text = demand->brief =
            request->whole_cards > LEDGER_MAX_AMOUNT
                ? STR("")
                : format_count(handle->arena, (size_t)request->whole_cards, "GPU");
        return;
    }
    request->portion = portion_of(demand->pod);
    if (!request->portion.unreadable)
        describe(demand, &request->portion);
    VEC_PUSH(handle->arena, &demand->not_checked, STR("room for KAI's reservation pods"));
}

/* In the one measure that the node tracks. */
static int64_t load_of(const struct gpu *gpu)
{
    return gpu->total.mib.known ? gpu->allocated.mib.value : gpu->allocated.cores.value;
}

static struct measures need_on(const struct request *request, const struct gpu *gpu)
{
    if (request->whole_cards)
        return gpu->total;
    struct measures share = measure_portion(&request->portion, gpu->total.mib);
    return gpu->total.mib.known ? (struct measures){.mib = amount_of(MAX(share.mib.value, 1))}
                                : (struct measures){.cores = amount_of(MAX(share.cores.value, 1))};
}

/* The plugin does not say which cards have failed, and hands out only the others. */
static candidate_list find_candidates(const struct request *request, struct trial *trial)
{
    candidate_list candidates = {0};
    int64_t failed =
        trial->is_empty && trial->node->gpus_are_down ? 0 : trial->node->unhealthy_count.value;
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        struct measures need = need_on(request, gpu);
        if (load_of(gpu) == 0 && failed-- > 0)
            TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
        else if (request->whole_cards && load_of(gpu))
            refuse_card_in_use(trial, gpu);
        else if (card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, -load_of(gpu)});
    }
    return candidates;
}

static bool lacks_size(const struct request *request, const struct gpu_node *node)
{
    return request->portion.mib.known && !node->tracked.memory;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    if (request->portion.unreadable) {
        TRIAL_REFUSE(trial, NULL, CARD_KIND, "the pod's annotation %s is not valid",
                     request->portion.unreadable);
        return OUTCOME_REFUSED;
    }
    int64_t count = request->whole_cards ? request->whole_cards : request->portion.devices;
    enum outcome outcome = node_has_cards(trial, count);
    if (outcome != OUTCOME_FITS)
        return outcome;
    if (lacks_size(request, trial->node))
        return refuse_node(trial, CARD_KIND,
                           STR("KAI places no pod by " MEMORY
                               " on a node that lacks the label " NVIDIA_GPU ".memory"));

    outcome = grant_best(trial, find_candidates(request, trial), count);
    if (outcome != OUTCOME_FITS || trial->node->unplaced.len == 0)
        return outcome;
    return doubt_node(trial, STR("it has a pod whose GPU is not known"));
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    if (!is_sharing(pod) || pod->node_name.len == 0)
        return (struct str){0};
    return missed_named_scheduler(demand->handle->arena, pod, node, SCHEDULER,
                                  groups_of(demand->handle->arena, pod).len);
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    const struct request *request = demand->own;
    if (request->portion.unreadable)
        return str_format(demand->handle->arena,
                          "has an invalid annotation %s: write either " FRACTION
                          ", above 0 and below 1, or " MEMORY ", in MiB with no suffix",
                          request->portion.unreadable);
    return unit_mistake(demand->handle->arena, node, STR(MEMORY), request->portion.mib, 1);
}

static const char *cure(const struct demand *demand, const struct gpu_node *node)
{
    return lacks_size(demand->own, node) ? "Label the node with " NVIDIA_GPU
                                           ".memory, the MiB of one card. Or ask by " FRACTION "."
                                         : NULL;
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    struct draft draft = {.scheduler_name = STR(SCHEDULER)};
    VEC_PUSH(arena, &draft.labels, (struct pair){STR("kai.scheduler/queue"), STR("YOUR-QUEUE")});
    if (!wanted->mib.known) {
        draft_number(arena, &draft.limits, STR(NVIDIA_GPU), wanted->gpus);
        return draft;
    }
    if (!node->tracked.memory)
        return (struct draft){STR(SIZE_IS_UNKNOWN), .is_unknown = true};
    if (wanted->cores.value)
        return (struct draft){.refusal = STR("KAI does not share out compute")};
    draft_number(arena, &draft.annotations, STR(MEMORY), wanted->mib.value);
    if (wanted->gpus > 1)
        draft_number(arena, &draft.annotations, STR(DEVICES), wanted->gpus);
    draft.remark = STR("in MiB");
    return draft;
}

static const struct rule rule = {
    .role_of = role_of,
    .can_adopt = can_adopt,
    .bars_node = bars_node,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .cure = cure,
    .draft = draft,
};

const struct scheme scheme_kai = {
    .name = "kai",
    .needs.node_traces.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.resources = PATTERNS(NVIDIA_GPU),
    .needs.pod.annotations = PATTERNS(FRACTION, MEMORY),
    .needs.annotations = PATTERNS(DEVICES, CONTAINER, UUID_ANNOTATION),
    .prepare = prepare,
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &rule,
};
