/* Tries a pod on a node as each scheduler would that the cluster may run. */
#include "scheme/rule_parts.h"
#include "scheme/vgpu/fit.h"
#include "scheme/vgpu/rule.h"

/* Go's sort keeps the order of equal items only up to this many. */
#define MOST_SORTED_STABLY 12

static bool has_nvidias(const struct gpu_node *node)
{
    FOR_EACH (const struct vgpu_kind *const, kind, ((const struct vgpu_node *)node->own)->kinds)
        if ((*kind)->is_nvidia)
            return true;
    return false;
}

static int64_t least_cards(const struct vgpu_demand *demand, const struct gpu_node *node)
{
    int64_t count = 1;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned && hami_does(demand->release, HAMI_EXCEEDS_CARDS))
            return count;
    FOR_EACH (const struct vgpu_ask, ask, demand->asks)
        count = MAX(count, ask->count);
    return count;
}

/* The scheduler binds a pod by the register, and the kubelet then refuses it. */
static bool exceeds_offer(struct trial *trial, int64_t slots)
{
    const struct vgpu_node *own = trial->node->own;
    if (!own->most_slots.known)
        return false;
    FOR_EACH (const struct gpu, gpu, trial->node->gpus)
        slots += gpu->allocated.slots.value;
    if (slots > own->most_slots.value)
        TRIAL_REFUSE(trial, NULL, CARD_SLOTS, "its device plugin offers only %s",
                     format_count(trial->arena, (size_t)own->most_slots.value, "slot").ptr);
    return slots > own->most_slots.value;
}

static int64_t count_slots(const struct vgpu_demand *demand)
{
    int64_t lasting = 0, transient = 0;
    FOR_EACH (const struct vgpu_ask, ask, demand->asks) {
        lasting += ask->is_transient ? 0 : ask->count;
        transient = MAX(transient, ask->count);
    }
    return MAX(lasting, transient);
}

enum outcome vgpu_check_node(const struct vgpu_demand *demand, struct trial *trial)
{
    if (demand->refusal.len)
        return refuse_node(trial, CARD_KIND, demand->refusal);
    if (!has_nvidias(trial->node))
        return refuse_node(trial, CARD_KIND, STR("its cards are of another vendor"));
    enum outcome outcome = node_has_cards(trial, least_cards(demand, trial->node));
    if (outcome != OUTCOME_FITS)
        return outcome;
    if (!trial->node->tracked.memory)
        return doubt_node(trial, STR(SIZE_IS_UNKNOWN));
    return exceeds_offer(trial, count_slots(demand)) ? OUTCOME_REFUSED : OUTCOME_FITS;
}

static struct trial without_reasons(const struct trial *trial)
{
    return (struct trial){trial->arena, trial->node, trial->earlier_grants, trial->gone,
                          .is_empty = trial->is_empty};
}

/* Each replica is held against the quota alone: count_within_quota has the say on their number. */
static enum outcome add_within_quota(struct vgpu_books *books)
{
    struct trial *trial = books->trial, quiet = without_reasons(trial);
    if (!books->demand->is_quota_by_card || trial->is_empty)
        return vgpu_fit(books);

    struct vgpu_books limited = *books;
    limited.trial = &quiet;
    limited.quota_left = books->demand->quota_left;
    if (vgpu_fit(&limited) == OUTCOME_FITS)
        return OUTCOME_FITS;
    enum outcome outcome = vgpu_fit(books);
    if (outcome != OUTCOME_FITS)
        return outcome;
    TRIAL_REFUSE(trial, NULL, CARD_QUOTA, "its GPUs would take the namespace over the quota %.*s",
                 STR_ARG(books->demand->quota));
    return OUTCOME_REFUSED;
}

static enum outcome place_first(const struct vgpu_demand *demand, struct trial *trial)
{
    enum outcome outcome = vgpu_check_node(demand, trial);
    if (outcome != OUTCOME_FITS)
        return outcome;
    struct vgpu_books books = vgpu_books_open(trial, demand), before = vgpu_books_copy(&books);
    outcome = add_within_quota(&books);
    if (outcome == OUTCOME_FITS)
        vgpu_books_grant(&books, &before);
    return outcome;
}

/* The replicas so far went where the first scheduler put them, so this one places them anew. */
static enum outcome place_other(const struct vgpu_demand *demand, struct trial trial)
{
    struct vgpu_books books;
    enum outcome outcome = vgpu_check_node(demand, &trial);
    size_t replicas = vgpu_books_open_before(&books, &trial, demand);
    for (size_t i = 0; i <= replicas && outcome == OUTCOME_FITS; i++)
        outcome = add_within_quota(&books);
    return outcome;
}

static bool is_plain(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned || ((const struct vgpu_card *)gpu->own)->corrections.len)
            return false;
    return true;
}

static struct str name_doubt(const struct demand *demand, const struct vgpu_demand *other)
{
    const struct vgpu_demand *first = demand->own;
    if (first->release != other->release)
        return STR("it depends on HAMi's release, which the cluster does not show");
    return demand->is_replacement
               ? STR("it would take more of HAMi's quota, which other pods that move may take too")
               : STR("it depends on which of the namespace's quotas HAMi saw last");
}

enum outcome vgpu_place(const struct demand *demand, struct trial *trial)
{
    const struct vgpu_demand *first = demand->own, *other = first->next;
    if (trial->node->gpus.len > MOST_SORTED_STABLY && first->release != HAMI_NONE &&
        vgpu_takes_several(first))
        VEC_PUSH(trial->arena, &trial->not_checked,
                 STR("which of equally full GPUs HAMi takes on a node with more than 12"));

    /* The others go first, since a grant changes the trial's cards. */
    const struct vgpu_demand *witnesses[OUTCOME_REFUSED + 1] = {0};
    for (; other; other = other->next) {
        if (other->is_as_first && is_plain(trial->node))
            continue;
        enum outcome outcome = place_other(other, without_reasons(trial));
        witnesses[outcome] = witnesses[outcome] ? witnesses[outcome] : other;
    }
    enum outcome outcome = place_first(first, trial);
    for (size_t i = 0; i < COUNT_OF(witnesses) && outcome != OUTCOME_UNKNOWN; i++) {
        if (i == outcome || !witnesses[i])
            continue;
        trial->reasons.len = 0;
        trial->refusals = 0;
        return leave_open(trial, name_doubt(demand, witnesses[i]));
    }
    return outcome;
}
