#include "base/log.h"

void log_line(const struct log *log, enum log_level level, const char *format, ...)
{
    if (log->verbosity < level)
        return;
    struct arena arena = {0};
    va_list args;
    va_start(args, format);
    log->write(str_vformat(&arena, format, args));
    va_end(args);
    arena_free(&arena);
}
