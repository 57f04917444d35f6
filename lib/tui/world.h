/* All that the live view shows. The event loop fills it in; nothing here reads a clock. */
#ifndef TUI_WORLD_H
#define TUI_WORLD_H

#include "scheme/scheme.h"
#include "tui/changes.h"
#include "view/filter.h"

struct world {
    const snapshot_set *snapshots;
    const struct ledger *ledger;
    const struct history *history;

    /* How the ledger was made of the snapshots. */
    const struct scheme_options *schemes;
    str_list node_names;
    const struct filter *filter;

    enum memory_unit unit;

    int64_t now;        /* Unix seconds, when the ledger was made */
    int64_t seconds_on; /* since then, so that ages grow without a new ledger */
    bool is_static;     /* a file */

    struct amount stale_seconds; /* unknown while the link is up */
    struct str stale_reason;
};

#endif
