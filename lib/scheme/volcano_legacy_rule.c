/* How Volcano's older gpu-share places a pod: its memory on the first card that has room, or for a
 * number of cards the first that have no pod. */
#include "scheme/rule_parts.h"
#include "scheme/volcano.h"

struct request {
    struct amount memory;
    int64_t cards;
};

static struct amount mib_per_unit(const struct gpu_node *node)
{
    return *(const struct amount *)node->own;
}

static enum resource_role role_of(const struct books *books, struct str resource)
{
    (void)books;
    return str_matches_any(resource, scheme_volcano_legacy.needs.pod.resources) ? RESOURCE_COUNTED
                                                                                : RESOURCE_OTHER;
}

static void read_demand(const struct books *books, struct demand *demand)
{
    struct request *request = ARENA_NEW(books->arena, struct request);
    request->memory = volcano_peak_limit(demand->pod, STR(VOLCANO_GPU_MEMORY));
    request->cards = saturated(volcano_peak_limit(demand->pod, STR(VOLCANO_GPU_NUMBER)));
    demand->own = request;
    VEC_PUSH(books->arena, &demand->not_checked, STR(VOLCANO_NOT_CHECKED));
}

static bool will_do(struct trial *trial, const struct gpu *gpu, struct measures need, bool is_busy)
{
    if (gpu->health == HEALTH_BAD)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
    else if (is_busy)
        TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "in use, and the pod wants a GPU to itself");
    else
        return card_has_room(trial, gpu, gpu->allocated, need);
    return false;
}

/* A pod that asks by number is charged no memory, so the trial counts such pods as slots. */
static enum outcome place(const struct books *books, const struct demand *demand,
                          struct trial *trial)
{
    (void)books;
    const struct request *request = demand->own;
    int64_t count = MAX(request->cards, 1);
    enum outcome outcome = node_has_cards(trial, count);
    if (outcome != OUTCOME_FITS)
        return outcome;
    struct measures need = {.mib = amount_of(0), .slots = amount_of(1)};
    if (saturated(request->memory)) {
        if (!trial->node->total.mib.known) {
            TRIAL_REFUSE(trial, NULL, CARD_UNREAD, "the size of its GPUs is not known");
            return OUTCOME_UNKNOWN;
        }
        need.mib = amount_of(saturated(amount_mul(request->memory, mib_per_unit(trial->node))));
    }

    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        gpu->allocated.slots = amount_or(gpu->allocated.slots, amount_of((int64_t)gpu->shares.len));
        if (will_do(trial, gpu, need, request->cards && gpu->allocated.slots.value))
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, 0});
    }
    return grant_best(trial, candidates, count);
}

static struct str missed_scheduler(const struct books *books, const struct demand *demand,
                                   const struct gpu_node *node)
{
    return missed_named_scheduler(books->arena, demand->pod, node, VOLCANO_SCHEDULER,
                                  pairs_find(demand->pod->meta.annotations, STR(VOLCANO_INDEX)));
}

static struct str wrong_unit(const struct books *books, const struct demand *demand,
                             const struct gpu_node *node)
{
    const struct request *request = demand->own;
    return unit_mistake(books->arena, node, STR(VOLCANO_GPU_MEMORY), request->memory,
                        MAX(mib_per_unit(node).value, 1));
}

static struct draft draft(const struct books *books, const struct gpu_node *node,
                          const struct wish *wish)
{
    struct amount card_mib = largest_card_mib(node);
    struct draft draft = {.scheduler_name = STR(VOLCANO_SCHEDULER)};
    if (wish->cores.value)
        draft.refusal = STR("Volcano's gpu-share does not share out compute");
    else if (wish->mib.known && !card_mib.known)
        draft.refusal = STR("the size of its GPUs is not known");
    else if (wish->mib.known && wish->gpus == 1)
        draft_memory(books->arena, &draft, STR(VOLCANO_GPU_MEMORY), wish->mib.value,
                     mib_per_unit(node).value);
    else if (amount_exceeds(wish->mib, card_mib))
        draft.refusal = str_format(books->arena, "its GPUs have %s each",
                                   format_size(books->arena, card_mib).ptr);
    else
        draft_number(books->arena, &draft.limits, STR(VOLCANO_GPU_NUMBER), wish->gpus);
    return draft;
}

const struct rule volcano_legacy_rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};
