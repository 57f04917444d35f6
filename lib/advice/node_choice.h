/* The plainest node selector or affinity that keeps a pod on some nodes and off others. */
#ifndef ADVICE_NODE_CHOICE_H
#define ADVICE_NODE_CHOICE_H

#include "model/object.h"

typedef VEC(const struct node *) node_list;

/* Sets the one or the other in the spec, and neither if no node is unwanted. Labels that tell the
 * card are preferred to names, since they also hold for nodes that are yet to come. */
void node_choice_make(struct arena *arena, node_list wanted, node_list unwanted,
                      struct pod_constraints *spec);

#endif
