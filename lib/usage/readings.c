#include "usage/readings.h"

static struct amount value_of(const struct usage_sample *sample)
{
    if (sample->value < 0)
        return AMOUNT_UNKNOWN;
    int64_t halves = (int64_t)(2 * sample->value / sample->metric->per_unit);
    return amount_of((halves + 1) / 2);
}

static struct usage_reading read_sample(struct arena *arena, const struct located *located)
{
    const struct usage_sample *sample = located->sample;
    const struct str *labels = sample->labels;
    struct usage_reading reading = {
        .metric = sample->metric,
        .value = value_of(sample),
        .node = located->node,
        .gpu = located->gpu,
        .instance = labels[LABEL_INSTANCE],
        .pod = located->pod,
        .is_doubted = located->is_doubted,
    };
    if (!reading.gpu)
        reading.card = str_or(labels[LABEL_UUID], labels[LABEL_INDEX]);
    if (sample->metric->traits & METRIC_OF_CONTAINER) {
        reading.container = labels[LABEL_CONTAINER];
        reading.vdevice = labels[LABEL_VDEVICE];
    }
    if (located->node->snapshot->usage.peak_seconds)
        VEC_PUSH(arena, &reading.samples, located->sample);
    return reading;
}

static int compare_pieces(const struct usage_reading *first, const struct usage_reading *second)
{
    int order = COMPARE(first->metric, second->metric);
    order = order ? order : COMPARE((uintptr_t)first->gpu, (uintptr_t)second->gpu);
    order = order ? order : str_compare(first->card, second->card);
    return order ? order : str_compare(first->instance, second->instance);
}

static int compare_readings(const void *a, const void *b)
{
    const struct usage_reading *first = a, *second = b;
    int order = compare_pieces(first, second);
    order = order ? order : str_compare(first->pod, second->pod);
    order = order ? order : str_compare(first->container, second->container);
    return order ? order : str_compare(first->vdevice, second->vdevice);
}

/* The higher of two values, of which one may be unknown. */
static struct amount reading_higher(struct amount a, struct amount b)
{
    return amount_or(amount_max(a, b), amount_or(a, b));
}

void reading_merge(struct arena *arena, struct usage_reading *reading,
                   const struct usage_reading *other)
{
    reading->value = reading_higher(reading->value, other->value);
    VEC_PUSH_ALL(arena, &reading->samples, other->samples);
}

/* Two jobs may scrape one exporter, and a restart begins a new series. */
static void merge_repeats(struct arena *arena, reading_list *readings)
{
    size_t kept = 0;
    FOR_EACH (const struct usage_reading, reading, *readings) {
        struct usage_reading *last = kept ? &readings->items[kept - 1] : NULL;
        if (last && compare_readings(last, reading) == 0)
            reading_merge(arena, last, reading);
        else
            readings->items[kept++] = *reading;
    }
    readings->len = kept;
}

static bool is_of_use(const struct usage_sample *sample)
{
    enum figure figure = sample->metric->figure;
    return !sample->is_present && figure != FIGURE_LAST_XID && figure != FIGURE_XID_COUNT;
}

reading_list readings_of(struct arena *arena, located_list samples)
{
    reading_list readings = {0};
    FOR_EACH (const struct located, located, samples)
        if (is_of_use(located->sample))
            VEC_PUSH(arena, &readings, read_sample(arena, located));
    VEC_SORT(&readings, compare_readings);
    merge_repeats(arena, &readings);
    return readings;
}

reading_list readings_take_piece(reading_list *rest)
{
    size_t len = 0;
    while (len < rest->len && compare_pieces(rest->items, &rest->items[len]) == 0)
        len++;
    reading_list taken = {rest->items, len};
    *rest = (reading_list){rest->items + len, rest->len - len};
    return taken;
}
