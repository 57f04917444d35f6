/* Which pods a term of an affinity selects. */
#ifndef PLACEMENT_POD_TERM_H
#define PLACEMENT_POD_TERM_H

#include "placement/topology.h"

extern const struct api_resource namespace_list;
extern const struct needs pod_term_needs;

/* The labels of namespaces, parsed on first use. Set the first two, and zero the rest. */
struct namespaces {
    const struct snapshot *snapshot;
    struct arena *arena;
    struct map labels;
};

/* NULL if they are not known. */
const pair_list *namespace_labels(struct namespaces *namespaces, struct str name);

enum likelihood namespace_matches(struct namespaces *namespaces,
                                  const struct label_selector *wanted, struct str name);

/* Whether the owner's term selects the other pod. */
enum likelihood term_selects(struct namespaces *namespaces, const struct pod *owner,
                             const struct pod_term *term, const struct pod *other);

/* Whether the owner's spread selects the other pod, and whether its policies let a node count. */
bool spread_selects(const struct spread *spread, const struct pod *owner, const struct pod *other);
bool spread_includes(const struct spread *spread, const struct pod *owner, const struct node *node);

/* "pod with app=web", or "pod" if any will do. */
struct str selector_subject(struct arena *arena, const struct label_selector *wanted);

/* Append all that decides which pods the owner's terms, or these keys of its labels, select. */
void terms_sign(const struct pod *owner, pod_term_list terms, struct buf *signature);
void label_values_sign(const struct pod *owner, str_list keys, struct buf *signature);

#endif
