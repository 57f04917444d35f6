/* Whether a gang's pods would find nodes together: now, and if the cluster were empty. */
#ifndef JUDGE_GANG_TRIAL_H
#define JUDGE_GANG_TRIAL_H

#include "judge/specimen.h"
#include "room/together.h"

struct gang_trial {
    const struct gang *gang;
    int64_t needed;           /* how many have to have a node at once */
    int64_t placed;           /* how many have one */
    int64_t existing;         /* with a node or without */
    int64_t known;            /* those, and the ones that their controllers have yet to make */
    struct together now;      /* of the known ones that lack a node */
    struct together if_empty; /* of all known ones */

    /* Private. */
    batch_list lacking;
    unsigned waived;
    bool has_homeless_pod;
    int64_t to_come; /* how many more the nodes whose GPUs are not up might take */
};

typedef VEC(struct gang_trial *) gang_trial_list;

/* NULL unless there is a gang, and it is known to need more pods at once than have a node, and more
 * than one. Its if_empty is set only by gangs_try_if_empty. */
struct gang_trial *gang_try(struct judge *judge, const struct gang *gang);

/* Once, for all that have been tried, since emptying the cluster takes long. */
void gangs_try_if_empty(struct judge *judge);

/* The outcomes, with the pods that are known. */
enum outcome gang_outcome_now(const struct gang_trial *trial);
bool gang_can_never_fit(const struct gang_trial *trial);

/* How many of these would find a node together now. */
struct together specimens_place(struct judge *judge, specimen_list specimens);

#endif
