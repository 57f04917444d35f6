#include "advice/make_room.h"

#include "advice/eviction.h"
#include "model/holders.h"

/* In the unit of find_eviction: for all diagnoses together, and the least for one. */
#define EFFORT 80000
#define LEAST_EFFORT 100

/* The cluster once the pods have left, with those that have been placed since. */
struct aftermath {
    struct placer *placer;
    struct eviction eviction;
    attempt_list arrivals;
};

static bool has_enough(const struct aftermath *after, const struct need *need,
                       const struct attempt *attempt, pod_list gone)
{
    struct amount free = attempt_free(after->placer, attempt, need);
    for (size_t i = 0; i < gone.len && free.value < INT64_MAX; i++)
        free = amount_add(free, pod_takes(gone.items[i], need->resource));
    FOR_EACH (const struct attempt, arrival, after->arrivals)
        if (arrival->host == attempt->host)
            free = amount_sub(free, pod_takes(arrival->applicant->pod, need->resource));
    return free.known && free.value >= need->amount;
}

static bool fits_after(const struct aftermath *after, const struct attempt *attempt)
{
    bool is_home = attempt->host == after->eviction.attempt->host;
    pod_list gone = is_home ? after->eviction.pods : (pod_list){0};
    if (attempt->obstacles & ~(is_home ? (unsigned)OBSTACLES_OF_ROOM : 0))
        return false;
    FOR_EACH (const struct need, need, attempt->ask->needs)
        if (!has_enough(after, need, attempt, gone))
            return false;

    struct trial trial = attempt_trial(&after->placer->scratch, attempt, gone);
    FOR_EACH (const struct attempt, arrival, after->arrivals)
        if (arrival->host == attempt->host &&
            (arrival->offer != attempt->offer || ask_place(arrival->ask, &trial) != OUTCOME_FITS))
            return false;
    return ask_place(attempt->ask, &trial) == OUTCOME_FITS;
}

/* The pod that its controller would make in its place. */
static const struct applicant *successor_of(struct placer *placer, const struct pod *pod)
{
    struct pod *successor = ARENA_NEW(placer->arena, struct pod);
    *successor = *pod;
    successor->node_name = (struct str){0};
    return applicant_read(placer, successor, FROM_MANIFEST);
}

static void find_prospect(struct aftermath *after, struct leaver *leaver)
{
    struct placer *placer = after->placer;
    const struct applicant *successor = successor_of(placer, leaver->pod);
    leaver->prospect = pod_is_terminating(leaver->pod) ? PROSPECT_TERMINATING
                       : successor->asks.len           ? PROSPECT_NOWHERE
                                                       : PROSPECT_NO_GPU;
    if (leaver->prospect != PROSPECT_NOWHERE)
        return;
    FOR_EACH (struct host, host, placer->hosts) {
        struct attempt attempt = attempt_make(placer, host, successor, NULL);
        if (attempt_is_in_doubt(&attempt))
            leaver->prospect = PROSPECT_UNKNOWN;
        if (fits_after(after, &attempt)) {
            VEC_PUSH(placer->arena, &after->arrivals, attempt);
            leaver->prospect = PROSPECT_ELSEWHERE;
            leaver->new_node = host->node->name;
            return;
        }
    }
}

static struct amount held_by(share_list holders, const struct pod *pod)
{
    FOR_EACH (const struct share, holder, holders)
        if (holder->pod == pod)
            return holder->held.mib;
    return amount_of(0);
}

static const struct room *find_room(const struct diagnosis *diagnosis, int64_t effort)
{
    struct placer *placer = diagnosis->placer;
    struct aftermath after = {placer,
                              .eviction = find_eviction(placer, diagnosis->attempts, effort)};
    if (!after.eviction.attempt)
        return NULL;

    const struct gpu_node *node = after.eviction.attempt->host->node;
    share_list holders = node_holders(placer->arena, node);
    struct room *room = ARENA_NEW(placer->arena, struct room);
    *room = (struct room){node->name, .is_fewest = after.eviction.is_fewest};
    VEC_PUSH(placer->arena, &after.arrivals, *after.eviction.attempt);
    for (size_t i = 0; i < after.eviction.pods.len; i++) {
        const struct pod *pod = after.eviction.pods.items[i];
        struct leaver leaver = {pod, .held_mib = held_by(holders, pod)};
        find_prospect(&after, &leaver);
        VEC_PUSH(placer->arena, &room->leavers, leaver);
    }
    return room;
}

void make_room(struct arena *arena, explanation_list explanations)
{
    cohort_list cohorts = cohorts_of(arena, explanations);
    VEC_KEEP(struct cohort, cohort, &cohorts, cohort->diagnosis->verdict == VERDICT_NOT_NOW);
    FOR_EACH (const struct cohort, cohort, cohorts)
        cohort->diagnosis->room =
            find_room(cohort->diagnosis, MAX(EFFORT / (int64_t)cohorts.len, LEAST_EFFORT));
}
