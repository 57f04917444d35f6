/* What a saved snapshot tells of a failure. The full text names the server, the user and local
 * files, and quotes other programs, so none of it is copied: it only picks among fixed phrases.
 * That serves for the text of an older snapshot too. */
#ifndef SOURCE_SAVED_REASON_H
#define SOURCE_SAVED_REASON_H

#include "model/snapshot.h"

/* A copy with such reasons and warnings, which borrows all else and must not be freed. */
NEVER_NULL struct snapshot *snapshot_with_saved_reasons(struct arena *arena,
                                                        const struct snapshot *snapshot);

#endif
