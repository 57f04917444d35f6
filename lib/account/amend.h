/* The next ledger of a watch, made from the last one: only the nodes whose pods have changed are
 * accounted again. The result is the same as that of account.h. */
#ifndef ACCOUNT_AMEND_H
#define ACCOUNT_AMEND_H

#include "account/cluster.h"

/* The journal of its snapshot must hold all that has changed since last was made. NULL if that may
 * bear on other nodes too, so that all have to be accounted.
 *
 * Last's ledger hands its memory over to the new one. It can be read for as long as that lives, and
 * is still to be freed. The arena takes what the next ledger will not need. */
const struct cluster *cluster_amend(struct arena *arena, const struct cluster *last);

#endif
