#include "tui/held_stderr.h"

#include "sys/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static FILE *held;
static int terminal_fd;

void held_stderr_begin(void)
{
    terminal_fd = isatty(STDERR_FILENO) ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0) : -1;
    if (terminal_fd < 0)
        return;
    held = tmpfile();
    if (held)
        dup2(fileno(held), STDERR_FILENO);
    else
        close(terminal_fd);
}

void held_stderr_end(void)
{
    if (!held)
        return;
    dup2(terminal_fd, STDERR_FILENO);
    close(terminal_fd);

    struct err err;
    char chunk[4 * KIB];
    size_t len;
    lseek(fileno(held), 0, SEEK_SET);
    while (file_read_some(fileno(held), chunk, sizeof chunk, &len, &err) && len)
        if (!file_write(STDERR_FILENO, (struct str){chunk, len}, &err))
            break;
    (void)fclose(held);
    held = NULL;
}
