#include "scheme/vgpu/others.h"

#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/account.h"
#include "scheme/vgpu/rule.h"

#include <inttypes.h>

/* Cards are built in multiples of this, and register what is left for pods. */
#define NOMINAL_STEP_MIB 8192

#define NOT_EVALUATED "the rule for its kind of card is not evaluated"

static bool counts_percent(const struct vgpu_kind *kind)
{
    /* MetaX's scheduler does not hold a pod of its class "online" to the compute that is free. */
    return kind->core_unit == VGPU_CORES_PERCENT && kind->source != VGPU_METAX_REGISTER;
}

static bool has_sizes(const struct vgpu_kind *kind)
{
    return kind->mib_per_unit && !kind->lacks_memory;
}

struct amount others_mib_per_unit(const struct vgpu_kind *kind)
{
    return has_sizes(kind) && kind->sizing != VGPU_SIZE_MAY_BE_BYTES ? amount_of(kind->mib_per_unit)
                                                                     : AMOUNT_UNKNOWN;
}

/* Its memory is in MiB. */
static struct vgpu_ask least_ask(const struct vgpu_kind *kind, struct vgpu_request request)
{
    struct vgpu_ask ask = {.count = MAX(saturated(request.count), 1)};
    if (counts_percent(kind))
        ask.cores = MIN(saturated(request.cores), VGPU_ALL);
    if (!has_sizes(kind))
        return ask;
    if (kind->sizing == VGPU_SIZE_MAY_BE_BYTES && request.memory.value >= (int64_t)MIB)
        ask.memory = saturated(mib_of_bytes(request.memory));
    else if (kind->sizing != VGPU_SIZE_OF_ONE_CARD || ask.count == 1)
        ask.memory = saturated(amount_mul(request.memory, amount_of(kind->mib_per_unit)));
    ask.percentage = ask.memory ? 0 : VGPU_ALL;
    return ask;
}

void others_read_demand(struct demand *demand, const struct vgpu_kind *kind)
{
    struct arena *arena = demand->handle->arena;
    struct vgpu_demand *own = ARENA_NEW(arena, struct vgpu_demand);
    *own = (struct vgpu_demand){demand->pod, .other_kind = kind};
    FOR_EACH (const struct container, container, demand->pod->containers) {
        struct vgpu_request request = vgpu_request_of(container, &kind->resources);
        if (request.wants_card)
            VEC_PUSH(arena, &own->asks, least_ask(kind, request));
    }
    demand->own = own;
    if (has_sizes(kind))
        vgpu_describe(demand, own, amount_of(1));
    VEC_PUSH(arena, &demand->not_checked, STR("HAMi's rule for cards not NVIDIA's"));
}

/* Two kinds have one count if the device config gives it to both. */
static bool are_alike(const struct vgpu_kind *a, const struct vgpu_kind *b)
{
    return str_equal(a->resources.count, b->resources.count);
}

static bool is_of_kind(const struct gpu *gpu, const struct vgpu_kind *kind)
{
    return are_alike(((const struct vgpu_card *)gpu->own)->kind, kind);
}

static bool has_kind(const struct gpu_node *node, const struct vgpu_kind *wanted)
{
    FOR_EACH (const struct vgpu_kind *const, kind, ((const struct vgpu_node *)node->own)->kinds)
        if (are_alike(*kind, wanted))
            return true;
    return false;
}

static struct measures need_on(const struct vgpu_kind *kind, const struct vgpu_ask *ask,
                               const struct gpu *gpu)
{
    struct measures need = {amount_of(ask->memory), amount_of(ask->cores), amount_of(1)};
    int64_t size = gpu->total.mib.value;
    int64_t nominal = (size + NOMINAL_STEP_MIB - 1) / NOMINAL_STEP_MIB * NOMINAL_STEP_MIB;
    if (ask->percentage ||
        (kind->sizing == VGPU_SIZE_BY_TEMPLATE && ask->memory > size && ask->memory <= nominal))
        need.mib = gpu->total.mib;
    return need;
}

static bool may_take(struct trial *trial, const struct gpu *gpu, struct measures need)
{
    if (!card_is_healthy(trial, gpu))
        return false;
    if (gpu->is_cordoned)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "cordoned");
    else if (gpu->total.slots.known && gpu->allocated.slots.value >= gpu->total.slots.value)
        TRIAL_REFUSE(trial, gpu, CARD_SLOTS, "no slot free of %" PRId64, gpu->total.slots.value);
    else
        return card_has_room(trial, gpu, gpu->allocated, need);
    return false;
}

/* Adds the container's first cards that may do. False if there are too few. */
static bool pick_cards(const struct vgpu_kind *kind, const struct vgpu_ask *ask,
                       struct trial *trial, candidate_list *picks)
{
    int64_t count = 0;
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        struct measures need = need_on(kind, ask, gpu);
        if (count == ask->count || !is_of_kind(gpu, kind) || !may_take(trial, gpu, need))
            continue;
        VEC_PUSH(trial->arena, picks, (struct candidate){gpu, .need = need});
        count++;
    }
    return count == ask->count;
}

/* Each container is judged alone, since where the others go is up to the rule. */
enum outcome others_place(const struct vgpu_demand *demand, struct trial *trial)
{
    if (!has_kind(trial->node, demand->other_kind))
        return refuse_node(trial, CARD_KIND, STR("its cards are of another vendor or chip"));
    enum outcome outcome = node_has_cards(trial, 1);
    if (outcome != OUTCOME_FITS)
        return outcome;
    candidate_list picks = {0};
    FOR_EACH (const struct vgpu_ask, ask, demand->asks)
        if (node_has_cards(trial, ask->count) != OUTCOME_FITS ||
            !pick_cards(demand->other_kind, ask, trial, &picks))
            return OUTCOME_REFUSED;

    trial->reasons.len = 0;
    trial->refusals = 0;
    /* An emptied node is asked only whether waiting could help, and what the pod would take. */
    if (trial->is_empty && !trial->new_node) {
        FOR_EACH (const struct candidate, pick, picks)
            trial_grant(trial, pick->gpu, pick->need);
        return OUTCOME_FITS;
    }
    return leave_open(trial, STR(NOT_EVALUATED));
}

/* No replica is ever promised, so the draft is only there to be refused. */
struct draft others_draft(struct arena *arena, const struct vgpu_kind *kind,
                          const struct gpu_request *wanted)
{
    if (kind->resources.count.len == 0 || (wanted->mib.known && !has_sizes(kind)) ||
        (wanted->cores.value && !counts_percent(kind)))
        return (struct draft){STR(NOT_EVALUATED), .is_unknown = true};
    struct vgpu_resources names = kind->resources;
    names.percentage = (struct str){0};
    return vgpu_draft(arena, wanted, &names, amount_of(kind->mib_per_unit));
}
