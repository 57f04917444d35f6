/* Which cards a job holds or wants, in words for a table. */
#ifndef JUDGE_CARDS_H
#define JUDGE_CARDS_H

#include "judge/judgement.h"

void judgement_describe_cards(struct judge *judge, struct judgement *judgement);

#endif
