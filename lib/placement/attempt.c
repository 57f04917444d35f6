#include "placement/attempt.h"

#include "model/eligibility.h"
#include "model/gaps.h"
#include "placement/card_reasons.h"
#include "placement/trial_node.h"

/* An attempt under way. */
struct hearing {
    struct placer *placer;
    struct arena *arena;
    struct attempt attempt;
    str_list *reasons;     /* NULL if they are not wanted */
    str_list *not_checked; /* likewise */
};

/* The reason is evaluated only if it is wanted. */
#define OBJECT(hearing, obstacle, reason)                                                          \
    do {                                                                                           \
        (hearing)->attempt.obstacles |= (obstacle);                                                \
        if ((hearing)->reasons)                                                                    \
            VEC_PUSH((hearing)->arena, (hearing)->reasons, reason);                                \
    } while (0)

static void leave_unchecked(const struct hearing *hearing, str_list texts)
{
    if (hearing->not_checked)
        gaps_add(hearing->placer->arena, hearing->not_checked, texts);
}

struct trial attempt_trial(struct arena *arena, const struct attempt *attempt, pod_list gone)
{
    return (struct trial){
        arena, .node = node_without(arena, &attempt->offer->node, gone, attempt->applicant->pod)};
}

static struct trial empty_trial(struct arena *arena, const struct attempt *attempt)
{
    return (struct trial){arena, node_emptied(arena, &attempt->offer->node), .is_empty = true};
}

struct footprint attempt_footprint(struct arena *scratch, const struct attempt *attempt)
{
    struct trial trial = empty_trial(scratch, attempt);
    ask_place(attempt->ask, &trial);
    struct footprint footprint = {.pieces = trial.grants.len};
    FOR_EACH (const struct card_grant, grant, trial.grants) {
        int64_t mib = ledger_bounded(grant->held.mib).value;
        footprint.least_mib = grant == trial.grants.items ? mib : MIN(footprint.least_mib, mib);
        footprint.most_mib = MAX(footprint.most_mib, mib);
        footprint.total_mib += mib;
    }
    return footprint;
}

enum outcome ask_place(const struct ask *ask, struct trial *trial)
{
    trial->reasons.len = trial->grants.len = trial->not_checked.len = 0;
    trial->refusals = 0;
    if (!ask->rule) {
        TRIAL_REFUSE(trial, NULL, CARD_UNREAD, "how %s places a pod is not evaluated",
                     ask->handle->scheme->name);
        return OUTCOME_UNKNOWN;
    }
    return ask->rule->place ? ask->rule->place(ask->handle, &ask->demand, trial) : OUTCOME_FITS;
}

struct amount attempt_free(struct placer *placer, const struct attempt *attempt,
                           const struct need *need)
{
    const struct pod *pod = attempt->applicant->pod;
    struct host *host = attempt->host;
    if (!pairs_find(host->node->node->allocatable, need->resource))
        return resource_is_unreported(host->node->node, need->resource) ? amount_of(INT64_MAX)
                                                                        : amount_of(0);

    const struct supply *supply = host_supply(placer, host, need->resource);
    struct amount free = supply->free;
    for (size_t i = 0; i < host->node->pods.len; i++)
        if (host->node->pods.items[i] == pod)
            free = amount_add(free, amount_of(supply->held[i]));
    /* kube-scheduler keeps the room that it is making from all pods that are not more urgent. */
    for (size_t i = 0; i < host->nominees.len; i++) {
        const struct pod *nominee = host->nominees.items[i];
        if (nominee != pod && pod_constraints(nominee)->priority >= pod_constraints(pod)->priority)
            free = amount_sub(free, pod_takes(nominee, need->resource));
    }
    return free;
}

static void check_eligibility(struct hearing *hearing)
{
    static const struct taint cordon = {STR_INIT("node.kubernetes.io/unschedulable"),
                                        .effect = STR_INIT("NoSchedule")};
    const struct gpu_node *gpus = hearing->attempt.host->node;
    const struct pod *pod = hearing->attempt.applicant->pod;
    if (!node_is_ready(gpus->node))
        OBJECT(hearing, OBSTACLE_UNREADY, STR("it is not ready"));
    else if (gpus->gpus_are_down)
        OBJECT(hearing, OBSTACLE_UNREADY, STR("its GPUs are not up"));
    if (gpus->node->unschedulable && !pod_tolerates(pod, &cordon))
        OBJECT(hearing, OBSTACLE_CORDON, STR("it is cordoned"));

    /* The taints that mirror those states would only say the same again. */
    const char *const *mirrors =
        hearing->attempt.obstacles ? PATTERNS("node.kubernetes.io/*") : NULL;
    str_list objections = eligibility_objections(hearing->arena, pod, gpus->node, mirrors);
    FOR_EACH (const struct str, objection, objections)
        OBJECT(hearing, OBSTACLE_SPEC, *objection);
}

static void choose_offer(struct hearing *hearing)
{
    struct attempt *attempt = &hearing->attempt;
    FOR_EACH (const struct ask, ask, attempt->applicant->asks)
        if (ask->handle == attempt->host->own_offer->handle)
            attempt->ask = ask;
    FOR_EACH (const struct ask, ask, attempt->applicant->asks)
        if (!attempt->ask && ask->rule && ask->rule->can_adopt &&
            ask->rule->can_adopt(ask->handle, attempt->host->node))
            attempt->ask = ask;
    if (attempt->ask)
        attempt->offer = host_offer(hearing->placer, attempt->host, attempt->ask->handle);
}

static struct str shortage_text(struct arena *arena, const struct need *need, struct amount free)
{
    if (str_is(need->resource, "pods"))
        return STR("it has as many pods as it allows");
    return str_format(arena, "it has %s free, and the pod needs %s",
                      resource_text(arena, need->resource, MAX(free.value, 0)).ptr,
                      need->is_gpu && need->amount < INT64_MAX
                          ? format_amount(arena, amount_of(need->amount)).ptr
                          : resource_text(arena, need->resource, need->amount).ptr);
}

static void check_need(struct hearing *hearing, const struct need *need)
{
    struct host *host = hearing->attempt.host;
    struct amount free = attempt_free(hearing->placer, &hearing->attempt, need);
    if (resource_is_unreported(host->node->node, need->resource)) {
        struct str gap = str_format(hearing->arena, "\"%.*s\" on nodes that do not report it",
                                    STR_ARG(need->resource));
        leave_unchecked(hearing, (str_list){&gap, 1});
    } else if (amount_exceeds(amount_of(need->amount), free)) {
        OBJECT(hearing, need->is_gpu ? OBSTACLE_FULL : OBSTACLE_RESOURCE,
               shortage_text(hearing->arena, need, free));
    } else if (!free.known || host_supply(hearing->placer, host, need->resource)->is_doubtful) {
        OBJECT(hearing, OBSTACLE_UNREAD,
               str_format(hearing->arena, "how much %.*s is free is not known",
                          STR_ARG(need->resource)));
    }
}

static void check_stock(struct hearing *hearing, const struct need *need)
{
    const struct gpu_node *gpus = hearing->attempt.host->node;
    struct amount stock = resource_amount(
        gpus->gpus_are_down ? gpus->node->capacity : gpus->node->allocatable, need->resource);
    if (stock.known && stock.value <= 0)
        OBJECT(hearing, OBSTACLE_KIND,
               str_format(hearing->arena, "it offers no %.*s", STR_ARG(need->resource)));
    else if (amount_exceeds(amount_of(need->amount), stock))
        OBJECT(hearing, OBSTACLE_SMALL,
               str_format(hearing->arena, "it has only %s",
                          resource_text(hearing->arena, need->resource, stock.value).ptr));
}

static void object_to_cards(struct hearing *hearing, enum obstacle obstacle, struct trial *trial)
{
    hearing->attempt.obstacles |= obstacle;
    str_list texts = card_reasons(trial);
    FOR_EACH (const struct str, text, texts)
        OBJECT(hearing, obstacle, *text);
}

static enum outcome run_trial(const struct hearing *hearing, struct trial *trial)
{
    trial->wants_reasons = hearing->reasons;
    enum outcome outcome = ask_place(hearing->attempt.ask, trial);
    leave_unchecked(hearing, trial->not_checked);
    return outcome;
}

/* Whether the cards could hold the pod if they were empty. */
static enum outcome check_size(struct hearing *hearing)
{
    struct trial trial = empty_trial(hearing->arena, &hearing->attempt);
    enum outcome outcome = run_trial(hearing, &trial);
    if (outcome == OUTCOME_UNKNOWN)
        object_to_cards(hearing, OBSTACLE_UNSIZED, &trial);
    if (outcome == OUTCOME_REFUSED)
        object_to_cards(hearing, trial.refusals == 1U << CARD_KIND ? OBSTACLE_KIND : OBSTACLE_SMALL,
                        &trial);
    return outcome;
}

static void check_cards(struct hearing *hearing)
{
    struct attempt *attempt = &hearing->attempt;
    struct trial trial = attempt_trial(hearing->arena, attempt, (pod_list){0});
    enum outcome outcome = run_trial(hearing, &trial);
    if (outcome != OUTCOME_FITS && check_size(hearing) == OUTCOME_REFUSED)
        return;
    unsigned before = attempt->obstacles;
    FOR_EACH (const struct need, need, attempt->ask->needs)
        if (need->is_gpu)
            check_stock(hearing, need);
    if (attempt->obstacles != before || attempt->obstacles & OBSTACLE_UNSIZED ||
        attempt->offer->node.gpus_are_down)
        return;

    if (outcome != OUTCOME_FITS)
        object_to_cards(hearing, outcome == OUTCOME_REFUSED ? OBSTACLE_FULL : OBSTACLE_UNREAD,
                        &trial);
    FOR_EACH (const struct need, need, attempt->ask->needs)
        if (need->is_gpu && outcome != OUTCOME_REFUSED)
            check_need(hearing, need);
    if (attempt->obstacles == before && attempt->offer->node.may_hold_more)
        OBJECT(hearing, OBSTACLE_UNREAD, STR("not all that it holds could be read"));
}

static void check_scheduler(struct hearing *hearing)
{
    const struct ask *ask = hearing->attempt.ask;
    const struct gpu_node *node = &hearing->attempt.offer->node;
    const struct scheme_handle *handle = ask->handle;
    if (ask->rule && ask->rule->missed_scheduler &&
        ask->rule->missed_scheduler(handle, &ask->demand, node).len)
        OBJECT(hearing, OBSTACLE_MISSED,
               str_format(hearing->arena, "its GPUs need the scheduler of %s", node->scheme));

    /* A lock is gone within moments, so it says nothing of pods that are yet to be made. */
    struct node_lock lock = {0};
    if (ask->rule && ask->rule->lock && !ask->demand.is_manifest)
        lock = ask->rule->lock(handle, node);
    if (lock.holds)
        OBJECT(hearing, OBSTACLE_LOCK, lock.text);
}

static void hear(struct hearing *hearing)
{
    struct attempt *attempt = &hearing->attempt;
    const struct gpu_node *node = attempt->host->node;
    if (!node->node) {
        OBJECT(hearing, OBSTACLE_UNSIZED, STR("the node could not be read"));
        return;
    }
    check_eligibility(hearing);
    choose_offer(hearing);
    if (attempt->ask) {
        leave_unchecked(hearing, attempt->ask->demand.not_checked);
        check_scheduler(hearing);
        FOR_EACH (const struct need, need, attempt->ask->needs)
            if (!need->is_gpu)
                check_need(hearing, need);
        check_cards(hearing);
    } else if (node->scheme) {
        OBJECT(
            hearing, OBSTACLE_KIND,
            str_format(hearing->arena, "its GPUs are offered in another way (%s)", node->scheme));
    } else if (node->gpus_are_down) {
        attempt->obstacles |= OBSTACLE_KIND;
    } else {
        OBJECT(hearing, OBSTACLE_UNSIZED, STR("its GPUs could not be read"));
    }
}

struct attempt attempt_make(struct placer *placer, struct host *host,
                            const struct applicant *applicant, str_list *not_checked)
{
    struct hearing hearing = {
        placer, &placer->scratch, {applicant, .host = host}, .not_checked = not_checked};
    arena_reset(&placer->scratch);
    hear(&hearing);
    return hearing.attempt;
}

str_list attempt_reasons(struct placer *placer, struct arena *arena, const struct attempt *attempt)
{
    str_list reasons = {0};
    if (attempt->obstacles)
        hear(&(struct hearing){
            placer, arena, {attempt->applicant, .host = attempt->host}, .reasons = &reasons});
    return reasons;
}

bool attempt_is_in_doubt(const struct attempt *attempt)
{
    return attempt->obstacles && !(attempt->obstacles & ~(unsigned)OBSTACLES_DOUBTFUL);
}
