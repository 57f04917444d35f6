/* What the name of an extended resource tells by itself. Whoever runs a device plugin may name its
 * resources freely, so no list of names could be complete. */
#ifndef SCHEME_RESOURCE_NAME_H
#define SCHEME_RESOURCE_NAME_H

#include "base/str.h"

/* From the weakest sign of a GPU to the strongest. */
enum name_sign {
    NAME_RULES_OUT, /* it is a network card's, or no extended resource at all */
    NAME_IS_SILENT,
    NAME_SUGGESTS, /* it is in a GPU maker's domain, or looks like a model */
    NAME_SAYS_GPU,
};

/* What one unit is, if it is a GPU's at all. */
enum name_unit {
    UNIT_DEVICE,
    UNIT_PART,    /* a slice or a replica */
    UNIT_MEASURE, /* so much memory or compute */
};

struct resource_name {
    enum name_sign sign;
    enum name_unit unit;
};

/* The domains are those of the makers of GPUs, as patterns. */
struct resource_name resource_name_read(struct str resource, const char *const *domains);

/* Whether a device plugin could advertise something by that name. */
bool is_extended_resource_name(struct str resource);

/* "nvidia.com" of nvidia.com/gpu. */
struct str resource_domain(struct str resource);
bool resources_share_domain(struct str a, struct str b);

#endif
