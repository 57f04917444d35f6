/* How many pods of one kind would fit, and where; or whether all of a manifest would. */
#ifndef QUESTION_FIT_H
#define QUESTION_FIT_H

#include "advice/fit.h"
#include "fit/manifest.h"
#include "question/answer.h"

void fit_needs(struct arena *arena, struct read_set *read_set, const struct fit_question *question);

/* On the nodes of the view. The answer is no unless all that was requested is sure to fit. */
struct fit ask_fit(struct answer *answer, const struct fit_question *question);

/* After ask_fit: the same on one of its what-if clusters, as steps have left that. */
struct fit fit_again(struct answer *answer, const struct fit_question *question,
                     struct whatif *whatif);

#endif
