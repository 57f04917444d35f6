/* One pod on its way through admission, and what the plugins have had to say of it. */
#ifndef ADMISSION_REVIEW_H
#define ADMISSION_REVIEW_H

#include "model/needs.h"
#include "model/snapshot.h"

enum writing {
    WRITTEN_AS_POD,
    WRITTEN_AS_TEMPLATE, /* of a workload, which has to be valid before any plugin has seen it */
    WRITTEN_AS_DRAFT,    /* only its GPUs are written down, and its author will add the rest */
};

/* Of whether the server adds tolerations for extended resources, from the weakest to the strongest.
 */
enum toleration_evidence {
    EVIDENCE_NONE,
    EVIDENCE_ON,
    EVIDENCE_OFF,
};

/* What the plugins read of the whole cluster, which is the same for every pod. */
struct admission_facts {
    object_list limit_ranges, quotas;
    struct str default_class; /* empty if there is none */
    bool has_nominee;
    enum toleration_evidence adds_tolerations;
    VEC(const struct taint *) resource_taints; /* those that it would tolerate, without repeats */
};

struct review {
    /* Set by the caller. Results live in the arena. */
    struct arena *arena;
    const struct snapshot *snapshot;
    enum writing writing;
    const struct admission_facts
        *facts; /* optional: it spares reading them for each of many pods */

    struct pod *pod;      /* as the server would store it */
    struct str refusal;   /* why it would not: "there is no PriorityClass high" */
    struct str doubt;     /* or why that cannot be told */
    str_list omissions;   /* what is demanded of a draft, and refuses any other pod */
    str_list not_checked; /* what the pod shows no sign of, and is out of sight */
};

/* The first refusal stands. */
PRINTF_LIKE(2, 3) void review_refuse(struct review *review, const char *format, ...);

/* For a demand that the pod state its CPU or memory. */
void review_miss(struct review *review, struct str demand);

/* The body of a class that the pod names. Without one, the review has a refusal or a doubt. */
const struct doc *review_class(struct review *review, const struct api_resource *list,
                               struct str name);

#endif
