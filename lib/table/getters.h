/* The getters of columns that several views have. */
#ifndef TABLE_GETTERS_H
#define TABLE_GETTERS_H

#include "table/table.h"

/* These take a row with no node, or no card. */
struct cell get_node_name(const struct row *row);
struct cell get_scheme(const struct row *row);
struct cell get_gpu_index(const struct row *row);
struct cell get_model(const struct row *row);
struct cell get_uuid(const struct row *row);
struct cell get_node_status(const struct row *row);

struct cell get_pod_namespace(const struct row *row);
struct cell get_pod_name(const struct row *row);

/* These tell of the row's share, or else of its card, or else of its node. */
struct cell get_used(const struct row *row);
struct cell get_utilisation(const struct row *row);

/* Those of -L: each shows a label of its row's job, pod or node. A text may have several keys,
 * between commas. */
MUST_CHECK bool label_columns_parse(struct arena *arena, str_list texts, column_list *columns,
                                    struct err *err);

#endif
