/* The accounting of the schemes where a pod takes so many slots of a resource, and the API does not
 * say on which card. They differ only in what stands behind a slot of NVIDIA's. */
#ifndef SCHEME_SLOTS_SLOTS_H
#define SCHEME_SLOTS_SLOTS_H

#include "scheme/slots/gpu_set.h"
#include "scheme/slots/resources.h"

/* The presence of a scheme that is known by these resources. It goes by the node's capacity, or, if
 * the node is out of sight, by what its pods ask for. */
enum presence slots_presence(const struct scheme_handle *handle, const struct gpu_node *node,
                             const char *const *signs);

/* That of any such scheme that a node in sight shows. All give the same value, so that the table's
 * order picks the most specific. */
enum presence slots_offered(const struct scheme_handle *handle, const struct gpu_node *node);

/* Accounts the slots of all vendors on the node. */
void slots_account(const struct scheme_handle *handle, struct gpu_node *node,
                   gpu_set_describer *describe_nvidia);

/* The model that the labels name, of a node that offers nothing. Empty if they name none. */
struct str slots_labelled_model(const struct scheme_handle *handle, const struct gpu_node *node);

/* The one placement rule of them all. */
extern const struct rule slots_rule;

#endif
