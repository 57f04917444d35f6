/* The pod that a controller makes in the place of one that was evicted. */
#ifndef ROOM_REPLACEMENT_H
#define ROOM_REPLACEMENT_H

#include "room/backlog.h"

/* What holds for it wherever it would go. */
struct replacement {
    bool loses_quota;     /* it would not be let in, or a pod that waits would be first */
    bool needs_old_quota; /* it is let in only once the old pod has gone */
    bool shares_a_disk;   /* so it could be placed where it cannot start */
    bool has_named_claim; /* which keeps its devices if it is reserved again in time */
    str_list doubts;      /* what keeps any yes from being certain */
};

/* It uses the what-if cluster's arena. */
struct replacement replacement_read(struct backlog *backlog, const struct pod *pod);

/* The work that its eviction may lose. Unknown if the pod has no time at all. */
struct amount pod_running_seconds(const struct pod *pod, int64_t now);

/* What the other nodes have against a replacement, however much room they had. {0} before any. */
struct leeway {
    bool is_let_in, is_kept_out;
};

void leeway_note(struct leeway *leeway, const struct attempt *attempt);

/* Whether its volumes or its choice of nodes allow none of those that were noted. */
bool leeway_is_none(struct leeway leeway, const struct pod *pod);

#endif
