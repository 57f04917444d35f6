/* Cluster API, as the cluster autoscaler reads it: which objects to keep, and which to look at. */
#ifndef NODEGROUP_CAPI_H
#define NODEGROUP_CAPI_H

#include "base/doc.h"
#include "base/err.h"
#include "model/needs.h"
#include "model/snapshot.h"
#include "text/redact.h"

/* One --node-group-auto-discovery. What is empty selects all. */
struct discovery_spec {
    struct str namespace, cluster;
    pair_list labels;
};

struct capi_settings {
    struct str group;   /* the API group, which also starts most keys; empty for the usual one */
    struct str version; /* empty for the newest that is served */
    VEC(struct discovery_spec) discovery;
};

/* The first three are the kinds that scale. */
enum capi_kind {
    CAPI_DEPLOYMENT,
    CAPI_SET,
    CAPI_POOL,
    CAPI_MACHINE,
    CAPI_KIND_COUNT,
};

/* Without their versions, which depend on the settings. */
extern const struct api_resource capi_lists[CAPI_KIND_COUNT];

/* Adds a spec such as "clusterapi:namespace=a,tier=gpu", as views into the text. */
MUST_CHECK bool capi_add_discovery(struct arena *arena, struct str text,
                                   struct capi_settings *settings, struct err *err);

/* The lists of those kinds, and the annotations of nodes. */
struct needs capi_needs(struct arena *arena, const struct capi_settings *settings);

/* The lists of infrastructure templates. Their kinds are patterns, so no fetch starts them. */
extern const struct needs capi_template_needs;

/* A key within the API group, such as "cluster.x-k8s.io/machine". */
struct str capi_key(struct arena *arena, const struct capi_settings *settings, const char *name);

struct capi_object {
    enum capi_kind kind;
    const struct meta *meta;
    const struct doc *body;
    struct str cluster; /* the name of its workload cluster, within its namespace */
};

typedef VEC(struct capi_object) capi_object_list;

struct capi_object capi_object_of(struct arena *arena, const struct capi_settings *settings,
                                  enum capi_kind kind, const struct meta *stored);

/* By namespace and name. */
capi_object_list capi_objects(struct arena *arena, const struct capi_settings *settings,
                              const struct snapshot *snapshot, enum capi_kind kind);

struct str capi_label(const struct capi_object *object, struct str key);
const struct doc *capi_annotation(const struct capi_object *object, struct str key); /* or NULL */

bool capi_is_discovered(const struct capi_settings *settings, const struct capi_object *object);

/* "MachineDeployment/prod/gpu-a", as the autoscaler names a group. */
struct str capi_id(struct arena *arena, enum capi_kind kind, struct str namespace, struct str name);

/* The part of a provider ID by which the autoscaler matches a node with its machine. */
struct str capi_short_provider_id(struct str id);

/* With an alias for all but its last part, where the account is. Whole and short IDs match just as
 * they did. */
struct str capi_anonymous_provider_id(struct aliases *aliases, struct str id);

struct template_ref {
    struct str group, version, kind, name; /* v1beta2 gives no version */
    const struct api_resource *list;       /* that holds such objects; NULL if none does */
};

struct template_ref capi_template_ref(const struct capi_object *object);

#endif
