/* Real usage, from whichever source the options name, into snapshots that are already filled. */
#ifndef SOURCE_USAGE_H
#define SOURCE_USAGE_H

#include "source/fleet.h"

/* Checks the flags before anything is read, and has the exporters' pods kept if they matter. */
MUST_CHECK bool usage_prepare(struct arena *arena, const struct source_options *options,
                              struct read_set *read_set, struct err *err);

/* Both do nothing unless usage is asked for. A server that fails only leaves a gap in it. */
MUST_CHECK bool read_usage_of_files(struct arena *arena, const struct source_options *options,
                                    snapshot_set snapshots, struct err *err);

/* Usage that is asked for again now and then. {0} is one that never changes. */
struct usage_feed {
    struct arena arena;
    const struct source_options *options;
    struct http *http;
    VEC(struct usage_poll) polls;
    bool has_news; /* waiting for usage_feed_apply */
};

/* Blocks until the snapshots have their first usage. Free the feed before the fleet. */
MUST_CHECK bool usage_feed_open(struct usage_feed *feed, const struct source_options *options,
                                const struct fleet *fleet, struct err *err);

/* Never blocks. Call it before client_dispatch; it returns the time by which to call it again. */
int64_t usage_feed_step(struct usage_feed *feed);
void usage_feed_apply(struct usage_feed *feed);
void usage_feed_free(struct usage_feed *feed);

#endif
