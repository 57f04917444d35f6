/* What to make of the scheduler's own word on a pod, or of its silence. It knows rules that we do
 * not, so it is called late only when nothing else is left. */
#ifndef ADVICE_OPINION_H
#define ADVICE_OPINION_H

#include "advice/explain.h"

/* Revises the explanation of each waiting pod that fits, since that alone explains nothing. One
 * that the scheduler refuses by a rule that is not checked here gets the verdict unknown. */
void opinions_weigh(struct arena *arena, explanation_list explanations);

/* The scheduler's refusal in its own words; may be empty. */
struct str opinion_message(const struct explanation *explanation);

/* How that, or its silence, goes with the verdict, as a sentence; may be empty. */
struct str opinion_comment(struct arena *arena, const struct explanation *explanation);

#endif
