/* What the live view remembers of earlier ledgers: the latest changes, and how allocation has
 * moved. Both are bounded. {0} is an empty history. */
#ifndef TUI_CHANGES_H
#define TUI_CHANGES_H

#include "text/units.h"
#include "tui/subject.h"

#define HISTORY_CHANGES ((size_t)500)
#define HISTORY_SAMPLES ((size_t)120)
#define HISTORY_SAMPLE_MS 2000

typedef VEC(struct sighting) sighting_list;

struct history {
    /* The last ledger, as far as changes are told of it. */
    bool has_baseline;
    struct arena baseline_arena;
    sighting_list placed, waiting;

    struct arena change_arena;
    VEC(struct remark) changes; /* oldest first; at least the last HISTORY_CHANGES */
    uint64_t change_count;

    struct amount samples[HISTORY_SAMPLES]; /* tenths of a percent, oldest first */
    size_t sample_count;
    int64_t sampled_at_ms;
};

/* Notes how the ledger differs from the last one. now is in Unix seconds. */
void history_compare(struct history *history, const struct ledger *ledger, int64_t now,
                     enum memory_unit unit);

/* Sets the sample of the current period. Those of periods that were missed are unknown. */
void history_sample(struct history *history, struct amount permille, int64_t now_ms);

void history_free(struct history *history);

#endif
