/* A pod that is being resized holds the greater of what it had and what it asks for. */
#ifndef MODEL_RESIZE_H
#define MODEL_RESIZE_H

#include "model/object.h"

/* Writes what kube-scheduler counts into the containers' requests, and drops the resources from
 * their statuses. */
void resize_fold(struct arena *arena, struct pod *pod);

#endif
