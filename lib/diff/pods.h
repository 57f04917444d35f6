/* What has changed of the pods that hold or wait for a GPU. A pod is known by its name. */
#ifndef DIFF_PODS_H
#define DIFF_PODS_H

#include "diff/side.h"

void diff_pods(struct sides *sides);

#endif
