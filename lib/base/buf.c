#include "base/buf.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY ((size_t)128)
#define DRAIN_BYTES (64 * KIB)

/* Returns the end of the content, with room for count more bytes. */
static char *reserve(struct buf *buf, size_t count)
{
    size_t needed = size_add(buf->len, count);
    if (!buf->bytes || needed > buf->capacity) {
        size_t doubled = size_mul(buf->capacity, 2);
        buf->capacity = MAX(MAX(needed, doubled), FIRST_CAPACITY);
        buf->bytes = xrealloc(buf->bytes, buf->capacity);
    }
    return buf->bytes + buf->len;
}

void buf_add(struct buf *buf, struct str text)
{
    if (text.len == 0)
        return;
    memcpy(reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

void buf_add_text(struct buf *buf, const char *text)
{
    buf_add(buf, str_from(text));
}

void buf_add_char(struct buf *buf, char c)
{
    if (!buf->bytes || buf->len == buf->capacity)
        reserve(buf, 1);
    buf->bytes[buf->len++] = c;
}

void buf_add_repeated(struct buf *buf, char c, size_t count)
{
    memset(reserve(buf, count), c, count);
    buf->len += count;
}

void buf_format(struct buf *buf, const char *format, ...)
{
    for (size_t room = FIRST_CAPACITY;;) {
        va_list args;
        va_start(args, format);
        int len = vsnprintf(reserve(buf, room), room, format, args);
        va_end(args);
        if (len < 0)
            die_out_of_memory();
        if ((size_t)len < room) {
            buf->len += (size_t)len;
            return;
        }
        room = (size_t)len + 1;
    }
}

void buf_set(struct buf *buf, struct str text)
{
    buf->len = 0;
    buf_add(buf, text);
}

void buf_checkpoint(struct buf *buf)
{
    if (!buf->drain || buf->len < DRAIN_BYTES)
        return;
    buf->drain(buf->drain_context, buf_view(buf));
    buf->len = 0;
}

struct str buf_view(const struct buf *buf)
{
    return (struct str){buf->bytes, buf->len};
}

struct str buf_finish(struct buf *buf, struct arena *arena)
{
    struct str text = str_copy(arena, buf_view(buf));
    buf_free(buf);
    return text;
}

void buf_free(struct buf *buf)
{
    free(buf->bytes);
    *buf = (struct buf){0};
}
