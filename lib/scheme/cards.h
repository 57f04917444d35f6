/* What the schemes have in common in measuring, naming and counting cards, and in telling which
 * card and which containers a share belongs to. */
#ifndef SCHEME_CARDS_H
#define SCHEME_CARDS_H

#include "scheme/scheme.h"

#define CORES_PER_CARD 100

/* Unknown unless it is above 0. */
struct amount only_positive(struct amount amount);

/* Unknown unless the text is a whole number from 1 to LEDGER_MAX_AMOUNT. */
struct amount parse_positive(struct str text);

/* Unknown if something is left over. */
struct amount divide_evenly(struct amount whole, struct amount parts);

/* Both are rounded down, and unknown beyond what a ledger holds. */
struct amount mib_of_bytes(struct amount bytes);
struct amount mib_of_units(struct amount units, struct amount mib_per_unit);

/* No card has less, so a smaller size counts a larger unit. */
#define LEAST_CARD_MIB 1024

/* One spelling for a model, whoever reports it: "Tesla-T4" for "NVIDIA-Tesla T4", "Tesla_T4" and
 * "nvidia-tesla-t4". It lives in the arena. */
struct str model_name(struct arena *arena, struct str reported);

/* NULL, with a notice, if the node lacks the card that the pod names. */
struct gpu *card_of_index(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct pod *pod, int64_t index);

/* The same, but where the node's cards are not counted, one that it lacks is added as given. */
struct gpu *card_named_by(const struct scheme_handle *handle, struct gpu_node *node,
                          const struct pod *pod, struct gpu named);

/* The count that the resource gave, if a ledger can hold it. Else unknown, with a notice. */
struct amount plausible_card_count(const struct scheme_handle *handle, const struct gpu_node *node,
                                   const char *resource, struct amount count);

/* Appends the names of the containers that ask for a resource that matches a pattern. */
void add_containers_asking(struct arena *arena, str_list *names, container_list containers,
                           const char *const *patterns);

/* The same of all of a pod's, init containers first. */
str_list containers_asking(struct arena *arena, const struct pod *pod, const char *const *patterns);

#endif
