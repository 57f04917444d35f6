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

/* Files joined by cat have a BOM each. */
static void add_without_boms(struct buf *output, struct str text)
{
    struct str before;
    while (str_cut(text, BOM[0], &before, &text)) {
        buf_add(output, before);
        if (!str_strip_prefix(&text, str_after(STR(BOM), 1)))
            buf_add_char(output, BOM[0]);
    }
    buf_add(output, before);
}

/* Takes all that is held, but for a character that is cut off. */
static void convert(struct transcoder *transcoder, bool is_end)
{
    struct buf *held = &transcoder->held, *output = &transcoder->output;
    char *in = held->bytes;
    while (held->len) {
        char block[4 * KIB], *out = block;
        size_t room = sizeof block;
        int fault =
            iconv(transcoder->converter, &in, &held->len, &out, &room) == SIZE_MAX ? errno : 0;
        add_without_boms(output, (struct str){block, sizeof block - room});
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

/* Takes all that is held, but for what may be the start of a BOM. */
static void pass_on(struct transcoder *transcoder, bool is_end)
{
    struct str text = buf_view(&transcoder->held);
    size_t kept = is_end ? 0 : strlen(BOM) - 1;
    while (kept && !str_ends_with(text, (struct str){BOM, kept}))
        kept--;
    add_without_boms(&transcoder->output, str_slice(text, 0, text.len - kept));
    buf_set(&transcoder->held, (struct str){BOM, kept});
}

bool transcode(struct transcoder *transcoder, struct str *chunk, struct err *err)
{
    bool is_end = chunk->len == 0;
    buf_add(&transcoder->held, *chunk);
    chunk->len = transcoder->output.len = 0;
    if (!transcoder->has_started && transcoder->held.len < 2 && !is_end)
        return true;
    if (!transcoder->has_started && !start(transcoder, buf_view(&transcoder->held), err))
        return false;
    if (transcoder->is_utf16)
        convert(transcoder, is_end);
    else
        pass_on(transcoder, is_end);
    *chunk = buf_view(&transcoder->output);
    return true;
}

void transcoder_free(struct transcoder *transcoder)
{
    if (transcoder->is_utf16)
        iconv_close(transcoder->converter);
    buf_free(&transcoder->held);
    buf_free(&transcoder->output);
}
