/* The pods of jobs that lack a node, each with what `why` makes of it alone. Those that do not
 * exist are made from their templates, as the API server would admit them. */
#ifndef JUDGE_SPECIMEN_H
#define JUDGE_SPECIMEN_H

#include "advice/explain.h"
#include "advice/wanted.h"
#include "queue/queue.h"

#include <stdatomic.h>

/* What judging the jobs of one cluster takes. Results live in the what-if cluster's arena. */
struct judge {
    struct whatif *whatif;
    const struct jobs *jobs;
    const struct queues *queues;
    struct explainer explainer;

    /* May be set, if no placeable pods will be counted. Far fewer templates then differ. */
    bool wants_only_verdicts;
    const atomic_bool *is_called_off; /* may be set: see struct answer */

    /* Private. */
    const struct admission_facts *facts;
    struct arena keys;
    struct map pods, templates, gang_trials;
    struct wanted_finder finder;
    struct map known; /* what else is worked out once for all that are alike */
};

/* The survey may be NULL; then nothing is said of node groups. */
struct judge judge_open(struct whatif *whatif, const struct jobs *jobs, const struct queues *queues,
                        const struct group_survey *survey);
void judge_close(struct judge *judge);

bool judge_is_called_off(const struct judge *judge);

struct specimen {
    const struct explanation *explanation; /* NULL if the pod does not exist */
    struct diagnosis *diagnosis;
    int64_t count;
    struct str refusal; /* of the API server, as we foresee it */
};

typedef VEC(struct specimen) specimen_list;

/* For a pod of the snapshot. Asked again, it gives the same explanation. */
struct specimen specimen_of_pod(struct judge *judge, const struct pod *pod);

struct specimen specimen_of_set(struct judge *judge, const struct job *job,
                                const struct pod_set *set);

/* Those of the job that exist, and then the missing. */
specimen_list specimens_of_job(struct judge *judge, const struct job *job);

#endif
