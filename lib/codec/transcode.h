/* Turns a saved text file into UTF-8 without a BOM, from chunks cut anywhere. It takes UTF-8, and
 * UTF-16 with a BOM, which is what PowerShell's '>' writes. {0} is a fresh transcoder. */
#ifndef CODEC_TRANSCODE_H
#define CODEC_TRANSCODE_H

#include "base/buf.h"
#include "base/err.h"

#include <iconv.h>

struct transcoder {
    bool has_started, is_utf16;
    iconv_t converter;
    struct buf held; /* input that is not enough to go on with */
    struct buf output;
};

/* Replaces the chunk with the text that it completes, valid until the next call; that may be empty.
 * An empty chunk marks the end. Broken UTF-16 becomes U+FFFD. */
MUST_CHECK bool transcode(struct transcoder *transcoder, struct str *chunk, struct err *err);

void transcoder_free(struct transcoder *transcoder);

#endif
