/* Kubernetes' protobuf replies: four magic bytes, then a message that wraps the kind and the
 * object. The stream reads a list from chunks cut anywhere, holding one item at a time. */
#ifndef KUBE_ENVELOPE_H
#define KUBE_ENVELOPE_H

#include "base/buf.h"
#include "base/err.h"
#include "codec/protobuf.h"

#define PROTOBUF_CONTENT_TYPE "application/vnd.kubernetes.protobuf"

/* A resourceVersion is opaque, and in practice a number. */
#define VERSION_MAX_BYTES KIB

bool envelope_is_protobuf(struct str content_type);

/* The object in a whole reply; empty if that is malformed. */
struct str envelope_open(struct str body);

/* The resourceVersion of an object. */
struct str envelope_object_version(struct str object);

/* The message of a Status object. */
struct str envelope_status_message(struct str status);

/* Views are valid only during the call. */
struct envelope_sink {
    bool (*kind)(void *context, struct str kind, struct err *err);
    void (*meta)(void *context, struct str version, struct str continue_token, uint64_t remaining);
    bool (*item)(void *context, struct str message, struct err *err);
    void *context;
};

/* Set sink, and zero the rest. */
struct envelope_stream {
    struct envelope_sink sink;
    struct buf held; /* the start of a field that is not whole yet */
    bool has_magic, has_list;
    uint64_t list_remaining; /* bytes; not 0 while inside the list */
};

MUST_CHECK bool envelope_feed(struct envelope_stream *stream, struct str chunk, struct err *err);

/* Fails with ERR_TRUNCATED unless the whole list has come. */
MUST_CHECK bool envelope_finish(const struct envelope_stream *stream, struct err *err);

void envelope_stream_free(struct envelope_stream *stream);

#endif
