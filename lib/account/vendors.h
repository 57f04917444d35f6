/* The table of vendors. */
#ifndef ACCOUNT_VENDORS_H
#define ACCOUNT_VENDORS_H

#include "scheme/vendor.h"

/* The built-in ones, and then the added ones. */
const struct vendors *vendors_new(struct arena *arena, vendor_list added);

#endif
