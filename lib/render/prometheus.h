/* Reports in Prometheus' text format. All are gauges, and what is unknown has no sample. */
#ifndef RENDER_PROMETHEUS_H
#define RENDER_PROMETHEUS_H

#include "analysis/breakdown.h"
#include "base/buf.h"

void prometheus_report(struct buf *out, const struct ledger *ledger);

/* by is the dimension as the user wrote it. */
void prometheus_breakdown(struct buf *out, const struct ledger *ledger, group_list groups,
                          struct str by);

/* For other reports: the metrics that all have, a gauge's heading, and one of its samples. Names
 * come without the common prefix, and a label with no value is left out. */
void prometheus_state(struct buf *out, const struct ledger *ledger);
void prometheus_heading(struct buf *out, const char *name, const char *help);
void prometheus_count(struct buf *out, const char *name, const char *const *label_names,
                      const struct str *label_values, size_t count);

#endif
