/* A pod's priority and preemption policy come from its class, or from the default class. */
#ifndef ADMISSION_PRIORITY_H
#define ADMISSION_PRIORITY_H

#include "model/needs.h"
#include "model/snapshot.h"

extern const struct api_resource priority_classes;

/* Unknown if the class is not in sight. */
struct amount priority_of_class(struct arena *scratch, const struct snapshot *snapshot,
                                struct str name);

#endif
