/* Cluster API's objects, from the workload cluster or a management cluster, and the infrastructure
 * templates that they name. They are read if the read set wants node groups. */
#ifndef SOURCE_CLUSTER_API_H
#define SOURCE_CLUSTER_API_H

#include "source/fleet.h"

MUST_CHECK bool cluster_api_prepare(struct fleet *fleet, struct err *err);

/* Only a management cluster that the kubeconfig lacks is an error. */
MUST_CHECK bool cluster_api_open(struct fleet *fleet, struct err *err);

#endif
