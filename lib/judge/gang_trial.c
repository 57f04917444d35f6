#include "judge/gang_trial.h"

#include "model/owners.h"

/* A node that is cordoned or down is expected back. */
#define PASSING (OBSTACLE_CORDON | OBSTACLE_UNREADY)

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

struct together specimens_place(struct judge *judge, specimen_list specimens)
{
    /* Most jobs lack one pod, which has been tried on every node already. */
    const struct diagnosis *only =
        specimens.len == 1 && specimens.items->count == 1 ? specimens.items->diagnosis : NULL;
    if (only && only->attempts.len && attempt_outcome(only->attempts.items) == OUTCOME_FITS)
        return (struct together){1, 1};
    if (only && only->verdict != VERDICT_UNKNOWN && only->attempts.len &&
        !attempts_find(only->attempts, 0, ~(unsigned)(OBSTACLES_DOUBTFUL | OBSTACLE_LOCK)) &&
        snapshot_list(judge->whatif->snapshot, NODE_LIST).state == LIST_READ)
        return (struct together){0, 0};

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
}

static void add_missing(struct judge *judge, struct gang_trial *trial, const struct job *job)
{
    FOR_EACH (const struct pod_set, set, job->missing) {
        struct str named = pod_group_of(set->pod).name;
        if (named.len ? !str_equal(named, trial->gang->name) : job->gangs.len > 1)
            continue;
        add_lacking(judge, trial, specimen_of_set(judge, job, set));
        /* The flavor that Kueue has yet to choose may bring tolerations. */
        if (job->kueue_workloads.len)
            trial->waived |= OBSTACLE_TAINT;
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
    struct gang_trial *trial =
        map_get(&judge->gang_trials, (struct str){(const char *)&gang, sizeof(struct gang *)});
    if (!trial) {
        trial = open_trial(judge, gang);
        map_put(&judge->gang_trials,
                (struct str){(const char *)&trial->gang, sizeof(struct gang *)}, trial);
    }
    return trial;
}

/* A node's daemons are part of it. */
static void empty_cluster(struct whatif *whatif)
{
    FOR_EACH (struct node_info, node, whatif->nodes) {
        for (struct pod_binding *other = node->pods; other; other = other->next)
            if (!owner_of_kind(&other->pod->meta, "DaemonSet") &&
                !owner_of_kind(&other->pod->meta, "Node"))
                whatif_remove(whatif, other);
        for (struct pod_binding *other = node->nominations; other; other = other->next)
            whatif_remove(whatif, other);
    }
}

static void try_if_empty(struct judge *judge, struct gang_trial *trial)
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
        VEC_PUSH(&judge->keys, &trial->lacking, (struct batch){info, .count = 1});
    }
    trial->if_empty = place(judge, trial->lacking, trial->waived);
}

/* Their cards are expected back, and the what-if cluster has none of them. */
static bool has_gpus_to_come(const struct whatif *whatif)
{
    FOR_EACH (const struct node_info, node, whatif->gpu_nodes)
        if (node->gpus->gpus_are_down)
            return true;
    return false;
}

void gangs_try_if_empty(struct judge *judge)
{
    struct whatif *whatif = judge->whatif;
    size_t mark = whatif_mark(whatif);
    bool is_emptied = false;
    if (has_gpus_to_come(whatif))
        return;
    MAP_FOR_EACH (struct gang_trial, trial, &judge->gang_trials) {
        if (gang_outcome_now(trial) == OUTCOME_FITS || trial->known < trial->needed)
            continue;
        if (!is_emptied)
            empty_cluster(whatif);
        is_emptied = true;
        try_if_empty(judge, trial);
    }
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
    return trial->known >= trial->needed && trial->if_empty.most < trial->needed;
}
