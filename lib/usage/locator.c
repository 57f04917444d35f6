#include "usage/locator.h"

/* What ties a sample to a node, the weakest first. */
enum clue {
    CLUE_NONE,
    CLUE_LOOSE, /* a name that is the node's but for its domain */
    CLUE_NAME,  /* its name, or the UUID of a card that the API knows there */
    CLUE_EXPORTER,
};

struct origin {
    struct gpu_node *node; /* NULL for one that the ledger lacks, too */
    enum clue clue;
    bool names_stranger; /* it names a machine that is none of ours */
};

struct locator {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct map by_name, by_uuid;             /* these give a gpu_node */
    struct map by_host_label, by_short_name; /* a node */
    struct map exporter_pods;                /* by name */
    struct map best_clues;                   /* the origin with that, by source_key */
    struct map guesses;                      /* by UUID: a gpu_node */
    str_list exporters_in_sight;
};

/* Stands in a map for a key that several have. */
static char several;

static void put_unless_shared(struct map *map, struct str key, void *value)
{
    void *old = key.len ? map_put(map, key, value) : NULL;
    if (old && old != value)
        map_put(map, key, &several);
}

static void *get_unless_shared(const struct map *map, struct str key)
{
    void *value = map_get(map, key);
    return value == &several ? NULL : value;
}

static struct str short_name(struct str name)
{
    str_cut(name, '.', &name, NULL);
    return name;
}

static void index_cluster(struct locator *locator, gpu_node_list nodes)
{
    FOR_EACH (struct gpu_node, node, nodes) {
        map_put(&locator->by_name, node->name, node);
        FOR_EACH (const struct gpu, gpu, node->gpus)
            put_unless_shared(&locator->by_uuid, gpu->uuid, node);
    }
    MAP_FOR_EACH (struct node, node, &locator->snapshot->objects[KIND_NODE]) {
        put_unless_shared(&locator->by_host_label,
                          pairs_get(node->meta.labels, STR(HOSTNAME_LABEL)), node);
        put_unless_shared(&locator->by_short_name, short_name(node->meta.name), node);
    }
    MAP_FOR_EACH (struct pod, pod, &locator->snapshot->objects[KIND_POD]) {
        const struct exporter *exporter = pod->is_plugin ? exporter_of(pod) : NULL;
        if (!exporter)
            continue;
        map_put(&locator->exporter_pods, pod->meta.name, pod);
        str_list_add_once(locator->arena, &locator->exporters_in_sight, str_from(exporter->name));
    }
}

static struct origin origin_at(const struct locator *locator, struct str name, enum clue clue)
{
    return (struct origin){map_get(&locator->by_name, name), .clue = clue};
}

/* The kubelet puts a host's name in lower case. Two names with different domains are two hosts. */
static struct origin find_machine(const struct locator *locator, struct str name)
{
    char lower[USAGE_MAX_LABEL_BYTES];
    for (size_t i = 0; i < name.len; i++)
        lower[i] = ascii_lower(name.ptr[i]);
    name.ptr = lower;
    if (map_get(&locator->by_name, name) || snapshot_node(locator->snapshot, name))
        return origin_at(locator, name, CLUE_NAME);
    const struct node *node = get_unless_shared(&locator->by_host_label, name);
    if (node)
        return origin_at(locator, node->meta.name, CLUE_NAME);
    node = short_name(name).len < name.len ? snapshot_node(locator->snapshot, short_name(name))
                                           : get_unless_shared(&locator->by_short_name, name);
    return node ? origin_at(locator, node->meta.name, CLUE_LOOSE) : (struct origin){0};
}

/* A target is mostly an IP address, which tells nothing: clusters use the same ones. */
static struct str host_of_target(struct str address)
{
    struct str host = address;
    if (str_has_any_of(address, ":"))
        str_cut_last(address, ':', &host, NULL);
    bool is_name = host.len && ascii_is_letter(host.ptr[0]) && !str_is(host, "localhost") &&
                   !str_contains(host, STR(".svc"));
    return is_name ? host : STR("");
}

static struct origin origin_by_names(const struct locator *locator, const struct str *labels)
{
    const struct pod *exporter = map_get(&locator->exporter_pods, labels[LABEL_HOST]);
    exporter = exporter ? exporter : map_get(&locator->exporter_pods, labels[LABEL_TARGET]);
    if (exporter)
        return origin_at(locator, exporter->node_name, CLUE_EXPORTER);

    const struct str names[] = {labels[LABEL_NODE], labels[LABEL_HOST],
                                host_of_target(labels[LABEL_ADDRESS])};
    struct origin origin = {0};
    for (size_t i = 0; i < COUNT_OF(names) && !origin.clue; i++) {
        if (names[i].len == 0)
            continue;
        origin = find_machine(locator, names[i]);
        if (!origin.clue && !is_name_of_exporter(names[i]) &&
            !str_equal(names[i], labels[LABEL_TARGET]))
            return (struct origin){.names_stranger = true};
    }
    return origin;
}

/* A card that the API knows is ours under any host's name, unless samples with ours say more. */
static struct origin origin_of(const struct locator *locator, const struct usage_sample *sample)
{
    struct origin origin = origin_by_names(locator, sample->labels);
    struct gpu_node *node = get_unless_shared(&locator->by_uuid, sample->labels[LABEL_UUID]);
    if (node && origin.clue < CLUE_NAME) {
        origin.node = node;
        origin.clue = origin.names_stranger ? CLUE_LOOSE : CLUE_NAME;
    }
    return origin;
}

static struct str source_key(const struct locator *locator, const struct gpu_node *node,
                             const struct usage_sample *sample)
{
    struct str parts[] = {node->name, str_from(sample->metric->exporter->name)};
    return str_join(locator->arena, (str_list){parts, COUNT_OF(parts)}, " ");
}

/* Where a sample has no pod of its own, Prometheus leaves the exporter's in that place. */
static struct str pod_of(struct arena *arena, const struct locator *locator,
                         const struct usage_sample *sample)
{
    struct str name = sample->labels[LABEL_POD];
    if (!(sample->metric->traits & (METRIC_OF_CONTAINER | METRIC_NAMES_PODS)) || name.len == 0 ||
        map_get(&locator->exporter_pods, name))
        return STR("");
    return pod_key(arena, sample->labels[LABEL_NAMESPACE], name);
}

/* Another cluster may have a node of the same name, so of one exporter's samples for a node, only
 * those with the best clue are taken. They tell where their cards are. */
static void take_by_clues(struct locator *locator, located_list all, struct origin *origins)
{
    struct str *keys = arena_array(locator->arena, all.len, sizeof *keys);
    for (size_t i = 0; i < all.len; i++) {
        if (!origins[i].node)
            continue;
        keys[i] = source_key(locator, origins[i].node, all.items[i].sample);
        const struct origin *best = map_get(&locator->best_clues, keys[i]);
        if (!best || best->clue < origins[i].clue)
            map_put(&locator->best_clues, keys[i], &origins[i]);
    }
    for (size_t i = 0; i < all.len; i++) {
        const struct origin *best = map_get(&locator->best_clues, keys[i]);
        if (!best || best->clue > origins[i].clue)
            continue;
        all.items[i].node = origins[i].node;
        put_unless_shared(&locator->by_uuid, all.items[i].sample->labels[LABEL_UUID],
                          origins[i].node);
    }
}

static bool lists_all_uuids(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->uuid.len == 0)
            return false;
    return node->gpus.len;
}

static bool is_of_other_exporter(const struct locator *locator, const struct usage_sample *sample)
{
    const struct str *labels = sample->labels;
    bool names_one =
        labels[LABEL_HOST].len ||
        (labels[LABEL_TARGET].len && !str_equal(labels[LABEL_TARGET], labels[LABEL_POD]));
    return names_one &&
           str_list_has(locator->exporters_in_sight, str_from(sample->metric->exporter->name));
}

/* The last resort, for a sample that names no machine, and only if nothing speaks against it. Over
 * time, a pod of that name may have been on another node. */
static struct gpu_node *node_of_pod(const struct locator *locator, const struct located *located)
{
    const struct usage_sample *sample = located->sample;
    const struct pod *pod = map_get(&locator->snapshot->objects[KIND_POD], located->pod);
    struct gpu_node *node = pod ? map_get(&locator->by_name, pod->node_name) : NULL;
    if (!node || !located->is_present || is_of_other_exporter(locator, sample) ||
        map_get(&locator->best_clues, source_key(locator, node, sample)) ||
        (sample->labels[LABEL_UUID].len && lists_all_uuids(node)))
        return NULL;
    return node;
}

/* One sample that tells where a card is tells it for all others of that card. */
static void take_by_cards(struct locator *locator, located_list all, const struct origin *origins)
{
    for (size_t i = 0; i < all.len; i++) {
        struct gpu_node *node = origins[i].clue || origins[i].names_stranger
                                    ? NULL
                                    : node_of_pod(locator, &all.items[i]);
        struct str uuid = all.items[i].sample->labels[LABEL_UUID];
        if (node && uuid.len)
            put_unless_shared(&locator->guesses, uuid, node);
        else if (node)
            all.items[i].node = node;
    }
    for (size_t i = 0; i < all.len; i++) {
        struct str uuid = all.items[i].sample->labels[LABEL_UUID];
        const struct map *cards =
            map_get(&locator->by_uuid, uuid) ? &locator->by_uuid : &locator->guesses;
        struct gpu_node *node = get_unless_shared(cards, uuid);
        if (node && !all.items[i].node && !origins[i].names_stranger &&
            (!origins[i].clue || origins[i].node == node))
            all.items[i].node = node;
    }
}

static void locator_free(struct locator *locator)
{
    map_free(&locator->by_name);
    map_free(&locator->by_uuid);
    map_free(&locator->by_host_label);
    map_free(&locator->by_short_name);
    map_free(&locator->exporter_pods);
    map_free(&locator->best_clues);
    map_free(&locator->guesses);
}

static int compare_nodes(const void *a, const void *b)
{
    const struct located *first = a, *second = b;
    int order = COMPARE(first->node, second->node);
    return order ? order : usage_sample_compare(first->sample, second->sample);
}

located_list locate_samples(struct arena *arena, const struct snapshot *snapshot,
                            gpu_node_list nodes)
{
    const struct usage_record *usage = &snapshot->usage;
    struct arena scratch = {0};
    struct locator locator = {&scratch, .snapshot = snapshot};
    index_cluster(&locator, nodes);

    size_t count = usage->samples.len;
    located_list all = {arena_array(arena, count, sizeof *all.items), count};
    struct origin *origins = arena_array(&scratch, count, sizeof *origins);
    for (size_t i = 0; i < count; i++) {
        struct usage_sample *sample = usage->samples.items[i];
        all.items[i] = (struct located){sample, .pod = pod_of(arena, &locator, sample),
                                        .is_present = sample->is_present || !usage->peak_seconds};
        origins[i] = origin_of(&locator, sample);
    }
    take_by_clues(&locator, all, origins);
    take_by_cards(&locator, all, origins);
    locator_free(&locator);
    arena_free(&scratch);

    VEC_KEEP(struct located, located, &all, located->node);
    VEC_SORT(&all, compare_nodes);
    return all;
}

located_list located_take_node(located_list *rest, const struct gpu_node *node)
{
    located_list taken = {rest->items, 0};
    while (taken.len < rest->len && rest->items[taken.len].node == node)
        taken.len++;
    if (taken.len)
        *rest = (located_list){rest->items + taken.len, rest->len - taken.len};
    return taken;
}

bool located_any_present(located_list samples)
{
    FOR_EACH (const struct located, located, samples)
        if (located->is_present)
            return true;
    return false;
}
