/* Views as tables of typed cells. A column's getter says what a value is, and each renderer how it
 * looks, so sorting, the terminal, CSV and Prometheus all work from one table of columns. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "base/err.h"
#include "table/cell.h"
#include "view/breakdown.h"

/* What a row is about. Each view sets the members that its columns read. */
struct row {
    struct arena *arena;         /* for text that a getter makes */
    const struct column *column; /* that is being got, for a getter that serves several */
    size_t position;             /* in the view's own order */
    struct str context;
    int64_t now;
    const struct gpu_node *node;
    const struct gpu *gpu;
    const struct share *share;
    const struct pod *pod;
    const struct subtotal *subtotal;
    const struct judgement *judgement;
    const struct supply *supply;
    const struct remark *remark;       /* a row of the live view's own */
    const struct frozen_cells *frozen; /* if set, its cells, and all else about it is gone */

    /* No table has rows of two of these, and only code that knows its table may read one. */
    union {
        const struct waiting_pod *waiting;
        const struct finding *finding;
        const struct subtotal *total;
        const struct model *model;
        const struct idle_pod *idle_pod;
        const struct explanation *explanation;
        const struct fit_node *fit;
        const struct fit_workload *workload;
        const struct node_group *node_group;
        const struct queue_line *queue_line;
        const struct history_line *history_line;
        const struct plan_entry *plan_entry;
        const struct node_shift *node_shift;
        const struct model_shift *model_shift;
        const struct change *change;
    };
};

enum column_place {
    IN_NARROW = 1 << 0,
    IN_ROOMY = 1 << 1, /* the narrow table too, on a terminal with room for it */
    IN_WIDE = 1 << 2,
    IN_CSV = 1 << 3,
    IF_FILLED = 1 << 4,        /* a table leaves it out if no row has a value */
    IF_MEASURED = 1 << 5,      /* a view has it only when usage was read */
    YIELDS_TO_USAGE = 1 << 6,  /* then it is IN_ROOMY, and not IN_NARROW */
    IS_PROSE = 1 << 7,         /* a sentence, which is cut at its end and not in the middle */
    IN_PIPE = 1 << 8,          /* the narrow table too, where no terminal limits its width */
    IF_NOT_ZERO = 1 << 9,      /* a terminal leaves it out if no row has more than that */
    YIELDS_TO_NAMES = 1 << 10, /* a terminal leaves it out before it cuts a name short */
    IF_SHARED = 1 << 11,       /* a narrow table of nothing but whole cards leaves it out */
    IS_PREFERRED = 1 << 12,    /* it is the first to be given room, and the last to be cut */

    IN_DATA = IN_WIDE | IN_CSV,
    IN_ALL = IN_NARROW | IN_DATA,
};

struct column {
    const char *name;
    enum cell_kind kind;
    unsigned places;
    struct cell (*get)(const struct row *row);
    const char *help; /* for a label's column, its key */
};

/* These define the getter of a column that is a plain member, such as node->gpu_count. */
#define AMOUNT_GETTER(name, member)                                                                \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_amount(row->member);                                                           \
    }
#define TEXT_GETTER(name, member)                                                                  \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_text(row->member, STYLE_PLAIN);                                                \
    }

typedef VEC(const struct column) column_list;
typedef VEC(struct row) row_list;

struct table {
    column_list columns;
    row_list rows;
    bool names_contexts, has_usage, has_shares;
};

/* It goes before a view's own columns when contexts are named, and always in CSV. */
extern const struct column context_column;

struct row *table_add_row(struct arena *arena, struct table *table, struct row row);

/* The same, where VEC_RESERVE has made room for it. */
struct row *table_put_row(struct arena *arena, struct table *table, struct row row);

struct cell row_cell(const struct row *row, const struct column *column);

/* A copy that borrows nothing, with the cells as they are now. None may be of a share or a node. */
struct table table_freeze(struct arena *arena, const struct table *table);

/* Its places in this table: none if it tells of usage, and that was not read. */
unsigned column_places(const struct table *table, const struct column *column);

column_list columns_join(struct arena *arena, column_list first, column_list second);

/* Ignores case. NULL if there is none. */
const struct column *column_find(column_list columns, struct str name);

/* {0} is the view's own order. */
struct sort_order {
    const struct column *column;
    bool is_descending;
};

/* A column's name, after a '-' for descending order. Empty text gives {0}. */
MUST_CHECK bool sort_order_parse(column_list columns, struct str text, struct sort_order *order,
                                 struct err *err);

/* Unknown values come last either way, and ties keep their order. */
void table_sort(struct table *table, struct sort_order order);

#endif
