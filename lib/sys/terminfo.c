#include "sys/terminfo.h"

#include "base/arena.h"
#include "sys/file.h"
#include "sys/process.h"

#include <stdlib.h>

void terminfo_offer_bundled(void)
{
    /* Only Linux has this link, and only Linux has the archive. */
    char *executable = realpath("/proc/self/exe", NULL);
    if (!executable)
        return;

    struct arena arena = {0};
    struct str bundled = path_beside(&arena, str_from(executable), STR("lib/terminfo"));
    if (file_exists(bundled.ptr)) {
        struct str others = process_env("TERMINFO_DIRS");
        struct str all = str_format(&arena, "%.*s:%.*s", STR_ARG(others), STR_ARG(bundled));
        setenv("TERMINFO_DIRS", all.ptr, 1);
    }
    arena_free(&arena);
    free(executable);
}
