/* The notices that hold under any scheme, and those that several schemes give. */
#ifndef SCHEME_NOTICES_H
#define SCHEME_NOTICES_H

#include "scheme/scheme.h"

/* Tells what the snapshot lacks, and marks the ledger partial if figures depend on that. */
void notice_unread_lists(const struct scheme_handle *handle);

/* The same for api_resources, once the snapshot's nodes are in the ledger. A list
 * that none of those nodes could need is passed over in silence. */
void notice_unread_api_resources(const struct scheme_handle *handle,
                                 const struct scheme *const *schemes);

/* Whether a list that the scheme's figures depend on could not be read. */
bool essential_list_is_missing(const struct scheme_handle *handle, const struct scheme *scheme);

/* A list that marks nodes and could not be read, or NULL. */
const struct api_resource *missing_discovery(const struct scheme_handle *handle);

/* Malformed fields: of one object, or of a node and its pods. True if there are any. */
bool notice_defect(const struct scheme_handle *handle, const struct gpu_node *node,
                   const struct pod *pod, struct str defect);
bool notice_defects(const struct scheme_handle *handle, const struct gpu_node *node);

/* Unhealthy and overfull cards, of a settled node. */
void notice_card_states(const struct scheme_handle *handle, const struct gpu_node *node);

/* Cards that its labels count, and its device plugin does not. */
void notice_missing_cards(const struct scheme_handle *handle, const struct gpu_node *node);

/* A notice that concerns no one node. */
PRINTF_LIKE(3, 4)
void notice_cluster(const struct scheme_handle *handle, enum notice_code code, const char *format,
                    ...);

/* For a scheme's own use. */
void notice_no_offer(const struct scheme_handle *handle, const struct gpu_node *node);
void notice_ignored_annotation(const struct scheme_handle *handle, const struct gpu_node *node,
                               const struct pod *pod, const char *key);
void notice_uncounted_limit(const struct scheme_handle *handle, const struct gpu_node *node,
                            const struct pod *pod, const char *resource);

#endif
