/* The table of causes: what to do about each. Their names are a contract: see docs/why.md. */
#ifndef ADVICE_CAUSE_H
#define ADVICE_CAUSE_H

#include "advice/diagnosis.h"

/* Whole sentences that fit in two lines, and harm nobody's work if they are followed. */
struct str diagnosis_remedy(struct arena *arena, const struct diagnosis *diagnosis);

/* A few words for a table, and the remedy with no names in it. */
struct str cause_brief(const char *name);
struct str cause_remedy(const char *name);

/* Whether the cause holds whatever a scheme's scheduler makes of the cards. */
bool cause_is_beside_cards(const char *name);

#endif
