/* Node groups, as a table and as a document. */
#ifndef REPORT_VIEW_GROUPS_H
#define REPORT_VIEW_GROUPS_H

#include "question/groups.h"
#include "report/table.h"

extern const column_list node_group_columns;

struct table node_groups_table(struct arena *arena, const struct ledger *ledger,
                               survey_list surveys);
struct doc *document_node_groups(struct arena *arena, const struct ledger *ledger,
                                 survey_list surveys);

#endif
