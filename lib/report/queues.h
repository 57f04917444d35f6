/* The table and the document of queues. */
#ifndef REPORT_QUEUES_H
#define REPORT_QUEUES_H

#include "queue/queue.h"
#include "table/table.h"

extern const column_list queue_columns;

enum queue_layout {
    QUEUES_FLAT,      /* a row for each queue, resource and flavor */
    QUEUES_AS_TREE,   /* the same with the cohorts, and with lines that sorting would tear apart */
    QUEUES_ONCE_EACH, /* only the first row of each queue */
};

struct table queues_table(struct arena *arena, const struct ledger *ledger, queue_list queues,
                          enum queue_layout layout);

struct doc *document_queues(struct arena *arena, const struct ledger *ledger, queue_list queues);

#endif
