#include "usage/readings.h"

/* All give a gpu_node. */
struct locator {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct map by_name, by_uuid, by_exporter_pod;
};

static void index_node(struct locator *locator, struct gpu_node *node)
{
    map_put(&locator->by_name, node->name, node);
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->uuid.len)
            map_put(&locator->by_uuid, gpu->uuid, node);
    for (size_t i = 0; i < node->pods.len; i++)
        if (exporter_of(node->pods.items[i]))
            map_put(&locator->by_exporter_pod, node->pods.items[i]->meta.name, node);
}

/* Where a sample has no pod of its own, Prometheus leaves the exporter's in that place. */
static struct str pod_of(const struct locator *locator, const struct usage_sample *sample)
{
    struct str name = sample->labels[LABEL_POD];
    if (!(sample->metric->traits & (METRIC_OF_CONTAINER | METRIC_NAMES_PODS)) || name.len == 0 ||
        map_get(&locator->by_exporter_pod, name))
        return STR("");
    return pod_key(locator->arena, sample->labels[LABEL_NAMESPACE], name);
}

/* Over time, a pod of that name may have been on another node. */
static struct gpu_node *node_of_pod(const struct locator *locator,
                                    const struct usage_sample *sample)
{
    const struct snapshot *snapshot = locator->snapshot;
    const struct pod *pod = map_get(&snapshot->objects[KIND_POD], pod_of(locator, sample));
    return pod && !snapshot->usage.peak_seconds ? map_get(&locator->by_name, pod->node_name) : NULL;
}

static struct gpu_node *node_of(const struct locator *locator, const struct usage_sample *sample)
{
    const struct str *labels = sample->labels;
    struct gpu_node *node = map_get(&locator->by_uuid, labels[LABEL_UUID]);
    if (node || labels[LABEL_NODE].len)
        return node ? node : map_get(&locator->by_name, labels[LABEL_NODE]);
    node = map_get(&locator->by_name, labels[LABEL_HOST]);
    node = node ? node : map_get(&locator->by_exporter_pod, labels[LABEL_HOST]);
    node = node ? node : map_get(&locator->by_exporter_pod, labels[LABEL_TARGET]);
    return node ? node : node_of_pod(locator, sample);
}

/* One sample that tells where a card is tells it for all others of that card. */
static void learn_uuid(struct locator *locator, const struct usage_sample *sample)
{
    struct gpu_node *node = node_of(locator, sample);
    if (node && sample->labels[LABEL_UUID].len)
        map_put(&locator->by_uuid, sample->labels[LABEL_UUID], node);
}

/* An index never overrules two UUIDs that differ. */
static struct gpu *gpu_of(const struct gpu_node *node, const struct usage_sample *sample)
{
    struct str uuid = sample->labels[LABEL_UUID];
    struct amount index = amount_parse(sample->labels[LABEL_INDEX]);
    struct gpu *gpu = ledger_find_uuid(node, uuid);
    if (gpu || !index.known || node->numbers_cards_itself)
        return gpu;
    gpu = ledger_find_gpu(node, index.value);
    return gpu && (gpu->uuid.len == 0 || uuid.len == 0) ? gpu : NULL;
}

static struct amount value_of(const struct usage_sample *sample)
{
    if (sample->value < 0)
        return AMOUNT_UNKNOWN;
    int64_t halves = (int64_t)(2 * sample->value / sample->metric->per_unit);
    return amount_of((halves + 1) / 2);
}

static struct reading read_sample(const struct locator *locator, const struct usage_sample *sample,
                                  struct gpu_node *node)
{
    const struct str *labels = sample->labels;
    struct reading reading = {
        .metric = sample->metric,
        .value = value_of(sample),
        .node = node,
        .gpu = gpu_of(node, sample),
        .instance = labels[LABEL_INSTANCE],
        .pod = pod_of(locator, sample),
    };
    if (!reading.gpu)
        reading.card = str_or(labels[LABEL_UUID], labels[LABEL_INDEX]);
    if (sample->metric->traits & METRIC_OF_CONTAINER) {
        reading.container = labels[LABEL_CONTAINER];
        reading.vdevice = labels[LABEL_VDEVICE];
    }
    return reading;
}

static int compare_pieces(const struct reading *first, const struct reading *second)
{
    int order = COMPARE(first->node, second->node);
    order = order ? order : COMPARE(first->metric, second->metric);
    order = order ? order : COMPARE((uintptr_t)first->gpu, (uintptr_t)second->gpu);
    order = order ? order : str_compare(first->card, second->card);
    return order ? order : str_compare(first->instance, second->instance);
}

static int compare_readings(const void *a, const void *b)
{
    const struct reading *first = a, *second = b;
    int order = compare_pieces(first, second);
    order = order ? order : str_compare(first->pod, second->pod);
    order = order ? order : str_compare(first->container, second->container);
    return order ? order : str_compare(first->vdevice, second->vdevice);
}

struct amount reading_higher(struct amount a, struct amount b)
{
    return amount_or(amount_max(a, b), amount_or(a, b));
}

/* Two jobs may scrape one exporter, and a restart begins a new series. */
static void merge_repeats(reading_list *readings)
{
    size_t kept = 0;
    FOR_EACH (const struct reading, reading, *readings) {
        struct reading *last = kept ? &readings->items[kept - 1] : NULL;
        if (last && compare_readings(last, reading) == 0)
            last->value = reading_higher(last->value, reading->value);
        else
            readings->items[kept++] = *reading;
    }
    readings->len = kept;
}

reading_list readings_of(struct arena *arena, const struct snapshot *snapshot, gpu_node_list nodes)
{
    const struct usage_record *usage = &snapshot->usage;
    struct locator locator = {arena, .snapshot = snapshot};
    FOR_EACH (struct gpu_node, node, nodes)
        index_node(&locator, node);
    for (size_t i = 0; i < usage->samples.len; i++)
        learn_uuid(&locator, usage->samples.items[i]);

    reading_list readings = {0};
    for (size_t i = 0; i < usage->samples.len; i++) {
        struct gpu_node *node = node_of(&locator, usage->samples.items[i]);
        if (node)
            VEC_PUSH(arena, &readings, read_sample(&locator, usage->samples.items[i], node));
    }
    VEC_SORT(&readings, compare_readings);
    merge_repeats(&readings);
    map_free(&locator.by_name);
    map_free(&locator.by_uuid);
    map_free(&locator.by_exporter_pod);
    return readings;
}

static reading_list take(reading_list *rest, size_t len)
{
    reading_list taken = {rest->items, len};
    if (len)
        *rest = (reading_list){rest->items + len, rest->len - len};
    return taken;
}

reading_list readings_take_node(reading_list *rest, const struct gpu_node *node)
{
    size_t len = 0;
    while (len < rest->len && rest->items[len].node == node)
        len++;
    return take(rest, len);
}

reading_list readings_take_piece(reading_list *rest)
{
    size_t len = 0;
    while (len < rest->len && compare_pieces(rest->items, &rest->items[len]) == 0)
        len++;
    return take(rest, len);
}
