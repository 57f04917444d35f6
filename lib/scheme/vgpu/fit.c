/* How HAMi and Volcano choose cards. */
#include "scheme/rule_parts.h"
#include "scheme/vgpu/rule.h"

#include <inttypes.h>

#define SCORE_SCALE (INT64_C(1) << 20)

/* A card, as the pod's containers so far leave it. */
struct load {
    struct measures allocated;
    struct mig_layout layout;
};

/* The work on one pod. Loads are in step with the node's cards. */
struct fitting {
    const struct vgpu_demand *demand;
    struct trial *trial;
    struct load *loads;
    bool is_in_doubt; /* a card was passed over for what is not known of it */
};

static struct load *load_of(const struct fitting *fitting, const struct gpu *gpu)
{
    return &fitting->loads[gpu - fitting->trial->node->gpus.items];
}

static bool is_part_of(struct str item, struct str text)
{
    for (size_t i = 0; i + item.len <= text.len; i++)
        if (str_equal_ignoring_case(item, str_slice(text, i, i + item.len)))
            return true;
    return false;
}

static bool any_matches(str_list items, struct str text, bool (*test)(struct str, struct str))
{
    FOR_EACH (const struct str, item, items)
        if (test(*item, text))
            return true;
    return false;
}

static bool selects(const struct vgpu_selector *selector, struct str text,
                    bool (*test)(struct str, struct str))
{
    return (selector->allowed.len == 0 || any_matches(selector->allowed, text, test)) &&
           !any_matches(selector->avoided, text, test);
}

static bool is_suitable(const struct fitting *fitting, const struct gpu *gpu)
{
    const struct vgpu_demand *demand = fitting->demand;
    const struct vgpu_card *card = gpu->own;
    struct trial *trial = fitting->trial;
    if (!card->kind->is_nvidia)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "of another vendor");
    else if (demand->heeds_health && gpu->health == HEALTH_BAD)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
    else if (gpu->is_cordoned)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "cordoned");
    else if (!selects(&demand->types, card->type, is_part_of))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "of a type that the pod excludes");
    else if (demand->modes.len && !str_contains(demand->modes, card->mode))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "in %.*s mode", STR_ARG(card->mode));
    else if (!selects(&demand->uuids, gpu->uuid, str_equal))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "excluded by UUID");
    else
        return true;
    return false;
}

static bool has_room(const struct fitting *fitting, const struct gpu *gpu, struct measures need)
{
    struct trial *trial = fitting->trial;
    struct measures used = load_of(fitting, gpu)->allocated;
    int64_t all_cores = gpu->total.cores.value;
    bool wants_all = fitting->demand->wants_idle_cards ||
                     (all_cores == VGPU_ALL && need.cores.value == VGPU_ALL);
    if (used.slots.value >= gpu->total.slots.value)
        TRIAL_REFUSE(trial, gpu, CARD_SLOTS, "no slot free of %" PRId64, gpu->total.slots.value);
    else if (!card_has_room(trial, gpu, used, need))
        return false;
    else if (wants_all && used.slots.value)
        refuse_card_in_use(trial, gpu);
    else if (all_cores && used.cores.value == all_cores)
        TRIAL_REFUSE(trial, gpu, CARD_CORES, "0%% of compute free");
    else
        return true;
    return false;
}

/* Rounds the need up to the instance that it takes from the layout. */
static bool cut_instance(struct fitting *fitting, const struct gpu *gpu, struct mig_layout *layout,
                         struct measures *need)
{
    if (!mig_largest_free_mib(layout).known) {
        fitting->is_in_doubt = true;
        TRIAL_REFUSE(fitting->trial, gpu, CARD_UNREAD, "cut in a way that is not known");
        return false;
    }
    const struct mig_piece *piece = mig_take_fitting(layout, need->mib.value);
    if (!piece) {
        TRIAL_REFUSE(fitting->trial, gpu, CARD_LAYOUT, "no MIG instance that large free");
        return false;
    }
    need->mib = amount_of(piece->mib);
    need->cores = amount_or(piece->cores, need->cores);
    return true;
}

static struct measures need_on(const struct vgpu_ask *ask, const struct gpu *gpu)
{
    const struct vgpu_card *card = gpu->own;
    struct amount units = amount_of(ask->memory);
    if (ask->memory == 0)
        units =
            amount_div(amount_mul(card->memory, amount_of(ask->percentage)), amount_of(VGPU_ALL));
    return (struct measures){amount_of(saturated(amount_mul(units, card->mib_per_unit))),
                             amount_of(ask->cores), amount_of(1)};
}

static int64_t scaled(struct amount part, struct amount whole)
{
    return whole.value ? saturated(part) * SCORE_SCALE / whole.value : 0;
}

/* Among cards with the same score, both schedulers take the last. */
static int64_t rank_of(const struct fitting *fitting, const struct gpu *gpu)
{
    struct measures used = load_of(fitting, gpu)->allocated;
    int64_t score = scaled(used.slots, gpu->total.slots) + scaled(used.cores, gpu->total.cores) +
                    scaled(used.mib, gpu->total.mib);
    enum vgpu_order order = fitting->demand->order;
    score = order == VGPU_LAST_FIRST ? 0 : MIN(score, LEDGER_MAX_AMOUNT);
    return (order == VGPU_FULLEST_FIRST ? -score : score) * LEDGER_MAX_GPUS - gpu->index;
}

/* A MIG card is a candidate once for each instance that it could give, up to the count. */
static void add_instances(struct fitting *fitting, struct candidate candidate, int64_t count,
                          candidate_list *candidates)
{
    struct load *load = load_of(fitting, candidate.gpu), before = *load;
    for (int64_t i = 0; i < count; i++) {
        struct measures need = candidate.need;
        if (!has_room(fitting, candidate.gpu, need) ||
            !cut_instance(fitting, candidate.gpu, &load->layout, &need))
            break;
        load->allocated = measures_add(load->allocated, need);
        VEC_PUSH(fitting->trial->arena, candidates, candidate);
    }
    *load = before;
}

static void add_candidates(struct fitting *fitting, const struct vgpu_ask *ask, struct gpu *gpu,
                           candidate_list *candidates)
{
    struct candidate candidate = {gpu, .need = need_on(ask, gpu)};
    if (!has_room(fitting, gpu, candidate.need))
        return;
    candidate.rank = rank_of(fitting, gpu);
    if (gpu->is_partitioned)
        add_instances(fitting, candidate, ask->count, candidates);
    else
        VEC_PUSH(fitting->trial->arena, candidates, candidate);
}

static int64_t numa_of(const struct candidate *candidate)
{
    return ((const struct vgpu_card *)candidate->gpu->own)->numa;
}

/* Keeps those of the first NUMA node that has enough. */
static bool keep_one_numa_node(candidate_list *candidates, int64_t count)
{
    FOR_EACH (const struct candidate, first, *candidates) {
        int64_t numa = numa_of(first), alike = 0;
        FOR_EACH (const struct candidate, other, *candidates)
            alike += numa_of(other) == numa;
        if (alike >= count) {
            VEC_KEEP(struct candidate, other, candidates, numa_of(other) == numa);
            return true;
        }
    }
    return false;
}

static bool fit_container(struct fitting *fitting, const struct vgpu_ask *ask)
{
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, fitting->trial->node->gpus)
        if (is_suitable(fitting, gpu))
            add_candidates(fitting, ask, gpu, &candidates);
    if ((int64_t)candidates.len < ask->count)
        return false;

    candidates_sort(&candidates);
    if (fitting->demand->wants_one_numa_node && !keep_one_numa_node(&candidates, ask->count)) {
        TRIAL_REFUSE(fitting->trial, NULL, CARD_LAYOUT, "no NUMA node has enough GPUs with room");
        return false;
    }
    candidates.len = (size_t)ask->count;
    FOR_EACH (struct candidate, chosen, candidates) {
        struct load *load = load_of(fitting, chosen->gpu);
        if (chosen->gpu->is_partitioned)
            cut_instance(fitting, chosen->gpu, &load->layout, &chosen->need);
        load->allocated = measures_add(load->allocated, chosen->need);
    }
    return true;
}

/* An added pod's grant holds the geometry that it chose, and the bits that it took. */
static struct mig_layout layout_of(const struct trial *trial, const struct gpu *gpu)
{
    const struct vgpu_card *card = gpu->own;
    struct mig_layout layout = card->uncut;
    FOR_EACH (const struct vgpu_cut, cut, card->cuts)
        if (gpu_has_pod(gpu, cut->pod))
            mig_merge(&layout, &cut->layout);
    for (const struct card_grant *grant = trial->earlier_grants; grant && gpu->is_partitioned;
         grant = grant->next)
        if (grant->index == gpu->index)
            mig_merge(&layout, &(struct mig_layout){.in_use = grant->own, .taken = grant->part});
    return layout;
}

static struct load *loads_of(const struct trial *trial)
{
    struct load *loads = arena_array(trial->arena, trial->node->gpus.len, sizeof *loads);
    FOR_EACH (const struct gpu, gpu, trial->node->gpus)
        loads[gpu - trial->node->gpus.items] = (struct load){gpu->allocated, layout_of(trial, gpu)};
    return loads;
}

/* The pod is charged the most that it holds of a card at any one time. */
static bool fit_pod(struct fitting *fitting)
{
    struct trial *trial = fitting->trial;
    struct load *lasting = loads_of(trial);
    VEC(struct load *) stages = {0};
    FOR_EACH (const struct vgpu_ask, ask, fitting->demand->asks) {
        fitting->loads =
            ask->is_transient ? *VEC_PUSH(trial->arena, &stages, loads_of(trial)) : lasting;
        if (!fit_container(fitting, ask))
            return false;
    }
    for (size_t i = 0; i < trial->node->gpus.len; i++) {
        struct gpu *gpu = &trial->node->gpus.items[i];
        struct measures peak = lasting[i].allocated;
        for (size_t stage = 0; stage < stages.len; stage++)
            peak = measures_combine(peak, stages.items[stage][i].allocated, amount_max);
        struct measures held = measures_combine(peak, gpu->allocated, amount_sub);
        if (held.slots.value == 0)
            continue;
        uint64_t taken = lasting[i].layout.taken & ~layout_of(trial, gpu).taken;
        struct card_grant *grant = trial_grant(trial, gpu, held);
        grant->own = lasting[i].layout.in_use;
        grant->part = taken;
    }
    return true;
}

static enum outcome judge_other_kind(struct trial *trial, const struct vgpu_kind *kind)
{
    FOR_EACH (const struct gpu, gpu, trial->node->gpus)
        if (((const struct vgpu_card *)gpu->own)->kind == kind)
            return doubt_node(trial, STR("the rule for its kind of card is not evaluated"));
    return refuse_node(trial, CARD_KIND, STR("its cards are of another vendor"));
}

/* Only MIG gives a container two shares of one card. */
static int64_t least_cards(const struct vgpu_demand *demand, const struct gpu_node *node)
{
    int64_t count = 1;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned)
            return count;
    FOR_EACH (const struct vgpu_ask, ask, demand->asks)
        count = MAX(count, ask->count);
    return count;
}

enum outcome vgpu_place(const struct demand *demand, struct trial *trial)
{
    struct fitting fitting = {.demand = demand->own, .trial = trial};
    enum outcome outcome = node_has_cards(trial, least_cards(fitting.demand, trial->node));
    if (outcome != OUTCOME_FITS)
        return outcome;
    if (fitting.demand->other_kind)
        return judge_other_kind(trial, fitting.demand->other_kind);
    const struct vgpu_card *first = trial->node->gpus.items[0].own;
    if (first->kind->is_nvidia && !trial->node->tracked.memory)
        return doubt_node(trial, STR(SIZE_IS_UNKNOWN));

    if (fit_pod(&fitting))
        return OUTCOME_FITS;
    return fitting.is_in_doubt ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
}
