#include "kube/decoder.h"

#include "codec/json_write.h"
#include "kube/agents.h"
#include "kube/decode_protobuf.h"
#include "kube/envelope.h"
#include "kube/prune.h"
#include "model/decode_doc.h"
#include "model/keep.h"
#include "model/kept.h"

const char *item_type_name(struct item_type type)
{
    return type.kind == KIND_NODE  ? "Node"
           : type.kind == KIND_POD ? "Pod"
                                   : type.api_resource->kind;
}

const char *item_type_resource(struct item_type type)
{
    return type.kind == KIND_NODE  ? NODE_LIST
           : type.kind == KIND_POD ? POD_LIST
                                   : type.api_resource->resource;
}

/* The keys of an api_resource's paths are joined by '/'. */
static struct str text_at_kept_path(const struct doc *doc, const char *path)
{
    for (struct str key, rest = str_from(path); rest.len; doc = doc_member(doc, key))
        str_cut(rest, '/', &key, &rest);
    return doc_text(doc);
}

static struct meta *keep_other(struct decoder *decoder, const struct api_resource *list,
                               struct unstructured *object, const struct doc *item)
{
    struct arena *scratch = &decoder->scratch;
    bool has_details = read_set_depth(decoder->read_set) == DEPTH_DETAILS;
    bool passes = !list->filter_path ||
                  str_matches_any(text_at_kept_path(item, list->filter_path), list->filter_values);
    if (!api_resource_has(list, &object->meta) || !(passes || (has_details && list->keeps_others)))
        return NULL;
    str_list paths = {0};
    str_list_add_each(scratch, &paths, list->kept_paths);
    str_list_add_each(scratch, &paths, has_details ? list->detail_paths : NULL);
    /* A snapshot's objects come through here again. */
    if (list->filter_path)
        VEC_PUSH(scratch, &paths, str_from(list->filter_path));
    if (list->node_path)
        VEC_PUSH(scratch, &paths, str_from(list->node_path));

    struct buf body = {0};
    json_write(&body, prune(scratch, decoder->read_set, item, paths), JSON_ONE_LINE);
    if (list->is_namespaced)
        object->meta.namespace = str_or(object->meta.namespace, STR("default"));
    object->list = str_from(list->name);
    object->node = passes ? text_at_kept_path(item, list->node_path) : (struct str){0};
    object->body = buf_finish(&body, scratch);
    object->resource = list;
    return keep_unstructured(decoder->read_set, object, scratch);
}

/* An item as it came. */
struct encoded {
    bool is_protobuf;
    struct str message;
    const struct doc *doc;
};

static bool decode(struct decoder *decoder, const struct schema *schema, enum depth depth,
                   struct encoded item, struct meta *object)
{
    if (item.is_protobuf)
        return decode_protobuf(&decoder->scratch, schema, depth, item.message, object);
    decode_doc(&decoder->scratch, schema, depth, item.doc, object);
    return true;
}

/* The plain report needs the details of a pod's status too, but only of the few that it keeps. */
static bool deepen_status(struct decoder *decoder, struct encoded item, struct pod *pod)
{
    if (read_set_depth(decoder->read_set) == DEPTH_DETAILS)
        return true;
    pod->init_statuses = (container_status_list){0};
    pod->claim_statuses.len = 0;
    return decode(decoder, &pod_status_only_schema, DEPTH_DETAILS, item, &pod->meta);
}

static bool read_pod(struct decoder *decoder, struct encoded item, struct pod *pod,
                     struct decoded_item *decoded)
{
    decoded->is_agent = pod_is_agent(pod);
    if (!keep_wants_pod(decoder->read_set, pod, &decoder->scratch))
        return true;
    if (!deepen_status(decoder, item, pod))
        return false;
    decoded->kept = keep_pod(decoder->read_set, pod, &decoder->scratch);
    return true;
}

/* Only protobuf can fail. */
static bool read_item(struct decoder *decoder, struct item_type type, struct encoded item,
                      struct decoded_item *decoded)
{
    const struct schema *schema = schema_of_kind(type.kind);
    arena_reset(&decoder->scratch);
    struct meta *object = arena_alloc(&decoder->scratch, schema->size);
    *decoded = (struct decoded_item){.object = object};
    if (!decode(decoder, schema, read_set_depth(decoder->read_set), item, object))
        return false;
    if (type.kind == KIND_UNSTRUCTURED) {
        decoded->kept =
            keep_other(decoder, type.api_resource, (struct unstructured *)object, item.doc);
        return true;
    }
    if (type.kind == KIND_NODE)
        decoded->kept = keep_node(decoder->read_set, (struct node *)object);
    else if (!read_pod(decoder, item, (struct pod *)object, decoded))
        return false;
    decoded->key = object->key;
    return true;
}

struct decoded_item decoder_read_doc(struct decoder *decoder, struct item_type type,
                                     const struct doc *item)
{
    struct decoded_item decoded;
    read_item(decoder, type, (struct encoded){.doc = item}, &decoded);
    decoded.version = doc_text_at(item, "metadata.resourceVersion");
    return decoded;
}

bool decoder_read_protobuf(struct decoder *decoder, struct item_type type, struct str message,
                           struct decoded_item *decoded, struct err *err)
{
    if (type.kind == KIND_UNSTRUCTURED ||
        !read_item(decoder, type, (struct encoded){true, .message = message}, decoded))
        return err_set(err, ERR_DECODE, "a %s in the reply is not valid", item_type_name(type));
    decoded->version = envelope_object_version(message);
    return true;
}

bool decoded_fits(struct item_type type, struct decoded_item *decoded, struct err *err)
{
    if (kept_check(type.kind, item_type_resource(type), err))
        return true;
    kept_free(decoded->kept);
    decoded->kept = NULL;
    return false;
}

void decoder_free(struct decoder *decoder)
{
    arena_free(&decoder->scratch);
}
