#include "plan/permit.h"

#include "model/eligibility.h"
#include "model/owners.h"

struct permits permits_open(struct backlog *backlog, struct queues *queues)
{
    struct whatif *whatif = backlog->whatif;
    struct permits permits = {backlog, queues,
                              .guards = guards_open(whatif->arena, whatif->snapshot)};
    FOR_EACH (struct job *const, job, queues ? queues->jobs->all : (job_list){0})
        if ((*job)->missing.len && !(*job)->is_suspended)
            map_put(&permits.short_namespaces, (*job)->namespace, *job);
    return permits;
}

void permits_close(struct permits *permits)
{
    guards_close(&permits->guards);
    map_free(&permits->shapes);
    map_free(&permits->budgets);
    map_free(&permits->retries);
    map_free(&permits->short_namespaces);
}

static int64_t *counter_of(struct arena *arena, struct map *counters, struct str key, int64_t start)
{
    int64_t *counter = map_get(counters, key);
    if (!counter) {
        map_put(counters, str_copy(arena, key), counter = ARENA_NEW(arena, int64_t));
        *counter = start;
    }
    return counter;
}

static void find_counters(struct permits *permits, struct tenant *tenant)
{
    struct whatif *whatif = permits->backlog->whatif;
    struct arena *scratch = &whatif->scratch;
    const struct pod *pod = tenant->pod;
    const struct budget *budget = budget_of(&permits->guards.budgets, pod);
    if (budget)
        tenant->budget_left =
            counter_of(whatif->arena, &permits->budgets,
                       str_format(scratch, "%p", (const void *)budget), budget->allowed);
    int64_t retries = replacements_left(scratch, whatif->snapshot, pod);
    if (retries < INT64_MAX)
        tenant->retries_left = counter_of(
            whatif->arena, &permits->retries,
            pod_key(scratch, pod->meta.namespace, main_owner(&pod->meta)->name), retries);
}

static enum guard object(struct tenant *tenant, enum guard guard, struct str objection)
{
    tenant->objection = objection;
    return guard;
}

static enum guard doubt(struct arena *arena, struct tenant *tenant, struct str what)
{
    return object(tenant, GUARD_UNCHECKED,
                  str_format(arena, "cannot be judged without knowing %.*s", STR_ARG(what)));
}

/* A workload whose pods a quota refuses has none to show for it, and may get in first. */
static enum guard judge_quota(struct permits *permits, struct tenant *tenant)
{
    struct arena *arena = permits->backlog->whatif->arena;
    const struct job *job = map_get(&permits->short_namespaces, tenant->pod->meta.namespace);
    if (job)
        return object(tenant, GUARD_QUOTA,
                      str_format(arena, "could lose its quota to %s", job_key(arena, job).ptr));
    return permits->queues && permits->queues->jobs->may_be_more
               ? doubt(arena, tenant, STR("whether another workload waits for its quota"))
               : GUARD_NONE;
}

static enum guard judge_queue(struct permits *permits, struct tenant *tenant)
{
    const struct job *job =
        permits->queues ? jobs_of_pod(permits->queues->jobs, tenant->pod) : NULL;
    const struct ticket *ticket = job ? queues_reentry(permits->queues, job) : NULL;
    if (!ticket || ticket->standing == STANDING_NONE)
        return GUARD_NONE;
    bool is_certain = ticket_is_withheld(ticket);
    return object(tenant, is_certain ? GUARD_QUOTA : GUARD_UNCHECKED,
                  str_format(permits->backlog->whatif->arena,
                             "%s not get back into queue %.*s (%.*s)",
                             is_certain ? "would" : "might", STR_ARG(ticket->queue_name),
                             STR_ARG(ticket->brief)));
}

/* The steps cordon nodes, and such a spread then no longer counts the pods there. That does no harm
 * where each node is a domain of its own. */
static bool is_swayed_by_cordons(const struct pod *pod)
{
    FOR_EACH (const struct spread, spread, pod_constraints(pod)->spreads)
        if (str_is(spread->taints_policy, "Honor") &&
            (spread->min_domains > 1 || !str_is(spread->topology_key, HOSTNAME_LABEL)))
            return true;
    return false;
}

static enum guard judge_replacement(struct permits *permits, struct tenant *tenant)
{
    struct arena *arena = permits->backlog->whatif->arena;
    struct replacement next = replacement_read(permits->backlog, tenant->pod);
    const struct pod_constraints *spec = pod_constraints(tenant->pod);
    if (next.loses_quota)
        return GUARD_QUOTA;
    if (next.shares_a_disk)
        return object(tenant, GUARD_PINNED, STR("shares a disk with another pod of its node"));
    if (pod_tolerates_cordon(tenant->pod))
        return object(tenant, GUARD_PINNED, str_from(guard_phrase(GUARD_IGNORES_CORDON)));
    if (spec->has_workload_ref || spec->has_scheduling_group)
        return doubt(arena, tenant, STR("whether its group is a gang"));
    if (tenant->pod->meta.defect.len ||
        (tenant->needs_gpu && !cluster_scheme_for(&permits->backlog->whatif->cluster, tenant->pod)))
        return doubt(arena, tenant, STR("what it asks for"));
    if (is_swayed_by_cordons(tenant->pod))
        return doubt(arena, tenant, STR("what its spread allows while nodes are cordoned"));
    if (next.doubts.len)
        return doubt(arena, tenant, next.doubts.items[0]);
    tenant->needs_old_quota = next.needs_old_quota;
    return next.needs_old_quota ? judge_quota(permits, tenant) : GUARD_NONE;
}

static enum guard judge_controller(struct permits *permits, struct tenant *tenant)
{
    struct whatif *whatif = permits->backlog->whatif;
    arena_reset(&whatif->scratch);
    struct str unknown = controller_doubt(&whatif->scratch, whatif->snapshot, tenant->pod);
    if (unknown.len)
        return doubt(whatif->arena, tenant, unknown);
    if (pod_is_terminating(tenant->pod) || !pod_keeps_its_name(tenant->pod) ||
        node_is_ready(tenant->home->node->node))
        return GUARD_NONE;
    return object(tenant, GUARD_NO_CONTROLLER,
                  STR("would not be recreated until its node is ready or deleted"));
}

static enum guard judge(struct permits *permits, struct tenant *tenant)
{
    if (tenant->is_fixture)
        return GUARD_PINNED;
    if (tenant->pod->node_name.len == 0)
        return object(tenant, GUARD_UNCHECKED, STR("is being placed on the node"));
    enum guard guard = guard_of(&permits->guards, tenant->pod, NULL, (pod_list){0});
    if (guard == GUARD_BUDGET && budget_of(&permits->guards.budgets, tenant->pod)->is_several)
        return object(tenant, guard,
                      STR("is under two disruption budgets, so it cannot be evicted"));
    guard = guard == GUARD_NONE ? judge_controller(permits, tenant) : guard;
    if (guard != GUARD_NONE || pod_is_terminating(tenant->pod))
        return guard;
    find_counters(permits, tenant);
    guard = judge_replacement(permits, tenant);
    return guard == GUARD_NONE ? judge_queue(permits, tenant) : guard;
}

enum guard permit_of(struct permits *permits, struct tenant *tenant)
{
    if (!tenant->is_judged)
        tenant->guard = judge(permits, tenant);
    tenant->is_judged = true;
    if (tenant->guard != GUARD_NONE)
        return tenant->guard;
    if (tenant->retries_left && *tenant->retries_left <= 0)
        return GUARD_NO_CONTROLLER;
    return tenant->budget_left && *tenant->budget_left <= 0 ? GUARD_BUDGET : GUARD_NONE;
}

void permit_use(struct tenant *tenant, int64_t sign)
{
    if (tenant->budget_left)
        *tenant->budget_left -= sign;
    if (tenant->retries_left)
        *tenant->retries_left -= sign;
}

void permit_prepare(struct permits *permits, struct tenant *tenant)
{
    struct whatif *whatif = permits->backlog->whatif;
    if (tenant->replacement)
        return;
    tenant->replacement = pod_info_of_replacement(&whatif->cluster, tenant->pod);

    struct arena scratch = {0};
    struct pod_info info = *tenant->replacement;
    struct pod pod = *info.pod;
    pod.meta.annotations = annotations_but_bookings(&scratch, &pod);
    info.pod = &pod;
    struct str signature = schedule_signature(whatif, &scratch, &info);
    tenant->shape = map_get(&permits->shapes, signature);
    if (!tenant->shape)
        map_put(&permits->shapes, str_copy(whatif->arena, signature),
                tenant->shape = ARENA_NEW(whatif->arena, struct shape));
    arena_free(&scratch);
}
