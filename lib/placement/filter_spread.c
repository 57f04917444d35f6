/* kube-scheduler's PodTopologySpread, as of 1.34. */
#include "model/selector.h"
#include "placement/filter.h"

#include <inttypes.h>

/* The pods that one constraint selects. */
struct spread_count {
    const struct pod *owner;
    const struct spread *spread;
    const struct topology *topology;
    bool selects_owner, is_unread;
    bool *node_counts;   /* by a node's index: its pods do */
    bool *domain_counts; /* by domain: it has such a node */
    int64_t domain_count, *pods;

    /* The fewest pods in a domain that counts, now and at first, and how many have so few. */
    int64_t fewest, fewest_at_first, at_fewest;
};

typedef VEC(struct spread_count) spread_count_list;

/* The scheduler counts no pod for a selector that would take them all. */
static bool selects_all(const struct spread *spread, const struct pod *owner)
{
    bool has_key = false;
    FOR_EACH (const struct str, key, spread->match_keys)
        has_key |= pairs_find(owner->meta.labels, *key) != NULL;
    return label_selector_is_empty(&spread->selector) && !has_key;
}

static void find_fewest(struct spread_count *count)
{
    count->fewest = INT64_MAX;
    for (size_t domain = 0; domain < count->topology->domain_count; domain++) {
        if (!count->domain_counts[domain] || count->pods[domain] > count->fewest)
            continue;
        count->at_fewest = count->pods[domain] == count->fewest ? count->at_fewest + 1 : 1;
        count->fewest = count->pods[domain];
    }
}

static void count_pod(void *context, const struct pod_binding *binding, int32_t sign)
{
    struct spread_count *count = context;
    const struct pod *pod = binding->pod;
    if (binding->node->index == NEW_NODE || !count->node_counts[binding->node->index] ||
        pod_is_terminating(pod) || !spread_selects(count->spread, count->owner, pod) ||
        (!binding->is_nomination && selects_all(count->spread, count->owner)))
        return;
    int64_t *pods = &count->pods[topology_domain(count->topology, binding->node)];
    count->at_fewest -= *pods == count->fewest;
    *pods += sign;
    count->at_fewest += *pods == count->fewest;
    if (count->at_fewest == 0 || *pods < count->fewest)
        find_fewest(count);
}

static bool node_counts(spread_count_list all, const struct spread_count *count,
                        const struct node_info *node)
{
    FOR_EACH (const struct spread_count, each, all)
        if (topology_domain(each->topology, node) == NO_DOMAIN)
            return false;
    return spread_includes(count->spread, count->owner, node->node);
}

static void find_domains(const struct whatif *whatif, struct arena *arena, spread_count_list all,
                         struct spread_count *count)
{
    count->node_counts = arena_array(arena, whatif->nodes.len, sizeof(bool));
    count->domain_counts = arena_array(arena, count->topology->domain_count, sizeof(bool));
    count->pods = arena_array(arena, count->topology->domain_count, sizeof(int64_t));
    count->is_unread = !whatif->census.has_all_nodes;
    FOR_EACH (const struct node_info, node, whatif->nodes) {
        if (!node_counts(all, count, node))
            continue;
        bool *domain_counts = &count->domain_counts[topology_domain(count->topology, node)];
        count->domain_count += !*domain_counts;
        *domain_counts = count->node_counts[node->index] = true;
        count->is_unread |= !node->has_all_pods;
    }
    find_fewest(count);
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *info)
{
    const struct pod *pod = info->pod;
    spread_count_list *all = ARENA_NEW(arena, spread_count_list);
    FOR_EACH (const struct spread, spread, pod_constraints(pod)->spreads)
        if (spread_is_binding(spread))
            VEC_PUSH(arena, all,
                     (struct spread_count){pod, spread,
                                           census_topology(&whatif->census, spread->topology_key),
                                           .selects_owner = spread_selects(spread, pod, pod)});
    FOR_EACH (struct spread_count, count, *all) {
        find_domains(whatif, arena, *all, count);
        whatif_observe(whatif,
                       (struct observer){info->pod, info->binding, count_pod, count, IN_ALL_PODS},
                       census_candidates(&whatif->census, &count->spread->selector));
        count->fewest_at_first = count->fewest;
    }
    return all->len ? all : NULL;
}

static bool is_frozen(const struct whatif *whatif, const struct spread_count *count)
{
    return whatif->freezes_spreads && count->topology != whatif->unfrozen_spread;
}

/* What the skew is measured from. */
static int64_t floor_of(const struct whatif *whatif, const struct spread_count *count)
{
    if (count->domain_count < MAX(count->spread->min_domains, 1))
        return 0;
    return is_frozen(whatif, count) ? MIN(count->fewest, count->fewest_at_first) : count->fewest;
}

static struct str skew_text(const struct cycle *cycle, const struct spread_count *count,
                            int64_t pods)
{
    struct arena *arena = cycle->arena;
    struct str place = topology_place(arena, count->topology, cycle->attempt.node);
    struct str base = count->domain_count < count->spread->min_domains
                          ? STR("there are fewer domains than minDomains")
                          : str_format(arena, "the emptiest domain has %" PRId64, count->fewest);
    return str_format(
        arena, "the pod's spread allows a skew of %" PRId64 ", and %" PRId64 " such %s %s while %s",
        count->spread->max_skew, pods, pods == 1 ? "pod runs" : "pods run", place.ptr, base.ptr);
}

static void check_spread(struct cycle *cycle, const struct spread_count *count)
{
    size_t domain = topology_domain(count->topology, cycle->attempt.node);
    if (domain == NO_DOMAIN) {
        CYCLE_REJECT(cycle, OBSTACLE_LACK,
                     str_format(cycle->arena, "it lacks the label %.*s of the pod's spread",
                                STR_ARG(count->topology->key)));
    } else if (count->owner->is_abridged) {
        CYCLE_DOUBT(cycle, STR("the snapshot's format lacks the pod's topology spread"));
    } else if (count->is_unread) {
        CYCLE_DOUBT(cycle, STR("the pod's topology spread counts pods that could not be read"));
    } else if (count->pods[domain] + count->selects_owner - floor_of(cycle->whatif, count) >
               count->spread->max_skew) {
        CYCLE_REJECT(cycle, OBSTACLE_CLASH, skew_text(cycle, count, count->pods[domain]));
        cycle->attempt.is_skewed |= !is_frozen(cycle->whatif, count);
    }
}

static void check(struct cycle *cycle)
{
    FOR_EACH (const struct spread_count, count, *(const spread_count_list *)cycle->state)
        check_spread(cycle, count);
}

static void couple(const struct cycle *cycle, struct coupling *coupling)
{
    FOR_EACH (const struct spread_count, count, *(const spread_count_list *)cycle->state) {
        if (count->selects_owner && !selects_all(count->spread, count->owner)) {
            coupling->cause = cycle->cause;
            VEC_PUSH(cycle->arena, &coupling->spreads, count->topology);
        }
    }
}

static void sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    (void)whatif;
    const struct pod *pod = info->pod;
    const struct pod_constraints *all = pod_constraints(pod);
    if (all->spreads.len == 0)
        return;
    struct pod_constraints read = {all->node_selector, all->node_affinity, all->tolerations,
                                   .spreads = all->spreads};
    sign_fields(signature,
                &(struct pod){.meta.namespace = pod->meta.namespace, .constraints = &read});
    FOR_EACH (const struct spread, spread, all->spreads) {
        buf_add_char(signature, spread_selects(spread, pod, pod) ? '+' : '-');
        label_values_sign(pod, spread->match_keys, signature);
    }
}

static bool has_binding_spread(const struct pod *pod)
{
    FOR_EACH (const struct spread, spread, pod_constraints(pod)->spreads)
        if (spread_is_binding(spread) && !pod->is_non_gpu)
            return true;
    return false;
}

static const struct needs needs = {.is_invoked_by = has_binding_spread, .wants_all_pods = true};

const struct filter_plugin filter_spread = {check, "spread", true, sign, prepare, couple, &needs};
