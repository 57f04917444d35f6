/* The pod's own affinity and anti-affinity to other pods: half of kube-scheduler's
 * InterPodAffinity. filter_repellers.c has the other direction. */
#include "placement/filter.h"

/* The pods that all of some terms select, by the domains of one of them. */
struct term_count {
    struct namespaces *namespaces;
    const struct pod *owner;
    pod_term_list all;
    const struct pod_term *term;
    struct tally tally;
};

struct state {
    VEC(struct term_count) near, apart;
    enum likelihood attracts_itself;
};

static enum likelihood all_select(struct namespaces *namespaces, const struct pod *owner,
                                  pod_term_list terms, const struct pod *other)
{
    enum likelihood least = SURELY;
    FOR_EACH (const struct pod_term, term, terms) {
        enum likelihood own = term_selects(namespaces, owner, term, other);
        least = MIN(least, own);
    }
    return least;
}

static void count_pod(void *context, const struct pod_binding *binding, int32_t sign)
{
    struct term_count *count = context;
    tally_add(&count->tally, binding->node,
              all_select(count->namespaces, count->owner, count->all, binding->pod), sign);
}

static void start_count(struct whatif *whatif, struct arena *arena, const struct pod_info *pod,
                        struct term_count *count)
{
    count->namespaces = &whatif->namespaces;
    count->owner = pod->pod;
    count->tally = tally_new(arena, census_topology(&whatif->census, count->term->topology_key));
    whatif_observe(whatif, (struct observer){pod->pod, pod->binding, count_pod, count, IN_ALL_PODS},
                   census_candidates(&whatif->census, &count->term->selector));
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    pod_term_list near = pod_constraints(pod->pod)->affinities;
    pod_term_list apart = pod_constraints(pod->pod)->anti_affinities;
    if (near.len == 0 && apart.len == 0)
        return NULL;
    struct state *state = ARENA_NEW(arena, struct state);
    /* A pod attracts only if it satisfies all terms at once, but repels by any one. */
    FOR_EACH (const struct pod_term, term, near)
        VEC_PUSH(arena, &state->near, (struct term_count){.all = near, .term = term});
    FOR_EACH (struct pod_term, term, apart)
        VEC_PUSH(arena, &state->apart, (struct term_count){.all = {term, 1}, .term = term});
    FOR_EACH (struct term_count, count, state->near)
        start_count(whatif, arena, pod, count);
    FOR_EACH (struct term_count, count, state->apart)
        start_count(whatif, arena, pod, count);
    state->attracts_itself = all_select(&whatif->namespaces, pod->pod, near, pod->pod);
    return state;
}

/* The first of pods that attract each other may go anywhere. */
static enum likelihood is_first(const struct state *state)
{
    enum likelihood others = SURELY_NOT;
    FOR_EACH (const struct term_count, count, state->near) {
        enum likelihood own = tally_has(&count->tally, NULL);
        others = MAX(others, own);
    }
    return MIN(state->attracts_itself, (enum likelihood)(SURELY - others));
}

static struct str doubt_text(const struct cycle *cycle, const char *rule)
{
    const struct snapshot *snapshot = cycle->whatif->snapshot;
    if (cycle->attempt.pod->pod->is_abridged)
        return str_format(cycle->arena, "the snapshot's format lacks the pod's %s", rule);
    bool has_all_pods = snapshot_list(snapshot, OTHER_POD_LIST).state == LIST_READ &&
                        snapshot_list(snapshot, NODE_LIST).state == LIST_READ;
    return str_format(cycle->arena, "the pod's %s looks at %s that could not be read", rule,
                      has_all_pods ? "namespaces" : "pods");
}

static struct str term_text(const struct cycle *cycle, const struct term_count *count,
                            const char *article, const char *ending)
{
    struct arena *arena = cycle->arena;
    return str_format(
        arena, "%s %s runs %s, %s", article, selector_subject(arena, &count->term->selector).ptr,
        topology_place(arena, count->tally.topology, cycle->attempt.node).ptr, ending);
}

static void check_affinity(struct cycle *cycle, const struct state *state)
{
    const struct node_info *node = cycle->attempt.node;
    const struct term_count *weakest = NULL;
    enum likelihood least = SURELY;
    FOR_EACH (const struct term_count, count, state->near) {
        if (topology_domain(count->tally.topology, node) == NO_DOMAIN) {
            CYCLE_REJECT(cycle, OBSTACLE_LACK,
                         str_format(cycle->arena, "it lacks the label %.*s of the pod's affinity",
                                    STR_ARG(count->term->topology_key)));
            return;
        }
        enum likelihood own = tally_has(&count->tally, node);
        weakest = own < least ? count : weakest;
        least = MIN(least, own);
    }
    enum likelihood first = is_first(state), allowed = MAX(least, first);
    if (allowed == SURELY_NOT && weakest)
        CYCLE_REJECT(cycle, OBSTACLE_LACK,
                     term_text(cycle, weakest, "no", "as the pod's affinity demands"));
    else if (allowed == PERHAPS)
        CYCLE_DOUBT(cycle, doubt_text(cycle, "affinity"));
}

static void check_anti_affinity(struct cycle *cycle, const struct state *state)
{
    bool is_doubtful = false;
    FOR_EACH (const struct term_count, count, state->apart) {
        enum likelihood is_near = tally_has(&count->tally, cycle->attempt.node);
        is_doubtful |= is_near == PERHAPS;
        if (is_near == SURELY) {
            CYCLE_REJECT(cycle, OBSTACLE_CLASH,
                         term_text(cycle, count, "a", "which the pod's anti-affinity forbids"));
            return;
        }
    }
    if (is_doubtful)
        CYCLE_DOUBT(cycle, doubt_text(cycle, "anti-affinity"));
}

static void check(struct cycle *cycle)
{
    check_affinity(cycle, cycle->state);
    check_anti_affinity(cycle, cycle->state);
}

static void couple(const struct cycle *cycle, struct coupling *coupling)
{
    const struct state *state = cycle->state;
    if (state->near.len && is_first(state) != SURELY_NOT) {
        coupling->cause = cycle->cause;
        FOR_EACH (const struct term_count, count, state->near)
            VEC_PUSH(cycle->arena, &coupling->ties, count->tally.topology);
    }
    FOR_EACH (const struct term_count, count, state->apart) {
        if (!count->tally.topology->is_per_node &&
            term_selects(count->namespaces, count->owner, count->term, count->owner)) {
            coupling->cause = cycle->cause;
            coupling->limit_count++;
        }
    }
}

static void sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    const struct pod *pod = info->pod;
    pod_term_list near = pod_constraints(pod)->affinities;
    terms_sign(pod, near, signature);
    if (near.len)
        buf_format(signature, "%d", all_select(&whatif->namespaces, pod, near, pod));
    terms_sign(pod, pod_constraints(pod)->anti_affinities, signature);
}

/* An anti-affinity by host looks only at the node that is tried. */
static bool looks_beyond_its_node(const struct pod *pod)
{
    bool does = pod_constraints(pod)->affinities.len;
    FOR_EACH (const struct pod_term, term, pod_constraints(pod)->anti_affinities)
        does |= !str_is(term->topology_key, HOSTNAME_LABEL);
    return does && !pod->is_non_gpu;
}

static const struct needs needs = {.is_invoked_by = looks_beyond_its_node, .wants_all_pods = true};

const struct filter_plugin filter_pod_affinity = {check,   "affinity", true,  sign,
                                                  prepare, couple,     &needs};
