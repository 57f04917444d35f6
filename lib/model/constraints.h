/* The parts of a pod's spec that say where it may run. Preferences are left out, since they keep
 * no pod off a node. */
#ifndef MODEL_CONSTRAINTS_H
#define MODEL_CONSTRAINTS_H

#include "base/str.h"

#define HOSTNAME_LABEL "kubernetes.io/hostname"

struct toleration {
    struct str key, test, value, effect;
};

struct expression {
    struct str key, test;
    str_list values;
};

typedef VEC(struct expression) expression_list;

/* One that is not set selects nothing, and an empty one everything. */
struct label_selector {
    bool is_set;
    pair_list labels;
    expression_list expressions;
};

struct node_term {
    expression_list labels, fields;
};

/* One that is not set selects every node. Otherwise one of its terms has to match. */
struct node_selector {
    bool is_set;
    VEC(struct node_term) terms;
};

/* The pods that another has to be near, or apart from. */
struct pod_term {
    struct str topology_key;
    struct label_selector selector, namespace_selector;
    str_list namespaces, match_keys, mismatch_keys;
};

typedef VEC(struct pod_term) pod_term_list;

struct spread {
    struct str topology_key, if_unsatisfiable, affinity_policy, taints_policy;
    int64_t max_skew, min_domains;
    struct label_selector selector;
    str_list match_keys;
};

/* What a PersistentVolumeClaim asks for. */
struct claim_spec {
    bool is_set;
    str_list access_modes;
    pair_list requests;
    struct label_selector selector;
    struct str volume_name, volume_mode;
    struct str class_name; /* in a manifest, ptr tells "", which is no class, from the default */
};

struct volume {
    struct str name;
    bool is_claimed;
    struct str claim_name;

    /* Each pod gets a claim of its own, as does one of a StatefulSet. */
    bool is_ephemeral;
    struct claim_spec template;

    /* A disk that is named in the pod itself. */
    bool is_aws_disk, is_azure_disk, is_gce_disk, is_iscsi, is_rbd;
};

static inline bool volume_is_inline_disk(const struct volume *volume)
{
    return volume->is_aws_disk || volume->is_azure_disk || volume->is_gce_disk ||
           volume->is_iscsi || volume->is_rbd;
}

struct gate {
    struct str name;
};

struct pod_constraints {
    pair_list node_selector;
    struct node_selector node_affinity;
    VEC(struct toleration) tolerations;
    VEC(struct gate) gates;
    int64_t priority, deadline_seconds;
    struct str priority_class, preemption_policy, runtime_class;
    pair_list limits, requests; /* of the pod as a whole */
    pod_term_list affinities, anti_affinities;
    VEC(struct spread) spreads; /* once stored, only those that are binding */
    VEC(struct volume) volumes; /* once stored, only claims and disks */
    bool uses_host_network;
    bool has_workload_ref, has_scheduling_group; /* Kubernetes' own gangs, in 1.35 and since */
};

static inline bool spread_is_binding(const struct spread *spread)
{
    return !str_is(spread->if_unsatisfiable, "ScheduleAnyway");
}

#endif
