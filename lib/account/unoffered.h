/* GPUs that a node does not offer, though its labels or its pods speak of them. */
#ifndef ACCOUNT_UNOFFERED_H
#define ACCOUNT_UNOFFERED_H

#include "account/cluster.h"

/* These two are for a node that no scheme detects. */
bool may_have_unoffered_gpus(const struct cluster *cluster, const struct gpu_node *node);
void account_unoffered(const struct cluster *cluster, struct gpu_node *node);

/* Another maker's GPUs, such as an integrated one, must not hide that NVIDIA's are down. */
void notice_absent_maker(const struct cluster *cluster, const struct gpu_node *node);

#endif
