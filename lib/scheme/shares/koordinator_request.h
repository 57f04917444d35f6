/* What a pod asks of Koordinator, and what its scheduler has written that it got. */
#ifndef SCHEME_SHARES_KOORDINATOR_REQUEST_H
#define SCHEME_SHARES_KOORDINATOR_REQUEST_H

#include "model/object.h"

#define KOORD_SCHEDULER "koord-scheduler"
#define KOORD_ALLOCATION_ANNOTATION "scheduling.koordinator.sh/device-allocated"

#define KOORD_PREFIX "koordinator.sh/"
#define KOORD_OLD_PREFIX "kubernetes.io/"
#define KOORD_RESOURCES                                                                            \
    KOORD_PREFIX "gpu", KOORD_PREFIX "gpu-*", KOORD_PREFIX "gpu.shared", KOORD_OLD_PREFIX "gpu",   \
        KOORD_OLD_PREFIX "gpu-*"

/* What is not stated is 0, and what is malformed or negative is unknown. */
struct koord_amounts {
    struct amount cores, ratio; /* percent of one card's compute, and of its memory */
    struct amount bytes;
};

/* Of a resource list, and of a JSON object whose values may be strings or numbers. */
struct koord_amounts koord_amounts_of(pair_list resources);
struct koord_amounts koord_amounts_in(struct arena *arena, const struct doc *resources);

/* The memory, which is derived from the ratio where it is not stated. */
struct amount koord_bytes_of(struct koord_amounts amounts, struct amount card_bytes);

struct koord_request {
    struct amount gpu_count; /* 0 if the pod asks for none; unknown if it makes no sense */
    struct koord_amounts per_gpu;
    const char *fault; /* if the scheduler refuses it: the rule that it breaks */
};

struct koord_request koord_request_of(const struct pod *pod);

/* A copy of a manifest's pod, with its resources as Koordinator's webhook rewrites them. */
NEVER_NULL const struct pod *koord_mutated(struct arena *arena, const struct pod *pod);

struct koord_grant {
    int64_t minor;
    struct koord_amounts amounts;
};

struct koord_allocation {
    bool is_unreadable;
    VEC(struct koord_grant) grants;
};

/* From the annotations of a pod or a Reservation. */
struct koord_allocation koord_allocation_of(struct arena *arena, pair_list annotations);

/* Of an entry of that annotation, or of a Device. Unknown if it is out of range. */
struct amount koord_minor_of(const struct doc *entry);

#endif
