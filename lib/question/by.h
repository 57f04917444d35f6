/* Who holds how much, by something that pods have in common. */
#ifndef QUESTION_BY_H
#define QUESTION_BY_H

#include "question/answer.h"
#include "view/breakdown.h"

void by_needs(struct arena *arena, struct read_set *read_set, enum dimension dimension);
struct breakdown ask_by(struct answer *answer, struct grouping grouping);

/* A grouping's name_of, whose context is the answer. */
struct str queue_of_pod(const struct grouping *grouping, const struct snapshot *snapshot,
                        const struct pod *pod);

#endif
