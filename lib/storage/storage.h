/* The cluster's claims, volumes and classes, as kube-scheduler reads them. Each is parsed on first
 * use, so a pod without volumes costs nothing. */
#ifndef STORAGE_STORAGE_H
#define STORAGE_STORAGE_H

#include "model/needs.h"
#include "model/snapshot.h"

#define ONE_POD_MODE "ReadWriteOncePod"

enum storage_list {
    STORAGE_CLAIMS,
    STORAGE_VOLUMES,
    STORAGE_CLASSES,
    STORAGE_DRIVERS,
    STORAGE_CAPACITIES,
    STORAGE_NODES,
    STORAGE_ATTACHMENTS,
    STORAGE_LIST_COUNT,
};

extern const struct needs storage_needs;

struct persistent_volume {
    struct str class_name, mode;
    struct str claim_key;      /* of the claim that it is reserved for */
    struct str driver, handle; /* no driver: it counts against no limit */
    pair_list labels;
    str_list access_modes;
    struct amount bytes;
    struct node_selector affinity;
    bool is_available, is_terminating, is_malformed;
    bool is_assumed; /* a pod that was added has taken it */
};

typedef VEC(struct persistent_volume *) volume_list;

/* A CSIStorageCapacity. */
struct storage_capacity {
    struct label_selector topology;
    struct amount bytes;
};

struct storage_class {
    struct str name, driver; /* no driver: it makes no volumes */
    bool waits_for_consumer;
    struct node_selector topologies;

    /* Only of a class that waits. Volumes that one host alone can reach are kept apart. */
    volume_list shared_volumes;
    bool checks_capacity;
    VEC(struct storage_capacity) capacities;
};

struct volume_claim {
    struct str key, name, selected_node;
    struct claim_spec spec;
    struct amount bytes;
    bool is_bound, is_lost, is_terminating, is_malformed;
    bool is_new;     /* it comes with the manifest */
    bool is_per_pod; /* made from a template, so each replica has its own */

    /* The first pod that was added with it has settled these, if the claim was waiting for one. */
    const struct node *assumed_node;
    const struct persistent_volume *assumed_volume;
};

/* Set the first two, and zero the rest. */
struct storage {
    const struct snapshot *snapshot;
    struct arena *arena;

    /* Private. */
    struct map parsed[STORAGE_LIST_COUNT], local_volumes;
    bool has_attachments;
    const struct storage_class *default_class;
    bool has_sought_default;
};

void storage_free(struct storage *storage);

struct list_status storage_status(const struct storage *storage, enum storage_list list);

/* Such as "persistentvolumes". */
const char *storage_resource(enum storage_list list);

/* These give NULL if there is none. */
struct volume_claim *storage_claim(struct storage *storage, struct str namespace, struct str name);
struct persistent_volume *storage_volume(struct storage *storage, struct str name);
const struct storage_class *storage_class_of(struct storage *storage,
                                             const struct volume_claim *claim);

/* The volumes of a class that waits that only this node can reach. */
volume_list storage_local_volumes(struct storage *storage, const struct storage_class *of_class,
                                  const struct node *node);

/* How many of a driver's volumes a node takes; unknown if it has no limit. */
struct amount storage_attach_limit(struct storage *storage, struct str node, struct str driver);

/* The volumes that VolumeAttachments show on a node. */
volume_list storage_attached(struct storage *storage, struct str node);

#endif
