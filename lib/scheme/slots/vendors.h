/* The vendors whose device plugins advertise plain counts, and how to read each one's labels. */
#ifndef SCHEME_SLOTS_VENDORS_H
#define SCHEME_SLOTS_VENDORS_H

#include "scheme/slots/stock.h"

enum vendor_id {
    VENDOR_NVIDIA,
    VENDOR_AMD,
    VENDOR_INTEL,
    VENDOR_HABANA,
    VENDOR_COUNT,
};

struct slot_vendor {
    const char *const *resources;
    stock_describer *describe; /* NULL for NVIDIA: that is what the schemes differ in */
};

extern const struct slot_vendor slot_vendors[VENDOR_COUNT];

/* Whether Intel's plugin was told to advertise each card several times. */
bool intel_is_shared(struct arena *arena, const struct gpu_node *node);

#endif
