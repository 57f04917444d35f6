/* A growing run of bytes on the heap. {0} is an empty one. It has no ceiling of its own: whoever
 * appends outside data checks the length first. */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include "base/macros.h"
#include "base/str.h"

#include <stddef.h>

struct buf {
    char *bytes;
    size_t len, capacity;

    /* Optional. buf_checkpoint gives it what has gathered, which then leaves the buffer. */
    void (*drain)(void *context, struct str bytes);
    void *drain_context;
};

void buf_add(struct buf *buf, struct str text);
void buf_add_text(struct buf *buf, const char *text);
void buf_add_char(struct buf *buf, char c);
void buf_add_repeated(struct buf *buf, char c, size_t count);
PRINTF_LIKE(2, 3) void buf_format(struct buf *buf, const char *format, ...);

/* Replaces the content with a text that is no part of it. */
void buf_set(struct buf *buf, struct str text);

/* For a writer of long output: it will not look back at what it has added so far. */
void buf_checkpoint(struct buf *buf);

/* Valid until the next change. */
struct str buf_view(const struct buf *buf);

/* Moves the content into the arena, with a NUL after it, and frees the buffer. */
struct str buf_finish(struct buf *buf, struct arena *arena);
void buf_free(struct buf *buf);

#endif
