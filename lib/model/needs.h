/* What a sharing scheme needs from a cluster, stated as data, so that fetching knows no scheme.
 * Every list of text here ends in NULL, may be NULL, and holds patterns for str_matches. */
#ifndef MODEL_NEEDS_H
#define MODEL_NEEDS_H

#include "model/object.h"

/* The list with those of more that it does not match yet. It may be new, in the arena. */
const char *const *patterns_add(struct arena *arena, const char *const *list,
                                const char *const *more);

struct vendors;

/* An object is marked if it has any of these. A resource marks only if it has a domain, as every
 * extended resource does, and is not zero. */
struct marks {
    const char *const *resources;
    const char *const *labels;
    const char *const *annotations;
    bool claims; /* a pod's DRA claims */

    /* Optional, for the resources that no pattern could name. */
    bool (*is_gpu)(const struct vendors *vendors, struct str resource);
    const struct vendors *vendors;
};

/* Ends a path that leads to a pod's template, of which no more is kept than of a pod. */
#define POD_TEMPLATE "{pod}"

/* Ends a path to an object of which nothing is kept but that it is there. */
#define PRESENCE "{}"

/* Stands for the YAML in a text, such as a ConfigMap's, and the path goes on in there. */
#define YAML_TEXT "{yaml}"

/* A step of a path that goes on only in an object which has this value at that key. */
#define WHERE(key, value) "?" key "=" value

/* The paths to what is read of a volume claim's spec. */
#define VOLUME_CLAIM_PATHS(spec)                                                                   \
    (spec "/accessModes"), (spec "/resources/requests"), (spec "/selector"),                       \
        (spec "/storageClassName"), (spec "/volumeMode"), (spec "/volumeName")

/* Objects other than nodes and pods. They are fetched once a node or a pod has the scheme's marks,
 * and the report goes on without them if that fails. Paths are keys joined by '/'. All that lies at
 * the end of one is kept, and saved in snapshots, so it should lead to just what is read. */
struct api_resource {
    const char *name; /* unique, and stable: snapshots refer to it */
    const char *kind; /* may be a pattern in a list that no fetch starts by itself */
    const char *resource;
    const char *const *api_versions; /* the best first, such as "v1" or "apps/v1" */
    const char *namespace;           /* NULL: all */
    const char *object_name;         /* NULL: all; a '*' stands for the name of a node */
    const char *const *kept_paths;   /* they pass through arrays, and a key may be a pattern */

    const char *const *detail_paths; /* kept besides, if the read set has details */

    /* These only spare the server: a file's objects are not held against them. */
    const char *field_selector, *label_selector;

    /* If set, only objects with one of these values there are kept. */
    const char *filter_path;
    const char *const *filter_values;

    /* If set, an object marks the node that it names there. The list then has to be fetched before
     * any mark is seen. */
    const char *node_path;

    /* Optional. Whether this object makes the pods of nodes without GPUs matter. */
    bool (*calls_for_all_pods)(const struct unstructured *object);

    /* Optional. The templates of the pods that this object wants, which invoke rules as pods do. */
    pod_list (*templates)(struct arena *arena, const struct unstructured *object);

    bool keeps_others;   /* despite the filter, if the read set has details; they mark no node */
    bool keeps_labels;   /* all of them, and the annotations that are kept of a pod */
    bool keeps_owners;   /* as those with is_owner do */
    bool is_namespaced;  /* so an object that names no namespace is in "default", as a pod is */
    bool is_owner;       /* chains of owners are followed through its objects; see owners.h */
    bool is_slow;        /* to begin, on a large cluster, so it is given as much time as pods are */
    bool is_for_rules;   /* only a thorough read set fetches it, and its rule tells if that fails */
    bool is_essential;   /* without it, the figures of the scheme's nodes are partial */
    const char *without; /* what the report then lacks, for a warning */
};

struct needs {
    /* The pods of a node with either are fetched. A trace, such as a leftover label, does not prove
     * that the scheme runs there, so the search for other schemes goes on. */
    struct marks node, node_traces;

    struct marks pod; /* a marked pod is kept, as is any that has no node */

    /* Annotations to keep, besides those that mark. All labels are kept. */
    const char *const *annotations;

    /* The device plugin's pods, by "key=value" of a label, and the flags of theirs to keep. A name
     * that ends in '=' takes a value. */
    const char *const *plugin_labels;
    const char *const *plugin_flags;

    VEC(const struct api_resource) api_resources;
    bool always_lists; /* and not only once something is marked */

    /* Optional, for the needs of a rule: whether judging this pod takes them. See judged_pods. */
    bool (*is_invoked_by)(const struct pod *pod);
    /* Optional too: whether this object of the cluster makes any judged pod invoke them. */
    bool (*is_invoked_by_other_pod)(const struct pod *pod);
    bool (*is_invoked_by_object)(const struct unstructured *object);
    bool wants_all_pods; /* once it is invoked, those of nodes without GPUs too */

    bool charges_unbound_pods; /* so even the report of one node needs the pods that have none */
};

/* As typed. */
struct job_name {
    struct str namespace, kind, name;
};

struct snapshot;
struct wishes;

/* The pods for which rules fetch what they need. */
struct judged_pods {
    bool are_waiting; /* those that wait for a GPU and, once one does, those that might move */
    bool are_any;     /* even pods that are yet to be written */
    pod_list of_manifest;

    bool are_jobs;          /* all of them, with pods or without */
    struct job_name of_job; /* or only this one, if it has a name */

    /* With of_job: adds what it calls for, by what has been read so far. See wishes.h. */
    void (*follow_job)(struct arena *scratch, const struct snapshot *snapshot, struct job_name name,
                       struct wishes *wishes);
};

/* The needs of all schemes, and those of the command. */
struct read_set {
    VEC(struct needs) needs;
    const struct vendors *vendors; /* those that the needs cover */

    /* Keep what scheduling depends on: every pod, all its resources, and the fields that the schema
     * calls details. The plain report has no use for these. */
    bool is_thorough;
    bool wants_details; /* those fields alone, of the pods that are kept anyway */

    struct judged_pods judged;
    bool wants_all_pods;      /* fetch those of nodes without GPUs too */
    bool wants_rejected_pods; /* the GPU pods that have failed because their kubelet refused them */
    bool wants_node_groups;   /* Cluster API's objects, and the autoscaler's status */
};

/* Whether the list is among its needs already. */
bool read_set_has(const struct read_set *read_set, const struct api_resource *list);

enum depth read_set_depth(const struct read_set *read_set);

bool marks_resources(const struct marks *marks, pair_list resources);
bool marks_node(const struct marks *marks, const struct node *node);

/* Whether it lists such a resource at all: the kubelet leaves one that is gone there, as 0. */
bool marks_node_ever(const struct marks *marks, const struct node *node);

bool marks_pod(const struct marks *marks, const struct pod *pod);

/* Whether one of its needs marks the pod. */
bool read_set_marks_pod(const struct read_set *read_set, const struct pod *pod);

/* False if they have no is_invoked_by. */
bool needs_are_invoked_by(const struct needs *needs, const struct pod *pod);

/* Whether the pod has one of the plugin_labels. */
bool needs_name_plugin(const struct needs *needs, const struct pod *pod);

bool api_resource_has(const struct api_resource *list, const struct meta *meta);

#endif
