/* What is particular to `kubectl cluster-info dump`: it prints the containers' logs among its
 * lists, and does not say which namespaces it was asked for. */
#ifndef SOURCE_DUMP_H
#define SOURCE_DUMP_H

#include "base/buf.h"
#include "base/doc.h"
#include "codec/chunk_source.h"

/* Set the source, and leave the rest zero. */
struct dump_text {
    struct chunk_source source;
    bool is_at_end;
    struct buf held;     /* input that may be part of a mark */
    struct buf end_mark; /* of the log that is being passed over, if any */
    struct buf output;
};

/* The text with the lines of its logs emptied, so that all others keep their numbers. */
struct chunk_source dump_without_logs(struct dump_text *text);
void dump_text_free(struct dump_text *text);

/* What the lists so far tell. {0} is a fresh one. */
struct dump_tally {
    size_t namespaces, namespaces_without_pods;
    bool has_default;
};

void dump_note_item(struct dump_tally *tally, const struct doc *item);
void dump_note_list(struct dump_tally *tally, struct str item_kind, bool is_empty);

/* Whether the lists are those of a dump, and one that was made without --all-namespaces. */
bool dump_lacks_namespaces(const struct dump_tally *tally);

/* The kinds that a dump lists for each namespace, beside pods, of those that are read. */
#define DUMPED_KINDS PATTERNS("Event", "DaemonSet", "Deployment", "ReplicaSet")

#endif
