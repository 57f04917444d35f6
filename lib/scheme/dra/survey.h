/* What a request meets on all nodes together.
 *
 * Some things make the allocator fail rather than refuse, such as a selector that reads an
 * attribute that a device lacks. kube-scheduler then gives up on the pod for every node, so a fault
 * on one node casts doubt on a fit on any other. */
#ifndef SCHEME_DRA_SURVEY_H
#define SCHEME_DRA_SURVEY_H

#include "scheme/dra/dra.h"

struct dra_survey {
    bool is_done;
    bool sees_shared_pools, sees_roaming_devices;
    dra_pool_list faulty_pools;
};

struct dra_fault {
    struct str text;
    struct str node; /* if set, a search of that node tells whether the allocator meets the fault */
};

typedef VEC(struct dra_fault) dra_fault_list;

/* Only the first call for an option looks at the devices. The handle is a what-if cluster's. */
NEVER_NULL const struct dra_survey *dra_survey(const struct scheme_handle *handle,
                                               const struct dra_option *option);

/* Adds those on nodes that the pod's spec allows, until the list casts doubt on every node. */
void dra_add_faults(const struct scheme_handle *handle, const struct pod *pod,
                    const struct dra_option *option, dra_fault_list *faults);

/* "a selector fails on the device gpu-0 of the pool a: no such key: b". */
struct str dra_selector_fault(struct arena *arena, const struct dra_option *option,
                              const struct dra_device *device);

#endif
