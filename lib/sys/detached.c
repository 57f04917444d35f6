#include "sys/detached.h"

#include "base/buf.h"
#include "sys/clock.h"
#include "sys/file.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void be_the_child(struct detached_work work, int output)
{
    /* Outside the terminal's session, not even /dev/tty can be opened. */
    int nothing = open("/dev/null", O_RDWR);
    if (setsid() < 0 || dup2(nothing, STDIN_FILENO) < 0 || dup2(nothing, STDERR_FILENO) < 0 ||
        dup2(output, STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    work.run(work.context);
    _exit(EXIT_SUCCESS);
}

static bool read_in_time(int fd, struct detached_work work, struct buf *output)
{
    int64_t until_ms = clock_monotonic_ms() + work.limit_ms;
    for (bool is_at_end = false; !is_at_end;)
        if (!file_is_readable_by(&fd, 1, until_ms) ||
            !file_read_more(fd, output, work.max_output_bytes, &is_at_end, &(struct err){0}))
            return false;
    return true;
}

struct str detached_run(struct arena *arena, struct detached_work work)
{
    int ends[2];
    if (!file_open_pipe(ends, &(struct err){0}))
        return (struct str){0};
    pid_t pid = fork();
    if (pid == 0)
        be_the_child(work, ends[1]);
    close(ends[1]);

    struct buf output = {0};
    if (pid > 0) {
        if (!read_in_time(ends[0], work, &output)) {
            output.len = 0;
            kill(pid, SIGKILL);
        }
        waitpid(pid, NULL, 0);
    }
    close(ends[0]);
    return buf_finish(&output, arena);
}
