/* Kubernetes' quantities in CEL. */
#ifndef CEL_QUANTITY_H
#define CEL_QUANTITY_H

#include "cel/value.h"

/* An error if it is malformed. Unknown if it is finer than thousandths, or above 8Pi. */
struct cel_value cel_quantity(struct str text);

#endif
