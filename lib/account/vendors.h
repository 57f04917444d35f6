/* The table of vendors. */
#ifndef ACCOUNT_VENDORS_H
#define ACCOUNT_VENDORS_H

#include "scheme/vendor.h"

/* With the resources that the user says are GPUs, and as yet no sharing_resources. */
struct vendors *vendors_new(struct arena *arena, str_list users_resources);

#endif
