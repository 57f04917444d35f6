#include "model/usage.h"

/* More than have passed since 1970. */
#define MOST_SECONDS 1e11

static bool has_room(const struct usage_record *usage, size_t count, struct err *err)
{
    return count <= USAGE_MAX_SAMPLES - usage->samples.len ||
           err_set(err, ERR_LIMIT, "there are more than %zu samples", USAGE_MAX_SAMPLES);
}

bool usage_add_sample(struct usage_record *usage, struct usage_sample sample, struct err *err)
{
    if (!has_room(usage, 1, err))
        return false;
    if (!usage_metric_admits(sample.metric, sample.value))
        sample.value = NO_DATA;
    for (struct str *label = sample.labels; label < sample.labels + LABEL_COUNT; label++)
        *label = str_copy(&usage->arena, str_slice(*label, 0, USAGE_MAX_LABEL_BYTES));
    struct usage_sample *kept = ARENA_NEW(&usage->arena, struct usage_sample);
    *kept = sample;
    VEC_PUSH(&usage->arena, &usage->samples, kept);
    return true;
}

struct usage_sample usage_sample_of(const struct usage_metric *metric, pair_list labels,
                                    double value)
{
    struct usage_sample sample = {metric, .value = value};
    for (enum sample_label label = 0; label < LABEL_COUNT; label++)
        for (const char *const *name = sample_label_names[label];
             *name && sample.labels[label].len == 0; name++)
            sample.labels[label] = pairs_get(labels, str_from(*name));
    return sample;
}

/* Takes a sample with the labels that an exporter or Prometheus gave it. */
static bool usage_add(struct usage_record *usage, const struct usage_metric *metric,
                      pair_list labels, double value, struct err *err)
{
    return usage_add_sample(usage, usage_sample_of(metric, labels, value), err);
}

bool tenure_admits(const struct usage_metric *metric, enum tenure_figure figure, double value)
{
    if (figure == TENURE_PEAK || figure == TENURE_MEAN)
        return usage_metric_admits(metric, value);
    return value >= 0 && value <= MOST_SECONDS;
}

struct tenure *usage_new_tenure(struct usage_record *usage)
{
    struct tenure *tenure = ARENA_NEW(&usage->arena, struct tenure);
    for (enum tenure_figure figure = 0; figure < TENURE_FIGURE_COUNT; figure++)
        tenure->figures[figure] = NO_DATA;
    return tenure;
}

static bool is_wanted(struct str metric)
{
    return usage_metric_find(metric);
}

static bool take_sample(void *usage, struct str metric, pair_list labels, double value,
                        struct err *err)
{
    return usage_add(usage, usage_metric_find(metric), labels, value, err);
}

struct exposition_sink usage_sink(struct usage_record *usage)
{
    return (struct exposition_sink){is_wanted, take_sample, usage};
}

bool usage_absorb(struct usage_record *usage, struct usage_record *part, struct str node,
                  struct err *err)
{
    if (!has_room(usage, part->samples.len, err))
        return false;
    node = str_copy(&usage->arena, node);
    for (size_t i = 0; i < part->samples.len; i++) {
        part->samples.items[i]->labels[LABEL_NODE] = node;
        VEC_PUSH(&usage->arena, &usage->samples, part->samples.items[i]);
    }
    arena_absorb(&usage->arena, &part->arena);
    *part = (struct usage_record){0};
    return true;
}

void usage_add_gap(struct usage_record *usage, struct str node, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str reason = str_vformat(&usage->arena, format, args);
    va_end(args);
    VEC_PUSH(&usage->arena, &usage->gaps,
             (struct usage_gap){str_copy(&usage->arena, node), reason});
}

int usage_sample_compare(const struct usage_sample *first, const struct usage_sample *second)
{
    int order = COMPARE(first->metric, second->metric);
    for (enum sample_label label = 0; label < LABEL_COUNT && order == 0; label++)
        order = str_compare(first->labels[label], second->labels[label]);
    order = order ? order : COMPARE(first->is_present, second->is_present);
    return order ? order : COMPARE(first->value, second->value);
}

static int compare_samples(const void *a, const void *b)
{
    return usage_sample_compare(*(struct usage_sample *const *)a, *(struct usage_sample *const *)b);
}

static int compare_gaps(const void *a, const void *b)
{
    const struct usage_gap *first = a, *second = b;
    int order = str_compare(first->node, second->node);
    return order ? order : str_compare(first->reason, second->reason);
}

void usage_sort(struct usage_record *usage)
{
    VEC_SORT(&usage->samples, compare_samples);
    VEC_SORT(&usage->gaps, compare_gaps);
}

void usage_free(struct usage_record *usage)
{
    arena_free(&usage->arena);
    *usage = (struct usage_record){0};
}
