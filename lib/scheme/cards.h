/* What the schemes have in common in naming a card, and in finding the one that a pod names. */
#ifndef SCHEME_CARDS_H
#define SCHEME_CARDS_H

#include "scheme/scheme.h"

/* One spelling for a model, whoever reports it: "Tesla-T4" for "NVIDIA-Tesla T4", "Tesla_T4" and
 * "nvidia-tesla-t4". It lives in the arena. */
struct str model_name(struct arena *arena, struct str reported);

/* NULL, with a notice, if the node lacks the card that the pod names. */
struct gpu *card_of_index(const struct books *books, const struct gpu_node *node,
                          const struct pod *pod, int64_t index);

/* The same, but where the node's cards are not counted, one that it lacks is added as given. */
struct gpu *card_named_by(const struct books *books, struct gpu_node *node, const struct pod *pod,
                          struct gpu named);

void notice_ignored_annotation(const struct books *books, const struct gpu_node *node,
                               const struct pod *pod, const char *key);

#endif
