/* All that is particular to one maker of GPUs, as data. The rows are in account/vendors.c. Lists of
 * text are as in needs.h, and all are optional. */
#ifndef SCHEME_VENDOR_H
#define SCHEME_VENDOR_H

#include "model/ledger.h"

struct gpu_set;

struct vendor {
    const char *name;
    const char *const *domains;     /* of its resources */
    const char *const *node_labels; /* they say that a node has its hardware */

    /* Its own device plugin. No two vendors may match one resource. */
    const char *const *resources;      /* a unit of one is a slot */
    const char *const *card_resources; /* a unit is a card, unless a label says otherwise */
    const char *const *plugin_labels, *const *plugin_flags;
    /* Reads the node's labels. Without it, each slot is a card of unknown model and size. */
    void (*describe)(const struct gpu_node *node, struct gpu_set *set);
    /* The real number of cards, if the plugin can be told to advertise each several times. */
    struct amount (*count_cards)(const struct gpu_node *node, struct amount slots);

    const char *const *dra_drivers, *const *dra_plugin_labels;
    const char *const *dra_classes; /* those that are not named after the driver */

    VEC(const struct vgpu_kind) hami_kinds;
    /* They show that a pod may be HAMi's, and that a node is meant for it even with no register. */
    const char *const *hami_pod_resources, *const *hami_node_resources;
};

typedef VEC(const struct vendor) vendor_list;

/* The table, and what the lists of all its rows add up to. */
struct vendors {
    vendor_list rows; /* NVIDIA's first */
    const char *const *domains, *const *node_labels, *const *resources, *const *card_resources;
    const char *const *dra_drivers, *const *dra_classes;

    /* See gpu_resources.h. */
    const char *const *sharing_resources; /* those that mark for the other schemes */
    const char *const *found_resources;
};

#endif
