/* Which pods hold memory that they do not use. */
#ifndef QUESTION_IDLE_H
#define QUESTION_IDLE_H

#include "question/answer.h"
#include "usage/idle.h"

/* It needs clusters with usage, and fails if there is not one sample. */
struct idleness ask_idle(struct answer *answer);

#endif
