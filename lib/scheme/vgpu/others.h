/* Placing a pod on cards that are not NVIDIA's. Each vendor's rule adds tests of its own, which are
 * not evaluated, to those that all have: a card needs health, a slot, memory and compute. So the
 * answer is no, or unknown. */
#ifndef SCHEME_VGPU_OTHERS_H
#define SCHEME_VGPU_OTHERS_H

#include "scheme/vgpu/demand.h"

/* Sets the demand's own part to the least that the pod needs of that kind, and its text. */
void others_read_demand(struct demand *demand, const struct vgpu_kind *kind);

enum outcome others_place(const struct vgpu_demand *demand, struct trial *trial);

/* Unknown if the kind's memory resource has no one unit that is known. */
struct amount others_mib_per_unit(const struct vgpu_kind *kind);

struct draft others_draft(struct arena *arena, const struct vgpu_kind *kind,
                          const struct gpu_request *wanted);

#endif
