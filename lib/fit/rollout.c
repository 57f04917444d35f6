/* The rules are those of Kubernetes 1.34. A new pod is taken to become ready once it has a node. */
#include "fit/rollout.h"

#include "advice/returning.h"
#include "fit/predecessors.h"
#include "fit/unchanged.h"
#include "model/eligibility.h"

#include <inttypes.h>

/* Beyond this, the pods of a lane are not told apart. */
#define MOST_LISTED 4096

struct rollout {
    struct submission *submission;
    struct race *race;
    struct arena *arena;
    const struct doc *spec;
    pod_list *gone;
    struct role *role; /* the first */
    struct lane *lane; /* likewise */
};

static void leave_at_once(const struct rollout *rollout, const struct pod *pod)
{
    struct whatif *whatif = rollout->race->whatif;
    const struct pod_info *info = whatif_pod(whatif, pod);
    whatif_remove(whatif, info->binding);
    whatif_remove(whatif, info->nomination);
    VEC_PUSH(rollout->arena, rollout->gone, pod);
}

/* Pods that are alike share one, so that they are weighed only once. */
static const struct pod_info *waiting_like(const struct rollout *rollout, const struct lane *lane,
                                           const struct pod *old)
{
    struct whatif *whatif = rollout->race->whatif;
    const struct pod_info *info = pod_info_like(whatif, old);
    const struct old_pod *last = lane->old.len ? &lane->old.items[lane->old.len - 1] : NULL;
    return last && last->waits &&
                   str_equal(schedule_signature(whatif, rollout->arena, last->info),
                             schedule_signature(whatif, rollout->arena, info))
               ? last->info
               : info;
}

static void add_old(const struct rollout *rollout, struct lane *lane, const struct pod *pod)
{
    const struct pod_info *info = whatif_pod(rollout->race->whatif, pod);
    struct old_pod old = {info, info->binding, .waits = !info->binding && !pod->node_name.len};
    if (old.waits) {
        whatif_remove(rollout->race->whatif, info->nomination);
        old.info = waiting_like(rollout, lane, pod);
    }
    VEC_PUSH(rollout->arena, &lane->old, old);
}

static void name_strategy(const struct rollout *rollout, const char *name)
{
    if (rollout->submission->old.len)
        rollout->submission->result.rollout = str_from(name);
}

/* All old pods leave before a new one comes. */
static void replace(const struct rollout *rollout)
{
    name_strategy(rollout, "old pods leave first");
    FOR_EACH (const struct pod *const, pod, rollout->submission->old)
        leave_at_once(rollout, *pod);
}

/* The old pods stay, and only missing ones come. Those that wait are as good as new ones. */
static void keep(const struct rollout *rollout)
{
    struct lane *lane = rollout->lane;
    name_strategy(rollout, "old pods stay");
    FOR_EACH (const struct pod *const, pod, rollout->submission->old)
        if ((*pod)->node_name.len)
            add_old(rollout, lane, *pod);
        else
            leave_at_once(rollout, *pod);
    lane->kept = rollout->role->kept = MIN((int64_t)lane->old.len, lane->count);
    lane->count -= lane->kept;
    if (lane->kept == (int64_t)lane->old.len)
        lane->old.len = 0, lane->kept = 0;
}

static bool request_the_same(const struct pod_info *a, const struct pod_info *b)
{
    bool do_so = a->resources.len == b->resources.len;
    for (size_t i = 0; do_so && i < a->resources.len; i++)
        do_so = str_equal(a->resources.items[i].name, b->resources.items[i].name) &&
                a->resources.items[i].amount == b->resources.items[i].amount;
    return do_so;
}

static bool could_be_of(const struct rollout *rollout, const struct pod *pod,
                        const struct pod_info *role)
{
    const struct whatif *whatif = rollout->race->whatif;
    const struct node *node = snapshot_node(whatif->snapshot, pod->node_name);
    const struct pod_info *old = pod_info_like(whatif, pod);
    return node && request_the_same(old, role) && asks_alike(rollout->arena, old, role) &&
           pod_selects_node(role->pod, node);
}

/* Applying a job that runs changes nothing. One that differs has to be deleted first, as Helm does
 * with a hook. */
static void continue_or_replace(const struct rollout *rollout)
{
    struct submission *submission = rollout->submission;
    bool is_hook = pairs_find(submission->source->meta.annotations, STR(HOOK_ANNOTATION));
    name_strategy(rollout, "old pods leave first");
    FOR_EACH (const struct pod *const, pod, submission->old) {
        size_t i = is_hook ? submission->roles.len : 0;
        while (i < submission->roles.len &&
               !(rollout->lane[i].count && could_be_of(rollout, *pod, rollout->lane[i].pod)))
            i++;
        if (i == submission->roles.len) {
            leave_at_once(rollout, *pod);
            continue;
        }
        name_strategy(rollout, "old pods stay");
        rollout->lane[i].count--;
        rollout->role[i].kept++;
    }
}

/* For a controller whose way is not known: at worst, the old pods leave last. */
static void outlast(const struct rollout *rollout)
{
    name_strategy(rollout, "its controller's own");
    FOR_EACH (const struct pod *const, pod, rollout->submission->old)
        add_old(rollout, rollout->lane, *pod);
    /* They go with the last pod of one role, so with several roles they are taken to stay. */
    rollout->lane->kept = rollout->submission->roles.len > 1 ? (int64_t)rollout->lane->old.len : 0;
    rollout->lane->delay = rollout->lane->count;
    rollout->lane->is_worst_case = rollout->lane->old.len;
}

/* A number, or a percentage of the replicas. Unknown if it is malformed. */
static struct amount read_limit(const struct doc *limit, int64_t replicas, bool rounds_up)
{
    struct str text = limit ? doc_text(limit) : STR("25%");
    bool is_percentage = str_strip_suffix(&text, STR("%"));
    struct amount number = amount_parse(text);
    if (!number.known || number.value < 0 || number.value > INT32_MAX)
        return AMOUNT_UNKNOWN;
    return is_percentage ? amount_of((number.value * replicas + (rounds_up ? 99 : 0)) / 100)
                         : number;
}

struct pace {
    struct amount surge, unavailable;
};

static struct pace pace_of(const struct doc *spec, int64_t replicas)
{
    const struct doc *rolling = doc_get(spec, "strategy.rollingUpdate");
    struct pace pace = {read_limit(doc_get(rolling, "maxSurge"), replicas, true),
                        read_limit(doc_get(rolling, "maxUnavailable"), replicas, false)};
    bool are_both_zero = !read_limit(doc_get(rolling, "maxSurge"), 100, true).value &&
                         !read_limit(doc_get(rolling, "maxUnavailable"), 100, true).value;
    if (are_both_zero || !pace.surge.known || !pace.unavailable.known)
        return (struct pace){0};
    if (pace.surge.value + pace.unavailable.value == 0)
        pace.unavailable = amount_of(1);
    return pace;
}

static bool is_rolling_deployment(const struct submission *submission)
{
    const struct doc *spec = doc_get(submission->source->object, "spec");
    return str_is(submission->source->kind_name, "Deployment") &&
           !str_is(doc_text_at(spec, "strategy.type"), "Recreate") &&
           !doc_is_true(doc_get(spec, "paused")) && !template_is_unchanged(submission);
}

/* The controller first scales the old ReplicaSet to the new number, and only then rolls. */
static void roll(const struct rollout *rollout, struct pace pace)
{
    struct lane *lane = rollout->lane;
    pod_list old = rollout->submission->old;
    const struct pod *model = old.items[0];
    FOR_EACH (const struct pod *const, pod, old)
        model = !model->node_name.len && (*pod)->node_name.len ? *pod : model;
    struct old_pod extra = {waiting_like(rollout, lane, model), .waits = true, .is_extra = true};
    for (int64_t i = (int64_t)old.len; i < MIN(lane->count, MOST_LISTED); i++)
        VEC_PUSH(rollout->arena, &lane->old, extra);
    for (int has_node = 0; has_node <= 1; has_node++)
        FOR_EACH (const struct pod *const, pod, old)
            if (((*pod)->node_name.len > 0) == has_node)
                add_old(rollout, lane, *pod);
    lane->lead = (int64_t)lane->old.len - lane->count + pace.unavailable.value;
    lane->slack = pace.surge.value + pace.unavailable.value - 1;
    rollout->submission->result.rollout =
        str_format(rollout->arena, "surge %" PRId64 ", unavailable %" PRId64, pace.surge.value,
                   pace.unavailable.value);
}

static void plan_deployment(const struct rollout *rollout)
{
    struct submission *submission = rollout->submission;
    struct pace pace = pace_of(rollout->spec, rollout->lane->count);
    if (submission->old.len && is_rolling_deployment(submission) && pace.surge.known)
        roll(rollout, pace);
    else if (submission->old.len &&
             (doc_is_true(doc_get(rollout->spec, "paused")) || template_is_unchanged(submission)))
        keep(rollout);
    else
        replace(rollout);
}

/* Counted from the first of a StatefulSet's ordinals. Unknown if the name has none. */
static struct amount index_of(const struct submission *submission, const struct pod *pod)
{
    struct str ordinal = {0};
    str_cut_last(pod->meta.name, '-', NULL, &ordinal);
    return amount_sub(amount_parse(ordinal), amount_of(submission->workload.first_ordinal));
}

static void add_replica(const struct rollout *rollout, int64_t index)
{
    const struct submission *submission = rollout->submission;
    const struct workload *workload = &submission->workload;
    struct str name =
        str_format(rollout->arena, "%.*s-%" PRId64, STR_ARG(submission->source->meta.name),
                   workload->first_ordinal + index);
    VEC_PUSH(rollout->arena, &rollout->lane->firsts,
             with_old_claims(rollout->race->whatif, workload->claim_templates, rollout->lane->pod,
                             name));
}

/* It creates the replicas that are missing, deletes those that are too many, and then replaces one
 * after another, from the last down to the partition. */
static void plan_stateful_set(const struct rollout *rollout)
{
    struct submission *submission = rollout->submission;
    struct lane *lane = rollout->lane;
    bool is_ordered = !str_is(doc_text_at(rollout->spec, "podManagementPolicy"), "Parallel");
    bool rolls = !str_is(doc_text_at(rollout->spec, "updateStrategy.type"), "OnDelete") &&
                 !template_is_unchanged(submission);
    int64_t listed = MIN(lane->count, MOST_LISTED);
    int64_t partition =
        rolls ? doc_int(doc_get(rollout->spec, "updateStrategy.rollingUpdate.partition")).value
              : listed;
    name_strategy(rollout, rolls ? "one by one" : "old pods stay");

    const struct pod **by_index = arena_array(rollout->arena, (size_t)listed, sizeof(struct pod *));
    FOR_EACH (const struct pod *const, old, submission->old) {
        struct amount index = index_of(submission, *old);
        bool is_wanted = index.known && index.value >= 0 && index.value < listed;
        if (!(*old)->node_name.len && is_wanted && is_ordered && index.value >= partition)
            submission_rule(submission, OUTCOME_UNKNOWN,
                            "its pod %.*s has no node, and none is replaced until all are ready",
                            STR_ARG((*old)->meta.name));
        if (!(*old)->node_name.len || !(is_wanted || is_ordered))
            leave_at_once(rollout, *old);
        else if (is_wanted)
            by_index[index.value] = *old;
        else
            add_old(rollout, lane, *old);
    }
    for (int64_t index = 0; index < listed; index++)
        if (!by_index[index])
            add_replica(rollout, index);
    lane->delay = (int64_t)lane->firsts.len;
    lane->lead = (int64_t)lane->old.len + 1 - lane->delay;
    lane->leaves_in_order = true;
    for (int64_t index = listed; index-- > 0;) {
        if (by_index[index] && index >= partition) {
            add_old(rollout, lane, by_index[index]);
            add_replica(rollout, index);
        }
        rollout->role->kept += by_index[index] && index < partition;
    }
    lane->count -= rollout->role->kept;
}

static bool runs_daemon(const struct submission *submission, const struct node_info *node)
{
    const struct pod *pod = submission->roles.items[0].info->pod;
    return node->node && node_is_ready(node->node) && pod_selects_node(pod, node->node) &&
           !untolerated_taint(pod, node->node, NULL);
}

/* Its controller lets its pods onto nodes that are cordoned or under pressure. */
static void tolerate_as_daemon(struct submission *submission)
{
    struct arena *arena = submission->whatif->arena;
    struct role *role = submission->roles.items;
    struct pod *pod = pod_variant(arena, role->template);
    for (const char *const *taint =
             PATTERNS("unschedulable", "disk-pressure", "memory-pressure", "pid-pressure");
         *taint; taint++)
        VEC_PUSH(arena, &pod->constraints->tolerations,
                 (struct toleration){str_format(arena, "node.kubernetes.io/%s", *taint),
                                     .test = STR("Exists")});
    role_admit(submission, role, pod);
}

static void plan_daemon_set(const struct rollout *rollout)
{
    struct submission *submission = rollout->submission;
    struct whatif *whatif = submission->whatif;
    FOR_EACH (const struct node_info, node, whatif->nodes) {
        if (!runs_daemon(submission, node))
            continue;
        struct pod *pod = pod_variant(rollout->arena, rollout->lane->pod->pod);
        pod->node_name = node->name;
        VEC_PUSH(rollout->arena, &rollout->lane->firsts, pod_info_of_new(whatif, pod));
    }
    const struct doc *surge = doc_get(rollout->spec, "updateStrategy.rollingUpdate.maxSurge");
    (surge && read_limit(surge, 1, true).value ? outlast : replace)(rollout);
}

/* Whole groups leave before their replacements come, so each pod has at least one leave for it. */
static void plan_leader_worker_set(const struct rollout *rollout)
{
    const struct doc *limit =
        doc_get(rollout->spec, "rolloutStrategy.rollingUpdateConfiguration.maxUnavailable");
    if (limit && doc_int(limit).value < 1) {
        outlast(rollout);
        return;
    }
    name_strategy(rollout, "group by group");
    size_t last = rollout->submission->roles.len - 1;
    FOR_EACH (const struct pod *const, pod, rollout->submission->old) {
        struct str index =
            pairs_get((*pod)->meta.labels, STR("leaderworkerset.sigs.k8s.io/worker-index"));
        add_old(rollout, &rollout->lane[str_is(index, "0") ? 0 : last], *pod);
    }
    for (size_t i = 0; i <= last; i++) {
        rollout->lane[i].lead = 1;
        rollout->lane[i].is_worst_case = rollout->lane[i].old.len;
    }
}

/* Any other kind runs to its end. */
static const struct {
    const char *kind;
    void (*plan)(const struct rollout *rollout);
    bool keeps_replicas; /* if the manifest states none, as when an autoscaler sets them */
} controllers[] = {
    {"Deployment", plan_deployment, true},
    {"StatefulSet", plan_stateful_set, true},
    {"ReplicaSet", keep, true},
    {"DaemonSet", .plan = plan_daemon_set},
    {"LeaderWorkerSet", .plan = plan_leader_worker_set},
    {"InferenceService", .plan = outlast},
    {"RayService", .plan = outlast},
    {"CronJob", .plan = replace},
    {"Notebook", .plan = replace},
    {.plan = continue_or_replace},
};

static size_t controller_of(const struct submission *submission)
{
    size_t row = 0;
    while (controllers[row].kind && !str_is(submission->source->kind_name, controllers[row].kind))
        row++;
    return row;
}

static void count_daemons(struct submission *submission)
{
    struct role *role = submission->roles.items;
    tolerate_as_daemon(submission);
    role->count = 0;
    FOR_EACH (const struct node_info, node, submission->whatif->nodes)
        role->count += runs_daemon(submission, node);
    if (submission->whatif->census.has_all_nodes)
        submission->workload.doubt = (struct str){0};
}

void rollout_prepare(struct submission *submission)
{
    const struct doc *spec = doc_get(submission->source->object, "spec");
    struct role *role = submission->roles.items;
    pod_list all = predecessors_of(submission);
    FOR_EACH (const struct pod *const, pod, all)
        VEC_PUSH(submission->whatif->arena,
                 pod_is_terminating(*pod) ? &submission->leaving : &submission->old, *pod);

    if (controllers[controller_of(submission)].keeps_replicas && !submission->has_own_count &&
        !doc_get(spec, "replicas"))
        role->count = MAX(MAX((int64_t)submission->old.len, 1), submission->source->least_replicas);
    if (str_is(submission->source->kind_name, "DaemonSet"))
        count_daemons(submission);
    if (!is_rolling_deployment(submission))
        return;
    struct pace pace = pace_of(spec, role->count);
    submission->needs_surge = submission->old.len && pace.unavailable.value == 0;
    if (!pace.surge.known) {
        submission_rule(submission, OUTCOME_REFUSED,
                        "the API server would refuse its maxSurge and maxUnavailable");
        submission->is_barred = true;
    }
}

/* Old pods that ask for the same make up for new ones. */
static int64_t growth_of(const struct submission *submission, const struct role *role)
{
    int64_t growth = role->count + submission->needs_surge;
    FOR_EACH (const struct pod *const, pod, submission->old)
        growth -= submission->roles.len == 1 && (*pod)->node_name.len &&
                  asks_alike(submission->whatif->arena, role->info,
                             pod_info_like(submission->whatif, *pod));
    return MAX(MIN(growth, role->count), 0);
}

void rollout_add_lanes(struct submission *submission, struct race *race, pod_list *gone)
{
    struct arena *arena = race->whatif->arena;
    FOR_EACH (struct role, role, submission->roles) {
        role->lane = race->lanes.len;
        VEC_PUSH(arena, &race->lanes,
                 (struct lane){role->info, role->count, .growth = growth_of(submission, role)});
    }
    struct role *first = submission->roles.items;
    struct rollout rollout = {submission,
                              race,
                              arena,
                              doc_get(submission->source->object, "spec"),
                              gone,
                              first,
                              .lane = &race->lanes.items[first->lane]};
    FOR_EACH (const struct pod *const, pod, submission->leaving)
        leave_at_once(&rollout, *pod);
    controllers[controller_of(submission)].plan(&rollout);
}
