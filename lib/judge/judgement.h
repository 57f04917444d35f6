/* The first thing that holds a job: its queue, the API server, its gang, or one of its pods. */
#ifndef JUDGE_JUDGEMENT_H
#define JUDGE_JUDGEMENT_H

#include "judge/gang_trial.h"

enum hold {
    HOLD_NONE, /* it runs, and has no verdict */
    HOLD_QUEUE,
    HOLD_SUSPENSION,
    HOLD_REFUSAL,
    HOLD_REJECTION, /* by a kubelet */
    HOLD_GANG_ABSENT,
    HOLD_GANG_SHORT,
    HOLD_GANG_ROOM,
    HOLD_POD,        /* which may be yet to be created */
    HOLD_CONTROLLER, /* nothing is found but that its pods do not exist */
    HOLD_DOUBT,
};

struct judgement {
    const struct job *job;
    const struct ticket *ticket;
    enum hold hold;
    enum verdict verdict;
    const char *cause;

    specimen_list unplaced;
    struct specimen *next;          /* the one that decides, or else the first; may be NULL */
    const struct gang *gang;        /* likewise */
    const struct gang_trial *trial; /* of that gang, if it was tried */
    struct str doubt;               /* for HOLD_DOUBT */
    bool may_grow;                  /* a node group could yet overturn a "never" */

    struct amount placeable; /* only after judgement_count_placeable */

    /* Only after judgement_describe_cards. */
    struct str request;     /* of all its pods: "8", "2 mig-1g.5gb", "3 x 8Gi" */
    str_list models;        /* of its pods' cards; with none placed, the only one that would do */
    str_list wanted_models; /* all that would do for its next pod */

    struct str brief; /* only after judgement_abridge */
};

typedef VEC(struct judgement *) judgement_list;

/* Appends one for each job, or none if the judge is called off meanwhile. */
void judge_jobs(struct judge *judge, job_list jobs, struct arena *arena,
                judgement_list *judgements);

void judgement_count_placeable(struct judge *judge, struct judgement *judgement);

/* What could not be checked of the job's queue or of that gang, which may be NULL. Else empty. */
struct str judge_doubt(struct judge *judge, const struct judgement *judgement,
                       const struct gang *gang);

/* Empty for a job that runs. */
struct str judgement_verdict_name(const struct judgement *judgement);

#endif
