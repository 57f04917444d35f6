/* The queues and quotas of one cluster, in terms that belong to no system, and where each job
 * stands with them. */
#ifndef QUEUE_QUEUE_H
#define QUEUE_QUEUE_H

#include "base/buf.h"
#include "placement/pod_term.h"
#include "workload/job.h"
#include "workload/trail.h"

/* In thousandths of the resource's own unit, since KAI counts parts of a card. docs/jobs.md
 * defines each figure. */
struct queue_resource {
    struct str name;   /* as pods ask for it */
    struct str flavor; /* only Kueue has them */
    struct amount guaranteed, limit, used, borrowed, available;
};

struct queue {
    const char *system; /* a contract: "kueue", "elastic-quota" */
    struct str context;
    struct str namespace, name;
    struct str parent_name;
    struct queue *parent; /* NULL at the top; following it never leads in a circle */
    bool is_cohort;       /* it is drawn in the tree, and is no row of the data */
    bool is_stopped;
    VEC(struct queue_resource) resources; /* only those of GPUs */
    struct amount waiting_jobs;

    /* Private. */
    struct hierarchy *hierarchy;
    struct str title; /* for sentences: "ClusterQueue team" */
    size_t depth;
    str_list users; /* the namespaces that it is known to take jobs from, with repeats */
    bool has_children;
    bool is_doubtful;  /* something that bounds it is not known */
    bool is_contested; /* a job waits for quota that it would get back */
    bool is_overdrawn;
    struct str stop; /* why it is stopped: "it is on hold" */
    void *own;       /* its system's */
};

typedef VEC(struct queue *) queue_list;

/* Whether it is data, and not only a part of the tree. */
static inline bool queue_has_rows(const struct queue *queue)
{
    return !queue->is_cohort && queue->resources.len;
}

/* Whether jobs of that namespace can use it. */
bool queue_serves(const struct queue *queue, struct str namespace);

enum standing {
    STANDING_NONE,        /* the job is in no queue */
    STANDING_ADMITTED,    /* its queue does not hold it */
    STANDING_HELD,        /* quota in use, jobs ahead, a stopped or missing queue, a check */
    STANDING_NEVER,       /* it asks for more than its queue could ever give */
    STANDING_DEACTIVATED, /* someone has taken it out of its queue */
    STANDING_UNKNOWN,
};

/* The node labels of a flavor that the pods of one template would get. */
struct flavoring {
    const struct pod *template;
    pair_list labels;
};

/* Where one job stands. */
struct ticket {
    enum standing standing;
    bool is_resumed_by_queue;     /* its queue suspends it, and will resume it */
    bool holds_quota;             /* though it may have no node */
    struct amount position;       /* from 1, among the jobs that wait for the same quota */
    struct amount local_position; /* the same within its LocalQueue */
    struct str queue_name;        /* as the job gives it */
    const struct queue *queue;    /* whose quota it has or waits for; NULL if not in sight */
    struct str brief;             /* for any standing but the first two: "6 of 8 GPUs in use" */

    /* What its queue will add to its pods: the labels of the flavor of those that want GPUs, once
     * that is certain, and the tolerations of any flavor that it may get. */
    pair_list node_selector;
    VEC(struct toleration) tolerations;
    VEC(struct flavoring) flavorings; /* for a manifest's job, in place of those labels */

    struct grounds *grounds; /* private */
};

/* Whether its queue is known to keep it from starting now. */
static inline bool ticket_is_withheld(const struct ticket *ticket)
{
    return ticket->standing == STANDING_HELD || ticket->standing == STANDING_NEVER ||
           ticket->standing == STANDING_DEACTIVATED;
}

/* A ticket at length. */
struct ticket_text {
    struct str summary; /* a sentence without its subject, the job: "waits in queue main for ..." */
    struct str remedy;  /* whole sentences; empty if there is nothing to do but wait */
    str_list remarks;   /* whole sentences: who holds the quota, and who is ahead */
    struct str message; /* the system's own words, if it has any */
};

struct queues {
    queue_list all;  /* with a GPU resource, or above one that has; by namespace, name and system */
    str_list gaps;   /* warnings: lists that could not be read, and malformed objects */
    bool is_partial; /* a list that the figures need could not be read */

    /* Private. */
    const struct jobs *jobs;
    const struct snapshot *snapshot;
    struct arena arena, scratch;
    struct map index;
    struct buf key;
    size_t supply_count;
    struct namespaces namespaces;
    VEC(struct hierarchy *) hierarchies;
    const struct ticket **tickets, **reentries; /* by job */
};

/* Includes workload_needs. The lists are fetched on the same terms. It may be called more than
 * once.
 */
void queues_needs(struct arena *arena, struct read_set *read_set);

/* For one job, in their place: wishes for the lists of the systems that it shows a sign of. */
void queues_follow(const struct snapshot *snapshot, const struct trail *trail,
                   struct wishes *wishes);

/* Whether the snapshot has a queue or a quota of any system. */
bool queues_exist(const struct snapshot *snapshot);

/* Whether the pod shows a sign of a system whose queues were not read. */
bool queue_is_out_of_sight(const struct snapshot *snapshot, const struct pod *pod);

/* The jobs have to outlive the result. */
NEVER_NULL struct queues *queues_open(const struct jobs *jobs);
void queues_close(struct queues *queues);

/* For one of those jobs. A ResourceQuota is not a queue, and holds no job. */
NEVER_NULL const struct ticket *queues_ticket(const struct queues *queues, const struct job *job);

/* For a job of a manifest: where it would stand if it were created now. If it is admitted, its
 * quota counts as taken from then on. */
NEVER_NULL const struct ticket *queues_submit(struct queues *queues, const struct job *job);

/* For one of those jobs: where a pod would stand that replaces one that was evicted. STANDING_NONE
 * if no queue in sight objects. */
NEVER_NULL const struct ticket *queues_reentry(struct queues *queues, const struct job *job);

/* For a ticket of these functions, whose standing is not STANDING_NONE. */
struct ticket_text ticket_text(struct arena *arena, const struct ticket *ticket);

/* How many jobs the queues themselves say that they hold back. That takes no list of jobs, and so
 * covers those that want no GPU too, where they share a queue with those that do. */
void queue_lengths_needs(struct arena *arena, struct read_set *read_set);
int64_t queue_lengths(const struct cluster *cluster);

/* Guarantees that add up to more of a GPU resource than all nodes have, each in words with no
 * capital and no full stop. None, unless all nodes are in sight. */
str_list queues_overpromises(struct arena *arena, struct queues *queues);

#endif
