/* Changed copies of a tree. They borrow from the originals, which stay as they are. */
#ifndef BASE_DOC_MERGE_H
#define BASE_DOC_MERGE_H

#include "base/doc.h"

/* Objects are merged member by member, and anything else is replaced. The base may be NULL. */
NEVER_NULL struct doc *doc_merge(struct arena *arena, const struct doc *base,
                                 const struct doc *patch);

/* With that member in place of any that the object has. The object and the value may be NULL. */
NEVER_NULL struct doc *doc_with(struct arena *arena, const struct doc *object, const char *key,
                                const struct doc *value);

/* Without the members whose keys match one of the patterns. */
NEVER_NULL struct doc *doc_without(struct arena *arena, const struct doc *object,
                                   const char *const *keys);

#endif
