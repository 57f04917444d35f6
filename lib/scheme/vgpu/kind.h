/* How one kind of card appears in HAMi's annotations, or in Volcano's, stated as data. */
#ifndef SCHEME_VGPU_KIND_H
#define SCHEME_VGPU_KIND_H

#include "scheme/scheme.h"
#include "scheme/vgpu/request.h"

/* Where a node's cards are listed. */
enum vgpu_source {
    VGPU_HAMI_REGISTER,
    VGPU_VOLCANO_REGISTER,
    VGPU_METAX_REGISTER,
    VGPU_CAPACITY, /* nowhere: the scheduler makes them up from the node's capacity */
    VGPU_UNLISTED, /* in no form that we know, so only pods tell of them */
};

/* What the core figures of a register and an allocation count. */
enum vgpu_core_unit {
    VGPU_CORES_UNKNOWN,
    VGPU_CORES_PERCENT,
    VGPU_CORES_NATIVE, /* units of which the card's own figure is all */
};

/* For VGPU_CAPACITY. A number that does not apply, or is not known, is 0. */
struct vgpu_capacity_rule {
    const char *id_word;    /* a card is called <node>-<id_word>-<index> */
    int64_t cores_per_card; /* if set, cards are counted by the core resource */
    int64_t slots;
};

/* What becomes of the memory that a container asks for. */
enum vgpu_sizing {
    VGPU_SIZE_AS_WRITTEN,
    VGPU_SIZE_BY_TEMPLATE,  /* rounded up, but the card's nominal size means what it registers */
    VGPU_SIZE_OF_ONE_CARD,  /* several cards are given whole */
    VGPU_SIZE_MAY_BE_BYTES, /* it is if it has a suffix */
};

/* Where the device config names the resources. Those that it does not are NULL. */
struct vgpu_config_keys {
    const char *section; /* of a family, the list of its chips */
    const char *count, *memory, *cores;
};

struct vgpu_kind {
    const char *const *register_keys, *const *allocation_keys; /* the newest first */
    struct vgpu_resources resources;                           /* unless they are renamed */
    struct vgpu_config_keys config;

    /* If set, this is a family: it has a kind for each chip whose word matches this pattern, with
     * the word in place of the '*' of each key and resource. */
    const char *words;

    int64_t mib_per_unit; /* of the memory resource; 0 if not known. NVIDIA's is in the config */
    enum vgpu_sizing sizing;
    struct vgpu_capacity_rule capacity;
    enum vgpu_source source;
    enum vgpu_core_unit core_unit;
    bool is_nvidia;            /* only their placement rule is known */
    bool lacks_memory;         /* its figures for it are dummies */
    bool mig_entry_is_request; /* and not the size of the instance that it got */
    bool is_volcanos_too;      /* its scheduler gives them out through the same annotations */

    /* What a cluster shows. */
    bool is_configured;  /* the device config names its resources */
    bool needs_register; /* HAMi gives them out, and only on nodes that register them */
};

/* The device plugin for one kind of card on one node, with the names that it uses there. */
struct vgpu_plugin {
    const struct vgpu_kind *kind;
    struct vgpu_resources resources;
};

typedef VEC(struct vgpu_plugin) vgpu_plugin_list;

/* The first of these annotations that is there and not empty. Otherwise the value is empty. */
struct pair vgpu_annotation(const struct meta *meta, const char *const *keys);

/* The resource by which a node offers the kind's cards. */
struct str vgpu_offering_resource(const struct vgpu_kind *kind,
                                  const struct vgpu_resources *resources);

bool vgpu_is_registered(const struct gpu_node *node, const struct vgpu_kind *kind);

/* Whether a pod that is bound to the node has been given one of the vendor's cards. */
bool vgpu_is_in_use(const struct gpu_node *node, const struct vgpu_kind *kind);

/* False only where allocatable shows that the device plugin offers nothing. */
bool vgpu_is_offered(const struct gpu_node *node, const struct vgpu_plugin *plugin);

#endif
