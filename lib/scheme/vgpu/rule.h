/* What the rules of HAMi and Volcano's vGPU share.  */
#ifndef SCHEME_VGPU_RULE_H
#define SCHEME_VGPU_RULE_H

#include "scheme/vgpu/account.h"
#include "scheme/vgpu/demand.h"

#define VGPU_USE_TYPE "nvidia.com/use-gputype"
#define VGPU_AVOID_TYPE "nvidia.com/nouse-gputype"

/* The items between commas, trimmed, and without the blank ones. */
str_list vgpu_split(struct arena *arena, struct str text);

/* From two of the pod's annotations. Unless it is tidied, a list is split and no more. */
struct vgpu_selector vgpu_selector_of(struct arena *arena, const struct pod *pod,
                                      const char *use_key, const char *avoid_key, bool is_tidied);

/* Whether the pod takes several cards, so that the order in which they are tried can matter. */
bool vgpu_takes_several(const struct vgpu_demand *demand);

/* Sets the demand's text, unless the size of a unit is unknown. */
void vgpu_describe(struct demand *demand, const struct vgpu_demand *own,
                   struct amount mib_per_unit);

/* Sets the demand's counted resources from the pod's condition, and adds them to its likeness. */
void vgpu_heed_scheduler(struct demand *demand, const struct vgpu_resources *resources);

/* For wrong_unit and draft, where the memory resource counts so many MiB. A draft asks for all
 * memory by the percentage, if the resources have one. */
struct str vgpu_wrong_unit(struct arena *arena, const struct pod *pod, const struct gpu_node *node,
                           const struct vgpu_resources *resources, struct amount mib_per_unit);
struct draft vgpu_draft(struct arena *arena, const struct gpu_request *wanted,
                        const struct vgpu_resources *resources, struct amount mib_per_unit);

/* From an annotation "<time>[,<namespace>,<pod>]". */
struct node_lock vgpu_lock(const struct scheme_handle *handle, const struct gpu_node *node,
                           const char *const *keys);

/* OUTCOME_FITS if it depends on what the node's cards hold. */
enum outcome vgpu_check_node(const struct vgpu_demand *demand, struct trial *trial);

/* A rule's place, for a demand whose own part is a vgpu_demand. Unknown if the schedulers that the
 * cluster may run disagree. */
enum outcome vgpu_place(const struct demand *demand, struct trial *trial);

#endif
