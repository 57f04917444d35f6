/* What has changed of the GPU nodes, and of their cards. */
#ifndef DIFF_NODES_H
#define DIFF_NODES_H

#include "diff/side.h"

void diff_nodes(struct sides *sides);

#endif
