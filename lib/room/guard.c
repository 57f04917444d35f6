#include "room/guard.h"

#include "model/owners.h"
#include "model/pod_group.h"
#include "workload/needs.h"

/* The annotations and labels by which a pod asks not to be evicted. */
static const struct {
    const char *key;
    const char *const *values; /* NULL: any but the exceptions */
    const char *const *exceptions;
} opt_outs[] = {
    {"cluster-autoscaler.kubernetes.io/safe-to-evict", .values = PATTERNS("false")},
    {"karpenter.sh/do-not-disrupt", .exceptions = PATTERNS("false")}, /* "true", or a duration */
    {"karpenter.sh/do-not-evict", .values = PATTERNS("true")},
    {"descheduler.alpha.kubernetes.io/prefer-no-eviction", .values = NULL},
    {"volcano.sh/preemptable", .exceptions = GO_TRUE},
    {KAI_PREEMPTIBILITY, .values = PATTERNS("non-preemptible")},
    {"scheduling.koordinator.sh/eviction-cost", .values = PATTERNS("2147483647")},
    {"scheduling.koordinator.sh/disable-preemptible", .values = PATTERNS("true")},
    {"quota.scheduling.koordinator.sh/preemptible", .values = PATTERNS("false")},
};

/* KAI preempts no pod of this priority or more, unless it is labelled as preemptible. */
#define KAI_NON_PREEMPTIBLE_PRIORITY 100

struct proposal {
    struct guards *guards;
    const struct pod *pod, *waiting;
    pod_list before; /* are evicted too */
};

static bool matters_more(struct proposal it)
{
    return it.waiting && pod_constraints(it.pod)->priority > pod_constraints(it.waiting)->priority;
}

static bool is_of_the_same_job(struct proposal it)
{
    return it.waiting && pods_share_a_job(it.guards->snapshot, it.waiting, it.pod);
}

/* Such a pod would come straight back. */
static bool belongs_to_its_node(struct proposal it)
{
    arena_reset(&it.guards->scratch);
    return pod_is_daemon(it.pod) ||
           controller_names_a_node(&it.guards->scratch, it.guards->snapshot, it.pod);
}

static bool would_be_lost(struct proposal it)
{
    int64_t used = 0;
    FOR_EACH (const struct pod *const, other, it.before)
        used += !pod_is_terminating(*other) && pods_share_a_controller(*other, it.pod);
    arena_reset(&it.guards->scratch);
    return used >= replacements_left(&it.guards->scratch, it.guards->snapshot, it.pod);
}

/* Several of these systems take an annotation or a label. */
static const struct str *pod_marking(const struct pod *pod, const char *key)
{
    struct str name = str_from(key);
    const struct str *value = pairs_find(pod->meta.annotations, name);
    return value ? value : pairs_find(pod->meta.labels, name);
}

static bool has_opted_out(struct proposal it)
{
    for (size_t i = 0; i < COUNT_OF(opt_outs); i++) {
        const struct str *value = pod_marking(it.pod, opt_outs[i].key);
        if (value && (opt_outs[i].values ? str_matches_any(*value, opt_outs[i].values)
                                         : !str_matches_any(*value, opt_outs[i].exceptions)))
            return true;
    }
    return str_is(it.pod->scheduler_name, "kai-scheduler") &&
           pod_constraints(it.pod)->priority >= KAI_NON_PREEMPTIBLE_PRIORITY &&
           !pod_marking(it.pod, KAI_PREEMPTIBILITY);
}

static bool would_break_a_gang(struct proposal it)
{
    return pod_runs_in_a_gang(&it.guards->gangs, it.pod);
}

static bool has_no_budget_left(struct proposal it)
{
    const struct budget *budget = budget_of(&it.guards->budgets, it.pod);
    if (!budget)
        return false;
    int64_t used = 0;
    FOR_EACH (const struct pod *const, other, it.before)
        used += budget_of(&it.guards->budgets, *other) == budget;
    return used >= budget->allowed;
}

static const struct {
    const char *name, *phrase;
    bool (*applies)(struct proposal); /* NULL if only a trial can tell */
} table[GUARD_COUNT] = {
    [GUARD_PRIORITY] = {"priority", "of higher priority", matters_more},
    [GUARD_SAME_JOB] = {"same-job", "of the same job", is_of_the_same_job},
    [GUARD_PINNED] = {"pinned", "tied to the node", belongs_to_its_node},
    [GUARD_NO_CONTROLLER] = {"no-controller", "would not be recreated", would_be_lost},
    [GUARD_OPTED_OUT] = {"opted-out", "opted out of eviction", has_opted_out},
    [GUARD_GANG] = {"gang", "part of a gang", would_break_a_gang},
    [GUARD_BUDGET] = {"budget", "under a disruption budget", has_no_budget_left},
    [GUARD_QUOTA] = {"quota", "would not get back into quota", NULL},
    [GUARD_IGNORES_CORDON] = {"ignores-cordon", "would come back despite a cordon", NULL},
    [GUARD_NO_ROOM] = {"no-room", "would fit nowhere else", NULL},
    [GUARD_UNCHECKED] = {"unchecked", "may or may not fit elsewhere", NULL},
};

const char *guard_name(enum guard guard)
{
    return table[guard].name;
}

const char *guard_phrase(enum guard guard)
{
    return table[guard].phrase;
}

void guards_needs(struct arena *arena, struct read_set *read_set)
{
    struct needs needs = budget_needs;
    if (read_set_has(read_set, needs.api_resources.items))
        return;
    for (size_t i = 0; i < COUNT_OF(opt_outs); i++)
        needs.annotations = patterns_add(arena, needs.annotations, PATTERNS(opt_outs[i].key));
    VEC_PUSH(arena, &read_set->needs, needs);
    workload_needs(arena, read_set);
}

struct guards guards_open(struct arena *arena, const struct snapshot *snapshot)
{
    return (struct guards){snapshot, budgets_read(arena, snapshot), .gangs.snapshot = snapshot};
}

void guards_close(struct guards *guards)
{
    budgets_free(&guards->budgets);
    gangs_free(&guards->gangs);
    arena_free(&guards->scratch);
}

static enum guard first_guard(struct proposal proposal, enum guard end)
{
    for (enum guard guard = GUARD_NONE; guard < end && !pod_is_terminating(proposal.pod); guard++)
        if (table[guard].applies && table[guard].applies(proposal))
            return guard;
    return GUARD_NONE;
}

enum guard guard_of(struct guards *guards, const struct pod *pod, const struct pod *waiting,
                    pod_list before)
{
    return first_guard((struct proposal){guards, pod, waiting, before}, GUARD_COUNT);
}

enum guard guard_in_favour_of(struct guards *guards, const struct pod *pod,
                              const struct pod *waiting)
{
    return first_guard((struct proposal){guards, pod, .waiting = waiting}, GUARD_PINNED);
}

str_list guards_not_checked(struct arena *arena, const struct guards *guards)
{
    str_list texts = {0};
    if (!guards->budgets.are_known)
        VEC_PUSH(arena, &texts, STR("disruption budgets"));
    if (owners_are_cut_short(guards->snapshot))
        VEC_PUSH(arena, &texts, STR("the controllers of the pods that would leave"));
    if (guards->snapshot->format_version == 1)
        VEC_PUSH(arena, &texts, STR("annotations against eviction, which this snapshot lacks"));
    return texts;
}
