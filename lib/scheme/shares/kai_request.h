/* A pod's share as the KAI scheduler reads it, and the groups that it was given. */
#ifndef SCHEME_SHARES_KAI_REQUEST_H
#define SCHEME_SHARES_KAI_REQUEST_H

#include "model/ledger.h"

#define KAI_SCHEDULER "kai-scheduler"

/* Annotations of a pod. */
#define KAI_FRACTION "gpu-fraction"
#define KAI_MEMORY "gpu-memory"
#define KAI_DEVICES "gpu-fraction-num-devices"
#define KAI_CONTAINER "gpu-fraction-container-name"

/* What a sharing pod asks for: the same share of each of some cards. */
struct kai_portion {
    double fraction;   /* 0 if it asks for memory */
    struct amount mib; /* unknown if it asks for a fraction */
    int64_t devices;
    struct str container;
    const char *unreadable; /* the annotation at fault, if one is; the share is then unknown */
};

bool kai_is_sharing(const struct pod *pod);

/* Such a pod takes a group's card from the device plugin, on behalf of the group's pods. Its
 * namespace, name and app label all depend on the release and its settings. */
bool kai_is_reservation(const struct pod *pod);

struct kai_portion kai_portion_of(const struct pod *pod);

/* Its memory on one card, and as cores the percentage of the card that this is. The
 * arithmetic is the scheduler's: a product of doubles is cut off, and a part is rounded up. */
struct measures kai_measure_portion(const struct kai_portion *portion, struct amount card_mib);

/* Sorted, each once. */
str_list kai_groups_of(struct arena *arena, const struct pod *pod);

#endif
