/* Reads the reply to a watch request, as protobuf or JSON, from chunks cut anywhere. */
#ifndef KUBE_WATCH_STREAM_H
#define KUBE_WATCH_STREAM_H

#include "base/buf.h"
#include "kube/decoder.h"

/* Views are valid only during the call. */
struct watch_event {
    struct str version; /* the place to go on from */
    struct str key;     /* empty for a bookmark */
    struct meta *kept;  /* for the consumer to own; NULL if the object is gone, or not kept */
    bool is_agent;
};

/* Set decoder.read_set and all up to held, and zero the rest. */
struct watch_stream {
    struct decoder decoder;
    struct item_type type;
    bool is_protobuf;
    void (*consume)(void *context, const struct watch_event *event);
    void *context;

    struct buf held; /* the start of an event that is not whole yet */
    struct arena scratch;
};

/* An ERROR event is a failure of kind ERR_EXPIRED, whatever its code: the watch cannot go on from
 * its version. */
MUST_CHECK bool watch_stream_feed(struct watch_stream *stream, struct str chunk, struct err *err);

/* Fails with ERR_TRUNCATED if the reply stopped inside an event. */
MUST_CHECK bool watch_stream_finish(const struct watch_stream *stream, struct err *err);

void watch_stream_free(struct watch_stream *stream);

#endif
