/* What is known of one cluster at one time, wherever it came from, and how much of it could be
 * read. Everything after fetching is a function of this. {0} is an empty snapshot. */
#ifndef MODEL_SNAPSHOT_H
#define MODEL_SNAPSHOT_H

#include "base/arena.h"
#include "base/map.h"
#include "model/object.h"
#include "model/usage.h"

/* The names of the two lists that are no api_resource. */
#define NODE_LIST "nodes"
#define POD_LIST "pods"

/* Not a list of its own: it is read if the pods include all those of nodes without GPUs. */
#define OTHER_POD_LIST "pods-of-other-nodes"

enum list_state {
    LIST_UNREAD, /* not asked for, or not in the file */
    LIST_READ,
    LIST_PARTIAL,  /* one namespace, or one page */
    LIST_FILTERED, /* pods that came as if they were all, and are not; see kube/agents.h */
    LIST_ABSENT,   /* the server has no such API */
    LIST_FORBIDDEN,
    LIST_FAILED,
};

struct list_status {
    struct str name;
    enum list_state state;
    struct str reason;    /* for the user: why it was not read whole */
    struct str namespace; /* of a partial list: the one that was read whole, if any */
};

typedef VEC(struct list_status) list_statuses;

/* What has changed in a snapshot since this was last emptied. Meanwhile nothing is freed, so that
 * a ledger from before can still be read, and be amended (account/amend.h). */
struct journal {
    bool is_kept;
    struct arena arena;
    pod_list pods; /* each that has come or gone; one that has changed is both */
    bool has_other_changes;
    VEC(struct meta *) retired;
};

struct snapshot {
    struct arena arena;
    struct str context;     /* empty for a plain file */
    int64_t now;            /* Unix seconds: when it was taken */
    int64_t format_version; /* of the saved snapshot that it was read from, or 0 */
    struct str failure;     /* why nothing at all could be read, if that is so */
    bool is_stale;          /* its cluster is no longer heard from */
    struct map objects[KIND_COUNT];
    /* Apart from the others, since they hold nothing and wait for nothing. */
    struct map rejected_pods;
    struct map by_list; /* the unstructured ones again: a map for each name of a list */
    VEC(const struct api_resource *)
    owner_lists; /* those with is_owner that an object was put in */
    list_statuses lists;
    struct str home_namespace; /* that of the kubeconfig's context; empty for a file */
    str_list warnings;
    struct usage_record usage;
    struct journal journal;
};

/* Takes over an object from keep.h. It replaces one with the same key. */
void snapshot_put(struct snapshot *snapshot, enum object_kind kind, struct meta *object);
void snapshot_remove(struct snapshot *snapshot, enum object_kind kind, struct str key);
void snapshot_clear(struct snapshot *snapshot, enum object_kind kind);

/* Takes over the record, and leaves it empty. */
void snapshot_set_usage(struct snapshot *snapshot, struct usage_record *usage);

/* Frees what has left the snapshot, and keeps a journal from now on. */
void snapshot_begin_journal(struct snapshot *snapshot);

/* Whether this very version of it is there, and is no rejected one. */
bool snapshot_has_pod(const struct snapshot *snapshot, const struct pod *pod);

/* NULL if it is not there. A pod may be a rejected one. */
struct meta *snapshot_get(const struct snapshot *snapshot, enum object_kind kind, struct str key);

const struct node *snapshot_node(const struct snapshot *snapshot, struct str name);

/* NULL if it is not there. */
const struct unstructured *snapshot_object(const struct snapshot *snapshot, const char *list,
                                           struct str namespace, struct str name);

typedef VEC(const struct meta *) object_list;

/* All objects of a kind, by namespace and name. */
object_list snapshot_sorted(struct arena *arena, const struct snapshot *snapshot,
                            enum object_kind kind);

object_list snapshot_rejected_pods(struct arena *arena, const struct snapshot *snapshot);

/* The objects of one api_resource, in the same order. */
object_list snapshot_objects(struct arena *arena, const struct snapshot *snapshot,
                             const char *list);
bool snapshot_has_objects(const struct snapshot *snapshot, const char *list);

/* Copies name and reason. */
void snapshot_set_list(struct snapshot *snapshot, const char *name, enum list_state state,
                       struct str reason);

/* Notes that the list is partial, since only that namespace could be listed. Copies both. */
void snapshot_confine_list(struct snapshot *snapshot, const char *name, struct str namespace);

struct list_status snapshot_list(const struct snapshot *snapshot, const char *name);

/* Whether the list was asked for, and was forbidden, failed or came only in part. */
bool list_is_cut_short(struct list_status list);

/* Whether an object of that namespace which the list lacks does not exist. */
bool list_covers(struct list_status list, struct str namespace);

/* Whether the list was cut short for that namespace; with none, for any. */
bool snapshot_withholds(const struct snapshot *snapshot, const char *list, struct str namespace);

PRINTF_LIKE(2, 3) void snapshot_warn(struct snapshot *snapshot, const char *format, ...);

/* Drops all objects and lists, and keeps the reason. */
void snapshot_fail(struct snapshot *snapshot, const char *reason);

void snapshot_free(struct snapshot *snapshot);

/* The snapshot as it would be if these lists of other objects had fared so, and given nothing. It
 * borrows all from the original, and has a function of its own to free it. */
struct snapshot snapshot_without(const struct snapshot *original, list_statuses lacking);
void snapshot_free_borrowed(struct snapshot *snapshot);

/* One for each cluster. They do not move, since a fetch or a ledger may point at them. */
typedef VEC(struct snapshot *) snapshot_set;

struct snapshot *snapshots_add(struct arena *arena, snapshot_set *set, int64_t now);
void snapshots_sort(snapshot_set *set); /* by context */
void snapshots_free(snapshot_set *set);

#endif
