/* Reports in Prometheus' text format. All are gauges, and what is unknown has no sample. */
#ifndef RENDER_PROMETHEUS_H
#define RENDER_PROMETHEUS_H

#include "base/buf.h"
#include "question/models.h"
#include "queue/queue.h"
#include "view/breakdown.h"

void prometheus_report(struct buf *out, const struct ledger *ledger);

void prometheus_models(struct buf *out, const struct ledger *ledger, const struct models *models);

/* by is the dimension as the user wrote it. */
void prometheus_breakdown(struct buf *out, const struct ledger *ledger, struct breakdown breakdown,
                          struct str by);

void prometheus_queues(struct buf *out, const struct ledger *ledger, queue_list queues);

/* The metrics that every answer has. The command becomes a label, unless it is empty. */
void prometheus_state(struct buf *out, const struct ledger *ledger, struct str command);

#endif
