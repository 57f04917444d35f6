/* What all questions share. Each starts from the report, and may state what it needs beyond that:
 *
 *     check_needs(arena, &read_set);
 *     ... read the snapshots ...
 *     cluster_list clusters = clusters_account(arena, snapshots, names, &schemes);
 *     struct answer answer = ask_report(arena, clusters, &options);
 *     struct findings findings = ask_check(&answer);
 *     answer_free(&answer);
 *     clusters_free(clusters);
 *
 * No question changes a cluster, so any number may be asked of the same ones. */
#ifndef QUESTION_ANSWER_H
#define QUESTION_ANSWER_H

#include "advice/follow_up.h"
#include "nodegroup/node_groups.h"
#include "placement/whatif.h"
#include "queue/queue.h"
#include "view/filter.h"

#include <stdatomic.h>

/* With their usage. If nodes are named, only those are accounted, just as only those are fetched.
 * It stops once they have more than LEDGER_MAX_CARDS, which ask_report then refuses. */
cluster_list clusters_account(struct arena *arena, snapshot_set snapshots, str_list node_names,
                              const struct scheme_options *options);

/* The same, for the snapshots of the last ones, whose journals began when those were made. Where it
 * can, it amends them: see account/amend.h. */
cluster_list clusters_account_again(struct arena *arena, cluster_list last, snapshot_set snapshots,
                                    str_list node_names, const struct scheme_options *options);
void clusters_free(cluster_list clusters);

struct question_options {
    struct filter filter;
    bool names_contexts; /* even if there is only one cluster */
    struct capi_settings capi;
    struct source_flags source_flags; /* for the follow-ups of the live view */
};

struct answer {
    struct arena *arena; /* holds the view and the question's result */
    cluster_list clusters;
    const struct question_options *options;

    struct ledger view; /* see filter_view; its notices are the answer's warnings */
    str_list notes;
    bool is_negative;   /* the answer is no */
    struct err failure; /* if its kind is set, there is no answer */

    /* May be NULL. Once it is set, a slow question ends early, and its result is of no use. */
    const atomic_bool *is_called_off;

    VEC(struct whatif *) whatifs;
    VEC(struct jobs *) jobs;
    VEC(struct queues *) queues;
};

PRINTF_LIKE(2, 3) void answer_note(struct answer *answer, const char *format, ...);

/* The cluster with the nodes that were not named too, as far as they were read. A file has all. */
const struct cluster *answer_with_all_nodes(struct answer *answer, const struct cluster *cluster);

/* These last as long as the answer. The first needs a read set with wants_node_groups. */
struct group_survey answer_survey(const struct answer *answer, const struct cluster *cluster);
struct whatif *answer_whatif(struct answer *answer, const struct cluster *cluster);

/* The same. Each is opened once for a cluster, and its gaps become warnings. */
struct jobs *answer_jobs(struct answer *answer, const struct cluster *cluster);
struct queues *answer_queues(struct answer *answer, const struct cluster *cluster);

/* A queue is charged with what is submitted to it, so each trial takes new ones. No warnings. */
struct queues *answer_new_queues(struct answer *answer, const struct cluster *cluster);

/* Frees what is not in its arena. */
void answer_free(struct answer *answer);

/* What why and fit read: all that a what-if and a survey of node groups take. */
void placement_needs(struct arena *arena, struct read_set *read_set);

#endif
