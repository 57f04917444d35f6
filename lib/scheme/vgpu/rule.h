/* What the rules of HAMi and Volcano's vGPU share.  */
#ifndef SCHEME_VGPU_RULE_H
#define SCHEME_VGPU_RULE_H

#include "scheme/vgpu/account.h"

#define VGPU_USE_TYPE "nvidia.com/use-gputype"
#define VGPU_AVOID_TYPE "nvidia.com/nouse-gputype"

#define VGPU_ALL 100 /* percent */

/* What one container asks of each of its cards. */
struct vgpu_ask {
    int64_t count, cores;
    int64_t memory;     /* in the register's units; 0 if the percentage decides */
    int64_t percentage; /* of the card's memory */
    bool is_transient;  /* it has ended before the next one starts */
};

/* An empty list allows all, or avoids none. */
struct vgpu_selector {
    str_list allowed, avoided;
};

/* Which of the cards that would do is taken. */
enum vgpu_order {
    VGPU_LAST_FIRST,
    VGPU_EMPTIEST_FIRST,
    VGPU_FULLEST_FIRST,
};

/* What a pod asks of NVIDIA's cards, with the defaults filled in. */
struct vgpu_demand {
    VEC(struct vgpu_ask) asks;
    struct vgpu_selector types, uuids;
    struct str modes; /* any, if empty */
    enum vgpu_order order;
    bool heeds_health;
    bool wants_idle_cards, wants_one_numa_node;
    const struct vgpu_kind *other_kind; /* it asks for such cards, whose rule is not known */
};

/* The items between commas, trimmed, and without the blank ones. */
str_list vgpu_split(struct arena *arena, struct str text);

/* From two of the pod's annotations. */
struct vgpu_selector vgpu_selector_of(struct arena *arena, const struct pod *pod,
                                      const char *use_key, const char *avoid_key);

/* Whether the pod takes several cards, so that the order in which they are tried can matter. */
bool vgpu_takes_several(const struct vgpu_demand *demand);

/* Sets the demand's text, unless the size of a unit is unknown. */
void vgpu_describe(struct demand *demand, const struct vgpu_demand *own,
                   struct amount mib_per_unit);

/* For wrong_unit and draft, where the memory resource counts so many MiB. */
struct str vgpu_wrong_unit(struct arena *arena, const struct pod *pod, const struct gpu_node *node,
                           const struct vgpu_resources *resources, struct amount mib_per_unit);
struct draft vgpu_draft(struct arena *arena, const struct gpu_request *wanted,
                        const struct vgpu_resources *resources, struct amount mib_per_unit);

/* From an annotation "<time>[,<namespace>,<pod>]". */
struct node_lock vgpu_lock(const struct scheme_handle *handle, const struct gpu_node *node,
                           const char *const *keys);

/* A rule's place, for a demand whose own part is a vgpu_demand. It chooses cards container by
 * container, each seeing what the earlier took. */
enum outcome vgpu_place(const struct demand *demand, struct trial *trial);

#endif
