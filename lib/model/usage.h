/* What the exporters measured in one cluster, not yet tied to cards or pods. {0} is none. */
#ifndef MODEL_USAGE_H
#define MODEL_USAGE_H

#include "codec/exposition.h"
#include "model/metrics.h"

/* Far more than the largest cluster has, and than any name is long. */
#define USAGE_MAX_SAMPLES ((size_t)1000000)
#define USAGE_MAX_LABEL_BYTES ((size_t)253)

/* What a series did during a tenure: the window of the peaks, but for the time before the pod that
 * it tells of began. The times are seconds before now. */
enum tenure_figure {
    TENURE_PEAK, /* these two are in the metric's own unit */
    TENURE_MEAN,
    TENURE_COVERED,   /* for how long there is data */
    TENURE_FIRST,     /* when that begins */
    TENURE_LAST_BUSY, /* none if it never reached IDLE_BELOW_PERCENT */
    TENURE_LAST,      /* when the data ends; 0 if it goes on */
    TENURE_RESUMED,   /* when its last gap ended, or else when it began */
    TENURE_FIGURE_COUNT,
};

#define IDLE_BELOW_PERCENT 5
#define NO_DATA (-1)

struct tenure {
    double figures[TENURE_FIGURE_COUNT]; /* each may be NO_DATA */
};

struct usage_sample {
    const struct usage_metric *metric;
    double value; /* in the metric's own unit; negative if the exporter had no data */
    struct str labels[LABEL_COUNT];
    bool is_present; /* among peaks: it is the value of now, and tells only of holders and Xids */
    struct tenure *tenure; /* NULL unless that was asked for */
};

typedef VEC(struct usage_sample *) usage_sample_list;

/* The samples behind one figure of a card or a share. Each part, such as a container, has a list of
 * the series that repeat or continue each other. */
struct basis {
    const struct usage_metric *metric;
    VEC(usage_sample_list) parts;
};

/* A sample whose tenure is to be asked for, and how long that is. */
struct tenure_wish {
    struct usage_sample *sample;
    int64_t seconds;
};

typedef VEC(struct tenure_wish) tenure_wishes;

enum tenure_scope {
    TENURES_FOR_PEAKS, /* only what keeps a pod from the peak of an earlier one with its name */
    TENURES_IN_FULL,
};

/* Why figures are missing. */
struct usage_gap {
    struct str node; /* empty if it concerns all */
    struct str reason;
};

struct usage_record {
    struct arena arena;
    bool is_read;         /* a source was asked, whatever it gave */
    bool is_partial;      /* the source says that it has left some out */
    int64_t peak_seconds; /* each value is the peak over this time; 0 for a single sample */
    usage_sample_list samples;
    VEC(struct usage_gap) gaps;
};

/* Picks ours from the labels that an exporter or Prometheus gave. It borrows them. */
struct usage_sample usage_sample_of(const struct usage_metric *metric, pair_list labels,
                                    double value);

/* Copies the labels. */
MUST_CHECK bool usage_add_sample(struct usage_record *usage, struct usage_sample sample,
                                 struct err *err);

/* False for what stands for "no data", and for a time that cannot be. */
bool tenure_admits(const struct usage_metric *metric, enum tenure_figure figure, double value);

/* With no figure yet. */
struct tenure *usage_new_tenure(struct usage_record *usage);

/* Has a reader of exposition text add what it finds. */
struct exposition_sink usage_sink(struct usage_record *usage);

/* Takes over samples that are known to come from one node. */
MUST_CHECK bool usage_absorb(struct usage_record *usage, struct usage_record *part, struct str node,
                             struct err *err);

PRINTF_LIKE(3, 4)
void usage_add_gap(struct usage_record *usage, struct str node, const char *format, ...);

int usage_sample_compare(const struct usage_sample *first, const struct usage_sample *second);

/* Makes the order independent of which reply came first. */
void usage_sort(struct usage_record *usage);

void usage_free(struct usage_record *usage);

#endif
