/* Whether the node's cards take the pod: by the rule of its scheme, and by the count of GPU
 * resources that kube-scheduler keeps beside that. Trying empty cards too tells "never" from "not
 * now". */
#include "model/gaps.h"
#include "placement/filter_resources.h"
#include "placement/filter_scheme.h"
#include "placement/resources.h"
#include "placement/trial.h"
#include "text/units.h"

static enum outcome run_rule(const struct cycle *cycle, struct trial *trial)
{
    const struct scheme_request *request = cycle->attempt.request;
    trial->wants_reasons = cycle->reasons;
    enum outcome outcome = request->rule->place(&request->demand, trial);
    if (cycle->not_checked)
        gaps_add(cycle->whatif->arena, cycle->not_checked, trial->not_checked);
    return outcome;
}

static void reject_cards(struct cycle *cycle, enum obstacle obstacle, struct trial *trial)
{
    if (trial->refusals == 1U << CARD_BESIDE) {
        obstacle = obstacle == OBSTACLE_FULL ? OBSTACLE_RESOURCE : OBSTACLE_SPEC;
        cycle->cause = "claim";
    } else if (trial->refusals & 1U << CARD_QUOTA && obstacle == OBSTACLE_FULL) {
        obstacle = OBSTACLE_RESOURCE;
        cycle->cause = "quota";
    }
    cycle->attempt.obstacles |= obstacle;
    str_list texts = trial_reasons(trial);
    FOR_EACH (const struct str, text, texts)
        CYCLE_REJECT(cycle, obstacle, *text);
}

static enum outcome check_empty_cards(struct cycle *cycle)
{
    struct trial trial = trial_on_empty(cycle->arena, cycle->attempt.cards->node);
    enum outcome outcome = run_rule(cycle, &trial);
    if (outcome == OUTCOME_UNKNOWN)
        reject_cards(cycle, OBSTACLE_UNSIZED, &trial);
    if (outcome == OUTCOME_REFUSED)
        reject_cards(cycle, trial.refusals == 1U << CARD_KIND ? OBSTACLE_KIND : OBSTACLE_SMALL,
                     &trial);
    return outcome;
}

static struct str absence_text(struct arena *arena, const struct gpu_node *node,
                               struct str resource)
{
    str_list others = resource_other_names(arena, node, resource);
    return str_format(arena, "it offers no %.*s%s%s", STR_ARG(resource), others.len ? ", but " : "",
                      others.len ? format_some(arena, others).ptr : "");
}

static void check_total(struct cycle *cycle, const struct resource_request *request)
{
    struct node_info *node = cycle->attempt.node;
    struct amount total = node->gpus->gpus_are_down
                              ? resource_amount(node->node->capacity, request->name)
                              : node_info_resource(node, request->name)->allocatable;
    if (total.known && total.value <= 0)
        CYCLE_REJECT(cycle, OBSTACLE_KIND, absence_text(cycle->arena, node->gpus, request->name));
    else if (amount_exceeds(amount_of(request->amount), total))
        CYCLE_REJECT(cycle, OBSTACLE_SMALL,
                     str_format(cycle->arena, "it has only %s",
                                resource_text(cycle->arena, request->name, total.value).ptr));
}

/* Neither of two schemes on one node knows which cards the other has just given out. */
static bool may_hold_more(const struct attempt *attempt)
{
    FOR_EACH (struct scheme_cards *const, cards, attempt->node->cards)
        if (*cards != attempt->cards && (*cards)->pod_count)
            return true;
    return attempt->cards->node->may_hold_more && !attempt->node->model;
}

static void check_cards(struct cycle *cycle)
{
    struct attempt *attempt = &cycle->attempt;
    if (!attempt->request)
        return;
    struct trial trial = node_info_trial(cycle->arena, attempt->node, attempt->cards, attempt->pod);
    enum outcome outcome = run_rule(cycle, &trial);
    cycle->grants.cards = trial.grants;
    cycle->grants.devices = trial.devices;
    if (outcome == OUTCOME_UNKNOWN && trial.refusals == 1U << CARD_UNCHECKED) {
        reject_cards(cycle, OBSTACLE_UNCHECKED, &trial);
        outcome = OUTCOME_FITS; /* for all that the rest can tell */
    }
    if (outcome != OUTCOME_FITS && check_empty_cards(cycle) == OUTCOME_REFUSED)
        return;

    unsigned before = attempt->obstacles;
    FOR_EACH (const struct resource_request, request, attempt->request->resources)
        if (request->is_gpu)
            check_total(cycle, request);
    if (attempt->obstacles != before || attempt->obstacles & OBSTACLE_UNSIZED ||
        attempt->cards->node->gpus_are_down)
        return;

    if (outcome != OUTCOME_FITS)
        reject_cards(cycle, outcome == OUTCOME_REFUSED ? OBSTACLE_FULL : OBSTACLE_UNREAD, &trial);
    FOR_EACH (const struct resource_request, request, attempt->request->resources)
        if (request->is_gpu && outcome != OUTCOME_REFUSED)
            cycle_check_resource(cycle, request);
    if (attempt->obstacles == before && may_hold_more(attempt))
        CYCLE_REJECT(cycle, OBSTACLE_UNREAD, STR("not all that it holds could be read"));
}

const struct filter_plugin filter_cards = {check_cards, .depends_on_pods = true,
                                           .sign = schemes_sign};
