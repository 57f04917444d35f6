/* The cluster's objects, reduced to the fields that the product reads. Their text is raw and
 * untrusted. An object starts with its meta. A stored one is never changed, since it shares its
 * texts and lists with others (see kept.h). What is called a detail stays empty unless the read_set
 * asks for it. */
#ifndef MODEL_OBJECT_H
#define MODEL_OBJECT_H

#include "base/amount.h"
#include "base/doc.h"
#include "model/constraints.h"
#include "model/schema.h"

enum object_kind {
    KIND_NODE,
    KIND_POD,
    KIND_UNSTRUCTURED,
    KIND_COUNT,
};

/* An owner reference. The owner is in the object's own namespace, or in none. */
struct owner {
    struct str api_version, kind, name;
    bool is_controller;
};

struct meta {
    struct str key;    /* unique among stored objects of its kind */
    struct str defect; /* the first field that had the wrong type, if any */
    struct str name, namespace;
    int64_t created_at, deleted_at;
    pair_list labels, annotations;
    VEC(struct owner) owners;

    /* For kept.h. */
    enum object_kind kept_as;
    uint32_t kept_bytes;
};

struct condition {
    struct str type, status;
    struct str reason, message; /* details; the message only of a pod's PodScheduled */
    int64_t changed_at;         /* a detail */
};

typedef VEC(struct condition) condition_list;

struct taint {
    struct str key, value, effect;
};

struct address {
    struct str type, address;
};

struct node {
    struct meta meta;
    bool unschedulable, has_images;
    pair_list capacity, allocatable;
    condition_list conditions;     /* Ready, and as details those that keep new pods off */
    VEC(struct address) addresses; /* once stored, only the first InternalIP */
    VEC(struct taint) taints;
    struct str provider_id; /* a detail */
};

/* A container's use of one of its pod's DRA claims. */
struct claim_use {
    struct str name, request;
};

struct port {
    int64_t host_port, container_port;
    struct str protocol, host_ip;
};

struct container {
    struct str name;
    str_list command, args;     /* once stored, only a plugin's known flags: --name=value */
    pair_list limits, requests; /* resources with no domain, such as cpu, are details */
    VEC(struct port) ports;     /* a detail; once stored, only those of the host */
    VEC(struct claim_use) claims;
    struct str restart_policy;
    bool is_privileged; /* a detail */
};

typedef VEC(struct container) container_list;

struct container_status {
    struct str name;
    int64_t exit_code;
    bool has_terminated;

    /* Details. */
    bool is_running, has_started, is_ready, has_terminated_before;
    int64_t started_at, ended_at, signal, restart_count;
    struct str waiting_reason, end_reason;
    int64_t last_started_at, last_ended_at, last_exit_code;
    struct str last_reason;

    /* Details too. They differ from the spec during a resize; a stored pod has them in its spec. */
    bool has_resources;
    pair_list requests, allocated;
};

typedef VEC(struct container_status) container_status_list;

/* In the spec, claim_name is empty for a claim that comes from a template; the status has it. */
struct pod_claim {
    struct str name, claim_name, template_name;
};

/* The details of a pod's status. A GPU pod has them at any depth, unless it simply runs. */
struct pod_progress {
    condition_list conditions; /* once stored, only PodScheduled, Initialized and Ready */
    struct str nominated_node, reason;
    struct str message; /* once stored, only of a pod that the kubelet rejected */
    container_status_list statuses;
};

struct pod {
    struct meta meta;
    bool is_non_gpu; /* has a node and no sign of GPUs: kept only for the room that it takes */
    bool is_plugin;  /* a device plugin's, or an exporter's */

    /* From a snapshot of format 1, which has only the topology keys of terms and spreads, the
     * numbers of host ports, and how many volumes are claims. It has no priority class, preemption
     * policy or deadline, and too little of how its containers fare. */
    bool is_abridged;

    struct str node_name, scheduler_name;
    container_list containers, init_containers;
    pair_list overhead;
    VEC(struct pod_claim) claims;

    struct str phase;
    int64_t started_at; /* when its kubelet took it, or 0 */
    container_status_list init_statuses;
    VEC(struct pod_claim) claim_statuses;
    struct str extended_claim_name; /* the claim through which DRA serves plain limits */

    /* Apart, so that a pod without details stays small. Read them with the functions below. */
    struct pod_constraints *constraints;
    struct pod_progress *progress;
};

typedef VEC(const struct pod *) pod_list;

/* Counts the init containers first. NULL past the end. */
static inline const struct container *pod_container_at(const struct pod *pod, size_t index)
{
    container_list inits = pod->init_containers, others = pod->containers;
    if (index < inits.len)
        return &inits.items[index];
    return index - inits.len < others.len ? &others.items[index - inits.len] : NULL;
}

/* Walks a pod's init containers, and then the others. */
#define FOR_EACH_CONTAINER(item, pod)                                                              \
    for (size_t item##_at = 0, item##_once = 1; item##_once; item##_once = 0)                      \
        for (const struct container *(item) = NULL; ((item) = pod_container_at(pod, item##_at++));)

/* Any other object that a scheme asked for. */
struct unstructured {
    struct meta meta;
    struct str list;                     /* the name of the api_resource that it belongs to */
    struct str node;                     /* the node that it marks, if its list has a node_path */
    struct str body;                     /* JSON, with just the paths that the list keeps */
    struct str api_version, kind;        /* only if its list has is_owner */
    const struct api_resource *resource; /* several may share a name */
};

extern const struct schema node_schema, pod_schema, unstructured_schema;
const struct schema *schema_of_kind(enum object_kind kind);

/* A pod's status alone, for decoding that again in more depth. */
extern const struct schema pod_status_only_schema;

/* Of parts that other objects have too. */
extern const struct schema label_selector_schema, node_selector_schema, claim_spec_schema;

/* The paths that its list keeps. NULL for NULL. */
const struct doc *unstructured_body(struct arena *arena, const struct meta *object);

/* NULL if there is none of that type. */
const struct condition *condition_find(condition_list conditions, const char *type);

struct str pod_scheduler(const struct pod *pod); /* the default one, if it names none */
bool pod_has_default_scheduler(const struct pod *pod);

/* Whether the scheduler's last message on the pod has these words. */
bool pod_was_refused_for(const struct pod *pod, const char *words);

bool node_has_condition(const struct node *node, const char *type); /* and it is "True" */
bool node_is_ready(const struct node *node);
struct str node_address(const struct node *node); /* the first InternalIP, or empty */

/* Empty for a pod without details. */
NEVER_NULL const struct pod_constraints *pod_constraints(const struct pod *pod);
NEVER_NULL const struct pod_progress *pod_progress(const struct pod *pod);

/* A copy with constraints of its own, whose node selector and tolerations may be added to. */
NEVER_NULL struct pod *pod_variant(struct arena *arena, const struct pod *pod);

bool pod_minds_others(const struct pod *pod); /* by an affinity, an anti-affinity or a spread */
bool pod_has_claims(const struct pod *pod);   /* of DRA */
bool pod_is_gated(const struct pod *pod);     /* by its status, which the plain report has too */
bool pod_is_finished(const struct pod *pod);
bool pod_was_rejected(const struct pod *pod); /* by its kubelet; that takes its details */
bool pod_is_terminating(const struct pod *pod);
struct str pod_state(const struct pod *pod); /* its phase, or "Terminating" */

/* The kubelet forgets a container's crashes once it has run for this long. */
#define CRASH_LOOP_RESET_SECONDS 600

bool container_has_succeeded(const struct container_status *status);

/* Whether it has been restarted again and again, the last time after a short run. */
bool container_keeps_crashing(const struct container_status *status);

/* The entry of a resource list, and 0 if there is none. CPU is counted in thousandths. */
struct amount resource_amount(pair_list resources, struct str name);

/* Summed over the ordinary containers. Unknown if one limit is malformed or negative. */
struct amount pod_limit(const struct pod *pod, struct str resource);

/* What the scheduler sets aside for a pod's whole life: the greater of its steady state and its
 * peak while it starts, plus its overhead. A request of the pod as a whole comes first. In the
 * unit of resource_amount, and unknown likewise. */
struct amount pod_request(const struct pod *pod, struct str resource);

/* The port of the node that a container's port takes, or 0. */
int64_t pod_host_port(const struct pod *pod, const struct port *port);

/* The last value that a device plugin was given for a flag; empty if there is none. */
struct str pod_flag(const struct pod *pod, const char *name);

struct str pod_key(struct arena *arena, struct str namespace, struct str name);
struct str unstructured_key(struct arena *arena, struct str list, struct str namespace,
                            struct str name);

/* An annotation, or else a label: several systems take either. */
struct str meta_marking(const struct meta *object, const char *key);

/* By namespace, then name. */
int meta_compare(const struct meta *a, const struct meta *b);
void pods_sort(pod_list pods);

#endif
