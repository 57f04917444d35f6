/* How koord-scheduler places a pod: equal amounts on distinct cards, the emptiest first. */
#include "scheme/figures.h"
#include "scheme/koordinator_request.h"
#include "scheme/rule_parts.h"
#include "scheme/slot_resources.h"

#include <inttypes.h>

/* The scheduler renames the deprecated resources before it counts them. */
static enum resource_role role_of(const struct books *books, struct str resource)
{
    (void)books;
    if (str_is(resource, NVIDIA_GPU))
        return RESOURCE_COUNTED;
    if (!str_matches_any(resource, koordinator_resources))
        return RESOURCE_OTHER;
    return str_starts_with(resource, STR(KOORDINATOR_PREFIX)) ? RESOURCE_COUNTED : RESOURCE_RULED;
}

static struct amount whole_mib(struct amount bytes)
{
    return mib_of_bytes(amount_add(bytes, amount_of(MIB - 1)));
}

static struct str describe(struct arena *arena, const struct koordinator_request *request)
{
    struct koordinator_amounts each = request->per_gpu;
    struct str memory = each.bytes.value
                            ? format_size(arena, whole_mib(each.bytes))
                            : str_format(arena, "%" PRId64 "%% of the memory", each.ratio.value);
    return describe_share(arena, memory, each.cores.value, request->gpu_count.value);
}

static void read_demand(const struct books *books, struct demand *demand)
{
    struct koordinator_request *request = ARENA_NEW(books->arena, struct koordinator_request);
    *request = koordinator_request_of(demand->pod);
    demand->own = request;
    if (request->gpu_count.value > 0 && whole_mib(request->per_gpu.bytes).known)
        demand->text = describe(books->arena, request);
    VEC_PUSH(books->arena, &demand->not_checked,
             STR("Koordinator's reservations, elastic quotas, gangs and device topology"));
}

/* A ratio is rounded down as the ledger has it, so that 100 of them fill a card. */
static struct measures need_on(struct koordinator_amounts each, const struct gpu *gpu)
{
    struct amount card_bytes = amount_mul(gpu->total.mib, amount_of(MIB));
    struct amount mib = each.bytes.value ? whole_mib(each.bytes)
                                         : mib_of_bytes(koordinator_bytes(each, card_bytes));
    return (struct measures){amount_of(saturated(mib)), .cores = amount_of(saturated(each.cores))};
}

static enum outcome place(const struct books *books, const struct demand *demand,
                          struct trial *trial)
{
    (void)books;
    const struct koordinator_request *request = demand->own;
    if (!request->gpu_count.known) {
        TRIAL_REFUSE(trial, NULL, CARD_KIND, "Koordinator refuses such a request");
        return OUTCOME_REFUSED;
    }
    enum outcome outcome = node_has_cards(trial, request->gpu_count.value);
    if (outcome != OUTCOME_FITS)
        return outcome;

    bool is_in_doubt = false;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        struct measures need = need_on(request->per_gpu, gpu);
        int64_t load = amount_percent(gpu->allocated.mib, gpu->total.mib).value;
        if (gpu->health == HEALTH_BAD) {
            TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
        } else if (!gpu->total.mib.known) {
            TRIAL_REFUSE(trial, gpu, CARD_UNREAD, "of unknown size");
            is_in_doubt = true;
        } else if (card_has_room(trial, gpu, gpu->allocated, need)) {
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, load});
        }
    }
    outcome = grant_best(trial, candidates, request->gpu_count.value);
    return outcome == OUTCOME_REFUSED && is_in_doubt ? OUTCOME_UNKNOWN : outcome;
}

static struct str missed_scheduler(const struct books *books, const struct demand *demand,
                                   const struct gpu_node *node)
{
    return missed_named_scheduler(
        books->arena, demand->pod, node, KOORDINATOR_SCHEDULER,
        pairs_find(demand->pod->meta.annotations, STR(KOORDINATOR_ALLOCATION)));
}

static struct str wrong_unit(const struct books *books, const struct demand *demand,
                             const struct gpu_node *node)
{
    (void)books, (void)node;
    const struct koordinator_request *request = demand->own;
    if (request->gpu_count.known)
        return (struct str){0};
    return STR("asks for an amount that Koordinator refuses: its resources count percent of a GPU, "
               "and above 100 only whole GPUs");
}

static struct draft draft(const struct books *books, const struct gpu_node *node,
                          const struct wish *wish)
{
    (void)node;
    struct arena *arena = books->arena;
    struct draft draft = {.scheduler_name = STR(KOORDINATOR_SCHEDULER)};
    if (wish->mib.known)
        VEC_PUSH(arena, &draft.limits,
                 (struct pair){STR(KOORDINATOR_PREFIX "gpu-memory"),
                               str_format(arena, "%" PRId64 "Mi", wish->mib.value * wish->gpus)});
    else
        draft_number(arena, &draft.limits, STR(KOORDINATOR_PREFIX "gpu-memory-ratio"),
                     KOORDINATOR_PER_GPU * wish->gpus);
    if (wish->cores.value)
        draft_number(arena, &draft.limits, STR(KOORDINATOR_PREFIX "gpu-core"),
                     wish->cores.value * wish->gpus);
    if (wish->gpus > 1 && wish->mib.known) {
        draft_number(arena, &draft.limits, STR(KOORDINATOR_PREFIX "gpu.shared"), wish->gpus);
        draft.remark = STR("over all of its GPUs");
    }
    return draft;
}

const struct rule koordinator_rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};
