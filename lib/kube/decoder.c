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

static struct str text_at(const struct doc *doc, const char *path)
{
    for (struct str key, rest = str_from(path); rest.len; doc = doc_member(doc, key))
        str_cut(rest, '/', &key, &rest);
    return doc_text(doc);
}

static void add_paths(struct arena *arena, str_list *paths, const char *const *more)
{
    for (; more && *more; more++)
        VEC_PUSH(arena, paths, str_from(*more));
}

static struct meta *keep_other(struct decoder *decoder, const struct api_resource *list,
                               struct unstructured *object, const struct doc *item)
{
    struct arena *scratch = &decoder->scratch;
    bool is_thorough = decoder->read_set->is_thorough;
    bool passes = !list->filter_path ||
                  str_matches_any(text_at(item, list->filter_path), list->filter_values);
    if (!api_resource_has(list, &object->meta) || !(passes || (is_thorough && list->keeps_others)))
        return NULL;
    str_list paths = {0};
    add_paths(scratch, &paths, list->kept_paths);
    add_paths(scratch, &paths, is_thorough ? list->detail_paths : NULL);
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
    object->node = passes ? text_at(item, list->node_path) : (struct str){0};
    object->body = buf_finish(&body, scratch);
    object->resource = list;
    return keep_unstructured(decoder->read_set, object, scratch);
}

static struct meta *begin_item(struct decoder *decoder, struct item_type type)
{
    arena_reset(&decoder->scratch);
    return arena_alloc(&decoder->scratch, schema_of_kind(type.kind)->size);
}

static struct decoded_item keep_node_or_pod(struct decoder *decoder, struct item_type type,
                                            struct meta *object, struct str version)
{
    bool is_agent = type.kind == KIND_POD && pod_is_agent((const struct pod *)object);
    struct meta *kept = type.kind == KIND_NODE
                            ? keep_node(decoder->read_set, (struct node *)object)
                            : keep_pod(decoder->read_set, (struct pod *)object, &decoder->scratch);
    return (struct decoded_item){kept, object, object->key, version, is_agent};
}

struct decoded_item decoder_read_doc(struct decoder *decoder, struct item_type type,
                                     const struct doc *item)
{
    struct meta *object = begin_item(decoder, type);
    decode_doc(&decoder->scratch, schema_of_kind(type.kind), read_set_depth(decoder->read_set),
               item, object);
    struct str version = doc_text(doc_get(item, "metadata.resourceVersion"));
    if (type.kind != KIND_UNSTRUCTURED)
        return keep_node_or_pod(decoder, type, object, version);
    return (struct decoded_item){
        .kept = keep_other(decoder, type.api_resource, (struct unstructured *)object, item),
        .object = object,
        .version = version,
    };
}

bool decoder_read_protobuf(struct decoder *decoder, struct item_type type, struct str message,
                           struct decoded_item *decoded, struct err *err)
{
    struct meta *object = begin_item(decoder, type);
    if (type.kind == KIND_UNSTRUCTURED ||
        !decode_protobuf(&decoder->scratch, schema_of_kind(type.kind),
                         read_set_depth(decoder->read_set), message, object))
        return err_set(err, ERR_DECODE, "a %s in the reply is not valid", item_type_name(type));
    *decoded = keep_node_or_pod(decoder, type, object, envelope_object_version(message));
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
