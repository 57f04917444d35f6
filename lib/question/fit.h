/* How many pods of one kind would fit, and where. */
#ifndef QUESTION_FIT_H
#define QUESTION_FIT_H

#include "advice/fit.h"
#include "question/answer.h"

/* Set read_set->judged.of_manifest too, if there is a manifest. */
void fit_needs(struct arena *arena, struct read_set *read_set);

/* On the nodes of the view. The answer is no if fewer fit than were requested. */
struct fit ask_fit(struct answer *answer, const struct fit_question *question);

#endif
