/* Which extended resources are GPUs that a device plugin hands out as slots. Those that no row of
 * the vendors' table lists are called unlisted, and are known by evidence. */
#ifndef SCHEME_GPU_RESOURCES_H
#define SCHEME_GPU_RESOURCES_H

#include "scheme/vendor.h"

/* Listed or not. */
bool is_slot_resource(const struct vendors *vendors, struct str resource);

/* The user has named it, a node has shown it to be one, or its name says so and no sharing scheme
 * has a use for that name. */
bool is_unlisted_gpu(const struct vendors *vendors, struct str resource);

/* Of a slot resource: whether its units are so much memory or compute. */
bool resource_is_measure(const struct vendors *vendors, struct str resource);

/* Whether it is in the domain of a maker other than NVIDIA, of whose GPUs most labels speak. */
bool is_of_another_maker(const struct vendors *vendors, struct str resource);

/* For marks, before any node is known: whether it could turn out to be an unlisted one. The first
 * goes by its name, and the second allows for a node's labels too. */
bool is_named_as_gpu(const struct vendors *vendors, struct str resource);
bool may_be_gpu(const struct vendors *vendors, struct str resource);

#endif
