/* A CEL expression that picks devices. It sees the variable "device". */
#ifndef SCHEME_DRA_SELECTOR_H
#define SCHEME_DRA_SELECTOR_H

#include "scheme/dra/card.h"

enum dra_truth {
    DRA_FALSE,
    DRA_UNKNOWN, /* we cannot tell: it may be any of the others */
    DRA_TRUE,
    DRA_ERROR, /* evaluation fails, as on a missing attribute, and the allocator gives up */
};

struct dra_selector;

/* It never fails, and borrows the text. */
const struct dra_selector *dra_selector_parse(struct arena *arena, struct str expression);

enum dra_truth dra_selector_test(const struct dra_selector *selector,
                                 const struct dra_device *device);

/* Why that is an error or unknown. Empty if it is neither. */
struct str dra_selector_reason(struct arena *arena, const struct dra_selector *selector,
                               const struct dra_device *device);

#endif
