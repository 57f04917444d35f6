/* What the snapshot command writes: a list of objects in their usual shape, with only the fields
 * that are read, under a header that says how much of the cluster they are. Every version that was
 * ever released must stay readable. docs/snapshots.md describes it. */
#ifndef SOURCE_SNAPSHOT_FORMAT_H
#define SOURCE_SNAPSHOT_FORMAT_H

#include "base/doc.h"
#include "base/err.h"
#include "model/needs.h"
#include "model/snapshot.h"

#define SNAPSHOT_FORMAT_VERSION 2

/* The one kind of item that is no object of the cluster. */
#define SNAPSHOT_SAMPLE_KIND "UsageSample"

/* Adds the header and the items to a document. The reasons are written as they are: see
 * saved_reason.h. */
void snapshot_format_write(struct arena *arena, const struct read_set *read_set,
                           const struct snapshot *snapshot, struct doc *document);

/* These two need only what comes before the items, even if the keys have been sorted. */
bool snapshot_format_is_used(const struct doc *header);
MUST_CHECK bool snapshot_format_check(const struct doc *header, struct err *err);

/* Reads the header. The items are read as those of any list. */
MUST_CHECK bool snapshot_format_read(const struct doc *document, struct snapshot *snapshot,
                                     struct err *err);
MUST_CHECK bool snapshot_format_read_sample(const struct doc *item, struct snapshot *snapshot,
                                            struct err *err);

#endif
