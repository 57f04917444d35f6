#include "scheme/shares/kai_rule.h"

#include "model/pod_group.h"
#include "scheme/rule_parts.h"
#include "scheme/shares/kai_request.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

#define MIG_LABEL "node-role.kubernetes.io/mig-enabled"

struct request {
    struct kai_portion portion;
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

static bool has_mig(const struct node *node)
{
    const struct str *label = pairs_find(node->meta.labels, STR(MIG_LABEL));
    if (label)
        return str_matches_any(*label, GO_TRUE);
    FOR_EACH (const struct pair, resource, node->allocatable)
        if (str_matches(resource->key, NVIDIA_MIG) && !str_is(resource->value, "0"))
            return true;
    return false;
}

/* The scheduler's PredicateByNodeResourcesType. To it, a pod that asks for MiB asks for no GPU. */
static struct str bars_node(const struct demand *demand, const struct node *node)
{
    const struct request *request = demand->own;
    const str_list *dra_nodes = demand->handle->state;
    if (!str_is(demand->pod->scheduler_name, KAI_SCHEDULER))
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

static void describe(struct demand *demand, const struct kai_portion *portion)
{
    int64_t percent = kai_measure_portion(portion, AMOUNT_UNKNOWN).cores.value;
    describe_share(demand, (struct wanted_share){portion->mib, percent, .cards = portion->devices});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct request *request = ARENA_NEW(handle->arena, struct request);
    demand->own = request;
    if (!kai_is_sharing(demand->pod)) {
        request->whole_cards = MAX(saturated(pod_request(demand->pod, STR(NVIDIA_GPU))), 1);
        demand->text = demand->brief =
            request->whole_cards > LEDGER_MAX_AMOUNT
                ? STR("")
                : format_count(handle->arena, (size_t)request->whole_cards, "GPU");
        return;
    }
    request->portion = kai_portion_of(demand->pod);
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
    struct measures share = kai_measure_portion(&request->portion, gpu->total.mib);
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
                           STR("KAI places no pod by " KAI_MEMORY
                               " on a node that lacks the label " NVIDIA_GPU ".memory"));

    outcome = grant_best(trial, find_candidates(request, trial), count);
    if (outcome != OUTCOME_FITS || trial->node->unplaced.len == 0)
        return outcome;
    return doubt_node(trial, STR("it has a pod whose GPU is not known"));
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    if (!kai_is_sharing(pod) || pod->node_name.len == 0)
        return (struct str){0};
    return missed_named_scheduler(demand->handle->arena, pod, node, KAI_SCHEDULER,
                                  kai_groups_of(demand->handle->arena, pod).len);
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    const struct request *request = demand->own;
    if (request->portion.unreadable)
        return str_format(demand->handle->arena,
                          "has an invalid annotation %s: write either " KAI_FRACTION
                          ", above 0 and below 1, or " KAI_MEMORY ", in MiB with no suffix",
                          request->portion.unreadable);
    return unit_mistake(demand->handle->arena, node, STR(KAI_MEMORY), request->portion.mib, 1);
}

static const char *cure(const struct demand *demand, const struct gpu_node *node)
{
    return lacks_size(demand->own, node) ? "Label the node with " NVIDIA_GPU
                                           ".memory, the MiB of one card. Or ask by " KAI_FRACTION
                                           "."
                                         : NULL;
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    struct draft draft = {.scheduler_name = STR(KAI_SCHEDULER)};
    VEC_PUSH(arena, &draft.labels, (struct pair){STR(KAI_QUEUE_LABEL), STR("YOUR-QUEUE")});
    if (!wanted->mib.known) {
        draft_number(arena, &draft.limits, STR(NVIDIA_GPU), wanted->gpus);
        return draft;
    }
    if (!node->tracked.memory)
        return (struct draft){STR(SIZE_IS_UNKNOWN), .is_unknown = true};
    if (wanted->cores.value)
        return (struct draft){.refusal = STR("KAI does not share out compute")};
    draft_number(arena, &draft.annotations, STR(KAI_MEMORY), wanted->mib.value);
    if (wanted->gpus > 1)
        draft_number(arena, &draft.annotations, STR(KAI_DEVICES), wanted->gpus);
    draft.remark = STR("in MiB");
    return draft;
}

const struct rule kai_rule = {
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
