/* How each list of a plan has fared, and what to try when one is refused: another API version, or
 * one namespace. A single read and a watch both go by it, so they agree. */
#ifndef KUBE_OUTCOME_H
#define KUBE_OUTCOME_H

#include "kube/plan.h"

/* Whether to ask for the list now. Not while discovery may yet spare the request, nor if it has. */
bool plan_may_ask(struct planned_list *list);

/* Whether to ask for its later API versions along with the first. */
bool plan_tries_all_versions(const struct planned_list *list);

void plan_set_state(struct planned_list *list, enum list_state state);
void plan_succeed(struct planned_list *list);

/* False while discovery has yet to tell whether a refused API exists, and plan_fail has to wait. */
bool plan_can_judge(const struct planned_list *list, const struct err *failure);

/* Returns true if the list should be asked for again, in the next API version or in one namespace.
 * Otherwise it has its outcome. */
bool plan_fail(struct planned_list *list, const struct err *failure);

/* NULL once each has an outcome. */
const struct planned_list *plan_first_unread(const struct plan *plan);

/* False, with the plan's failure set, if the outcomes of nodes and pods leave no answer. */
MUST_CHECK bool plan_check(struct plan *plan);

/* Makes an error such as "listing pods at SERVER: CAUSE". */
void plan_blame(const struct planned_list *list, const char *doing, const struct err *cause,
                struct err *err);

/* Notes the outcomes in the snapshot. */
void plan_record(struct plan *plan);

/* For when every list has an outcome. One that is added later may be of an API that is new. */
void plan_forget_discovery(struct plan *plan);

#endif
