/* The anti-affinity of other pods to this one: half of kube-scheduler's InterPodAffinity. */
#include "placement/filter.h"

/* The pods that repel this one from the domains of one topology. */
struct repulsion {
    struct tally tally;
    const struct pod_binding **examples; /* by domain: one of the snapshot's, to name */
};

struct state {
    struct whatif *whatif;
    struct arena *arena;
    const struct pod *pod;
    VEC(struct repulsion) repulsions;
};

static struct repulsion *repulsion_by(struct state *state, struct str key)
{
    const struct topology *topology = census_topology(&state->whatif->census, key);
    FOR_EACH (struct repulsion, repulsion, state->repulsions)
        if (repulsion->tally.topology == topology)
            return repulsion;
    struct repulsion fresh = {
        tally_new(state->arena, topology),
        arena_array(state->arena, topology->domain_count, sizeof(struct pod_binding *))};
    return VEC_PUSH(state->arena, &state->repulsions, fresh);
}

static void count_pod(void *context, const struct pod_binding *binding, int32_t sign)
{
    struct state *state = context;
    FOR_EACH (const struct pod_term, term, pod_constraints(binding->pod)->anti_affinities) {
        enum likelihood repels =
            term_selects(&state->whatif->namespaces, binding->pod, term, state->pod);
        if (repels == SURELY_NOT)
            continue;
        struct repulsion *repulsion = repulsion_by(state, term->topology_key);
        tally_add(&repulsion->tally, binding->node, repels, sign);

        size_t domain = topology_domain(repulsion->tally.topology, binding->node);
        if (repels != SURELY || domain == NO_DOMAIN || binding->info || binding->is_nomination)
            continue;
        const struct pod_binding **example = &repulsion->examples[domain];
        if (!*example || meta_compare(&binding->pod->meta, &(*example)->pod->meta) < 0)
            *example = binding;
    }
}

static bool may_repel(struct whatif *whatif, const pod_binding_list *group, const struct pod *pod)
{
    const struct pod *owner = group->items[0]->pod;
    FOR_EACH (const struct pod_term, term, pod_constraints(owner)->anti_affinities)
        if (term_selects(&whatif->namespaces, owner, term, pod))
            return true;
    return false;
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    struct state *state = ARENA_NEW(arena, struct state);
    *state = (struct state){whatif, arena, .pod = pod->pod};
    pod_binding_list candidates = {0};
    pod_binding_groups groups = census_repellers(&whatif->census);
    FOR_EACH (pod_binding_list *const, group, groups)
        if (may_repel(whatif, *group, pod->pod))
            VEC_PUSH_ALL(arena, &candidates, **group);
    whatif_observe(whatif,
                   (struct observer){pod->pod, pod->binding, count_pod, state, IN_REPELLERS},
                   candidates);
    return state;
}

static struct str repulsion_text(const struct cycle *cycle, const struct repulsion *repulsion)
{
    const struct topology *topology = repulsion->tally.topology;
    const struct node_info *node = cycle->attempt.node;
    const struct pod_binding *example = repulsion->examples[topology_domain(topology, node)];
    return str_format(cycle->arena, "the anti-affinity of %s %s keeps the pod away",
                      example && !example->is_removed ? binding_text(cycle->arena, example).ptr
                                                      : "another pod",
                      topology_place(cycle->arena, topology, node).ptr);
}

static bool was_repelled(const struct pod *pod)
{
    return pod_was_refused_for(pod, "existing pods anti-affinity");
}

/* A pod on a node without GPUs can repel from a whole zone. Hardly a term selects a pod that has no
 * labels. */
static void check_unread(struct cycle *cycle, const struct pod *pod)
{
    if (cycle->whatif->has_all_pods)
        return;
    if (was_repelled(pod))
        CYCLE_DOUBT(cycle, STR("the scheduler names the anti-affinity of a pod that was not read"));
    else if (pod->meta.labels.len)
        CYCLE_CAVEAT(cycle, STR("the anti-affinity of pods on nodes without GPUs"));
}

static void check(struct cycle *cycle)
{
    const struct state *state = cycle->state;
    bool is_doubtful = false;
    FOR_EACH (const struct repulsion, repulsion, state->repulsions) {
        enum likelihood is_near = tally_near(&repulsion->tally, cycle->attempt.node);
        is_doubtful |= is_near == PERHAPS;
        if (is_near == SURELY) {
            CYCLE_REJECT(cycle, OBSTACLE_CLASH, repulsion_text(cycle, repulsion));
            return;
        }
    }
    if (is_doubtful)
        CYCLE_DOUBT(cycle, STR("whom the anti-affinity of a running pod repels could not be read"));
    else
        check_unread(cycle, state->pod);
}

static void sign_terms(struct whatif *whatif, const struct pod *owner, const struct pod *pod,
                       struct buf *signature)
{
    FOR_EACH (const struct pod_term, term, pod_constraints(owner)->anti_affinities) {
        enum likelihood repels = term_selects(&whatif->namespaces, owner, term, pod);
        if (repels)
            buf_format(signature, "%p=%d", (const void *)term, repels);
    }
}

static void sign(struct whatif *whatif, const struct pod_info *pod, struct buf *signature)
{
    pod_binding_groups groups = census_repellers(&whatif->census);
    FOR_EACH (pod_binding_list *const, group, groups)
        sign_terms(whatif, (*group)->items[0]->pod, pod->pod, signature);
    FOR_EACH (const struct pod *const, nominee, whatif->nominees)
        sign_terms(whatif, *nominee, pod->pod, signature);
    if (!whatif->has_all_pods && was_repelled(pod->pod))
        buf_add_char(signature, '?');
}

/* No scheduler has yet said of a manifest's pod whether it is repelled. */
static bool may_be_repelled(const struct pod *pod)
{
    return was_repelled(pod) || (pod->meta.labels.len && !pod->phase.len && !pod->meta.created_at &&
                                 !pod->node_name.len);
}

static const struct needs needs = {.is_invoked_by = may_be_repelled, .wants_all_pods = true};

const struct filter_plugin filter_repellers = {check, "affinity", true,
                                               sign,  prepare,    .needs = &needs};
