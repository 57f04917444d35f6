/* Finds the node, the card and the pod that each sample of a snapshot speaks of. */
#ifndef USAGE_READINGS_H
#define USAGE_READINGS_H

#include "model/ledger.h"
#include "model/snapshot.h"

struct reading {
    const struct usage_metric *metric;
    struct amount value; /* in the unit of the metric's figure */
    struct gpu_node *node;
    struct gpu *gpu;     /* NULL if the ledger lists no such card */
    struct str card;     /* then its UUID or index */
    struct str instance; /* of MIG */
    struct str pod;      /* its key; empty if the sample names none */
    struct str container, vdevice;
};

typedef VEC(struct reading) reading_list;
typedef VEC(struct gpu_node) gpu_node_list;

/* Sorted by node, metric, card, instance and pod, with no two of the same thing. Samples of no
 * node among these are left out. */
reading_list readings_of(struct arena *arena, const struct snapshot *snapshot, gpu_node_list nodes);

/* These take the first readings off a list: those of a node, which may be none, and those of one
 * metric for one card or MIG instance. */
reading_list readings_take_node(reading_list *rest, const struct gpu_node *node);
reading_list readings_take_piece(reading_list *rest);

/* The higher of two values, of which one may be unknown. */
struct amount reading_higher(struct amount a, struct amount b);

#endif
