/* The free cards of each model, on both sides. */
#ifndef DIFF_SUPPLY_H
#define DIFF_SUPPLY_H

#include "diff/side.h"
#include "view/filter.h"
#include "view/sum.h"

/* Its figures are in parts of WHOLE_CARD. */
struct supply {
    struct str context;
    struct str model;         /* empty if unknown */
    struct sum before, after; /* free, as view/models.h counts */
    struct amount gain;       /* unknown unless both are whole, and counted alike */
};

typedef VEC(struct supply) supply_list;

/* Unsorted, and with no context yet. A filter of pods changes none of the figures. */
supply_list diff_supply(struct sides *sides, const struct filter *filter);

#endif
