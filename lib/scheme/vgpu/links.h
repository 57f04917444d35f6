/* HAMi's policy topology-aware, which goes by how well a node's cards are linked to each other. */
#ifndef SCHEME_VGPU_LINKS_H
#define SCHEME_VGPU_LINKS_H

#include "scheme/scheme.h"

#define HAMI_LINKS "hami.io/node-nvidia-score"

/* Of more than count cards, finds the best linked set, or for a count of 1 the worst linked card.
 * Of equals it takes the first. Their positions are left in chosen, in order, and their score is
 * returned: unknown if there are too many sets to try. */
struct amount links_choose(struct arena *arena, const struct gpu_node *node, str_list uuids,
                           size_t count, size_t *chosen);

#endif
