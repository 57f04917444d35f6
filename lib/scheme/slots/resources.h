/* The resources that vendors' own device plugins advertise, and what a pod asks of them. A unit of
 * one is a slot: a whole card, a replica of one, or a partition. */
#ifndef SCHEME_SLOTS_RESOURCES_H
#define SCHEME_SLOTS_RESOURCES_H

#include "scheme/scheme.h"

#define NVIDIA_GPU "nvidia.com/gpu"
#define NVIDIA_MIG_PREFIX "nvidia.com/mig-"
#define NVIDIA_SHARED_SUFFIX ".shared"

/* Patterns, and lists of them. */
#define NVIDIA_MIG "nvidia.com/mig-*"
#define NVIDIA_SHARED "nvidia.com/*.shared"
#define NVIDIA_RESOURCES NVIDIA_GPU, NVIDIA_MIG, NVIDIA_SHARED

/* Far more than one node or pod has use for. */
#define SLOT_MAX_RESOURCES 64

struct slot_request {
    struct str resource;
    struct amount slots; /* the effective request; unknown if malformed or out of range */
};

struct slot_requests {
    VEC(struct slot_request) list; /* by resource; none is zero */
    bool is_cut_short;             /* the pod names more than SLOT_MAX_RESOURCES */
};

/* None counts the limits of a pod that DRA serves: those are its claim's devices. */
struct slot_requests slot_requests_of(const struct scheme_handle *handle, const struct pod *pod);
bool slots_are_requested_by(const struct scheme_handle *handle, const struct pod *pod);
bool pod_asks_for_slots(const struct pod *pod, const char *const *patterns);
bool pod_asks_plugin_for(const struct pod *pod, struct marks marks);

/* "1g.5gb" of nvidia.com/mig-1g.5gb, shared or not; empty for what is no MIG resource. */
struct str mig_profile_of(struct str resource);

#endif
