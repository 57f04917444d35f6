/* All that the live view shows. The event loop fills it in; nothing here reads a clock. */
#ifndef TUI_WORLD_H
#define TUI_WORLD_H

#include "question/report.h"
#include "tui/changes.h"

struct world {
    const struct answer *report; /* a page asks any other question of its clusters */
    const struct ledger *ledger; /* the report's view */
    const struct changes *changes;
    enum memory_unit unit;

    int64_t now;        /* Unix seconds, when the ledger was made */
    int64_t seconds_on; /* since then, so that ages grow without a new ledger */
    bool is_static;     /* a file */

    struct amount stale_seconds; /* unknown while the link is up */
    struct str stale_reason;
};

#endif
