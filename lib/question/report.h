/* Who holds which GPU, one by one and summed up. These need only what the schemes do. */
#ifndef QUESTION_REPORT_H
#define QUESTION_REPORT_H

#include "question/answer.h"
#include "view/breakdown.h"

/* The result is the answer's view, with notes on what is missing from it. It fails if a named node
 * does not exist, and has a view even then. */
struct answer ask_report(struct arena *arena, cluster_list clusters,
                         const struct question_options *options);

subtotal_list ask_by(const struct answer *answer, struct grouping grouping);

#endif
