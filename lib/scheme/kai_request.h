/* What a pod asks of the KAI scheduler, and what it was given. A sharing pod has no GPU in its
 * resources: annotations state its share, and labels name a group for each card. */
#ifndef SCHEME_KAI_REQUEST_H
#define SCHEME_KAI_REQUEST_H

#include "scheme/rule.h"

#define KAI_SCHEDULER "kai-scheduler"
#define KAI_FRACTION "gpu-fraction"
#define KAI_MEMORY "gpu-memory"
#define KAI_DEVICES "gpu-fraction-num-devices"
#define KAI_CONTAINER "gpu-fraction-container-name"
#define KAI_GROUP_LABEL "runai-gpu-group"

/* The same share of each of some cards. */
struct kai_request {
    double fraction;   /* 0 if it asks for memory */
    struct amount mib; /* unknown if it asks for a fraction */
    int64_t devices;
    struct str container;
    const char *unreadable; /* the annotation at fault, if one is; the share is then unknown */
};

bool kai_is_sharing_pod(const struct pod *pod);

/* Such a pod takes a group's card from the device plugin, on behalf of the group's tenants. */
bool kai_is_reservation_pod(const struct pod *pod);

struct kai_request kai_request_of(struct arena *arena, const struct pod *pod);

/* The request's memory on one card, and as cores the percentage of the card that this is. */
struct measures kai_share(const struct kai_request *request, struct amount card_mib);

/* Sorted, each once. */
str_list kai_groups_of(struct arena *arena, const struct pod *pod);

extern const struct rule kai_rule;

#endif
