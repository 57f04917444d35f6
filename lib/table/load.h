/* Which figures deserve the reader's eye, the same in every view. */
#ifndef TABLE_LOAD_H
#define TABLE_LOAD_H

#include "model/ledger.h"
#include "text/style.h"

enum measure {
    MEASURE_MEMORY,
    MEASURE_CORES,
    MEASURE_SLOTS,
};

struct amount measured(struct measures measures, enum measure measure);

struct load {
    enum measure measure;
    struct amount allocated, total;
};

/* How full something is, by memory or else by slots. */
struct amount load_percent(struct measures allocated, struct measures total);

/* What is allocated, for a table or a meter: unknown where it is nothing only as far as could be
 * read. */
struct amount load_if_sure(const struct gpu_node *node, struct amount allocated);

/* What a card's meter shows: the first of memory, cores and slots that is known. */
struct load gpu_load(const struct gpu *gpu);

/* The part of that meter that is really in use; unknown unless it shows memory. It goes
 * beyond what is allocated only if that is not just the driver's own memory. */
struct amount gpu_used_load(const struct gpu *gpu);

/* How many of a bar's cells a value fills. Only nothing takes none, and only all takes every one.
 */
size_t load_cells(int64_t value, int64_t total, size_t cells);

/* Good with room, caution when all but full, bad when overfull, plain if unknown. */
enum style load_style(struct amount allocated, struct amount total);

/* By the scarcest of its measures; an unhealthy card is bad. */
enum style gpu_style(const struct gpu *gpu);

/* Bad if it is failing or not ready, caution if it is closed to new pods otherwise. */
enum style node_style(const struct gpu_node *node);

#endif
