/* margin.h reckons node by node. This sees to the rules that look further: it takes them out of the
 * pod, and asks for a margin in each of the domains that they could confine it to. */
#include "fit/ample.h"

#include "fit/margin.h"
#include "storage/mounts.h"

/* Tries of a pod on a node. So many take a second or two. */
#define EFFORT 2000000

/* Up to so many lanes get that much each, for as long as the answer may be yes. */
#define MOST_LANES_TOPPED_UP 128
#define LEAST_EFFORT_PER_LANE 300000

#define MOST_ROLLED_PODS 10000

/* One pod, and its rules that look beyond a node. */
struct proof {
    struct margin_question question;
    struct whatif *whatif;
    struct arena *arena;
    const struct pod_info *pod; /* with all its rules */
    node_refs nodes;

    const struct topology *topology; /* of those rules */
    bool has_other_topology;
    const struct spread *spread;
    size_t rule_count;
};

static const struct topology *topology_of(struct whatif *whatif, struct str key)
{
    return census_topology(&whatif->census, key);
}

/* A rival loses all rules that could keep it off a node only for a while. */
enum stripping {
    AS_RIVAL,
    KEEPING_HOST_SPREADS,
    WITHOUT_SPREADS,
};

static const struct pod_info *strip(struct whatif *whatif, const struct pod_info *info,
                                    enum stripping stripping)
{
    const struct pod_constraints *all = pod_constraints(info->pod);
    if (!all->affinities.len && !all->anti_affinities.len && !all->spreads.len)
        return info;
    struct pod *pod = pod_variant(whatif->arena, info->pod);
    struct pod_constraints *kept = pod->constraints;
    kept->anti_affinities = (pod_term_list){0};
    kept->spreads.items = NULL;
    kept->spreads.len = 0;
    if (stripping == AS_RIVAL)
        kept->affinities.len = 0;
    FOR_EACH (const struct pod_term, term, all->anti_affinities)
        if (topology_of(whatif, term->topology_key)->is_per_node)
            VEC_PUSH(whatif->arena, &kept->anti_affinities, *term);
    FOR_EACH (const struct spread, spread, all->spreads)
        if (stripping == KEEPING_HOST_SPREADS &&
            topology_of(whatif, spread->topology_key)->is_per_node)
            VEC_PUSH(whatif->arena, &kept->spreads, *spread);
    return pod_info_of_new(whatif, pod);
}

static void add_rule(struct proof *proof, const struct topology *topology)
{
    proof->has_other_topology |= proof->topology && proof->topology != topology;
    proof->topology = topology;
    proof->rule_count++;
}

/* The topology of a term by which the owner keeps the other pod out of several nodes, or NULL. */
static const struct topology *repels(struct whatif *whatif, const struct pod *owner,
                                     const struct pod *other)
{
    FOR_EACH (const struct pod_term, term, pod_constraints(owner)->anti_affinities) {
        const struct topology *topology = topology_of(whatif, term->topology_key);
        if (!topology->is_per_node && term_selects(&whatif->namespaces, owner, term, other))
            return topology;
    }
    return NULL;
}

typedef bool relation(struct proof *proof, const struct pod *other);

/* Whether the other pod can close a domain to this one. It notes the rules that are the other's. */
static bool closes(struct proof *proof, const struct pod *other)
{
    const struct pod *pod = proof->pod->pod;
    const struct topology *topology = repels(proof->whatif, other, pod);
    if (topology)
        add_rule(proof, topology);
    bool is_counted = false;
    FOR_EACH (const struct spread, spread, pod_constraints(pod)->spreads)
        is_counted |= spread_is_binding(spread) && spread_selects(spread, pod, other);
    return topology || is_counted || repels(proof->whatif, pod, other);
}

static bool attracts(struct proof *proof, const struct pod *other)
{
    const struct pod *pod = proof->pod->pod;
    FOR_EACH (const struct pod_term, term, pod_constraints(pod)->affinities)
        if (!term_selects(&proof->whatif->namespaces, pod, term, other))
            return false;
    return true;
}

/* The most such pods that a lane can have when the race stops. */
static int64_t count_in_lane(struct proof *proof, const struct lane *lane, relation *holds)
{
    bool of_new = holds(proof, lane->pod->pod), of_old = false;
    FOR_EACH (const struct old_pod, old, lane->old)
        of_old |= holds(proof, old->info->pod);
    int64_t last = lane->count - (lane == proof->question.lane), most = 0;
    for (int64_t placed = of_old ? 0 : last; placed <= last; placed++) {
        int64_t pods =
            of_new * placed + of_old * ((int64_t)lane->old.len - lane_gone(lane, placed));
        most = MAX(most, pods);
    }
    return most;
}

static int64_t count_in_race(struct proof *proof, relation *holds)
{
    int64_t count = 0;
    FOR_EACH (const struct lane, lane, proof->question.race->lanes)
        count += count_in_lane(proof, lane, holds);
    return count;
}

/* By domain. Without a topology, each node is one. */
static node_refs *divide(const struct proof *proof, size_t *count)
{
    const struct topology *topology = proof->topology;
    *count = topology ? topology->domain_count : proof->nodes.len;
    node_refs *domains = arena_array(proof->arena, *count, sizeof *domains);
    for (size_t i = 0; i < proof->nodes.len; i++) {
        size_t domain = topology ? topology_domain(topology, proof->nodes.items[i]) : i;
        if (domain != NO_DOMAIN)
            VEC_PUSH(proof->arena, &domains[domain], proof->nodes.items[i]);
    }
    return domains;
}

/* The best that the pod, with all its rules, gets on one of the nodes now. */
static enum outcome outcome_on(const struct proof *proof, node_refs nodes)
{
    enum outcome best = OUTCOME_REFUSED;
    for (size_t i = 0; i < nodes.len && best != OUTCOME_FITS; i++) {
        struct attempt attempt = schedule_try(proof->whatif, nodes.items[i], proof->pod, NULL);
        enum outcome outcome = attempt_outcome(&attempt);
        best = MIN(best, outcome);
    }
    return best;
}

/* Each pod closes one domain at most. */
static bool outnumbers(struct proof proof, int64_t closers)
{
    if (closes(&proof, proof.pod->pod))
        proof.question.most_replicas = 0;
    size_t count;
    node_refs *domains = divide(&proof, &count);
    for (size_t i = 0; i < count && closers >= 0; i++)
        closers -= outcome_on(&proof, domains[i]) == OUTCOME_FITS &&
                   margin_holds(&proof.question, domains[i]);
    return closers < 0;
}

static bool spread_sees(const struct proof *proof, const struct node_info *node)
{
    return node->node && topology_domain(proof->topology, node) != NO_DOMAIN &&
           spread_includes(proof->spread, proof->pod->pod, node->node);
}

/* A spread always allows its emptiest domain, which has no more than the average of the pods. */
static bool has_room_in_emptiest(struct proof proof, int64_t pods)
{
    const struct spread *spread = proof.spread;
    size_t count;
    node_refs *domains = divide(&proof, &count);
    bool *is_seen = arena_array(proof.arena, count, sizeof *is_seen);
    int64_t seen = 0;
    FOR_EACH (const struct node_info, node, proof.whatif->nodes) {
        if (!spread_sees(&proof, node))
            continue;
        seen += !is_seen[topology_domain(proof.topology, node)];
        is_seen[topology_domain(proof.topology, node)] = true;
    }
    pod_binding_list others = census_candidates(&proof.whatif->census, &spread->selector);
    FOR_EACH (const struct pod_binding *const, other, others)
        pods += !(*other)->is_removed && spread_selects(spread, proof.pod->pod, (*other)->pod);
    if (seen < MAX(spread->min_domains, 1) || outcome_on(&proof, proof.nodes) != OUTCOME_FITS)
        return false;
    if (spread_selects(spread, proof.pod->pod, proof.pod->pod))
        proof.question.most_replicas = pods / seen;
    for (size_t i = 0; i < count; i++)
        if (is_seen[i] && !margin_holds(&proof.question, domains[i]))
            return false;
    return true;
}

/* The first replica may go to any domain that takes it, and binds the rest. */
static bool has_room_wherever_tied(const struct proof *proof)
{
    size_t count;
    node_refs *domains = divide(proof, &count);
    for (size_t i = 0; i < count; i++)
        if (outcome_on(proof, domains[i]) != OUTCOME_REFUSED &&
            !margin_holds(&proof->question, domains[i]))
            return false;
    return outcome_on(proof, proof->nodes) == OUTCOME_FITS;
}

static bool names_claim(const struct pod *pod, struct str name)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        if (name.len && str_equal(volume->claim_name, name))
            return true;
    FOR_EACH (const struct pod_claim, claim, pod->claims)
        if (name.len && str_equal(claim->claim_name, name))
            return true;
    return false;
}

/* Whether it takes volumes or devices of which there are only so many for several nodes. */
static bool draws_on_pool(const struct proof *proof, const struct pod *pod)
{
    struct mounts mounts = mounts_of(proof->arena, &proof->whatif->storage, pod, true);
    FOR_EACH (const struct mount, mount, mounts.usable)
        if (!mount->volume && mount->storage_class->shared_volumes.len)
            return true;
    return pod->claims.len && proof->pod->claims && proof->pod->claims->demand.shared_limits;
}

static bool vies_for_claims(struct proof *proof, const struct pod *other)
{
    const struct pod *pod = proof->pod->pod;
    bool shares = false;
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        shares |= names_claim(other, volume->claim_name);
    FOR_EACH (const struct pod_claim, claim, pod->claims)
        shares |= names_claim(other, claim->claim_name);
    return (shares && str_equal(pod->meta.namespace, other->meta.namespace)) ||
           (draws_on_pool(proof, pod) && draws_on_pool(proof, other));
}

/* Whether a pod other than the lane's own new ones is so related to it. */
static bool has_foreign(struct proof *proof, relation *holds)
{
    FOR_EACH (const struct lane, lane, proof->question.race->lanes) {
        if (lane != proof->question.lane && holds(proof, lane->pod->pod))
            return true;
        FOR_EACH (const struct old_pod, old, lane->old)
            if (holds(proof, old->info->pod))
                return true;
    }
    return false;
}

/* For a pod whose affinity or claims tie it to other pods that are yet to be placed. */
static bool holds_for_coupled(struct proof *proof, const struct coupling *coupling)
{
    bool has_claims = coupling->may_tie_to_node || coupling->limit_count;
    if ((has_claims && has_foreign(proof, vies_for_claims)) ||
        (coupling->ties.len && has_foreign(proof, attracts)) || proof->rule_count)
        return false;
    if (proof->question.lane->count == 1)
        return margin_holds(&proof->question, proof->nodes);
    proof->topology = coupling->ties.len ? coupling->ties.items[0] : NULL;
    return !coupling->limit_count && coupling->ties.len + coupling->may_tie_to_node == 1 &&
           has_room_wherever_tied(proof);
}

/* The other spreads are by host. They stay in the pod, with the floor that they have now. */
static void find_own_rules(struct proof *proof, enum stripping stripping)
{
    const struct pod_constraints *all = pod_constraints(proof->pod->pod);
    FOR_EACH (const struct pod_term, term, all->anti_affinities)
        if (!topology_of(proof->whatif, term->topology_key)->is_per_node)
            add_rule(proof, topology_of(proof->whatif, term->topology_key));
    FOR_EACH (const struct spread, spread, all->spreads) {
        const struct topology *topology = topology_of(proof->whatif, spread->topology_key);
        if (spread_is_binding(spread) && (stripping == WITHOUT_SPREADS || !topology->is_per_node)) {
            add_rule(proof, topology);
            proof->spread = spread;
        }
    }
}

static bool holds_without(struct proof proof, enum stripping stripping)
{
    find_own_rules(&proof, stripping);
    int64_t closers = count_in_race(&proof, closes);
    proof.question.pod = strip(proof.whatif, proof.pod, stripping);
    struct coupling coupling =
        schedule_coupling(proof.whatif, strip(proof.whatif, proof.pod, WITHOUT_SPREADS));
    if (coupling.cause)
        return holds_for_coupled(&proof, &coupling);
    if (proof.rule_count == 0)
        return margin_holds(&proof.question, proof.nodes);
    return !proof.has_other_topology &&
           ((proof.spread && proof.rule_count == 1 && has_room_in_emptiest(proof, closers)) ||
            outnumbers(proof, closers));
}

static bool holds_for(struct margin_question question, const struct pod_info *pod)
{
    struct arena arena = {0};
    const struct lane *lane = question.lane;
    /* Pods of a DaemonSet have a node each. */
    question.most_replicas = pod->pod->node_name.len && lane->firsts.len ? 0 : lane->count;
    struct proof proof = {question, question.race->whatif, &arena, pod,
                          .nodes = race_nodes(question.race, &arena, pod)};
    bool holds = holds_without(proof, KEEPING_HOST_SPREADS) ||
                 (pod_constraints(pod->pod)->spreads.len && holds_without(proof, WITHOUT_SPREADS));
    arena_free(&arena);
    return holds;
}

static bool holds_for_lane(const struct margin_question *question)
{
    const struct lane *lane = question->lane;
    bool has_plain = (int64_t)lane->firsts.len < lane->count;
    FOR_EACH (const struct pod_info *const, first, lane->firsts) {
        has_plain |= *first == lane->pod;
        if (*first != lane->pod && !holds_for(*question, *first))
            return false;
    }
    return !has_plain || holds_for(*question, lane->pod);
}

bool room_is_ample(const struct race *race, bool *is_sure)
{
    struct whatif *whatif = race->whatif;
    const struct pod_info **rivals =
        arena_array(whatif->arena, race->lanes.len, sizeof(struct pod_info *));
    for (size_t i = 0; i < race->lanes.len; i++) {
        const struct lane *lane = &race->lanes.items[i];
        if (lane->old.len && lane->count > MOST_ROLLED_PODS)
            return false;
        rivals[i] = strip(whatif, lane->pod, AS_RIVAL);
    }
    size_t mark = whatif_mark(whatif);
    race_remove_old(race, NULL);
    whatif->freezes_spreads = true;
    whatif->unfrozen_spread = NULL;
    int64_t effort = EFFORT;
    bool holds = true;
    for (size_t i = 0; i < race->lanes.len; i++) {
        if (holds && race->lanes.len <= MOST_LANES_TOPPED_UP)
            effort = MAX(effort, LEAST_EFFORT_PER_LANE);
        holds &= is_sure[i] = holds_for_lane(&(struct margin_question){
            race, &race->lanes.items[i], .rivals = rivals, .effort = &effort});
    }
    whatif->freezes_spreads = false;
    whatif_undo(whatif, mark);
    return holds;
}
