/* Waiting pods that ask for more than any node has, most often by a slip in the unit. Whatever else
 * keeps a pod waiting is no fault of the cluster's, and is left to `why`. */
#include "check/audit.h"
#include "placement/resources.h"
#include "placement/trial.h"

#include <inttypes.h>

/* Beyond so many kinds of node, trying each for every pod would cost too much. */
#define MAX_SAMPLES 64

/* Far more than a pod has use for. Each costs a walk over all its containers. */
#define MAX_LIMITS 64

/* One node for all that have the same scheme and the same cards. */
struct sample {
    const struct gpu_node *node;
    const struct scheme_handle *handle;
};

typedef VEC(struct sample) sample_list;

static sample_list choose_samples(const struct audit *audit)
{
    sample_list samples = {0};
    struct map seen = {0};
    FOR_EACH (const struct gpu_node, node, audit->ledger->nodes) {
        if (!node->scheme)
            continue;
        str_list traits = {0};
        str_list_add(audit->scratch, &traits, "%s %d %zu %" PRId64 " %" PRId64 " %" PRId64,
                     node->scheme, node->counts_in_gib, node->gpus.len, node->total.mib.value,
                     node->total.cores.value, node->total.slots.value);
        VEC_PUSH(audit->scratch, &traits, gpu_node_model(node));
        FOR_EACH (const struct slot_pool, pool, node->pools)
            str_list_add(audit->scratch, &traits, "%.*s=%" PRId64, STR_ARG(pool->resource),
                         pool->total.value);
        if (!map_put(&seen, str_join(audit->scratch, traits, " "), &seen))
            VEC_PUSH(audit->scratch, &samples,
                     (struct sample){node, cluster_scheme_of(audit->cluster, node)});
    }
    map_free(&seen);
    return samples;
}

/* The GPU limits of the pod's ordinary containers, as they were written. */
static pair_list gpu_limits(const struct audit *audit, const struct pod *pod)
{
    pair_list limits = {0};
    FOR_EACH (const struct container, container, pod->containers)
        FOR_EACH (const struct pair, limit, container->limits)
            if (resource_is_gpu(audit->cluster, limit->key))
                VEC_PUSH(audit->scratch, &limits, *limit);
    return limits;
}

static bool exceeds_capacity(const struct sample *sample, const struct pod *pod, pair_list limits)
{
    FOR_EACH (const struct pair, limit, limits) {
        struct amount capacity = resource_amount(sample->node->node->capacity, limit->key);
        if (resource_role(sample->handle, limit->key) != RESOURCE_RULED && capacity.known &&
            saturated(pod_request(pod, limit->key)) > capacity.value)
            return true;
    }
    return false;
}

/* Only size counts: a selector or a failed card may hold on the sample and not on its like. */
static bool exceeds_cards(const struct sample *sample, const struct demand *demand)
{
    const struct rule *rule = sample->handle->scheme->rule;
    struct arena arena = {0};
    struct trial trial = trial_on_empty(&arena, sample->node);
    trial.wants_reasons = true;
    bool exceeds = rule->place(demand, &trial) == OUTCOME_REFUSED;
    FOR_EACH (const struct card_reason, reason, trial.reasons)
        exceeds &= reason->refusal == CARD_MEMORY || reason->refusal == CARD_CORES ||
                   reason->refusal == CARD_COUNT;
    arena_free(&arena);
    return exceeds;
}

static struct str limits_text(struct arena *arena, pair_list limits)
{
    str_list parts = {0};
    FOR_EACH (const struct pair, limit, limits)
        str_list_add(arena, &parts, "%.*s=%.*s", STR_ARG(limit->key), STR_ARG(limit->value));
    return format_some(arena, parts);
}

/* A clause, or nothing. */
static struct str other_names_text(struct arena *arena, const struct gpu_node *node,
                                   pair_list limits)
{
    FOR_EACH (const struct pair, limit, limits) {
        str_list names = resource_other_names(arena, node, limit->key);
        if (names.len)
            return str_format(arena, "; %.*s offers its GPUs as %s", STR_ARG(node->name),
                              format_some(arena, names).ptr);
    }
    return (struct str){0};
}

static void check_request(struct audit *audit, sample_list samples, const struct pod *pod)
{
    pair_list limits = gpu_limits(audit, pod);
    struct str slip = {0}, other_names = {0};
    bool was_tried = false;
    if (limits.len == 0 || limits.len > MAX_LIMITS)
        return;
    FOR_EACH (const struct sample, sample, samples) {
        const struct scheme_handle *handle = sample->handle;
        const struct rule *rule = handle->scheme->rule;
        if (!handle->scheme->is_requested_by(handle, pod))
            continue;
        if (!sample->node->node || sample->node->gpus_are_down)
            return;
        struct demand demand = {handle, .pod = pod};
        rule->read_demand(handle, &demand);
        if (!exceeds_capacity(sample, pod, limits) && !exceeds_cards(sample, &demand))
            return;
        was_tried = true;
        if (other_names.len == 0)
            other_names = other_names_text(audit->scratch, sample->node, limits);
        if (rule->wrong_unit && slip.len == 0)
            slip = rule->wrong_unit(&demand, sample->node);
    }
    if (slip.len)
        audit_add(audit, FINDING_SUSPICIOUS_REQUEST, STR(""), pod, "it waits, and %.*s",
                  STR_ARG(slip));
    else if (was_tried)
        audit_add(audit, FINDING_SUSPICIOUS_REQUEST, STR(""), pod,
                  "it waits for %s, which no node could give even if it were empty%.*s",
                  limits_text(audit->scratch, limits).ptr, STR_ARG(other_names));
}

static bool sees_all_gpus(const struct audit *audit)
{
    FOR_EACH (const struct gpu_node, node, audit->ledger->nodes)
        if (!node->scheme && !node->gpus_are_down)
            return false;
    return audit->cluster->sees_all_nodes;
}

void audit_requests(struct audit *audit)
{
    if (audit->ledger->waiting.len == 0 || !sees_all_gpus(audit))
        return;
    sample_list samples = choose_samples(audit);
    if (samples.len > MAX_SAMPLES) {
        audit_skip(audit, "the requests of waiting pods, as there are over %d kinds of GPU node",
                   MAX_SAMPLES);
        return;
    }
    FOR_EACH (const struct waiting_pod, waiting, audit->ledger->waiting)
        check_request(audit, samples, waiting->pod);
}
