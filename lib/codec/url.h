/* The parts of a URL, and percent-encoding. */
#ifndef CODEC_URL_H
#define CODEC_URL_H

#include "base/buf.h"
#include "base/str.h"
#include "codec/ip.h"

/* Views into the parsed text; what it lacks is empty. */
struct url {
    struct str scheme;
    struct str userinfo;  /* before an '@': may be a secret */
    struct str authority; /* host and port, as written */
    struct str host;      /* an IPv6 literal without its brackets */
    struct str port;
    struct str path; /* without query, fragment and trailing slashes */
};

/* Fails without a host, and on a bad port, a blank or a control character. */
MUST_CHECK bool url_parse(struct str text, struct url *url);

/* The text without a user and a password, whether or not it has a scheme or can be parsed. */
struct str url_without_userinfo(struct arena *arena, struct str text);

/* The port, or else the usual one of the scheme. */
struct str url_port(const struct url *url);

/* "HOST:PORT", with an IPv6 literal in brackets. It ends in a NUL. */
struct str url_authority(struct arena *arena, struct str host, struct str port);

/* Appends text with all but letters, digits and the bytes of kept percent-encoded. */
void url_escape(struct buf *out, struct str text, const char *kept);

/* Undoes percent-encoding, into the arena. A '%' that starts no escape stays. */
struct str url_unescape(struct arena *arena, struct str text);

/* Appends "?key=value" or "&key=value", whichever the URL so far calls for. */
void url_add_parameter(struct buf *url, const char *key, struct str value);

#endif
