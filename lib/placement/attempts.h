/* One pod's attempts on all nodes. */
#ifndef PLACEMENT_ATTEMPTS_H
#define PLACEMENT_ATTEMPTS_H

#include "placement/attempt.h"

typedef VEC(struct attempt) attempt_list;

/* The names of the nodes where the pod fits. */
str_list attempts_fitting(struct arena *arena, attempt_list attempts);

/* The nearest first, and by name among equals. */
void attempts_sort(attempt_list *attempts);

/* The first that has all of some obstacles and none of others, or NULL. */
const struct attempt *attempts_find(attempt_list attempts, unsigned with, unsigned without);

/* The first that has none, or NULL. */
const struct attempt *attempts_first_fit(attempt_list attempts);

/* What the rule of the first node that has something to say says, or nothing. */
struct str attempts_missed_scheduler(attempt_list attempts);
struct str attempts_wrong_unit(attempt_list attempts);

#endif
