/* A pod's requests and limits as the API server adds them up. Amounts are in the unit of
 * resource_amount. */
#ifndef ADMISSION_REQUIREMENTS_H
#define ADMISSION_REQUIREMENTS_H

#include "model/object.h"

/* Of one resource. Each is unknown if it is not stated, and INT64_MAX if it is too large. */
struct requirements {
    struct amount request, limit;
};

/* One quantity, likewise; NULL stands for none. */
struct amount stated_amount(struct str resource, const struct str *quantity);

/* A request that is not stated is the limit. */
struct requirements container_requirements(const struct container *container, struct str resource);

/* The most that the containers have at one time. */
struct requirements containers_requirements(const struct pod *pod, struct str resource);

/* The same, unless the pod states them as a whole. Its overhead is left out. */
struct requirements pod_requirements(const struct pod *pod, struct str resource);

bool pod_has_own_requirements(const struct pod *pod);

/* "container main". */
struct str container_title(struct arena *arena, const struct container *container);

/* Whether its name has a domain other than Kubernetes' own. */
bool resource_is_extended(struct str resource);

/* Adds the pairs whose keys the list lacks. */
void pairs_default(struct arena *arena, pair_list *pairs, pair_list defaults);

#endif
