/* From an item, in either encoding, to what is kept of it. A cluster and a file both pass through
 * here, so the two cannot differ. */
#ifndef KUBE_DECODER_H
#define KUBE_DECODER_H

#include "base/doc.h"
#include "base/err.h"
#include "model/needs.h"
#include "model/snapshot.h"

struct item_type {
    enum object_kind kind;
    const struct api_resource *api_resource; /* for KIND_UNSTRUCTURED */
};

struct decoded_item {
    struct meta *kept; /* for the caller to own and give to kept_free, or NULL */

    /* These are there even if it is not kept, until the next item. */
    const struct meta *object;
    struct str key; /* of a node or a pod */
    struct str version;
    bool is_agent; /* see agents.h */
};

/* Set read_set, and zero the rest. */
struct decoder {
    const struct read_set *read_set;
    struct arena scratch;
};

/* "Node", "Pod", "ConfigMap" and so on. */
const char *item_type_name(struct item_type type);

/* "nodes", "pods", "configmaps" and so on. */
const char *item_type_resource(struct item_type type);

struct decoded_item decoder_read_doc(struct decoder *decoder, struct item_type type,
                                     const struct doc *item);

/* For nodes and pods. */
MUST_CHECK bool decoder_read_protobuf(struct decoder *decoder, struct item_type type,
                                      struct str message, struct decoded_item *decoded,
                                      struct err *err);

/* Fails, and frees what was kept, if the item takes the memory past a limit of kept.h. */
MUST_CHECK bool decoded_fits(struct item_type type, struct decoded_item *decoded, struct err *err);

void decoder_free(struct decoder *decoder);

#endif
