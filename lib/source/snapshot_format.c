#include "source/snapshot_format.h"

#include "codec/json.h"
#include "model/encode_doc.h"
#include "source/excerpt.h"
#include "text/timestamp.h"

#include <inttypes.h>

/* Far more than all schemes have. */
#define MAX_LISTS 256

static const char *const state_names[] = {
    [LIST_UNREAD] = "unread",     [LIST_READ] = "read",           [LIST_PARTIAL] = "partial",
    [LIST_ABSENT] = "absent",     [LIST_FORBIDDEN] = "forbidden", [LIST_FAILED] = "failed",
    [LIST_FILTERED] = "filtered",
};

static const char *const label_keys[LABEL_COUNT] = {
    [LABEL_NODE] = "node",
    [LABEL_HOST] = "host",
    [LABEL_TARGET] = "target",
    [LABEL_UUID] = "uuid",
    [LABEL_INDEX] = "index",
    [LABEL_INSTANCE] = "migInstance",
    [LABEL_NAMESPACE] = "namespace",
    [LABEL_POD] = "pod",
    [LABEL_CONTAINER] = "container",
    [LABEL_VDEVICE] = "vdevice",
    [LABEL_ADDRESS] = "address",
    [LABEL_PROFILE] = "migProfile",
    [LABEL_XID] = "xid",
};

static const char *const tenure_keys[TENURE_FIGURE_COUNT] = {
    [TENURE_PEAK] = "peak",
    [TENURE_MEAN] = "mean",
    [TENURE_COVERED] = "coveredSeconds",
    [TENURE_FIRST] = "firstSecondsAgo",
    [TENURE_LAST_BUSY] = "busySecondsAgo",
    [TENURE_LAST] = "lastSecondsAgo",
    [TENURE_RESUMED] = "resumedSecondsAgo",
};

struct unstructured_item {
    const struct api_resource *list;
    const struct unstructured *object;
    bool has_namesakes; /* of its kind, in another API group */
};

static struct doc *make_item(struct arena *arena, const char *api_version, const char *kind,
                             const struct schema *schema, const void *object)
{
    struct doc *item = doc_new(arena, DOC_OBJECT);
    if (api_version)
        doc_put(item, "apiVersion", doc_new_string(arena, str_from(api_version)));
    doc_put(item, "kind", doc_new_string(arena, str_from(kind)));
    encode_doc(arena, schema, object, item);
    return item;
}

static struct doc *make_node(struct arena *arena, const void *node)
{
    return make_item(arena, "v1", "Node", &node_schema, node);
}

static struct doc *make_pod(struct arena *arena, const void *pod)
{
    struct doc *item = make_item(arena, "v1", "Pod", &pod_schema, pod);
    excerpt_messages(arena, item);
    return item;
}

/* An apiVersion only tells its group: the readers tell versions by their shape. */
static struct doc *make_unstructured(struct arena *arena, const void *source)
{
    const struct unstructured_item *entry = source;
    const struct doc *body = json_try_parse(arena, entry->object->body);
    struct str kind = str_or(doc_text_at(body, "kind"), str_from(entry->list->kind));
    struct unstructured object = *entry->object;
    /* No selector reads the labels of a pod group. */
    if (!entry->list->is_owner)
        object.meta.labels.len = 0;
    struct doc *item = make_item(arena, entry->has_namesakes ? entry->list->api_versions[0] : NULL,
                                 str_copy(arena, kind).ptr, &unstructured_schema, &object);
    struct doc *metadata = item->last;
    DOC_FOR_EACH (member, body) {
        if (str_is(member->key, "kind"))
            continue;
        if (!str_is(member->key, "metadata")) {
            doc_append(item, doc_new_alias(arena, member));
            continue;
        }
        DOC_FOR_EACH (kept, member)
            if (doc_type(metadata) == DOC_OBJECT && !doc_member(metadata, kept->key))
                doc_append(metadata, doc_new_alias(arena, kept));
    }
    excerpt_messages(arena, item);
    return item;
}

static void add_objects(struct arena *arena, struct doc *items, object_list objects,
                        doc_maker *make)
{
    for (size_t i = 0; i < objects.len; i++)
        doc_append(items, doc_new_deferred(arena, make, objects.items[i]));
}

static bool has_namesakes(const struct read_set *read_set, const struct api_resource *list)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        FOR_EACH (const struct api_resource, other, needs->api_resources)
            if (str_is(str_from(other->kind), list->kind) &&
                !str_matches_any(str_from(list->api_versions[0]), other->api_versions))
                return true;
    return false;
}

static void add_unstructured(struct excerpt *excerpt, struct doc *items,
                             const struct read_set *read_set, const struct snapshot *snapshot,
                             const struct api_resource *list)
{
    struct arena *arena = excerpt->arena;
    bool needs_group = has_namesakes(read_set, list);
    object_list objects = snapshot_objects(arena, snapshot, list->name);
    for (size_t i = 0; i < objects.len; i++) {
        const struct unstructured *object =
            excerpt_object(excerpt, (const struct unstructured *)objects.items[i]);
        if (!object)
            continue;
        struct unstructured_item *entry = ARENA_NEW(arena, struct unstructured_item);
        *entry = (struct unstructured_item){list, object, needs_group};
        doc_append(items, doc_new_deferred(arena, make_unstructured, entry));
    }
}

static void add_list(struct arena *arena, struct doc *lists, struct list_status status)
{
    struct doc *entry = doc_append(lists, doc_new(arena, DOC_OBJECT));
    doc_put(entry, "name", doc_new_string(arena, status.name));
    doc_put(entry, "state", doc_new_string(arena, str_from(state_names[status.state])));
    doc_put(entry, "reason", doc_new_optional(arena, status.reason));
    if (status.namespace.len)
        doc_put(entry, "namespace", doc_new_string(arena, status.namespace));
}

/* It is text, so that no reader rounds it. */
static struct doc *make_value(struct arena *arena, double value)
{
    return doc_new_string(arena, str_format(arena, "%.17g", value));
}

static struct doc *make_tenure(struct arena *arena, const struct tenure *tenure)
{
    struct doc *figures = doc_new(arena, DOC_OBJECT);
    for (enum tenure_figure figure = 0; figure < TENURE_FIGURE_COUNT; figure++)
        if (tenure->figures[figure] >= 0)
            doc_put(figures, tenure_keys[figure], make_value(arena, tenure->figures[figure]));
    return figures;
}

static struct doc *make_sample(struct arena *arena, const void *source)
{
    const struct usage_sample *sample = source;
    struct doc *item = doc_new(arena, DOC_OBJECT);
    doc_put(item, "kind", doc_new_string(arena, STR(SNAPSHOT_SAMPLE_KIND)));
    doc_put(item, "metric", doc_new_string(arena, str_from(sample->metric->name)));
    for (enum sample_label label = 0; label < LABEL_COUNT; label++)
        if (sample->labels[label].len)
            doc_put(item, label_keys[label], doc_new_string(arena, sample->labels[label]));
    if (sample->is_present)
        doc_put(item, "present", doc_new_bool(arena, true));
    doc_put(item, "value", make_value(arena, sample->value));
    if (sample->tenure)
        doc_put(item, "tenure", make_tenure(arena, sample->tenure));
    return item;
}

static struct doc *make_usage(struct arena *arena, const struct usage_record *usage)
{
    struct doc *header = doc_new(arena, DOC_OBJECT);
    doc_put(header, "peakSeconds", doc_new_amount(arena, amount_of(usage->peak_seconds)));
    doc_put(header, "partial", doc_new_bool(arena, usage->is_partial));
    struct doc *gaps = doc_put(header, "gaps", doc_new(arena, DOC_ARRAY));
    FOR_EACH (const struct usage_gap, gap, usage->gaps) {
        struct doc *entry = doc_append(gaps, doc_new(arena, DOC_OBJECT));
        doc_put(entry, "node", doc_new_optional(arena, gap->node));
        doc_put(entry, "reason", doc_new_string(arena, gap->reason));
    }
    return header;
}

void snapshot_format_write(struct arena *arena, const struct read_set *read_set,
                           const struct snapshot *snapshot, struct doc *document)
{
    /* A copy of an old snapshot knows no more than that did. */
    int64_t version = snapshot->format_version ? snapshot->format_version : SNAPSHOT_FORMAT_VERSION;
    doc_put(document, "formatVersion", doc_new_amount(arena, amount_of(version)));
    doc_put(document, "capturedAt", doc_new_string(arena, timestamp_format(arena, snapshot->now)));
    doc_put(document, "context", doc_new_optional(arena, snapshot->context));
    doc_put(document, "failure", doc_new_optional(arena, snapshot->failure));
    doc_put(document, "podNamespace",
            doc_new_optional(arena, snapshot_list(snapshot, POD_LIST).namespace));
    doc_put(document, "sourceWarnings", doc_new_strings(arena, snapshot->warnings));
    if (snapshot->usage.is_read)
        doc_put(document, "usage", make_usage(arena, &snapshot->usage));
    struct doc *lists = doc_put(document, "lists", doc_new(arena, DOC_ARRAY));
    struct doc *items = doc_put(document, "items", doc_new(arena, DOC_ARRAY));
    /* YAML that is cut between two lines is still YAML, so something has to come last. */
    doc_put(document, "whole", doc_new_bool(arena, true));

    add_list(arena, lists, snapshot_list(snapshot, NODE_LIST));
    add_list(arena, lists, snapshot_list(snapshot, POD_LIST));
    add_list(arena, lists, snapshot_list(snapshot, OTHER_POD_LIST));
    struct excerpt excerpt = excerpt_open(arena, read_set, snapshot);
    add_objects(arena, items, excerpt_nodes(&excerpt, snapshot), make_node);
    add_objects(arena, items, snapshot_sorted(arena, snapshot, KIND_POD), make_pod);
    add_objects(arena, items, snapshot_rejected_pods(arena, snapshot), make_pod);
    str_list written = {0}; /* several needs may share a list */
    FOR_EACH (const struct needs, needs, read_set->needs) {
        FOR_EACH (const struct api_resource, list, needs->api_resources) {
            if (str_list_has(written, str_from(list->name)))
                continue;
            VEC_PUSH(arena, &written, str_from(list->name));
            add_list(arena, lists, snapshot_list(snapshot, list->name));
            add_unstructured(&excerpt, items, read_set, snapshot, list);
        }
    }
    excerpt_close(&excerpt);
    for (size_t i = 0; i < snapshot->usage.samples.len; i++)
        doc_append(items, doc_new_deferred(arena, make_sample, snapshot->usage.samples.items[i]));
}

bool snapshot_format_is_used(const struct doc *header)
{
    return doc_get(header, "formatVersion") ||
           (str_is(doc_text_at(header, "kind"), "Snapshot") &&
            str_matches(doc_text_at(header, "apiVersion"), "gpushare.inspect/*"));
}

bool snapshot_format_check(const struct doc *header, struct err *err)
{
    int64_t version = doc_int(doc_get(header, "formatVersion")).value;
    if (version < 1)
        return err_set(err, ERR_DECODE, "the snapshot has no valid formatVersion before its items");
    if (version <= SNAPSHOT_FORMAT_VERSION)
        return true;
    err_record(err, ERR_DECODE,
               "the snapshot has format version %" PRId64 ", and this release reads up to %d",
               version, SNAPSHOT_FORMAT_VERSION);
    return err_hint(err, "install a newer release");
}

static bool read_list(const struct doc *entry, struct snapshot *snapshot, struct err *err)
{
    struct str name = str_copy(&snapshot->arena, doc_text_at(entry, "name"));
    if (snapshot->lists.len > MAX_LISTS)
        return err_set(err, ERR_LIMIT, "the snapshot names too many lists");
    for (enum list_state state = 0; state < COUNT_OF(state_names); state++) {
        if (!str_is(doc_text_at(entry, "state"), state_names[state]))
            continue;
        struct str namespace = doc_text_at(entry, "namespace");
        if (state == LIST_PARTIAL && namespace.len)
            snapshot_confine_list(snapshot, name.ptr, namespace);
        else if (state != LIST_UNREAD)
            snapshot_set_list(snapshot, name.ptr, state, doc_text_at(entry, "reason"));
        return true;
    }
    return err_set(err, ERR_DECODE, "the snapshot's list \"%s\" has no valid state", name.ptr);
}

static struct tenure *read_tenure(const struct doc *figures, const struct usage_metric *metric,
                                  struct usage_record *usage)
{
    struct tenure *tenure = usage_new_tenure(usage);
    for (enum tenure_figure figure = 0; figure < TENURE_FIGURE_COUNT; figure++) {
        double value;
        if (str_to_double(doc_text_at(figures, tenure_keys[figure]), &value) &&
            tenure_admits(metric, figure, value))
            tenure->figures[figure] = value;
    }
    return tenure;
}

/* A later release may know more metrics. */
bool snapshot_format_read_sample(const struct doc *item, struct snapshot *snapshot, struct err *err)
{
    struct usage_sample sample = {.metric = usage_metric_find(doc_text_at(item, "metric"))};
    if (!sample.metric)
        return true;
    if (!str_to_double(doc_text_at(item, "value"), &sample.value))
        return err_set(err, ERR_DECODE, "a sample of %s has no valid value", sample.metric->name);
    for (enum sample_label label = 0; label < LABEL_COUNT; label++)
        sample.labels[label] = doc_text_at(item, label_keys[label]);
    sample.is_present = doc_is_true(doc_get(item, "present"));
    if (doc_get(item, "tenure"))
        sample.tenure = read_tenure(doc_get(item, "tenure"), sample.metric, &snapshot->usage);
    return usage_add_sample(&snapshot->usage, sample, err);
}

static void read_usage(const struct doc *header, struct usage_record *usage)
{
    usage->is_read = header;
    usage->is_partial = doc_is_true(doc_get(header, "partial"));
    usage->peak_seconds = MAX(doc_int(doc_get(header, "peakSeconds")).value, 0);
    DOC_FOR_EACH (gap, doc_get(header, "gaps"))
        usage_add_gap(usage, doc_text_at(gap, "node"), "%.*s", STR_ARG(doc_text_at(gap, "reason")));
}

static void mark_abridged(struct snapshot *snapshot)
{
    MAP_FOR_EACH (struct pod, pod, &snapshot->objects[KIND_POD])
        pod->is_abridged = true;
}

bool snapshot_format_read(const struct doc *document, struct snapshot *snapshot, struct err *err)
{
    struct arena *arena = &snapshot->arena;
    if (!timestamp_parse(doc_text_at(document, "capturedAt"), &snapshot->now))
        return err_set(err, ERR_DECODE, "the snapshot's capturedAt is not an RFC 3339 time");
    if (!doc_is_true(doc_get(document, "whole")))
        return err_set(err, ERR_DECODE, "the snapshot is cut short");
    snapshot->format_version = doc_int(doc_get(document, "formatVersion")).value;
    if (snapshot->format_version == 1)
        mark_abridged(snapshot);
    snapshot->context = str_copy(arena, doc_text_at(document, "context"));
    snapshot->failure = str_copy(arena, doc_text_at(document, "failure"));
    DOC_FOR_EACH (warning, doc_get(document, "sourceWarnings"))
        snapshot_warn(snapshot, "%.*s", STR_ARG(doc_text(warning)));
    read_usage(doc_get(document, "usage"), &snapshot->usage);
    DOC_FOR_EACH (entry, doc_get(document, "lists"))
        if (!read_list(entry, snapshot, err))
            return false;
    struct str pod_namespace = doc_text_at(document, "podNamespace");
    if (pod_namespace.len)
        snapshot_confine_list(snapshot, POD_LIST, pod_namespace);
    return true;
}
