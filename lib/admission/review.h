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

struct review {
    /* Set by the caller. Results live in the arena. */
    struct arena *arena;
    const struct snapshot *snapshot;
    enum writing writing;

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
