/* How the gpushare extender places a pod: all of its memory on the fullest card that has room.
 * ACK's scheduler adds compute shares, and a label that spreads a pod evenly over several cards. */
#include "scheme/gpushare.h"
#include "scheme/rule_parts.h"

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
    return node->booked.cores || node_label(node, ACK_MODE_LABEL).len;
}

/* kube-scheduler checks the node's totals before the extender is asked. */
static enum resource_role role_of(const struct books *books, struct str resource)
{
    (void)books;
    return str_is(resource, MEMORY) || str_is(resource, CORES) ? RESOURCE_COUNTED : RESOURCE_OTHER;
}

/* Empty unless all of the cluster's gpushare nodes count in one unit. */
static struct str request_text(const struct books *books, const struct request *request)
{
    int64_t unit = 0, cards = 1;
    FOR_EACH (const struct gpu_node, node, books->ledger->nodes) {
        if (node->scheme != scheme_gpushare.name || !node->total.mib.known)
            continue;
        if (unit && unit != mib_per_unit(node))
            return (struct str){0};
        unit = mib_per_unit(node);
        cards = is_ack(node) ? request->cards : cards;
    }
    if (!unit || request->units > LEDGER_MAX_AMOUNT)
        return (struct str){0};
    struct str memory = format_size(books->arena, amount_of(request->units * unit / cards));
    return describe_share(books->arena, memory, request->cores / cards, cards);
}

static void read_demand(const struct books *books, struct demand *demand)
{
    const struct pod *pod = demand->pod;
    struct request *request = ARENA_NEW(books->arena, struct request);
    demand->likeness = pairs_get(pod->meta.labels, STR(COUNT));
    request->units = saturated(pod_limit(pod, STR(MEMORY)));
    request->cores = saturated(pod_limit(pod, STR(CORES)));
    request->cards = MAX(amount_parse(demand->likeness).value, 1);
    demand->own = request;
    demand->text = request_text(books, request);
}

static candidate_list cards_with_room(struct trial *trial, struct measures need)
{
    int64_t sign = str_is(node_label(trial->node, ACK_POLICY_LABEL), "spread") ? 1 : -1;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        if (gpu->health == HEALTH_BAD)
            TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
        else if (card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates,
                     (struct candidate){gpu, need, sign * gpu->allocated.mib.value});
    }
    return candidates;
}

static enum outcome place(const struct books *books, const struct demand *demand,
                          struct trial *trial)
{
    (void)books;
    const struct request *request = demand->own;
    const struct gpu_node *node = trial->node;
    if (!node->gpu_count.known || !node->total.mib.known) {
        TRIAL_REFUSE(trial, NULL, CARD_UNREAD, "the number or size of its GPUs is not known");
        return OUTCOME_UNKNOWN;
    }
    int64_t cards = is_ack(node) ? request->cards : 1;
    if (cards > node->gpu_count.value || request->units % cards) {
        TRIAL_REFUSE(trial, NULL, CARD_COUNT,
                     "it cannot split the request evenly over %" PRId64 " GPUs", cards);
        return OUTCOME_REFUSED;
    }

    struct measures need = {.mib = amount_of(request->units / cards * mib_per_unit(node))};
    if (node->booked.cores && request->cores)
        need.cores = amount_of(request->cores / cards);
    if (is_ack(node))
        VEC_PUSH(trial->arena, &trial->not_checked, STR("ACK's limit of pods on one GPU"));
    return grant_best(trial, cards_with_room(trial, need), cards);
}

/* The extender has no scheduler name of its own, so only a bound pod shows that it was left out.
 * On a node with one card the plugin hands that card over all the same. */
static struct str missed_scheduler(const struct books *books, const struct demand *demand,
                                   const struct gpu_node *node)
{
    (void)books;
    const struct pod *pod = demand->pod;
    if (pod->node_name.len == 0 || node->gpu_count.value == 1 ||
        pairs_find(pod->meta.annotations, STR(INDEX_ANNOTATION)) ||
        pairs_find(pod->meta.annotations, STR(MEMORY_ANNOTATION)))
        return (struct str){0};
    return STR("missed the gpushare extender, so no GPU is chosen for it: leave nodeName out, and "
               "check that the scheduler is set up to call the extender");
}

static struct str wrong_unit(const struct books *books, const struct demand *demand,
                             const struct gpu_node *node)
{
    return unit_mistake(books->arena, node, STR(MEMORY), pod_limit(demand->pod, STR(MEMORY)),
                        mib_per_unit(node));
}

static struct draft draft(const struct books *books, const struct gpu_node *node,
                          const struct wish *wish)
{
    struct arena *arena = books->arena;
    if (wish->gpus > 1 && !is_ack(node))
        return (struct draft){.refusal = STR("gpushare gives a pod one GPU at most")};
    if (wish->cores.value && !node->booked.cores)
        return (struct draft){.refusal = STR("gpushare does not share out compute here")};

    struct draft draft = {0};
    int64_t mib = MAX(amount_or(wish->mib, largest_card_mib(node)).value, 1),
            unit = mib_per_unit(node);
    /* Each card's part has to be whole. */
    if (wish->gpus > 1)
        mib = (mib + unit - 1) / unit * unit * wish->gpus;
    draft_memory(arena, &draft, STR(MEMORY), mib, unit);
    if (wish->cores.value)
        draft_number(arena, &draft.limits, STR(CORES), wish->cores.value * wish->gpus);
    if (wish->gpus > 1)
        draft_number(arena, &draft.labels, STR(COUNT), wish->gpus);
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
