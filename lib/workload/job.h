/* A job is a pod's top owner, a bare pod, or an owner that has yet to make any. This finds those of
 * a cluster that want GPUs and have not finished, with their pods and gangs. */
#ifndef WORKLOAD_JOB_H
#define WORKLOAD_JOB_H

#include "account/account.h"
#include "workload/gang.h"
#include "workload/kind.h"

enum job_state {
    JOB_WAITING,
    JOB_PARTIAL,
    JOB_RUNNING, /* every pod that it wants has a node */
    JOB_UNKNOWN, /* the pods of its namespace could not be read */
};

struct job {
    const struct snapshot *snapshot;
    size_t index; /* among the jobs of its cluster */
    struct str namespace;
    struct owner owner;               /* its kind and name */
    const struct workload_kind *kind; /* NULL for a bare pod, or a kind that is not in the table */
    int64_t created_at;
    pair_list labels, annotations; /* of the top owner, if that is in sight */
    struct str queue;              /* see struct workload */
    bool is_manifest;              /* it has yet to be created */

    pod_list pods;        /* sorted, and without those that are terminating */
    pod_set_list missing; /* the pods that it wants, and that do not exist */
    struct amount wanted; /* how many pods in all */
    int64_t placed;
    struct str doubt; /* why wanted is unknown: "its Deployment could not be read" */

    bool are_pods_unread;
    bool is_suspended, is_rigid;
    struct str refusal;         /* the API server's words, if it refuses the missing pods */
    const struct pod *rejected; /* its newest pod, if the kubelet rejected that */

    object_list parts;           /* its objects of the kinds in the table */
    object_list kueue_workloads; /* of KUEUE_WORKLOAD_LIST, unfinished, by name */
    gang_list gangs; /* that its pods are in, or will be, by name; also those of one pod */
};

typedef VEC(struct job *) job_list;

struct jobs {
    const struct cluster *cluster; /* a copy, which may be asked anything */
    job_list all;                  /* by namespace, name and kind */
    gang_list gangs;               /* all of the cluster's, also those that want no GPU */
    str_list gaps; /* warnings: lists that could not be read, and malformed objects */

    bool may_be_more; /* for those gaps */

    /* Private. */
    struct arena arena;
    struct cluster copy;
    struct ledger ledger; /* of the copy */
    struct map by_pod;
    struct intern_pool templates; /* all that the missing pods point to */
};

/* The cluster has to outlive the result. */
NEVER_NULL struct jobs *jobs_open(const struct cluster *cluster);

/* The same in less memory, for counting those that wait: it may lack any that runs. */
NEVER_NULL struct jobs *jobs_open_waiting(const struct cluster *cluster);

void jobs_close(struct jobs *jobs);

/* NULL if the pod is in none that wants a GPU. */
struct job *jobs_of_pod(const struct jobs *jobs, const struct pod *pod);

/* The job that a manifest's object would become, in the arena. The kind is NULL for a bare pod,
 * which is then the workload's one set. */
NEVER_NULL struct job *job_of_manifest(struct arena *arena, const struct snapshot *snapshot,
                                       const struct workload_kind *kind, const struct meta *meta,
                                       const struct workload *workload);

enum job_state job_state(const struct job *job);
const char *job_state_name(enum job_state state); /* NULL if it is unknown */

struct amount job_placed(const struct job *job); /* unknown likewise */

/* Whether the job is this very pod of its. */
bool job_is_bare_pod(const struct job *job, const struct pod *pod);

/* The gang that one of its pods or templates is in, or NULL. */
const struct gang *job_gang_of(const struct job *job, const struct pod *pod);

/* Its pods that lack a node: each that exists as a set of one, and then the missing. */
pod_set_list job_unplaced(struct arena *arena, const struct job *job);

/* A label or annotation of the top owner, or else of its pods or their templates. */
struct str job_marking(const struct job *job, const char *key);

/* Whether kubectl would take the word for its kind. */
bool job_kind_is_called(const struct job *job, struct str word);

/* Whether kubectl takes its kind's name for another, as it does with Volcano's Job. */
bool job_has_namesake_kind(const struct job *job);

/* "job/train" and "ml/job/train", as `why` takes them. */
struct str job_short_key(struct arena *arena, const struct job *job);
struct str job_key(struct arena *arena, const struct job *job);

#endif
