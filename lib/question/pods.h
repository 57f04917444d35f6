/* What waiting pods ask for, which the plain report does not take the time to work out. */
#ifndef QUESTION_PODS_H
#define QUESTION_PODS_H

#include "question/answer.h"

/* Sets the request of each waiting pod in the answer's view. */
void ask_pods(struct answer *answer);

#endif
