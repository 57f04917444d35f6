/* gpushare's extender puts all of a pod's memory on the fullest card that has room. ACK's scheduler
 * adds compute shares, and a label that spreads a pod evenly over several cards. */
#include "scheme/rule_parts.h"
#include "scheme/shares/gpushare.h"

#include <inttypes.h>

#define ACK_MODE_LABEL "ack.node.gpu.schedule"
#define ACK_POLICY_LABEL "ack.node.gpu.placement"

struct request {
    int64_t units, cores, cards; /* the first two over all cards */
};

static int64_t mib_per_unit(const struct gpu_node *node)
{
    return node->counts_in_gib ? MIB_PER_GIB : 1;
}

static bool is_ack(const struct gpu_node *node)
{
    return node->tracked.cores || node_label(node, ACK_MODE_LABEL).len;
}

/* kube-scheduler checks the node's totals before the extender is asked. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    return str_is(resource, GPUSHARE_MEMORY) || str_is(resource, GPUSHARE_CORES) ? RESOURCE_COUNTED
                                                                                 : RESOURCE_OTHER;
}

/* What any of the cluster's gpushare nodes does. */
struct fleet_traits {
    bool counts_in_gib, counts_in_mib, has_ack;
};

static const struct fleet_traits *traits_of(const struct scheme_handle *handle)
{
    if (*handle->memo)
        return *handle->memo;
    struct fleet_traits *traits = *handle->memo = ARENA_NEW(handle->arena, struct fleet_traits);
    FOR_EACH (const struct gpu_node, node, handle->ledger->nodes) {
        if (node->scheme != handle->scheme->name || !node->total.mib.known)
            continue;
        traits->counts_in_gib |= node->counts_in_gib;
        traits->counts_in_mib |= !node->counts_in_gib;
        traits->has_ack |= is_ack(node);
    }
    return traits;
}

/* Empty unless all of the cluster's gpushare nodes count in one unit. */
static void describe(struct demand *demand, const struct request *request)
{
    const struct fleet_traits *traits = traits_of(demand->handle);
    int64_t unit = traits->counts_in_gib ? MIB_PER_GIB : 1,
            cards = traits->has_ack ? request->cards : 1;
    if (traits->counts_in_gib != traits->counts_in_mib && request->units <= LEDGER_MAX_AMOUNT)
        describe_share(demand, (struct wanted_share){amount_of(request->units * unit / cards),
                                                     .cores = request->cores / cards, cards});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    const struct pod *pod = demand->pod;
    struct request *request = ARENA_NEW(handle->arena, struct request);
    struct str cards = pairs_get(pod->meta.labels, STR(GPUSHARE_COUNT));
    request->units = saturated(pod_limit(pod, STR(GPUSHARE_MEMORY)));
    request->cores = saturated(pod_limit(pod, STR(GPUSHARE_CORES)));
    request->cards = MAX(amount_parse(cards).value, 1);
    demand->own = request;
    demand->likeness = cards;
    describe(demand, request);
}

static candidate_list cards_with_room(struct trial *trial, struct measures need)
{
    int64_t sign = str_is(node_label(trial->node, ACK_POLICY_LABEL), "spread") ? 1 : -1;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus)
        if (card_is_healthy(trial, gpu) && card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates,
                     (struct candidate){gpu, need, sign * gpu->allocated.mib.value});
    return candidates;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    const struct gpu_node *node = trial->node;
    if (!node->gpu_count.known || !node->total.mib.known)
        return doubt_node(trial, STR("the number or size of its GPUs is not known"));
    int64_t cards = is_ack(node) ? request->cards : 1;
    if (cards > node->gpu_count.value || request->units % cards) {
        TRIAL_REFUSE(trial, NULL, CARD_COUNT,
                     "it cannot split the request evenly over %" PRId64 " GPUs", cards);
        return OUTCOME_REFUSED;
    }

    struct measures need = {.mib = amount_of(request->units / cards * mib_per_unit(node))};
    if (node->tracked.cores && request->cores)
        need.cores = amount_of(request->cores / cards);
    if (is_ack(node))
        VEC_PUSH(trial->arena, &trial->not_checked, STR("ACK's limit of pods on one GPU"));
    return grant_best(trial, cards_with_room(trial, need), cards);
}

/* The extender has no scheduler name of its own, so only a bound pod shows that it was left out.
 * On a node with one card the plugin hands that card over all the same. */
static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    if (pod->node_name.len == 0 || node->gpu_count.value == 1 ||
        pairs_find(pod->meta.annotations, STR(GPUSHARE_INDEX)) ||
        pairs_find(pod->meta.annotations, STR(ACK_MEMORY_GRANTS)))
        return (struct str){0};
    return STR("missed the gpushare extender, so no GPU is chosen for it: leave nodeName out, and "
               "check that the scheduler is set up to call the extender");
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    return unit_mistake(demand->handle->arena, node, STR(GPUSHARE_MEMORY),
                        pod_limit(demand->pod, STR(GPUSHARE_MEMORY)), mib_per_unit(node));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    if (wanted->gpus > 1 && !is_ack(node))
        return (struct draft){.refusal = STR("gpushare gives a pod one GPU at most")};
    if (wanted->cores.value && !node->tracked.cores)
        return (struct draft){.refusal = STR("gpushare does not share out compute here")};

    struct draft draft = {0};
    int64_t mib = MAX(amount_or(wanted->mib, largest_card_mib(node)).value, 1);
    int64_t unit = mib_per_unit(node);
    /* Each card's part has to be whole. */
    if (wanted->gpus > 1)
        mib = (mib + unit - 1) / unit * unit * wanted->gpus;
    draft_memory(arena, &draft, STR(GPUSHARE_MEMORY), mib, unit);
    if (wanted->cores.value)
        draft_number(arena, &draft.limits, STR(GPUSHARE_CORES), wanted->cores.value * wanted->gpus);
    if (wanted->gpus > 1)
        draft_number(arena, &draft.labels, STR(GPUSHARE_COUNT), wanted->gpus);
    return draft;
}

const struct rule gpushare_rule = {
    .frees_terminating = true,
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};
