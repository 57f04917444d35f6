/* Errors as values. A function that can fail returns false and fills in a struct err; each caller
 * adds what it was doing. The text is raw, so it must be escaped on its way to a terminal, and
 * must never hold a credential. */
#ifndef BASE_ERR_H
#define BASE_ERR_H

#include "base/macros.h"

#include <stdbool.h>

enum err_kind {
    ERR_NONE,
    ERR_USAGE,        /* the command line is wrong */
    ERR_CONFIG,       /* the kubeconfig or a credential is unusable */
    ERR_SYSTEM,       /* a file or a process failed us */
    ERR_DECODE,       /* input is malformed */
    ERR_LIMIT,        /* input is beyond a stated limit */
    ERR_TRUNCATED,    /* input ended early, or its connection broke */
    ERR_UNREACHABLE,  /* no connection came about */
    ERR_TLS,          /* the handshake or the server's certificate is bad */
    ERR_TIMEOUT,      /* the server took too long */
    ERR_UNAUTHORIZED, /* HTTP 401 */
    ERR_FORBIDDEN,    /* HTTP 403 */
    ERR_ABSENT,       /* HTTP 404, or no such file or object */
    ERR_EXPIRED,      /* HTTP 410 */
    ERR_SERVER,       /* any other refusal */
};

/* A plain value with nothing to free. Overlong text is cut. */
struct err {
    enum err_kind kind;
    char text[2048];     /* what was being done, and the cause */
    char hint[1024];     /* what to try; may be empty */
    unsigned quoted_len; /* so many bytes at the end of the text are a server's own words */
    bool has_place;      /* the text names a line already */
};

PRINTF_LIKE(3, 4) void err_record(struct err *err, enum err_kind kind, const char *format, ...);
PRINTF_LIKE(2, 3) void err_prefix(struct err *err, const char *format, ...);
PRINTF_LIKE(2, 3) void err_advise(struct err *err, const char *format, ...);

static inline bool err_failure(void)
{
    return false;
}

/* The same three, yielding false to end a function with. They are macros so that static analysis
 * sees the false. err_set starts an error, err_wrap puts "context: " in front of it, and err_hint
 * says what to try. */
#define err_set(...) (err_record(__VA_ARGS__), err_failure())
#define err_wrap(...) (err_prefix(__VA_ARGS__), err_failure())
#define err_hint(...) (err_advise(__VA_ARGS__), err_failure())

#endif
