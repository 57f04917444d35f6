/* The report that the cluster autoscaler keeps in a ConfigMap: YAML since release 1.30, and text
 * before. It names no node and counts no GPU. */
#ifndef NODEGROUP_AUTOSCALER_STATUS_H
#define NODEGROUP_AUTOSCALER_STATUS_H

#include "base/err.h"
#include "model/needs.h"

extern const struct needs autoscaler_status_needs;

/* A figure that is missing, malformed or out of range is unknown. */
struct scaling_group {
    struct str name;
    struct str health, scale_up; /* such as "Healthy" and "Backoff" */
    struct str error;            /* why scaling up is backing off */
    struct amount min, max, target;
    struct amount registered, ready, not_started, resource_unready;
    struct amount unregistered; /* instances with no node; the text form does not tell */
};

typedef VEC(struct scaling_group) scaling_group_list;

struct autoscaler_status {
    struct amount written_at; /* Unix seconds */
    scaling_group_list groups;
};

/* The result lives in the arena, and may point into the text. */
MUST_CHECK bool autoscaler_status_parse(struct arena *arena, struct str text,
                                        struct autoscaler_status *status, struct err *err);

/* A report that says just what is read of this one, with the accounts that it names hidden. Empty
 * if it cannot be read. */
struct str autoscaler_status_abridge(struct arena *arena, struct str text);

#endif
