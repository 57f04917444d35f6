#include "scheme/rule_parts.h"

#include <inttypes.h>

/* A smaller number is more likely too many GiB than so few MiB. */
#define LEAST_MEANT_MIB 256

enum outcome refuse_node(struct trial *trial, enum card_refusal refusal, struct str reason)
{
    TRIAL_REFUSE(trial, NULL, refusal, "%.*s", STR_ARG(reason));
    return OUTCOME_REFUSED;
}

enum outcome doubt_node(struct trial *trial, struct str reason)
{
    refuse_node(trial, CARD_UNREAD, reason);
    return OUTCOME_UNKNOWN;
}

enum outcome leave_open(struct trial *trial, struct str reason)
{
    refuse_node(trial, CARD_UNCHECKED, reason);
    return OUTCOME_UNKNOWN;
}

bool card_is_healthy(struct trial *trial, const struct gpu *gpu)
{
    if (gpu->health == HEALTH_BAD)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
    return gpu->health != HEALTH_BAD;
}

void refuse_card_in_use(struct trial *trial, const struct gpu *gpu)
{
    TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "in use, and the pod wants a GPU to itself");
}

bool card_has_room(struct trial *trial, const struct gpu *gpu, struct measures allocated,
                   struct measures need)
{
    struct amount mib = amount_sub(gpu->total.mib, allocated.mib);
    struct amount cores = amount_sub(gpu->total.cores, allocated.cores);
    if (amount_exceeds(need.mib, mib))
        TRIAL_REFUSE(trial, gpu, CARD_MEMORY, "%s free",
                     format_size(trial->arena, amount_max(mib, amount_of(0))).ptr);
    else if (amount_exceeds(need.cores, cores))
        TRIAL_REFUSE(trial, gpu, CARD_CORES, "%" PRId64 "%% of compute free", MAX(cores.value, 0));
    else
        return true;
    return false;
}

bool card_has_pods(const struct trial *trial, const struct gpu *gpu)
{
    const struct card_grant *grant = trial->earlier_grants;
    while (grant && grant->index != gpu->index)
        grant = grant->next;
    return grant || gpu->shares.len;
}

enum outcome node_has_cards(struct trial *trial, int64_t count)
{
    struct amount cards = trial->node->gpu_count;
    if (!cards.known)
        return doubt_node(trial, STR("the number of its GPUs is not known"));
    if (cards.value >= count)
        return OUTCOME_FITS;
    TRIAL_REFUSE(trial, NULL, CARD_COUNT, "it has only %s",
                 format_count(trial->arena, (size_t)cards.value, "GPU").ptr);
    return OUTCOME_REFUSED;
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = COMPARE(first->rank, second->rank);
    return order ? order : COMPARE(first->gpu->index, second->gpu->index);
}

enum outcome grant_best(struct trial *trial, candidate_list candidates, int64_t count)
{
    if ((int64_t)candidates.len < count)
        return OUTCOME_REFUSED;
    VEC_SORT(&candidates, compare_candidates);
    candidates.len = (size_t)count;
    FOR_EACH (const struct candidate, candidate, candidates)
        trial_grant(trial, candidate->gpu, candidate->need);
    return OUTCOME_FITS;
}

bool is_left_to_kube_scheduler(const struct pod *pod, const struct gpu_node *node)
{
    if (!pod_has_default_scheduler(pod))
        return false;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        FOR_EACH (const struct share, share, gpu->shares)
            if (pod_has_default_scheduler(share->pod))
                return false;
    return true;
}

struct str missed_named_scheduler(struct arena *arena, const struct pod *pod,
                                  const struct gpu_node *node, const char *name, bool is_allocated)
{
    if (is_allocated || (pod->node_name.len == 0 && !is_left_to_kube_scheduler(pod, node)))
        return (struct str){0};
    return str_format(arena,
                      "missed the scheduler that chooses its GPU: write schedulerName: %s, and "
                      "leave nodeName out",
                      name);
}

struct amount largest_card_mib(const struct gpu_node *node)
{
    struct amount largest = AMOUNT_UNKNOWN;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->total.mib.value > largest.value)
            largest = gpu->total.mib;
    return largest;
}

static const char *name_unit(struct arena *arena, int64_t mib_per_unit)
{
    if (mib_per_unit == 1 || mib_per_unit == MIB_PER_GIB)
        return mib_per_unit == 1 ? "MiB" : "GiB";
    return str_format(arena, "blocks of %" PRId64 " MiB", mib_per_unit).ptr;
}

static int64_t units_for(int64_t mib, int64_t mib_per_unit)
{
    return (mib + mib_per_unit - 1) / mib_per_unit;
}

struct str unit_mistake(struct arena *arena, const struct gpu_node *node, struct str resource,
                        struct amount written, int64_t mib_per_unit)
{
    int64_t card_mib = largest_card_mib(node).value;
    bool is_in_bytes = written.value >= (int64_t)MIB;
    int64_t meant_mib = is_in_bytes ? written.value / (int64_t)MIB : written.value;
    if (written.value <= card_mib / mib_per_unit || meant_mib > card_mib ||
        (!is_in_bytes && meant_mib < LEAST_MEANT_MIB))
        return (struct str){0};
    return str_format(arena, "seems to give %.*s in %s, where it counts %s: for %s, write %" PRId64,
                      STR_ARG(resource), is_in_bytes ? "bytes" : "MiB",
                      name_unit(arena, mib_per_unit), format_size(arena, amount_of(meant_mib)).ptr,
                      units_for(meant_mib, mib_per_unit));
}

static struct str share_text(struct arena *arena, struct wanted_share share)
{
    struct str memory =
        share.mib.known ? format_size(arena, share.mib)
        : share.memory_percent == 100
            ? STR("all memory")
            : str_format(arena, "%" PRId64 "%% of the memory", share.memory_percent);
    return str_format(
        arena, "%.*s%s on %s", STR_ARG(memory),
        share.cores ? str_format(arena, " and %" PRId64 "%% of compute", share.cores).ptr : "",
        share.cards == 1 ? "one GPU"
                         : str_format(arena, "each of %" PRId64 " GPUs", share.cards).ptr);
}

/* Like a share that is held: memory, and then the percentage of compute. */
static struct str share_brief(struct arena *arena, struct wanted_share share)
{
    if (!share.mib.known && share.memory_percent == 100)
        return format_count(arena, (size_t)share.cards, "GPU");
    struct str memory = share.mib.known
                            ? format_short_size(arena, share.mib.value)
                            : str_format(arena, "%" PRId64 "%%mem", share.memory_percent);
    return str_format(
        arena, "%s%s%s", share.cards == 1 ? "" : str_format(arena, "%" PRId64 "x", share.cards).ptr,
        memory.ptr, share.cores ? str_format(arena, " %" PRId64 "%%", share.cores).ptr : "");
}

static struct str extended(struct arena *arena, struct str text, const char *link, struct str more)
{
    return text.len ? str_format(arena, "%s%s%s", text.ptr, link, more.ptr) : more;
}

void describe_share(struct demand *demand, struct wanted_share share)
{
    struct arena *arena = demand->handle->arena;
    demand->text = extended(arena, demand->text, ", then ", share_text(arena, share));
    demand->brief = extended(arena, demand->brief, ", ", share_brief(arena, share));
}

void draft_number(struct arena *arena, pair_list *pairs, struct str key, int64_t number)
{
    VEC_PUSH(arena, pairs, (struct pair){key, format_amount(arena, amount_of(number))});
}

void draft_memory(struct arena *arena, struct draft *draft, struct str resource, int64_t mib,
                  int64_t mib_per_unit)
{
    draft_number(arena, &draft->limits, resource, units_for(mib, mib_per_unit));
    draft->remark = str_format(arena, "in %s%s", name_unit(arena, mib_per_unit),
                               mib % mib_per_unit ? ", rounded up" : "");
}
