#include "judge/gang_trial.h"

#include "model/owners.h"

/* A node that is cordoned or down is expected back, and a volume to come. */
#define PASSING (OBSTACLE_CORDON | OBSTACLE_UNREADY | OBSTACLE_VOLUME)

/* Those that Kubernetes and the autoscalers put on a node for a while. */
#define PASSING_TAINTS                                                                             \
    PATTERNS("node.kubernetes.io/*", "node.cloudprovider.kubernetes.io/*", "*ClusterAutoscaler",   \
             "karpenter.sh/*")

static void add_batch(struct arena *arena, batch_list *batches, const struct pod_info *pod,
                      int64_t count)
{
    FOR_EACH (struct batch, batch, *batches) {
        if (batch->pod == pod) {
            batch->count += count;
            return;
        }
    }
    VEC_PUSH(arena, batches, (struct batch){pod, .count = count});
}

/* Many jobs are alike. The key tells the state of the cluster by its number of steps. */
static struct together place(struct judge *judge, batch_list batches, unsigned waived)
{
    struct buf key = {0};
    buf_format(&key, "%zu %u", whatif_mark(judge->whatif), waived);
    FOR_EACH (const struct batch, batch, batches)
        buf_format(&key, " %p %jd", (const void *)batch->pod, (intmax_t)batch->count);
    struct together *known = map_get(&judge->known, buf_view(&key));
    if (!known) {
        known = ARENA_NEW(&judge->keys, struct together);
        *known = place_together(judge->whatif, batches, waived);
        map_put(&judge->known, str_copy(&judge->keys, buf_view(&key)), known);
    }
    buf_free(&key);
    return *known;
}

/* Unknown if its attempts on the nodes leave that open. */
static enum outcome outcome_alone(const struct diagnosis *diagnosis)
{
    attempt_list attempts = diagnosis->attempts;
    if (attempts_find(attempts, 0, ~0U))
        return OUTCOME_FITS;
    bool is_refused =
        attempts.len && diagnosis->verdict != VERDICT_UNKNOWN &&
        !attempts_find(attempts, 0, ~(unsigned)(OBSTACLES_DOUBTFUL | OBSTACLE_LOCK)) &&
        diagnosis->whatif->cluster.sees_all_nodes;
    return is_refused ? OUTCOME_REFUSED : OUTCOME_UNKNOWN;
}

struct together specimens_place(struct judge *judge, specimen_list specimens)
{
    /* Most jobs lack one pod, which has been tried on every node already. */
    enum outcome outcome = specimens.len == 1 && specimens.items->count == 1
                               ? outcome_alone(specimens.items->diagnosis)
                               : OUTCOME_UNKNOWN;
    if (outcome != OUTCOME_UNKNOWN)
        return (struct together){outcome == OUTCOME_FITS, outcome == OUTCOME_FITS};

    struct arena scratch = {0};
    batch_list batches = {0};
    FOR_EACH (const struct specimen, specimen, specimens)
        add_batch(&scratch, &batches, specimen->diagnosis->info, specimen->count);
    struct together together = place(judge, batches, 0);
    arena_free(&scratch);
    return together;
}

static void add_lacking(struct judge *judge, struct gang_trial *trial, struct specimen specimen)
{
    add_batch(&judge->keys, &trial->lacking, specimen.diagnosis->info, specimen.count);
    trial->known += specimen.count;
    /* The pod that it has to be near leaves with the others. */
    if (pod_constraints(specimen.diagnosis->info->pod)->affinities.len)
        trial->waived |= OBSTACLE_LACK;
    /* Then that pod's own cause says more than the size of its gang. */
    trial->has_homeless_pod |=
        specimen.diagnosis->info->needs_gpu &&
        !attempts_find(specimen.diagnosis->attempts, 0,
                       OBSTACLES_HOPELESS | OBSTACLE_SPEC | (OBSTACLE_TAINT & ~trial->waived));
}

static void add_missing(struct judge *judge, struct gang_trial *trial, const struct job *job)
{
    FOR_EACH (const struct pod_set, set, job->missing) {
        struct str named = pod_group_of(set->pod).name;
        if (named.len ? !str_equal(named, trial->gang->name) : job->gangs.len > 1)
            continue;
        /* The flavor that Kueue has yet to choose may bring tolerations. */
        if (job->kueue_workloads.len)
            trial->waived |= OBSTACLE_TAINT;
        add_lacking(judge, trial, specimen_of_set(judge, job, set));
    }
}

static struct gang_trial *open_trial(struct judge *judge, const struct gang *gang)
{
    struct gang_trial *trial = ARENA_NEW(judge->whatif->arena, struct gang_trial);
    *trial = (struct gang_trial){gang, gang->min_members.value - gang->finished, gang->placed,
                                 .existing = (int64_t)gang->members.len, .waived = PASSING};
    trial->known = trial->placed;
    FOR_EACH (const struct pod *const, member, gang->members)
        if ((*member)->node_name.len == 0)
            add_lacking(judge, trial, specimen_of_pod(judge, *member));
    FOR_EACH (struct job *const, job, gang->jobs)
        add_missing(judge, trial, *job);
    trial->now = place(judge, trial->lacking, 0);
    trial->if_empty.most = trial->known;
    return trial;
}

struct gang_trial *gang_try(struct judge *judge, const struct gang *gang)
{
    if (!gang || gang->min_members.value < 2 || gang_is_complete(gang))
        return NULL;
    struct gang_trial *trial = map_get(&judge->gang_trials, pointer_key(&gang));
    if (!trial) {
        trial = open_trial(judge, gang);
        map_put(&judge->gang_trials, pointer_key(&trial->gang), trial);
    }
    return trial;
}

/* A node's daemons are part of it. */
static void empty_cluster(struct whatif *whatif)
{
    FOR_EACH (struct node_info, node, whatif->nodes) {
        for (struct pod_binding *other = node->pods; other; other = other->next)
            if (!pod_is_daemon(other->pod))
                whatif_remove(whatif, other);
        for (struct pod_binding *other = node->nominations; other; other = other->next)
            whatif_remove(whatif, other);
    }
}

static void add_placed(struct judge *judge, struct gang_trial *trial)
{
    struct whatif *whatif = judge->whatif;
    FOR_EACH (const struct pod *const, member, trial->gang->members) {
        if ((*member)->node_name.len == 0)
            continue;
        struct pod *again = ARENA_NEW(whatif->arena, struct pod);
        *again = **member;
        again->node_name = (struct str){0};
        struct pod_info *info = pod_info_read(&whatif->cluster, again, FROM_MANIFEST);
        info->is_group_judged = true;
        add_batch(&judge->keys, &trial->lacking, explainer_diagnose(&judge->explainer, info)->info,
                  1);
    }
}

/* How many such pods the largest node could take, by the one resource that limits them most. */
static int64_t most_on_a_node(const struct whatif *whatif, const struct batch *batch)
{
    int64_t count = batch->pod->needs_gpu ? batch->count : 0;
    FOR_EACH (const struct resource_request, request, batch->pod->resources) {
        int64_t largest = 0;
        for (size_t i = 0; request->is_gpu && i < whatif->gpu_nodes.len; i++) {
            const struct node *node = whatif->gpu_nodes.items[i].node;
            int64_t capacity = node ? resource_amount(node->capacity, request->name).value : 0;
            largest = MAX(largest, capacity);
        }
        count = largest ? MIN(count, largest / request->amount) : count;
    }
    return count;
}

/* What is wrong with the nodes, and may pass. */
struct ailments {
    int64_t down_nodes; /* whose cards the what-if cluster lacks */
    unsigned waived;
};

static struct ailments ailments_of(const struct whatif *whatif)
{
    struct ailments ailments = {0};
    FOR_EACH (const struct node_info, info, whatif->gpu_nodes) {
        const struct node *node = info->node;
        ailments.down_nodes += info->gpus->gpus_are_down;
        for (size_t i = 0;
             node && node_is_ready(node) && !node->unschedulable && i < node->taints.len; i++)
            if (str_matches_any(node->taints.items[i].key, PASSING_TAINTS))
                ailments.waived = OBSTACLE_TAINT;
    }
    return ailments;
}

static void try_if_empty(struct judge *judge, struct gang_trial *trial, struct ailments ailments)
{
    trial->if_empty = place(judge, trial->lacking, trial->waived | ailments.waived);
    if (!ailments.down_nodes || trial->if_empty.most >= trial->needed)
        return;
    FOR_EACH (const struct batch, batch, trial->lacking) {
        int64_t count = ailments.down_nodes * most_on_a_node(judge->whatif, batch);
        trial->to_come += MIN(count, batch->count);
    }
}

void gangs_try_if_empty(struct judge *judge)
{
    struct whatif *whatif = judge->whatif;
    gang_trial_list doubtful = {0};
    MAP_FOR_EACH (struct gang_trial, trial, &judge->gang_trials)
        if (gang_outcome_now(trial) != OUTCOME_FITS && trial->known >= trial->needed &&
            !trial->has_homeless_pod)
            add_placed(judge, *VEC_PUSH(&judge->keys, &doubtful, trial));
    if (doubtful.len == 0)
        return;
    struct ailments ailments = ailments_of(whatif);
    size_t mark = whatif_mark(whatif);
    empty_cluster(whatif);
    FOR_EACH (struct gang_trial *const, trial, doubtful)
        try_if_empty(judge, *trial, ailments);
    whatif_undo(whatif, mark);
}

enum outcome gang_outcome_now(const struct gang_trial *trial)
{
    if (trial->placed + trial->now.most < trial->needed)
        return OUTCOME_REFUSED;
    int64_t sure = trial->gang->counts_tasks ? MAX(trial->known, trial->needed) : trial->needed;
    return trial->placed + trial->now.placed >= sure ? OUTCOME_FITS : OUTCOME_UNKNOWN;
}

bool gang_can_never_fit(const struct gang_trial *trial)
{
    return trial->known >= trial->needed && trial->if_empty.most + trial->to_come < trial->needed;
}
