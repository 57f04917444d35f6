/* Things by name. The ledger is remade on each change, so whatever outlives one, such as the cursor
 * or a change, holds names and no pointers. */
#ifndef TUI_SUBJECT_H
#define TUI_SUBJECT_H

#include "table/table.h"

/* What does not apply is empty. */
struct subject {
    struct str context, node;
    struct amount gpu;
    struct str namespace, pod;
    struct str topic; /* tells apart several remarks on one thing */
};

/* A row of words: a finding, a change, or what a node has against a pod. */
struct remark {
    struct subject subject;
    struct str label;
    enum style style; /* of the label */
    int rank;         /* likewise: it sorts before the label does */
    struct str code, text, advice;
    int64_t at; /* Unix seconds */
};

typedef VEC(struct remark) remark_list;

struct subject subject_of_row(const struct row *row);
struct subject subject_copy(struct arena *arena, const struct subject *subject);

/* In the order of a ledger: a node, its cards each with their pods, and its unplaced pods. */
int subject_compare(const struct subject *a, const struct subject *b);

/* "NODE" or "NODE:GPU"; "NAMESPACE/POD". Empty if it has no such part. */
struct str subject_place(struct arena *arena, const struct subject *subject);
struct str subject_pod(struct arena *arena, const struct subject *subject);

#endif
