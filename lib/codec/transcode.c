#include "codec/transcode.h"

#include "base/utf8.h"

#include <errno.h>
#include <string.h>

#define BOM "\uFEFF"

static bool start(struct transcoder *transcoder, struct str text, struct err *err)
{
    transcoder->has_started = true;
    bool is_little = str_starts_with(text, STR("\xFF\xFE"));
    if (is_little || str_starts_with(text, STR("\xFE\xFF"))) {
        transcoder->converter = iconv_open("UTF-8", is_little ? "UTF-16LE" : "UTF-16BE");
        transcoder->is_utf16 = (intptr_t)transcoder->converter != -1;
        return transcoder->is_utf16 ||
               err_set(err, ERR_SYSTEM, "this system's iconv lacks UTF-16; save it as UTF-8");
    }
    if (text.len < 2 || (text.ptr[0] == 0) == (text.ptr[1] == 0))
        return true;
    err_record(err, ERR_DECODE, "it looks like UTF-16 with no byte order mark");
    return err_hint(err, "save it as UTF-8, or convert it with: iconv -f UTF-16%s -t UTF-8",
                    text.ptr[0] ? "LE" : "BE");
}

/* Takes all that is held, but for a character that is cut off. Files joined by cat have a BOM each.
 */
static void convert(struct transcoder *transcoder, bool is_end)
{
    struct buf *held = &transcoder->held, *output = &transcoder->output;
    char *in = held->bytes;
    output->len = 0;
    while (held->len) {
        char block[4 * KIB], *out = block;
        size_t room = sizeof block;
        int fault =
            iconv(transcoder->converter, &in, &held->len, &out, &room) == SIZE_MAX ? errno : 0;
        for (char *from = block, *bom; from < out; from = bom ? bom + strlen(BOM) : out) {
            bom = memmem(from, (size_t)(out - from), BOM, strlen(BOM));
            buf_add(output, (struct str){from, (size_t)((bom ? bom : out) - from)});
        }
        if (fault == EINVAL && !is_end)
            break;
        if (fault && fault != E2BIG) {
            size_t unit = MIN(held->len, 2);
            buf_add_text(output, UTF8_REPLACEMENT);
            in += unit;
            held->len -= unit;
        }
    }
    memmove(held->bytes, in, held->len);
}

bool transcode(struct transcoder *transcoder, struct str *chunk, struct err *err)
{
    if (transcoder->has_started && !transcoder->is_utf16)
        return true;
    bool is_end = chunk->len == 0;
    buf_add(&transcoder->held, *chunk);
    *chunk = buf_view(&transcoder->held);
    if (!transcoder->has_started && chunk->len < strlen(BOM) && !is_end) {
        chunk->len = 0;
        return true;
    }
    if (!transcoder->has_started && !start(transcoder, *chunk, err))
        return false;
    if (transcoder->is_utf16) {
        convert(transcoder, is_end);
        *chunk = buf_view(&transcoder->output);
    }
    str_strip_prefix(chunk, STR(BOM));
    return true;
}

void transcoder_free(struct transcoder *transcoder)
{
    if (transcoder->is_utf16)
        iconv_close(transcoder->converter);
    buf_free(&transcoder->held);
    buf_free(&transcoder->output);
}
