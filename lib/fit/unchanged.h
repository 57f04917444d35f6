/* Whether applying a workload would leave its template as it is, so that nothing rolls. That takes
 * the whole template of the cluster's object, of which no snapshot keeps more than a part. */
#ifndef FIT_UNCHANGED_H
#define FIT_UNCHANGED_H

#include "fit/submission.h"

/* Adds the cluster's object of the workload's name, if it is of a kind that rolls. */
void unchanged_needs(struct arena *arena, struct read_set *read_set,
                     const struct manifest_workload *source);

/* False unless that object was read, and all its pods are of its present template. */
bool template_is_unchanged(const struct submission *submission);

/* Whether it has pods to replace, and that object is hidden: by a refusal, or by a snapshot. */
bool template_is_unread(const struct submission *submission);

#endif
