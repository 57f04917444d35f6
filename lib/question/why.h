/* Why jobs and pods wait, and what would make room for them. */
#ifndef QUESTION_WHY_H
#define QUESTION_WHY_H

#include "advice/make_room.h"
#include "question/jobs.h"

struct reasons {
    judgement_list jobs;
    explanation_list pods;
    enum {
        OF_ALL,
        OF_A_POD,
        OF_A_JOB
    } scope;
};

void why_needs(struct arena *arena, struct read_set *read_set);

/* With no name, of all that wait in the view. A name is looked up as named.h has it, and
 * explained in each cluster that has it. The
 * question fails if none has, or if the name could mean several. */
struct reasons ask_why(struct answer *answer, struct job_name wanted);

#endif
