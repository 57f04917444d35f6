/* What can be wrong with an object in a file, where a person may have typed it, that would make it
 * go missing in silence. Errors name the line. */
#ifndef MODEL_WRITTEN_H
#define MODEL_WRITTEN_H

#include "base/doc.h"
#include "base/err.h"

/* Fails if a key of the object's own is repeated, as when two objects have run together. */
MUST_CHECK bool written_check_keys(const struct doc *object, struct err *err);

/* Fails if its kind or apiVersion cannot be right. Either may be absent, and the kind in any case.
 */
MUST_CHECK bool written_check_type(const struct doc *object, struct err *err);

/* Fails if a word that decides whether a pod or a node counts, such as "Running" or "True", is
 * nearly right. Any other word may be one that a later Kubernetes has. */
MUST_CHECK bool written_check_keywords(const struct doc *object, struct err *err);

/* Turns "PodList" into "Pod", and "List" into nothing, in any case. False if it is no list. */
bool written_strip_list(struct str *kind);

#endif
