/* How KAI places a pod: a share goes to the fullest shared card that has room, and else opens an
 * idle one; whole cards have to be idle. */
#include "scheme/kai_request.h"
#include "scheme/nvidia_labels.h"
#include "scheme/rule_parts.h"
#include "scheme/slot_resources.h"

#include <inttypes.h>

struct request {
    struct kai_request share;
    int64_t whole_cards; /* 0 for a sharing pod */
};

/* Reservation pods come and go with their tenants, so the cards tell more than the count does. */
static enum resource_role role_of(const struct books *books, struct str resource)
{
    (void)books;
    return str_is(resource, NVIDIA_GPU) ? RESOURCE_RULED : RESOURCE_OTHER;
}

/* A node shows nothing of KAI until it has a tenant. */
static bool can_adopt(const struct books *books, const struct gpu_node *node)
{
    (void)books;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (node->node && str_is(pool->resource, NVIDIA_GPU) && pool->profile.len == 0)
            return pool->total.value > 0 && nvidia_replicas(node, pool).value == 1;
    return false;
}

static struct str describe(struct arena *arena, const struct kai_request *share)
{
    struct str size = share->mib.known ? format_size(arena, share->mib)
                                       : str_format(arena, "%" PRId64 "%% of the memory",
                                                    kai_share(share, AMOUNT_UNKNOWN).cores.value);
    return describe_share(arena, size, 0, share->devices);
}

static void read_demand(const struct books *books, struct demand *demand)
{
    struct request *request = ARENA_NEW(books->arena, struct request);
    demand->own = request;
    if (!kai_is_sharing_pod(demand->pod)) {
        request->whole_cards = MAX(saturated(pod_request(demand->pod, STR(NVIDIA_GPU))), 1);
        return;
    }
    request->share = kai_request_of(books->arena, demand->pod);
    if (!request->share.unreadable)
        demand->text = describe(books->arena, &request->share);
    VEC_PUSH(books->arena, &demand->not_checked, STR("KAI's queues and pod groups"));
    VEC_PUSH(books->arena, &demand->not_checked, STR("room for KAI's reservation pods"));
}

/* In the one measure that the node books. */
static int64_t load_of(const struct gpu *gpu)
{
    return gpu->total.mib.known ? gpu->allocated.mib.value : gpu->allocated.cores.value;
}

static struct measures need_on(const struct request *request, const struct gpu *gpu)
{
    if (request->whole_cards)
        return gpu->total;
    struct measures share = kai_share(&request->share, gpu->total.mib);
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
            TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "in use, and the pod wants a GPU to itself");
        else if (card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, -load_of(gpu)});
    }
    return candidates;
}

static enum outcome place(const struct books *books, const struct demand *demand,
                          struct trial *trial)
{
    (void)books;
    const struct request *request = demand->own;
    if (request->share.unreadable) {
        TRIAL_REFUSE(trial, NULL, CARD_KIND, "the pod's annotation %s is not valid",
                     request->share.unreadable);
        return OUTCOME_REFUSED;
    }
    int64_t count = request->whole_cards ? request->whole_cards : request->share.devices;
    enum outcome outcome = node_has_cards(trial, count);
    if (outcome != OUTCOME_FITS)
        return outcome;
    if (request->share.mib.known && !trial->node->booked.memory) {
        TRIAL_REFUSE(trial, NULL, CARD_UNREAD, "the size of its GPUs is not known");
        return OUTCOME_UNKNOWN;
    }

    outcome = grant_best(trial, find_candidates(request, trial), count);
    if (outcome != OUTCOME_FITS || trial->node->unplaced.len == 0)
        return outcome;
    TRIAL_REFUSE(trial, NULL, CARD_UNREAD, "it has a pod whose GPU is not known");
    return OUTCOME_UNKNOWN;
}

static struct str missed_scheduler(const struct books *books, const struct demand *demand,
                                   const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    if (!kai_is_sharing_pod(pod) || pod->node_name.len == 0)
        return (struct str){0};
    return missed_named_scheduler(books->arena, pod, node, KAI_SCHEDULER,
                                  kai_groups_of(books->arena, pod).len);
}

static struct str wrong_unit(const struct books *books, const struct demand *demand,
                             const struct gpu_node *node)
{
    const struct request *request = demand->own;
    if (request->share.unreadable)
        return str_format(books->arena,
                          "has an invalid annotation %s: write either " KAI_FRACTION
                          ", above 0 and below 1, or " KAI_MEMORY ", in MiB with no suffix",
                          request->share.unreadable);
    return unit_mistake(books->arena, node, STR(KAI_MEMORY), request->share.mib, 1);
}

static struct draft draft(const struct books *books, const struct gpu_node *node,
                          const struct wish *wish)
{
    (void)node;
    struct arena *arena = books->arena;
    struct draft draft = {.scheduler_name = STR(KAI_SCHEDULER)};
    VEC_PUSH(arena, &draft.labels, (struct pair){STR("kai.scheduler/queue"), STR("YOUR-QUEUE")});
    if (!wish->mib.known) {
        draft_number(arena, &draft.limits, STR(NVIDIA_GPU), wish->gpus);
        return draft;
    }
    if (wish->cores.value)
        return (struct draft){.refusal = STR("KAI does not share out compute")};
    draft_number(arena, &draft.annotations, STR(KAI_MEMORY), wish->mib.value);
    if (wish->gpus > 1)
        draft_number(arena, &draft.annotations, STR(KAI_DEVICES), wish->gpus);
    draft.remark = STR("in MiB");
    return draft;
}

const struct rule kai_rule = {
    .role_of = role_of,
    .can_adopt = can_adopt,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};
