/* Reads objects that someone saved: lists, single objects, snapshots, dumps, or a run of these. An
 * object that comes twice counts once, as it last stood. Each snapshot is a cluster, and plain
 * objects join the last one. */
#ifndef SOURCE_SAVED_H
#define SOURCE_SAVED_H

#include "codec/chunk_source.h"
#include "model/needs.h"
#include "model/snapshot.h"
#include "source/dump.h"

struct saved {
    struct arena *arena;
    const struct read_set *read_set;
    int64_t now; /* for what is no snapshot */
    snapshot_set *snapshots;

    /* Start these at zero. */
    bool has_snapshot;
    bool has_agent; /* see kube/agents.h */
    struct dump_tally dump;
};

/* Call it once for each file. The name is for messages. */
MUST_CHECK bool saved_read(struct saved *saved, struct str name, struct chunk_source source,
                           struct err *err);

/* Call it after the last file. */
void saved_finish(const struct saved *saved);

#endif
