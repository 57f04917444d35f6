/* Reads Prometheus's text exposition format as it streams by. Only the samples that are asked for
 * are parsed, since an exporter serves many more. */
#ifndef CODEC_EXPOSITION_H
#define CODEC_EXPOSITION_H

#include "base/buf.h"
#include "base/err.h"

#define EXPOSITION_MAX_LINE_BYTES (64 * KIB)

struct exposition_sink {
    bool (*wants)(struct str metric);

    /* The texts are valid only during the call. The value may be infinite, or not a number. */
    bool (*sample)(void *context, struct str metric, pair_list labels, double value,
                   struct err *err);
    void *context;
};

/* Set the sink, and leave the rest zero. */
struct exposition {
    struct exposition_sink sink;
    struct buf line; /* the start of one that has not ended yet */
    size_t line_count;
    struct arena scratch;
};

/* A chunk may be cut anywhere. An error names the line, and never quotes it. */
MUST_CHECK bool exposition_feed(struct exposition *reader, struct str chunk, struct err *err);

/* Fails if the last line has no end, since a number that was cut short is still a number. */
MUST_CHECK bool exposition_finish(struct exposition *reader, struct err *err);

void exposition_free(struct exposition *reader);

#endif
