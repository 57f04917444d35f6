/* Answers for one node as the allocator of kube-scheduler's DynamicResources plugin would. */
#ifndef SCHEME_DRA_ALLOCATOR_H
#define SCHEME_DRA_ALLOCATOR_H

#include "scheme/dra/demand.h"

/* As a rule's place, for the claims that are yet to be allocated. */
enum outcome dra_allocate(const struct demand *demand, struct trial *trial);

#endif
