/* What HAMi's scheduler is called, and a kind's resources where no device config in sight says so.
 * Without those, a sound node would look dead, and a pod would seem to ask for what nobody offers.
 */
#ifndef SCHEME_VGPU_HAMI_NAMES_H
#define SCHEME_VGPU_HAMI_NAMES_H

#include "scheme/vgpu/kind.h"

/* Whether the pod names HAMi's scheduler, as the webhook makes it do. */
bool hami_schedules(const struct pod *pod);

/* The resource that counts the kind's slots on the node. If nothing tells, the kind's own. */
struct str hami_count_resource(const struct scheme_handle *handle, const struct vgpu_kind *kind,
                               const struct node *node);

/* Renames the kind's resources, if these nodes and the snapshot's pods have other names for them.
 */
void hami_names_infer(const struct scheme_handle *handle, object_list nodes,
                      struct vgpu_kind *kind);

#endif
