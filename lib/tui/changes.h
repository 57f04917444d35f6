/* What the live view remembers of earlier ledgers: the latest changes, and how allocation has
 * moved. Both are bounded. {0} is before the first. */
#ifndef TUI_CHANGES_H
#define TUI_CHANGES_H

#include "text/units.h"
#include "tui/subject.h"

#define CHANGES_KEPT ((size_t)500)
#define TREND_SAMPLES ((size_t)120)
#define TREND_SAMPLE_MS 2000

struct changes {
    struct arena log_arena;
    remark_list log; /* oldest first; at least the last CHANGES_KEPT */
    uint64_t logged_count;

    struct amount samples[TREND_SAMPLES]; /* tenths of a percent, oldest first */
    size_t sample_count;
    int64_t sampled_at_ms;
};

/* How one ledger differs from the one before. It borrows from both. now is in Unix seconds. */
remark_list changes_between(struct arena *arena, const struct ledger *before,
                            const struct ledger *after, int64_t now, enum memory_unit unit);

/* Copies them into the log. */
void changes_add(struct changes *changes, remark_list news);

/* Sets the sample of the current period. Those of periods that were missed are unknown. */
void changes_sample(struct changes *changes, struct amount permille, int64_t now_ms);

void changes_free(struct changes *changes);

#endif
