/* Turns a saved text file into UTF-8 without a BOM, from chunks cut anywhere. It takes UTF-8, and
 * UTF-16 of either byte order, which is what PowerShell's '>' writes. {0} is a fresh transcoder. */
#ifndef CODEC_TRANSCODE_H
#define CODEC_TRANSCODE_H

#include "base/buf.h"

enum encoding {
    ENCODING_UNDECIDED,
    ENCODING_UTF8,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
};

struct transcoder {
    enum encoding encoding;
    struct buf held; /* input that is not enough to go on with */
    struct buf output;
};

/* Returns the text that the chunk completes, valid until the next call; it may be empty. An empty
 * chunk marks the end. Broken UTF-16 becomes U+FFFD. */
struct str transcode(struct transcoder *transcoder, struct str chunk);

void transcoder_free(struct transcoder *transcoder);

#endif
