/* The views: for each, its columns and how to make its rows. */
#ifndef REPORT_VIEWS_H
#define REPORT_VIEWS_H

#include "analysis/idle.h"
#include "report/table.h"

extern const column_list node_columns, gpu_columns, pod_columns, breakdown_columns, idle_columns;

struct table nodes_table(struct arena *arena, const struct ledger *ledger);

/* A node with no card to list gets a row all the same. */
struct table gpus_table(struct arena *arena, const struct ledger *ledger);

/* A row for each card that a pod holds, and one for each waiting pod. */
struct table pods_table(struct arena *arena, const struct ledger *ledger);

/* The most memory first. */
struct table breakdown_table(struct arena *arena, const struct ledger *ledger, group_list groups);

/* A row for each pod, in the order of the ranking. */
struct table idle_table(struct arena *arena, const struct ledger *ledger,
                        const struct idleness *idleness);

/* Getters that several views have. They take a row with no node. */
struct cell get_node_name(const struct row *row);
struct cell get_scheme(const struct row *row);
struct cell get_gpu_index(const struct row *row);
struct cell get_model(const struct row *row);
struct cell get_uuid(const struct row *row);
struct cell get_pod_namespace(const struct row *row);
struct cell get_pod_name(const struct row *row);
struct cell get_node_status(const struct row *row);

/* These tell of the row's share, or else of its card, or else of its node. */
struct cell get_used(const struct row *row);
struct cell get_utilisation(const struct row *row);

#endif
