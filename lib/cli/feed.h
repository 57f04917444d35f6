/* Snapshots that keep up with their source: a watched cluster, the demo's script, or a file, which
 * never changes. Changes queue up until they are applied, so that a ledger made from the snapshots
 * stays valid for as long as its user likes. */
#ifndef CLI_FEED_H
#define CLI_FEED_H

#include "cli/options.h"
#include "login/renewal.h"

struct feed;

struct feed_status {
    bool is_static;          /* a file: nothing will change */
    bool has_changes;        /* waiting for feed_apply */
    int64_t stale_since_ms;  /* monotonic; 0 while the link is up */
    struct str stale_reason; /* raw; valid until the next wait */
};

/* Blocks, with progress on stderr, until the snapshots are filled and sorted. NULL on failure. */
struct feed *feed_open(struct arena *arena, const struct options *options,
                       const struct read_set *read_set, str_list node_names,
                       snapshot_set *snapshots, struct err *err);

void feed_set_login_hooks(struct feed *feed, struct login_hooks hooks);

/* Serves the network until something happens there, one of the descriptors can be read, a signal
 * arrives, or the monotonic clock reaches until_ms. Changes that already wait do not end it. */
void feed_wait(struct feed *feed, const int *fds, size_t fd_count, int64_t until_ms);

struct feed_status feed_status(const struct feed *feed);

/* Brings the snapshots up to date, their "now" too. Whatever pointed into them is void after. */
void feed_apply(struct feed *feed);

void feed_free(struct feed *feed);

#endif
