#include "base/err.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void err_record(struct err *err, enum err_kind kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    (void)vsnprintf(err->text, sizeof err->text, format, args);
    va_end(args);
    err->kind = kind;
    err->has_place = false;
    err->quoted_len = 0;
    err->hint[0] = '\0';
}

void err_prefix(struct err *err, const char *format, ...)
{
    char cause[sizeof err->text];
    memcpy(cause, err->text, sizeof cause);

    /* The context gets half of the room at most, so that it cannot push the cause out. */
    va_list args;
    va_start(args, format);
    (void)vsnprintf(err->text, sizeof err->text / 2, format, args);
    va_end(args);

    size_t used = strlen(err->text);
    size_t room = sizeof err->text - used;
    (void)snprintf(err->text + used, room, ": %.*s", (int)(room - sizeof ": "), cause);
}

void err_advise(struct err *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    (void)vsnprintf(err->hint, sizeof err->hint, format, args);
    va_end(args);
}
