/* A node's samples of use, in the units of their figures and with each thing told once. */
#ifndef USAGE_READINGS_H
#define USAGE_READINGS_H

#include "usage/locator.h"

struct usage_reading {
    const struct usage_metric *metric;
    struct amount value; /* in the unit of the metric's figure */
    struct gpu_node *node;
    struct gpu *gpu;     /* NULL if the ledger lists no such card */
    struct str card;     /* then its UUID or index */
    struct str instance; /* of MIG */
    struct str pod;      /* its key; empty if the sample names none */
    bool is_doubted;     /* see struct located */
    struct str container, vdevice;
    usage_sample_list samples; /* that it was read from; only of peaks */
};

typedef VEC(struct usage_reading) reading_list;

/* Sorted by metric, card, instance and pod, with no two of the same thing. */
reading_list readings_of(struct arena *arena, located_list samples);

/* Takes the first readings off a list that has some: those of one metric for one card or MIG
 * instance. */
reading_list readings_take_piece(reading_list *rest);

/* Takes the higher value, and the samples of both. */
void reading_merge(struct arena *arena, struct usage_reading *reading,
                   const struct usage_reading *other);

#endif
