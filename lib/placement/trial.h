/* Starts a trial of a scheme's rule on a copy of a node's cards, and tells why it refused. */
#ifndef PLACEMENT_TRIAL_H
#define PLACEMENT_TRIAL_H

#include "scheme/rule.h"

struct trial trial_without(struct arena *arena, const struct gpu_node *node, pod_list gone);

/* With nothing held or reserved. GPUs that are down as a whole are expected back, so they count as
 * healthy. */
struct trial trial_on_empty(struct arena *arena, const struct gpu_node *node);

/* Such as "GPUs 0-3, 6: 4 GiB free", in the trial's arena. It uses up the trial's reasons. */
str_list trial_reasons(struct trial *trial);

#endif
