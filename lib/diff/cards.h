/* What has changed of a node's cards. They are told apart by UUID, else by index where that means
 * the same on both sides, and are otherwise only counted. */
#ifndef DIFF_CARDS_H
#define DIFF_CARDS_H

#include "diff/side.h"

/* The change has the node's two sightings. Returns false if the sides cannot count alike. */
bool diff_cards(struct sides *sides, struct change of_node);

/* Whether an index means the same card on both. */
bool indices_agree(const struct gpu_node *old, const struct gpu_node *new);

#endif
