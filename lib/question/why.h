/* Why pods wait, and what would make room for them. */
#ifndef QUESTION_WHY_H
#define QUESTION_WHY_H

#include "advice/make_room.h"
#include "question/answer.h"

/* As typed. With no name it stands for all pods that wait in the view. */
struct pod_name {
    struct str namespace, name;
};

/* A named pod is explained in each cluster that has it. It fails if none has, or if the name could
 * mean several. */
explanation_list ask_why(struct answer *answer, struct pod_name wanted);

#endif
