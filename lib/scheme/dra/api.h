/* What the readers of DRA's slices, claims and classes have in common. */
#ifndef SCHEME_DRA_API_H
#define SCHEME_DRA_API_H

#include "base/doc.h"
#include "model/object.h"

#define DRA_SLICE_LIST "dra-slices"
#define DRA_CLAIM_LIST "dra-claims"
#define DRA_CLASS_LIST "dra-classes"
#define DRA_TEMPLATE_LIST "dra-templates"
#define DRA_TAINT_RULE_LIST "dra-taint-rules"

/* The API server's ceiling on the devices of a claim. */
#define DRA_MAX_RESULTS 32

/* A ceiling on lists that are searched item by item. The API server allows at most 32. */
#define DRA_MAX_ENTRIES 256

/* "driver/pool/device", which is unique in a cluster. */
struct str dra_device_id(struct arena *arena, struct str driver, struct str pool, struct str name);

/* The key of an attribute or a capacity, without the driver's own domain or the standard one. */
struct str dra_plain_name(struct str key, struct str driver);

/* The member of a map of attributes or capacities with that plain name, or NULL. */
const struct doc *dra_member(const struct doc *map, struct str driver, struct str name);

/* False if it keeps no claim off a device. */
bool dra_taint_read(struct arena *arena, const struct doc *doc, struct taint *taint);

/* Unknown if it is absent, malformed or negative. */
struct amount dra_quantity(const struct doc *quantity);

#endif
