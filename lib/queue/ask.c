#include "queue/ask.h"

/* So many pods that are charged the same. */
struct lot {
    basket each;
    int64_t count;
    bool is_placed;
    struct amount key; /* for sorting */
};

typedef VEC(struct lot) lot_list;

static const struct pod *first_unplaced(const struct job *job)
{
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->node_name.len == 0)
            return *pod;
    return job->missing.len ? job->missing.items[0].pod : NULL;
}

const struct pod *job_sample(const struct job *job)
{
    const struct pod *pod = first_unplaced(job);
    return pod || !job->pods.len ? pod : job->pods.items[0];
}

const struct gang *job_gang(const struct job *job, enum gang_system system)
{
    const struct pod *pod = job_sample(job);
    const struct gang *gang = pod              ? job_gang_of(job, pod)
                              : job->gangs.len ? job->gangs.items[0]
                                               : NULL;
    return gang && gang->system == system ? gang : NULL;
}

static void add_missing(struct arena *arena, lot_list *lots, const struct job *job,
                        pod_pricer *price)
{
    FOR_EACH (const struct pod_set, set, job->missing)
        VEC_PUSH(arena, lots, (struct lot){price(arena, set->pod), .count = set->count});
}

static int compare_lots(const void *a, const void *b)
{
    return COMPARE(((const struct lot *)a)->key.value, ((const struct lot *)b)->key.value);
}

/* Which pods the scheduler starts with is not known, so this is the least that any could take. */
static basket smallest(struct arena *arena, struct arena *scratch, lot_list lots, int64_t count)
{
    basket all = {0}, least = {0};
    FOR_EACH (const struct lot, lot, lots)
        basket_add_all(scratch, &all, lot->each, 1);
    FOR_EACH (const struct basket_entry, entry, all) {
        FOR_EACH (struct lot, lot, lots)
            lot->key = basket_get(lot->each, entry->resource);
        VEC_SORT(&lots, compare_lots);
        int64_t left = count;
        for (size_t i = 0; i < lots.len && left > 0; left -= lots.items[i++].count)
            basket_add(arena, &least, entry->resource,
                       quota_times(lots.items[i].key, MIN(left, lots.items[i].count)));
    }
    return least;
}

/* Many jobs may share one gang, so it is worked out once. It has no pod if it is complete. */
static const struct ask *ask_of_gang(struct hierarchy *hierarchy, const struct job *job,
                                     const struct gang *gang, pod_pricer *price)
{
    struct arena *scratch = hierarchy->scratch;
    bool is_shared = gang->jobs.len > 1;
    struct ask *ask =
        is_shared ? index_get(hierarchy, gang, STR("ask"), str_from(hierarchy->system->name))
                  : NULL;
    if (ask)
        return ask;
    struct arena *arena = is_shared ? hierarchy->arena : scratch;
    ask = ARENA_NEW(arena, struct ask);
    if (is_shared)
        index_put(hierarchy, gang, STR("ask"), str_from(hierarchy->system->name), ask);
    int64_t lacking = gang->min_members.value - gang->placed - gang->finished;
    if (lacking <= 0)
        return ask;

    lot_list lots = {0};
    FOR_EACH (const struct pod *const, member, gang->members)
        VEC_PUSH(scratch, &lots,
                 (struct lot){price(scratch, *member), 1, .is_placed = (*member)->node_name.len});
    if (!is_shared)
        add_missing(scratch, &lots, job, price);
    for (size_t i = 0; is_shared && i < gang->jobs.len; i++)
        add_missing(scratch, &lots, gang->jobs.items[i], price);
    ask->pod = first_unplaced(job);
    ask->least = smallest(arena, scratch, lots, gang->min_members.value - gang->finished);
    VEC_KEEP(struct lot, lot, &lots, !lot->is_placed);
    ask->next = smallest(arena, scratch, lots, lacking);
    return ask;
}

static void raise_to(struct arena *arena, basket *amounts, basket least)
{
    FOR_EACH (const struct basket_entry, entry, least)
        basket_add(arena, amounts, entry->resource,
                   quota_excess(entry->amount, basket_get(*amounts, entry->resource)));
}

struct ask ask_of(struct hierarchy *hierarchy, const struct job *job, const struct gang *gang,
                  pod_pricer *price)
{
    struct arena *scratch = hierarchy->scratch;
    struct ask ask = {.pod = first_unplaced(job)};
    if (!ask.pod)
        return ask;
    const struct ask *together = gang ? ask_of_gang(hierarchy, job, gang, price) : NULL;
    if (together && together->pod) {
        basket_add_all(scratch, &ask.next, together->next, 1);
        basket_add_all(scratch, &ask.least, together->least, 1);
    } else {
        ask.next = price(scratch, ask.pod);
        ask.least = price(scratch, ask.pod);
    }
    if (!job->is_manifest)
        return ask;

    ask.next = (basket){0};
    FOR_EACH (const struct pod_set, set, job->missing) {
        basket each = price(scratch, set->pod);
        basket_add_all(scratch, &ask.next, each, set->count);
        raise_to(scratch, &ask.least, each);
    }
    return ask;
}

static void weigh_firm(struct ticket *ticket, const struct allotment *at, struct amount least,
                       struct amount next, bool is_certain)
{
    struct bound bound = {at, at->firm_cap, at->firm, quota_excess(at->firm_cap, at->firm),
                          " for work that cannot be preempted"};
    if (is_certain)
        ticket_weigh(ticket, bound, least, next);
    else if (!is_unbounded(at->firm_cap) &&
             !amount_exceeds(bound.left, amount_sub(next, amount_of(1))))
        ticket_object(ticket, STANDING_UNKNOWN, "priority unknown",
                      "it may only exceed the guarantee if it can be preempted, and its priority "
                      "is unknown");
}

void ask_weigh(struct ticket *ticket, const struct ask *ask, struct amount is_firm)
{
    struct queue *queue = ticket->grounds->queue;
    FOR_EACH (const struct basket_entry, entry, ask->next) {
        struct allotment *own = allotment_find(queue, entry->resource, STR(""));
        struct amount least = basket_get(ask->least, entry->resource);
        for (const struct allotment *at = own; at; at = at->parent) {
            ticket_weigh(ticket, queue->hierarchy->system->bound(at), least, entry->amount);
            if (is_firm.value || !is_firm.known)
                weigh_firm(ticket, at, least, entry->amount, is_firm.known);
        }
        if (own && ticket->grounds->job->is_manifest)
            ticket_charge(ticket, (struct charge){own, entry->amount, is_firm.value});
    }
}

void queue_note_holder(struct queue *queue, const struct job *job, pod_pricer *price)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    basket held = {0};
    arena_reset(hierarchy->scratch);
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->node_name.len)
            basket_add_all(hierarchy->scratch, &held, price(hierarchy->scratch, *pod), 1);
    FOR_EACH (const struct basket_entry, entry, held) {
        struct allotment *allotment = allotment_find(queue, entry->resource, STR(""));
        if (allotment && allotment->is_gpu)
            allotment_hold(allotment, job_key(hierarchy->arena, job), entry->amount);
    }
}
