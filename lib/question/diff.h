/* What has changed between two sets of snapshots. */
#ifndef QUESTION_DIFF_H
#define QUESTION_DIFF_H

#include "diff/supply.h"
#include "question/answer.h"

struct diff_question {
    cluster_list old;     /* the answer's own clusters are the new side */
    bool is_live;         /* those have just been read from their servers */
    bool is_same_cluster; /* on the user's word, whatever the evidence */
};

/* A cluster that both sides have. */
struct compared {
    struct str context;
    bool has_gaps; /* so more may have changed */
};

struct diff {
    struct amount from, to; /* Unix seconds; a plain file does not say when it was made */
    VEC(struct compared) clusters;
    change_list changes;  /* sorted */
    supply_list supplies; /* by context and model */
    str_list not_checked;
};

/* The answer's warnings become those about what either side could not read. It fails if the sides
 * are different clusters. */
struct diff ask_diff(struct answer *answer, const struct diff_question *question);

#endif
