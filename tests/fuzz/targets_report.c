/* Targets that go all the way from objects to the printed report. */
#include "account/account.h"
#include "codec/json.h"
#include "codec/json_write.h"
#include "codec/yaml_write.h"
#include "kube/decoder.h"
#include "render/classic.h"
#include "render/prometheus.h"
#include "render/text_table.h"
#include "report/document.h"
#include "report/views.h"
#include "tests/fuzz/fuzz.h"

#define NODE_NAME "n1"

static void require_sound_report(struct arena *arena, const struct snapshot *snapshot)
{
    struct ledger ledger = {0};
    account(&ledger, snapshot, (str_list){0}, &(struct scheme_options){0});
    FOR_EACH (const struct gpu_node, node, ledger.nodes)
        REQUIRE(node_adds_up(node) && node->gpus.len <= LEDGER_MAX_GPUS);

    struct buf out = {0};
    json_write(&out, document_report(arena, &ledger), JSON_INDENTED);
    REQUIRE(json_try_parse(arena, buf_view(&out)));
    render_classic(&out, &ledger, &(struct look){0}, false);
    render_classic(&out, &ledger, &(struct look){.width = 40}, true);
    struct table tables[] = {nodes_table(arena, &ledger), gpus_table(arena, &ledger),
                             pods_table(arena, &ledger)};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        render_table(&out, &tables[i], &(struct look){.width = 60});
    prometheus_report(&out, &ledger);
    yaml_write(&out, document_report(arena, &ledger));
    require_harmless(buf_finish(&out, arena), "\n");
    ledger_free(&ledger);
}

void fuzz_saved(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_as_saved_text, input);
    require_same_in_chunks(arena, read_as_dump, input);
    struct read_set read_set = schemes_read_set(arena, &(struct scheme_options){0});
    snapshot_set snapshots = {0};
    if (fuzz_read_saved(arena, &read_set, input, &snapshots))
        for (size_t i = 0; i < snapshots.len; i++)
            require_sound_report(arena, snapshots.items[i]);
    snapshots_free(&snapshots);
}

/* The first line of the input is the value of all that a scheme declares. Each further line is
 * "KEY=VALUE" for one annotation, label, resource or other list, and an empty value leaves it out.
 */
struct filling {
    struct arena *arena;
    struct str value;
    pair_list exceptions;
};

static struct str instance_of(struct arena *arena, const char *pattern)
{
    struct str before, after;
    bool has_star = str_cut(str_from(pattern), '*', &before, &after);
    return str_format(arena, "%.*s%s%.*s", STR_ARG(before), has_star ? NODE_NAME : "",
                      STR_ARG(after));
}

static struct doc *member_at(struct arena *arena, struct doc *object, struct str path)
{
    for (struct str key; path.len;) {
        str_cut(path, '/', &key, &path);
        const struct doc *member = doc_member(object, key);
        object = doc_type(member) == DOC_OBJECT
                     ? (struct doc *)member
                     : doc_put_member(object, key, doc_new(arena, DOC_OBJECT));
    }
    return object;
}

static void put_text(struct arena *arena, struct doc *object, struct str path, struct str text)
{
    struct str parent, key;
    if (!str_cut_last(path, '/', &parent, &key))
        key = path, parent = STR("");
    doc_put_member(member_at(arena, object, parent), key, doc_new_string(arena, text));
}

static void fill(const struct filling *filling, struct doc *object, const char *path,
                 const char *const *patterns, struct str value)
{
    struct arena *arena = filling->arena;
    struct doc *map = member_at(arena, object, str_from(path));
    for (; patterns && *patterns; patterns++) {
        struct str key = instance_of(arena, *patterns);
        if (!pairs_find(filling->exceptions, key))
            doc_put_member(map, key, doc_new_string(arena, value));
        FOR_EACH (const struct pair, pair, filling->exceptions)
            if (pair->value.len && str_matches(pair->key, *patterns))
                doc_put_member(map, pair->key, doc_new_string(arena, pair->value));
    }
}

static struct doc *marked_object(const struct filling *filling, const struct needs *needs,
                                 const struct marks *marks)
{
    struct doc *object = doc_new(filling->arena, DOC_OBJECT);
    put_text(filling->arena, object, STR("metadata/name"), STR(NODE_NAME));
    fill(filling, object, "metadata/annotations", needs->annotations, filling->value);
    fill(filling, object, "metadata/annotations", marks->annotations, filling->value);
    fill(filling, object, "metadata/labels", marks->labels, filling->value);
    fill(filling, object, "metadata/labels", PATTERNS("*"), filling->value); /* all are kept */
    return object;
}

static struct doc *make_node(const struct filling *filling, const struct needs *needs)
{
    struct doc *node = marked_object(filling, needs, &needs->node);
    fill(filling, node, "metadata/annotations", needs->node_traces.annotations, filling->value);
    fill(filling, node, "metadata/labels", needs->node_traces.labels, filling->value);
    for (const char *const *list = PATTERNS("status/capacity", "status/allocatable"); *list;
         list++) {
        fill(filling, node, *list, needs->node.resources, STR("32"));
        fill(filling, node, *list, needs->node_traces.resources, STR("2"));
    }
    return node;
}

static struct doc *make_pod(const struct filling *filling, const struct needs *needs)
{
    struct arena *arena = filling->arena;
    struct doc *pod = marked_object(filling, needs, &needs->pod);
    struct doc *spec = member_at(arena, pod, STR("spec"));
    struct doc *containers = doc_put(spec, "containers", doc_new(arena, DOC_ARRAY));
    struct doc *container = doc_append(containers, doc_new(arena, DOC_OBJECT));
    put_text(arena, spec, STR("nodeName"), STR(NODE_NAME));
    put_text(arena, container, STR("name"), STR("main"));
    fill(filling, container, "resources/limits", needs->pod.resources, STR("1"));
    if (needs->pod.claims) {
        struct doc *claims = doc_put(spec, "resourceClaims", doc_new(arena, DOC_ARRAY));
        put_text(arena, doc_append(claims, doc_new(arena, DOC_OBJECT)), STR("resourceClaimName"),
                 STR(NODE_NAME));
    }
    return pod;
}

/* A JSON object is the body itself. Any other value goes to the end of each path that is kept. */
static struct doc *make_unstructured(const struct filling *filling, const struct api_resource *list)
{
    struct arena *arena = filling->arena;
    struct str value = str_or(pairs_get(filling->exceptions, str_from(list->name)), filling->value);
    struct doc *object = doc_new(arena, DOC_OBJECT);
    for (const char *const *path = list->kept_paths; *path; path++)
        put_text(arena, object, instance_of(arena, *path), value);
    if (list->filter_path)
        put_text(arena, object, str_from(list->filter_path),
                 instance_of(arena, list->filter_values[0]));
    if (list->node_path)
        put_text(arena, object, str_from(list->node_path), STR(NODE_NAME));
    put_text(arena, object, STR("metadata/namespace"), str_from(list->namespace));
    put_text(arena, object, STR("metadata/name"),
             instance_of(arena, list->object_name ? list->object_name : NODE_NAME));

    const struct doc *body = json_try_parse(arena, value);
    if (doc_type(body) == DOC_OBJECT)
        DOC_FOR_EACH (member, body)
            doc_append(object, doc_new_alias(arena, member));
    return object;
}

static void store(struct snapshot *snapshot, struct decoder *decoder, const char *list,
                  struct item_type type, const struct doc *object)
{
    struct meta *kept = decoder_read_doc(decoder, type, object).kept;
    if (kept)
        snapshot_put(snapshot, type.kind, kept);
    snapshot_set_list(snapshot, list, LIST_READ, STR(""));
}

void fuzz_schemes(struct arena *arena, struct str input)
{
    struct filling filling = {.arena = arena};
    str_cut(input, '\n', &filling.value, &input);
    for (struct str line; input.len;) {
        struct pair *pair = VEC_PUSH(arena, &filling.exceptions, (struct pair){0});
        str_cut(input, '\n', &line, &input);
        str_cut(line, '=', &pair->key, &pair->value);
    }

    struct read_set read_set = schemes_read_set(arena, &(struct scheme_options){0});
    struct decoder decoder = {.read_set = &read_set};
    FOR_EACH (const struct needs, needs, read_set.needs) {
        struct snapshot snapshot = {0};
        store(&snapshot, &decoder, NODE_LIST, (struct item_type){KIND_NODE, NULL},
              make_node(&filling, needs));
        store(&snapshot, &decoder, POD_LIST, (struct item_type){KIND_POD, NULL},
              make_pod(&filling, needs));
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            store(&snapshot, &decoder, list->name, (struct item_type){KIND_UNSTRUCTURED, list},
                  make_unstructured(&filling, list));
        require_sound_report(arena, &snapshot);
        snapshot_free(&snapshot);
    }
    decoder_free(&decoder);
}
