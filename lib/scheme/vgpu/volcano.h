/* What Volcano's two schemes have in common. */
#ifndef SCHEME_VGPU_VOLCANO_H
#define SCHEME_VGPU_VOLCANO_H

#include "scheme/scheme.h"

#define VOLCANO_SCHEDULER "volcano"

extern const struct scheme scheme_volcano;

/* The value of --gpu-memory-factor on the node's plugin, or empty. Memory on that node counts
 * blocks of so many MiB. */
struct str volcano_factor_flag(const struct gpu_node *node);

#endif
