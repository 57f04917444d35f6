/* One workload of a manifest in one cluster: the pods that it would come to, and what has been
 * found of it so far. */
#ifndef FIT_SUBMISSION_H
#define FIT_SUBMISSION_H

#include "advice/fit.h"
#include "fit/manifest.h"
#include "fit/race.h"
#include "workload/job.h"

/* So many pods from one template. */
struct role {
    const struct pod *template;
    struct review review;
    const struct pod_info *info; /* as admitted; a missing or unread claim counts as a GPU */
    int64_t count;

    int64_t kept;   /* of the count: old pods that stay as they are */
    size_t lane;    /* its index in the race */
    int64_t placed; /* of the new ones */
};

struct submission {
    struct whatif *whatif;
    const struct manifest_workload *source;
    struct str namespace;
    struct workload workload;
    VEC(struct role) roles;
    bool has_own_count; /* --replicas has set it */

    pod_list old, leaving; /* its pods in the cluster; the latter are terminating */
    bool needs_surge;      /* no old pod leaves before a new one runs */
    gang_list gangs;
    bool is_sketchy; /* too little is known of its pods to count or try them */
    bool is_barred;  /* none of its pods gets as far as a scheduler's filters */

    struct fit_workload result;
};

typedef VEC(struct submission *) submission_list;

/* All of this lives in the what-if cluster's arena. */
NEVER_NULL struct submission *submission_open(struct whatif *whatif,
                                              const struct manifest_workload *source,
                                              struct str namespace);

/* Takes the template through admission, and sets all that follows from it. */
void role_admit(const struct submission *submission, struct role *role, const struct pod *template);

bool submission_needs_gpu(const struct submission *submission);

/* Whether one of its pods has to be near one of the other's. */
bool submission_seeks(const struct submission *submission, const struct submission *other);

/* The job that it would become, with so many pods of each role, or with NULL all. */
NEVER_NULL const struct job *submission_job(const struct submission *submission,
                                            const int64_t *counts);

/* The gravest outcome stands, with the first reason for it. A reason is a sentence with no capital
 * and no full stop. */
PRINTF_LIKE(3, 4)
void submission_rule(struct submission *submission, enum outcome outcome, const char *format, ...);

/* Whether two pods ask for the same of GPUs. */
bool asks_alike(struct arena *arena, const struct pod_info *a, const struct pod_info *b);

#endif
