/* Base64, as RFC 4648 has it. Results live in the arena and end in a NUL. */
#ifndef CODEC_BASE64_H
#define CODEC_BASE64_H

#include "base/str.h"

enum base64_form {
    BASE64_STANDARD, /* padded */
    BASE64_URL,      /* '-' and '_', and no padding, as in a JWT */
};

struct str base64_encode(struct arena *arena, struct str bytes);

/* Line breaks are skipped; any other stray byte fails. */
MUST_CHECK bool base64_decode(struct arena *arena, struct str text, enum base64_form form,
                              struct str *out);

#endif
