#include "cmd/complete_live.h"

#include "cli/inspection.h"
#include "sys/detached.h"
#include "text/terminal.h"

/* Enough for a cloud's credential plugin and a report over a slow link. */
#define LIMIT_MS 3000
#define MAX_BYTES (16 * MIB)

static const struct api_resource namespaces = {
    .name = "namespaces",
    .kind = "Namespace",
    .resource = "namespaces",
    .api_versions = PATTERNS("v1"),
    .kept_paths = PATTERNS("status/phase"),
    .without = "only those with GPU pods are completed",
};

static void widen_to_namespaces(struct arena *arena, struct read_set *read_set)
{
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {&namespaces, 1}, .always_lists = true});
}

/* A name that is not plain would break the line, and is of no use on a command line either. */
static void put(struct inspection *inspection, struct str name, struct str description)
{
    if (name.len == 0 || str_has_any_of(name, "\t\n"))
        return;
    buf_format(&inspection->output, "%.*s\t", STR_ARG(name));
    term_add(&inspection->output, description);
    buf_add_char(&inspection->output, '\n');
}

static void answer_nodes(struct inspection *inspection)
{
    FOR_EACH (const struct gpu_node, node, inspection->ledger.nodes)
        put(inspection, node->name, str_from(node->scheme));
}

static void answer_uuids(struct inspection *inspection)
{
    FOR_EACH (const struct gpu_node, node, inspection->ledger.nodes)
        FOR_EACH (const struct gpu, gpu, node->gpus)
            put(inspection, gpu->uuid, node->name);
}

static void answer_waiting_pods(struct inspection *inspection)
{
    FOR_EACH (const struct waiting_pod, waiting, inspection->ledger.waiting)
        put(inspection, waiting->pod->meta.key, STR(""));
}

/* The pods tell of some, even to a user who may not list namespaces. */
static void answer_namespaces(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    FOR_EACH (struct snapshot *const, snapshot, inspection->snapshots) {
        object_list listed = snapshot_objects(arena, *snapshot, namespaces.name);
        for (size_t i = 0; i < listed.len; i++)
            put(inspection, listed.items[i]->name, STR(""));
        object_list pods = snapshot_sorted(arena, *snapshot, KIND_POD);
        for (size_t i = 0; i < pods.len; i++)
            put(inspection, pods.items[i]->namespace, STR(""));
    }
}

static const struct inquiry inquiries[] = {
    [CANDIDATES_NODES] = {.answer = answer_nodes},
    [CANDIDATES_UUIDS] = {.answer = answer_uuids},
    [CANDIDATES_WAITING_PODS] = {.answer = answer_waiting_pods},
    [CANDIDATES_NAMESPACES] = {.widen = widen_to_namespaces, .answer = answer_namespaces},
};

struct lookup {
    struct arena *arena;
    struct options options;
    const struct inquiry *inquiry;
};

static void look_up(void *context)
{
    struct lookup *lookup = context;
    inspect(lookup->arena, &lookup->options, lookup->inquiry);
}

/* Of all that was typed, only what says where to look. Nothing else is read or dialled. */
static struct options source_of(const struct options *typed)
{
    return (struct options){
        .command = &command_nodes,
        .source =
            {
                .contexts = typed->source.contexts,
                .all_contexts = typed->source.all_contexts,
                .files = typed->source.files,
                .demo = typed->source.demo,
                .connection = typed->source.connection,
                .qps = typed->source.qps,
                .burst = typed->source.burst,
            },
    };
}

pair_list live_candidates(struct arena *arena, const struct options *options, enum candidates kind)
{
    struct lookup lookup = {arena, source_of(options), &inquiries[kind]};
    struct str text =
        detached_run(arena, (struct detached_work){look_up, &lookup, LIMIT_MS, MAX_BYTES});

    pair_list candidates = {0};
    for (struct str line; str_cut(text, '\n', &line, &text);) {
        struct pair *candidate = VEC_PUSH(arena, &candidates, (struct pair){0});
        str_cut(line, '\t', &candidate->key, &candidate->value);
    }
    return candidates;
}
