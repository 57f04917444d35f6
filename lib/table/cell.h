/* One value of a table, typed, so that each renderer can show it in its own way. */
#ifndef TABLE_CELL_H
#define TABLE_CELL_H

#include "model/ledger.h"
#include "text/style.h"
#include "view/sum.h"

enum cell_kind {
    CELL_TEXT,         /* text; empty is unknown */
    CELL_COUNT,        /* value */
    CELL_THOUSANDTHS,  /* value, of a number that may have a fraction */
    CELL_GPUS,         /* value, in thousandths of a card */
    CELL_DECIMAL,      /* value, in hundredths; both decimals are always written */
    CELL_PERCENT,      /* value */
    CELL_MEMORY,       /* value, in MiB */
    CELL_AGE,          /* value, in seconds */
    CELL_COUNT_RATIO,  /* value of total */
    CELL_MEMORY_RATIO, /* value of total, in MiB */
    CELL_SHARE,        /* share, and its memory as value; or text, for one that is asked for */
    CELL_METER,        /* value of total, as a bar */
    CELL_CARDS,        /* node, as a meter for each card; value sorts */
};

struct cell {
    struct str text;
    struct str datum; /* if set, CSV has this in place of the text */
    struct amount value, total;
    struct amount used;        /* of a CELL_METER, if it is known */
    struct amount whole_cards; /* shown in place of memory, unless a unit is asked for */
    const struct share *share;
    const struct gpu_node *node;
    bool is_lower_bound; /* of GPUs, a decimal or an age: there may be more */
    bool is_withheld;    /* the figure is there, and not to be had: it stands in brackets */
    int rank;            /* of a CELL_TEXT: it sorts before the text does */
    enum style style;
};

struct cell cell_text(struct str text, enum style style);
struct cell cell_amount(struct amount value);
struct cell cell_gpus(struct amount portion); /* as account/portion.h counts */
struct cell cell_sum(struct sum portions);
struct cell cell_age(int64_t now, int64_t created_at); /* unknown if that is 0 */

/* These have a style where the figure deserves the reader's eye. */
struct cell cell_load(struct amount allocated, struct amount total);
struct cell cell_free(struct amount mib);
struct cell cell_faults(struct amount count);

/* What a node or a card that is closed to new pods has to spare is nobody's to take. The card may
 * be NULL. */
struct cell cell_if_open(const struct gpu_node *node, const struct gpu *gpu, struct cell cell);

bool cell_is_known(enum cell_kind kind, const struct cell *cell);

#endif
