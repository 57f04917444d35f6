/* One thing that differs between two snapshots. docs/snapshots.md defines each kind. */
#ifndef DIFF_CHANGE_H
#define DIFF_CHANGE_H

#include "model/ledger.h"
#include "text/style.h"

enum change_kind {
    CHANGE_NODE_APPEARED,
    CHANGE_NODE_GONE,
    CHANGE_NODE_RECREATED,
    CHANGE_NODE_RECONFIGURED,
    CHANGE_NODE_FAILED,
    CHANGE_NODE_RECOVERED,
    CHANGE_NODE_CORDONED,
    CHANGE_NODE_UNCORDONED,
    CHANGE_NODE_TAINTED,
    CHANGE_NODE_UNTAINTED,
    CHANGE_GPU_APPEARED,
    CHANGE_GPU_GONE,
    CHANGE_GPU_FAILED,
    CHANGE_GPU_RECOVERED,
    CHANGE_GPU_CORDONED,
    CHANGE_GPU_UNCORDONED,
    CHANGE_POD_CAME,
    CHANGE_POD_WENT,
    CHANGE_POD_PLACED,
    CHANGE_POD_WAITS,
    CHANGE_POD_MOVED,
    CHANGE_POD_RESIZED,
    CHANGE_POD_RECREATED,
    CHANGE_KIND_COUNT,
};

const char *change_name(enum change_kind kind);
enum style change_style(enum change_kind kind);
bool change_is_of_gpus(enum change_kind kind);

/* A node, a card or a pod, as one side has it. All is empty on a side that lacks it. */
struct sighting {
    struct str node_name;        /* empty for a pod that waits */
    const struct gpu_node *node; /* NULL if that is no GPU node there */
    const struct pod *pod;
    VEC(const struct gpu *) gpus; /* the card, or all those of the pod; none if they are unknown */
    struct str model;

    /* In parts of WHOLE_CARD: what the pod holds, or else what the node has. */
    struct amount portion;
    struct measures held; /* by the pod */
};

struct change {
    enum change_kind kind;
    struct str context;
    struct sighting before, after;
    struct amount gpu_count; /* how many cards a change of GPUs is about */

    /* Of a pod that came or went: the one pod of its Deployment that did the opposite. */
    const struct sighting *counterpart;
};

typedef VEC(struct change *) change_list;

/* Adds a copy, and returns that. */
struct change *change_list_add(struct arena *arena, change_list *changes, struct change change);

/* After, unless its subject is gone. */
const struct sighting *change_latest(const struct change *change);

/* Whether the two were created at different times, as far as that is known. */
bool is_namesake(const struct meta *one, const struct meta *other);

/* By context. Nodes come first, each followed by its cards; then pods, by namespace and name. */
void changes_sort(change_list changes);

#endif
