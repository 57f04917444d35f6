/* Which groups the GPU nodes are in, and how far those scale. */
#ifndef QUESTION_GROUPS_H
#define QUESTION_GROUPS_H

#include "question/answer.h"

/* One for each cluster. */
typedef VEC(struct group_survey) survey_list;

void groups_needs(struct arena *arena, struct read_set *read_set);

/* The groups that have GPUs. What could not be read is added to the answer's warnings. */
survey_list ask_groups(struct answer *answer);

#endif
