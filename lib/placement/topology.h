/* The domains into which a label divides the nodes, such as zones, and counts of pods by domain. */
#ifndef PLACEMENT_TOPOLOGY_H
#define PLACEMENT_TOPOLOGY_H

#include "placement/node_info.h"

#define NO_DOMAIN SIZE_MAX

struct topology {
    struct str key;
    size_t domain_count; /* the last is for a node that does not exist yet, and is in no other */
    bool is_per_node;    /* no two nodes share a domain */
    bool has_unread;
    bool *is_unread; /* by domain: it may have pods that were not read */

    /* Private. */
    size_t *domains; /* by a node's index */
    struct map domains_by_value;
};

NEVER_NULL struct topology *topology_new(struct arena *arena, node_info_list nodes,
                                         bool has_all_nodes, struct str key);
void topology_free(struct topology *topology);

/* NO_DOMAIN if the node lacks the label. */
size_t topology_domain(const struct topology *topology, const struct node_info *node);

/* "on it", or "in zone=east". */
struct str topology_place(struct arena *arena, const struct topology *topology,
                          const struct node_info *node);

enum likelihood {
    SURELY_NOT,
    PERHAPS,
    SURELY,
};

/* Some pods, by domain. */
struct tally {
    const struct topology *topology;
    struct tally_count {
        int32_t sure, perhaps;
    } total, *counts;
};

struct tally tally_new(struct arena *arena, const struct topology *topology);

/* Counts a pod on the node (1), or stops counting it (-1). */
void tally_add(struct tally *tally, const struct node_info *node, enum likelihood counts,
               int32_t sign);

/* Whether one that was read is in the node's domain. */
enum likelihood tally_near(const struct tally *tally, const struct node_info *node);

/* Whether there is one in the node's domain, or with NULL in any, read or not. */
enum likelihood tally_has(const struct tally *tally, const struct node_info *node);

#endif
