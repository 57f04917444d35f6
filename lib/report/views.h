/* The views: for each, its columns and how to make its rows. */
#ifndef REPORT_VIEWS_H
#define REPORT_VIEWS_H

#include "check/finding.h"
#include "question/groups.h"
#include "table/getters.h"
#include "usage/idle.h"

extern const column_list node_columns, gpu_columns, pod_columns, breakdown_columns, idle_columns,
    finding_columns, node_group_columns;

struct table nodes_table(struct arena *arena, const struct ledger *ledger);

/* A node with no card to list gets a row all the same. */
struct table gpus_table(struct arena *arena, const struct ledger *ledger);

/* A row for each card that a pod holds, and one for each waiting pod. */
struct table pods_table(struct arena *arena, const struct ledger *ledger);

/* The most cards first. */
struct table breakdown_table(struct arena *arena, const struct ledger *ledger,
                             struct breakdown breakdown);

/* A row for each pod, in the order of the ranking. */
struct table idle_table(struct arena *arena, const struct ledger *ledger,
                        const struct idleness *idleness);

struct table findings_table(struct arena *arena, const struct ledger *ledger,
                            const struct findings *findings);
struct table node_groups_table(struct arena *arena, const struct ledger *ledger,
                               survey_list surveys);

#endif
