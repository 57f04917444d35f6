#include "question/answer.h"

#include "account/amend.h"
#include "placement/schedule.h"
#include "room/guard.h"
#include "usage/join.h"

static const struct cluster *cluster_account(struct arena *arena, const struct snapshot *snapshot,
                                             str_list node_names,
                                             const struct scheme_options *options)
{
    struct ledger *ledger = ARENA_NEW(arena, struct ledger);
    const struct cluster *cluster = account(ledger, snapshot, node_names, options);
    usage_join(ledger, snapshot);
    return cluster;
}

cluster_list clusters_account(struct arena *arena, snapshot_set snapshots, str_list node_names,
                              const struct scheme_options *options)
{
    return clusters_account_again(arena, (cluster_list){0}, snapshots, node_names, options);
}

cluster_list clusters_account_again(struct arena *arena, cluster_list last, snapshot_set snapshots,
                                    str_list node_names, const struct scheme_options *options)
{
    cluster_list clusters = {0};
    size_t card_count = 0;
    for (size_t i = 0; i < snapshots.len && card_count <= LEDGER_MAX_CARDS; i++) {
        const struct cluster *cluster = i < last.len ? cluster_amend(arena, last.items[i]) : NULL;
        if (!cluster)
            cluster = cluster_account(arena, snapshots.items[i], node_names, options);
        card_count += (*VEC_PUSH(arena, &clusters, cluster))->common.ledger->card_count;
    }
    return clusters;
}

void clusters_free(cluster_list clusters)
{
    FOR_EACH (const struct cluster *const, cluster, clusters)
        ledger_free((*cluster)->common.ledger);
}

const struct cluster *answer_with_all_nodes(struct answer *answer, const struct cluster *cluster)
{
    if (answer->options->filter.node_names.len == 0)
        return cluster;
    cluster = cluster_account(answer->arena, cluster->common.snapshot, (str_list){0},
                              cluster->common.options);
    arena_absorb(answer->arena, cluster->common.arena);
    return cluster;
}

void answer_note(struct answer *answer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str note = str_vformat(answer->arena, format, args);
    va_end(args);
    VEC_PUSH(answer->arena, &answer->notes, note);
}

struct group_survey answer_survey(const struct answer *answer, const struct cluster *cluster)
{
    return node_groups_survey(answer->arena, &answer->options->capi, cluster);
}

void placement_needs(struct arena *arena, struct read_set *read_set)
{
    whatif_needs(arena, read_set);
    guards_needs(arena, read_set);
    read_set->wants_node_groups = true;
}

struct whatif *answer_whatif(struct answer *answer, const struct cluster *cluster)
{
    struct whatif *whatif = whatif_open(cluster);
    return *VEC_PUSH(answer->arena, &answer->whatifs, whatif);
}

static void warn_of(struct answer *answer, const struct cluster *cluster, str_list gaps)
{
    FOR_EACH (const struct str, gap, gaps)
        VEC_PUSH(
            answer->arena, &answer->view.notices,
            (struct notice){NOTICE_UNREAD, cluster->common.snapshot->context, .message = *gap});
}

struct jobs *answer_jobs(struct answer *answer, const struct cluster *cluster)
{
    FOR_EACH (struct jobs *const, jobs, answer->jobs)
        if ((*jobs)->cluster->common.snapshot == cluster->common.snapshot)
            return *jobs;
    struct jobs *jobs = jobs_open(cluster);
    warn_of(answer, cluster, jobs->gaps);
    return *VEC_PUSH(answer->arena, &answer->jobs, jobs);
}

struct queues *answer_queues(struct answer *answer, const struct cluster *cluster)
{
    FOR_EACH (struct queues *const, queues, answer->queues)
        if ((*queues)->snapshot == cluster->common.snapshot)
            return *queues;
    struct queues *queues = answer_new_queues(answer, cluster);
    warn_of(answer, cluster, queues->gaps);
    return queues;
}

struct queues *answer_new_queues(struct answer *answer, const struct cluster *cluster)
{
    struct queues *queues = queues_open(answer_jobs(answer, cluster));
    return *VEC_PUSH(answer->arena, &answer->queues, queues);
}

void answer_free(struct answer *answer)
{
    FOR_EACH (struct whatif *const, whatif, answer->whatifs)
        whatif_close(*whatif);
    FOR_EACH (struct queues *const, queues, answer->queues)
        queues_close(*queues);
    FOR_EACH (struct jobs *const, jobs, answer->jobs)
        jobs_close(*jobs);
}
