/* The arithmetic on a cluster's figures that several schemes need. */
#ifndef SCHEME_FIGURES_H
#define SCHEME_FIGURES_H

#include "model/measures.h"

#define CORES_PER_CARD 100

/* Unknown unless it is above 0. */
struct amount only_positive(struct amount amount);

/* Unknown unless the text is a whole number from 1 to LEDGER_MAX_AMOUNT. */
struct amount parse_positive(struct str text);

/* Unknown if something is left over. */
struct amount divide_evenly(struct amount whole, struct amount parts);

/* Both are rounded down, and unknown beyond what a ledger holds. */
struct amount mib_of_bytes(struct amount bytes);
struct amount mib_of_units(struct amount units, struct amount mib_per_unit);

#endif
