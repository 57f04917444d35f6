#include "source/saved.h"

#include "codec/json.h"
#include "codec/json_write.h"
#include "codec/saved_text.h"
#include "kube/agents.h"
#include "kube/decoder.h"
#include "model/written.h"
#include "source/snapshot_format.h"
#include "text/units.h"

#define SAVE_HINT "save the objects with: kubectl get nodes,pods -A -o json"

#define WAITING_MAX_BYTES (256 * MIB)
#define MAX_SNAPSHOTS 1000

struct reader {
    struct decoder decoder;
    struct saved *saved;
    struct snapshot *snapshot; /* that objects now go to */
    bool in_snapshot;          /* the document being read is one */
    bool has_items;            /* the list being read */
    struct buf waiting;        /* its items that wait for its kind, a line of JSON each */
    struct err excess;         /* set once an object has gone past a limit */
    size_t document_count, unrecognised_count;
};

struct type_meta {
    struct str kind, api_version;
};

static struct type_meta type_of(const struct doc *object)
{
    return (struct type_meta){doc_text_at(object, "kind"), doc_text_at(object, "apiVersion")};
}

/* The server leaves the kind off a list's items, and sorted keys put the list's own after them. */
static struct str kind_by_shape(const struct doc *item)
{
    if (doc_get(item, "spec.containers"))
        return STR("Pod");
    if (doc_get(item, "metadata.namespace"))
        return doc_get(item, "data") && !doc_get(item, "type") ? STR("ConfigMap") : STR("");
    if (doc_get(item, "status.capacity") || doc_get(item, "status.allocatable") ||
        doc_get(item, "status.addresses") || doc_get(item, "status.nodeInfo"))
        return STR("Node");
    return STR("");
}

static struct type_meta type_of_item(struct type_meta list_type, const struct doc *item)
{
    struct type_meta type = type_of(item);
    if (type.kind.len)
        return type;
    if (written_strip_list(&list_type.kind) && list_type.kind.len)
        return list_type;
    return (struct type_meta){kind_by_shape(item), type.api_version};
}

/* Other API groups have kinds called Node or Device too. */
static bool is_type(struct type_meta type, const char *kind, const char *const *api_versions)
{
    return (str_matches(type.kind, kind) || str_equal_ignoring_case(type.kind, str_from(kind))) &&
           (type.api_version.len == 0 || str_matches_any(type.api_version, api_versions));
}

static void store(struct reader *reader, struct item_type type, const struct doc *item)
{
    struct decoded_item decoded = decoder_read_doc(&reader->decoder, type, item);
    reader->saved->has_agent |= decoded.is_agent;
    if (!decoded_fits(type, &decoded, &reader->excess))
        return;
    if (decoded.kept)
        snapshot_put(reader->snapshot, type.kind, decoded.kept);
    else if (type.kind == KIND_POD)
        snapshot_remove(reader->snapshot, type.kind, decoded.key);
}

static void take_as(struct reader *reader, const char *list_name, struct item_type type,
                    const struct doc *item, bool is_cut)
{
    if (item)
        store(reader, type, item);
    /* Only the end of a list can tell that its earlier pages have been made whole. */
    if (item && snapshot_list(reader->snapshot, list_name).state != LIST_UNREAD)
        return;
    snapshot_set_list(reader->snapshot, list_name, is_cut ? LIST_PARTIAL : LIST_READ,
                      is_cut ? STR("the saved list is one page of several") : STR(""));
}

/* A file's pods stand for all, but a snapshot says itself which it has. */
static void take_pod(struct reader *reader, const struct doc *item, bool is_cut)
{
    struct snapshot *snapshot = reader->snapshot;
    take_as(reader, POD_LIST, (struct item_type){KIND_POD, NULL}, item, is_cut);
    if (!reader->in_snapshot && !snapshot->format_version)
        snapshot_set_list(snapshot, OTHER_POD_LIST, snapshot_list(snapshot, POD_LIST).state,
                          STR(""));
}

/* Takes an item into each list that it belongs to. Without an item, it notes the end of a list. */
static void take(struct reader *reader, struct type_meta type, const struct doc *item, bool is_cut)
{
    if (is_type(type, "Node", PATTERNS("v1")))
        take_as(reader, NODE_LIST, (struct item_type){KIND_NODE, NULL}, item, is_cut);
    if (is_type(type, "Pod", PATTERNS("v1")))
        take_pod(reader, item, is_cut);
    FOR_EACH (const struct needs, needs, reader->decoder.read_set->needs)
        FOR_EACH (const struct api_resource, api_resource, needs->api_resources)
            if (is_type(type, api_resource->kind, api_resource->api_versions))
                take_as(reader, api_resource->name,
                        (struct item_type){KIND_UNSTRUCTURED, api_resource}, item, is_cut);
}

static bool is_list(const struct doc *object)
{
    struct str kind = type_of(object).kind;
    return doc_get(object, "items") || written_strip_list(&kind);
}

static bool take_object(struct reader *reader, struct type_meta list_type, const struct doc *object,
                        struct err *err);

/* The items are still in the tree only if the list was itself an item, as "jq --slurp" makes. */
static bool take_list(struct reader *reader, const struct doc *list, struct err *err)
{
    const struct doc *items = doc_get(list, "items");
    if (items && items->type != DOC_ARRAY)
        return err_set(err, ERR_DECODE, "items must be a list, not %s", doc_type_name(items->type));
    struct type_meta type = type_of(list);
    DOC_FOR_EACH (item, items)
        if (!take_object(reader, type, item, err))
            return false;
    if (written_strip_list(&type.kind)) {
        take(reader, type, NULL, doc_text_at(list, "metadata.continue").len);
        dump_note_list(&reader->saved->dump, type.kind, !reader->has_items);
    }
    reader->has_items = false;
    return true;
}

static bool take_object(struct reader *reader, struct type_meta list_type, const struct doc *object,
                        struct err *err)
{
    /* Snapshots of format 1 may repeat the keys that their YAML input had merged. */
    if (!(reader->in_snapshot || written_check_keys(object, err)) ||
        !written_check_type(object, err))
        return false;
    if (is_list(object))
        return take_list(reader, object, err);
    reader->has_items = true;
    dump_note_item(&reader->saved->dump, object);
    struct type_meta type = type_of_item(list_type, object);
    if (str_is(type.kind, SNAPSHOT_SAMPLE_KIND))
        return snapshot_format_read_sample(object, reader->snapshot, err);
    bool is_core = is_type(type, "Node", PATTERNS("v1")) || is_type(type, "Pod", PATTERNS("v1"));
    if (is_core && !reader->in_snapshot && !written_check_keywords(object, err))
        return false;
    reader->unrecognised_count += type.kind.len == 0;
    take(reader, type, object, false);
    if (reader->excess.kind)
        *err = reader->excess;
    return !reader->excess.kind;
}

/* A snapshot is a cluster of its own, unless only plain objects came before it. */
static bool open_snapshot(struct reader *reader, const struct doc *header, struct err *err)
{
    struct saved *saved = reader->saved;
    if (reader->in_snapshot)
        return true;
    reader->in_snapshot = true;
    if (saved->snapshots->len == MAX_SNAPSHOTS)
        return err_set(err, ERR_LIMIT, "there are more than %d snapshots", MAX_SNAPSHOTS);
    if (saved->has_snapshot)
        reader->snapshot = snapshots_add(saved->arena, saved->snapshots, saved->now);
    saved->has_snapshot = true;
    return snapshot_format_check(header, err);
}

static bool close_snapshot(struct reader *reader, const struct doc *document, struct err *err)
{
    if (!open_snapshot(reader, document, err) ||
        !snapshot_format_read(document, reader->snapshot, err))
        return false;
    reader->in_snapshot = false;

    const snapshot_set *all = reader->saved->snapshots;
    for (size_t i = 0; i + 1 < all->len; i++)
        if (str_equal(all->items[i]->context, reader->snapshot->context))
            return err_set(err, ERR_DECODE, "this is a second snapshot of context \"%.*s\"",
                           STR_ARG(reader->snapshot->context));
    return true;
}

static bool keep_waiting(struct reader *reader, const struct doc *item, struct err *err)
{
    json_write(&reader->waiting, item, JSON_ONE_LINE);
    buf_add_char(&reader->waiting, '\n');
    return reader->waiting.len <= WAITING_MAX_BYTES ||
           err_set(err, ERR_LIMIT,
                   "more than %zu MiB of items have no kind, nor has their list yet",
                   WAITING_MAX_BYTES / MIB);
}

static bool take_waiting(struct reader *reader, struct type_meta list_type, struct err *err)
{
    struct arena scratch = {0};
    bool ok = true;
    for (struct str rest = buf_view(&reader->waiting), line;
         ok && str_cut(rest, '\n', &line, &rest);) {
        arena_reset(&scratch);
        ok = take_object(reader, list_type, json_try_parse(&scratch, line), err);
    }
    arena_free(&scratch);
    reader->waiting.len = 0;
    return ok;
}

static bool take_item(void *context, const struct doc *list, const struct doc *item,
                      struct err *err)
{
    struct reader *reader = context;
    if (snapshot_format_is_used(list) && !open_snapshot(reader, list, err))
        return false;
    /* A list that has told its apiVersion has yet to tell its kind. */
    struct type_meta type = type_of(list);
    if (type.api_version.len && !type.kind.len && !type_of_item(type, item).kind.len)
        return written_check_keys(item, err) && keep_waiting(reader, item, err);
    return take_object(reader, type, item, err);
}

static bool take_document(void *context, const struct doc *document, struct err *err)
{
    struct reader *reader = context;
    struct str kind = type_of_item(type_of(NULL), document).kind;
    reader->document_count++;
    if (!written_check_keys(document, err) || !take_waiting(reader, type_of(document), err))
        return false;
    if (snapshot_format_is_used(document))
        return close_snapshot(reader, document, err);
    if (str_is(kind, "Status"))
        err_record(err, ERR_DECODE, "this is a server's error, not objects: %.*s",
                   STR_ARG(doc_text_at(document, "message")));
    else if (str_is(kind, "Config") || str_is(kind, "Table") || str_is(kind, "Report"))
        err_record(err, ERR_DECODE, "this is a %.*s, not nodes or pods", STR_ARG(kind));
    else if (kind.len == 0 && doc_get(document, "apiVersion") && is_list(document))
        /* YAML has no closing bracket to miss, but kubectl writes a list's kind last. */
        err_record(err, ERR_TRUNCATED, "the list has no kind, so its end is probably missing");
    else if (kind.len == 0 && !is_list(document))
        err_record(err, ERR_DECODE, "this is not a Kubernetes object in JSON or YAML");
    else
        return take_object(reader, type_of(NULL), document, err);
    return err_hint(err, SAVE_HINT);
}

bool saved_read(struct saved *saved, struct str name, struct chunk_source source, struct err *err)
{
    snapshot_set *all = saved->snapshots;
    struct reader reader = {
        .decoder = {.read_set = saved->read_set},
        .saved = saved,
        .snapshot =
            all->len ? all->items[all->len - 1] : snapshots_add(saved->arena, all, saved->now),
    };
    struct dump_text text = {.source = source};
    bool ok = saved_text_read(dump_without_logs(&text),
                              (struct list_sink){take_item, take_document, &reader}, err);
    dump_text_free(&text);
    buf_free(&reader.waiting);
    decoder_free(&reader.decoder);

    if (ok && reader.document_count == 0) {
        err_record(err, ERR_DECODE, "it is empty");
        ok = err_hint(err, SAVE_HINT);
    }
    if (reader.unrecognised_count)
        snapshot_warn(reader.snapshot, "%.*s: passed over %s of no recognisable kind",
                      STR_ARG(name),
                      format_count(saved->arena, reader.unrecognised_count, "item").ptr);
    return ok || err_wrap(err, "reading %.*s", STR_ARG(name));
}

static void note_lacking_namespaces(struct snapshot *snapshot, const struct read_set *read_set)
{
    struct str reason = STR("the dump seems to hold only some namespaces; make it with -A");
    snapshot_set_list(snapshot, POD_LIST, LIST_PARTIAL, reason);
    snapshot_set_list(snapshot, OTHER_POD_LIST, LIST_PARTIAL, reason);
    FOR_EACH (const struct needs, needs, read_set->needs)
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            if (str_matches_any(str_from(list->kind), DUMPED_KINDS))
                snapshot_set_list(snapshot, list->name, LIST_PARTIAL, reason);
}

/* A snapshot says itself whether its pods are all. */
void saved_finish(const struct saved *saved)
{
    if (saved->has_snapshot || saved->snapshots->len == 0)
        return;
    struct snapshot *snapshot = saved->snapshots->items[0];
    if (dump_lacks_namespaces(&saved->dump)) {
        note_lacking_namespaces(snapshot, saved->read_set);
    } else if (!saved->has_agent && snapshot_list(snapshot, POD_LIST).state == LIST_READ &&
               snapshot_needs_agents(snapshot, saved->read_set)) {
        snapshot_set_list(snapshot, POD_LIST, LIST_FILTERED, STR(""));
        snapshot_set_list(snapshot, OTHER_POD_LIST, LIST_UNREAD, STR(""));
    }
}
