/* kube-scheduler's DynamicResources, for the claims that filter_cards has not seen to: those of a
 * pod that gets its GPUs in another way, or needs none. */
#include "model/gaps.h"
#include "placement/filter_scheme.h"

static enum outcome run_rule(const struct cycle *cycle, struct trial *trial)
{
    const struct scheme_request *claims = cycle->attempt.pod->claims;
    trial->wants_reasons = cycle->reasons;
    enum outcome outcome = claims->rule->place(&claims->demand, trial);
    if (cycle->not_checked) {
        gaps_add(cycle->whatif->arena, cycle->not_checked, claims->demand.not_checked);
        gaps_add(cycle->whatif->arena, cycle->not_checked, trial->not_checked);
    }
    return outcome;
}

static void reject(struct cycle *cycle, enum obstacle obstacle, const struct trial *trial)
{
    cycle->attempt.obstacles |= obstacle;
    FOR_EACH (const struct card_reason, reason, trial->reasons)
        CYCLE_REJECT(cycle, obstacle, reason->text);
}

static void check_claims(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    const struct scheme_request *claims = attempt->pod->claims;
    if (attempt->request && attempt->request->rule == claims->rule)
        return;

    const struct node_info *source = attempt->node->model ? attempt->node->model : attempt->node;
    struct gpu_node no_cards = {.name = source->name, .node = source->node};
    struct trial trial = {cycle->arena, &no_cards, .is_empty = attempt->node->model};
    node_info_show_claimants(attempt->node, &trial);
    enum outcome outcome = run_rule(cycle, &trial);
    cycle->grants.devices = trial.devices;
    if (outcome == OUTCOME_UNKNOWN)
        reject(cycle, OBSTACLE_UNCHECKED, &trial);
    if (outcome != OUTCOME_REFUSED)
        return;

    struct trial empty = {cycle->arena, &no_cards, .is_empty = true, .new_node = trial.new_node};
    bool is_hopeless = claims->demand.refusal.len || pod_info_needs_no_card(attempt->pod);
    if (run_rule(cycle, &empty) == OUTCOME_REFUSED)
        reject(cycle, is_hopeless ? OBSTACLE_KIND : OBSTACLE_SPEC, &empty);
    else
        reject(cycle, OBSTACLE_RESOURCE, &trial);
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    (void)whatif, (void)arena;
    return pod->claims;
}

static void couple(const struct cycle *cycle, struct coupling *coupling)
{
    const struct demand *demand = &cycle->attempt.pod->claims->demand;
    if (demand->ties_replicas || demand->shared_limits)
        coupling->cause = cycle->cause;
    coupling->may_tie_to_node |= demand->ties_replicas;
    coupling->limit_count += demand->shared_limits;
}

static void sign_claims(struct whatif *whatif, const struct pod_info *pod, struct buf *signature)
{
    if (!pod->claims)
        return;
    schemes_sign(whatif, pod, signature);
    buf_add(signature, pod->claims->demand.likeness);
}

const struct filter_plugin filter_claims = {check_claims, "claim", true,
                                            sign_claims,  prepare, .couple = couple};
