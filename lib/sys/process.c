#include "sys/process.h"

#include "base/alloc.h"
#include "sys/clock.h"
#include "sys/file.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define USUAL_TERMINAL_WIDTH 80
#define CALL_OFF_CHECK_MS 20

// NOLINTNEXTLINE(readability-redundant-declaration): only some systems declare it
extern char **environ;

struct str process_env(const char *name)
{
    return str_from(getenv(name));
}

size_t process_terminal_width(int fd)
{
    struct winsize size = {0};
    if (!isatty(fd))
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_TERMINAL_WIDTH;
}

struct str process_find(struct arena *arena, struct str name)
{
    if (str_has_any_of(name, "/"))
        return file_is_program(str_copy(arena, name).ptr) ? name : STR("");
    str_list folders = str_split(arena, process_env("PATH"), ':');
    FOR_EACH (const struct str, folder, folders) {
        struct str file =
            path_clean(arena, str_format(arena, "%.*s/%.*s", STR_ARG(str_or(*folder, STR("."))),
                                         STR_ARG(name)));
        if (file_is_program(file.ptr))
            return file;
    }
    return STR("");
}

static char **make_argv(struct arena *arena, str_list words)
{
    VEC(char *) argv = {0};
    FOR_EACH (const struct str, word, words)
        VEC_PUSH(arena, &argv, (char *)str_copy(arena, *word).ptr);
    VEC_PUSH(arena, &argv, NULL);
    return argv.items;
}

/* Each name goes in once, since programs differ in which of two they take. */
static char **make_environment(struct arena *arena, pair_list added)
{
    str_list entries = {0};
    for (char **entry = environ; *entry; entry++) {
        struct str name;
        str_cut(str_from(*entry), '=', &name, NULL);
        if (!pairs_find(added, name))
            VEC_PUSH(arena, &entries, str_from(*entry));
    }
    FOR_EACH (const struct pair, pair, added)
        if (pairs_find(added, pair->key) == &pair->value)
            str_list_add(arena, &entries, "%.*s=%.*s", STR_ARG(pair->key), STR_ARG(pair->value));
    return make_argv(arena, entries);
}

/* In place of /dev/null, which an empty root lacks. */
static bool open_empty_input(int *fd, struct err *err)
{
    int ends[2];
    if (!file_open_pipe(ends, err))
        return false;
    close(ends[1]);
    *fd = ends[0];
    return true;
}

/* Returns 0 or an error number. */
static int spawn(struct arena *arena, const struct command *command, int empty_fd, int stdout_fd,
                 pid_t *pid)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&files) || posix_spawnattr_init(&attributes))
        die_out_of_memory();
    posix_spawn_file_actions_adddup2(&files, stdout_fd, STDOUT_FILENO);
    if (!command->uses_stdin)
        posix_spawn_file_actions_adddup2(&files, empty_fd, STDIN_FILENO);

    /* We ignore SIGPIPE, and a child would inherit that. */
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    char **argv = make_argv(arena, command->argv);
    int failure = posix_spawnp(pid, argv[0], &files, &attributes, argv,
                               make_environment(arena, command->env));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static bool is_called_off(const struct command *command)
{
    return command->is_called_off && atomic_load(command->is_called_off);
}

static bool read_output(struct arena *arena, const struct command *command, int fd,
                        struct str *output, struct err *err)
{
    struct buf content = {0};
    bool ok = true, is_at_end = false;
    while (ok && !is_at_end && !is_called_off(command))
        if (!command->is_called_off ||
            file_is_readable_by(&fd, 1, clock_monotonic_ms() + CALL_OFF_CHECK_MS))
            ok = file_read_more(fd, &content, command->max_output_bytes, &is_at_end, err);
    *output = buf_finish(&content, arena);
    return ok;
}

/* A program may close its output, and hang all the same. */
static bool wait_for(const struct command *command, pid_t pid, struct err *err)
{
    int status = 0;
    for (pid_t ended = 0; ended != pid;) {
        if (is_called_off(command)) {
            if (!command->must_finish)
                kill(pid, SIGTERM);
            return err_set(err, ERR_SYSTEM, "it was called off");
        }
        ended = waitpid(pid, &status, command->is_called_off ? WNOHANG : 0);
        if (ended < 0 && errno != EINTR)
            return err_set(err, ERR_SYSTEM, "%s", strerror(errno));
        if (ended == 0)
            poll(NULL, 0, CALL_OFF_CHECK_MS);
    }
    if (WIFSIGNALED(status))
        return err_set(err, ERR_SYSTEM, "it was ended by signal %d", WTERMSIG(status));
    if (WEXITSTATUS(status))
        return err_set(err, ERR_SYSTEM, "it failed with exit status %d", WEXITSTATUS(status));
    return true;
}

bool process_run(struct arena *arena, const struct command *command, struct str *output,
                 struct err *err)
{
    int empty, ends[2];
    if (!open_empty_input(&empty, err))
        return false;
    if (!file_open_pipe(ends, err)) {
        close(empty);
        return false;
    }

    pid_t pid;
    int failure = spawn(arena, command, empty, ends[1], &pid);
    close(empty);
    close(ends[1]);
    bool was_read = !failure && read_output(arena, command, ends[0], output, err);
    close(ends[0]);
    if (failure)
        return err_set(err, failure == ENOENT ? ERR_ABSENT : ERR_SYSTEM, "%s", strerror(failure));
    if (was_read)
        return wait_for(command, pid, err);

    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    return err_wrap(err, "reading its output");
}
