/* What a container asks of HAMi, or of Volcano's vGPU, which descends from it. */
#ifndef SCHEME_VGPU_REQUEST_H
#define SCHEME_VGPU_REQUEST_H

#include "model/object.h"

/* The names of one vendor's resources. Those that it lacks are empty. */
struct vgpu_resources {
    struct str count, memory, percentage, cores;
    bool needs_count; /* memory or cores alone get no card; otherwise they get one */
    bool takes_zero;  /* and so they do even if they are 0 */
};

/* As written: in the resources' own units, 0 where absent, and unknown where malformed. Memory,
 * percentage and cores are asked of each card. */
struct vgpu_request {
    struct amount count, memory, percentage, cores;
    bool wants_card;
};

struct vgpu_request vgpu_request_of(const struct container *container,
                                    const struct vgpu_resources *resources);

/* Whether any container does, init containers included. */
bool vgpu_pod_wants_card(const struct pod *pod, const struct vgpu_resources *resources);

/* Whether the container lists the resource, even as 0. */
bool vgpu_names(const struct container *container, struct str resource);
bool vgpu_names_any(const struct container *container, const struct vgpu_resources *resources);

bool vgpu_resources_have(const struct vgpu_resources *resources, struct str name);

#endif
