/* The part of CEL that device selectors are commonly written in:
 *
 *     device.driver == 'a' && !(device.attributes['a'].type != "mig" || true)
 *     device.capacity['a'].memory.compareTo(quantity('8Gi')) >= 0
 *
 * Anything else is unknown, and so is what depends on it. */
#ifndef SCHEME_DRA_SELECTOR_H
#define SCHEME_DRA_SELECTOR_H

#include "scheme/dra/card.h"

/* In an order that makes "and" the lesser, and "or" the greater. */
enum dra_truth {
    DRA_FALSE,
    DRA_UNKNOWN,
    DRA_TRUE,
};

struct dra_selector;

/* It never fails, and borrows the text. */
const struct dra_selector *dra_selector_parse(struct arena *arena, struct str expression);

enum dra_truth dra_selector_test(const struct dra_selector *selector,
                                 const struct dra_device *device);

#endif
