#include "sys/file.h"

#include "codec/text_source.h"
#include "sys/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(struct err *err, int number)
{
    return err_set(err, number == ENOENT ? ERR_ABSENT : ERR_SYSTEM, "%s", strerror(number));
}

/* An inherited descriptor may be non-blocking. */
static bool should_retry(int fd, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    return poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0 || errno == EINTR;
}

bool file_open(struct str path, int *fd, struct err *err)
{
    char terminated[PATH_MAX] = "";
    if (path.len >= sizeof terminated)
        return fail(err, ENAMETOOLONG);
    if (path.len == 0 || memchr(path.ptr, 0, path.len))
        return fail(err, ENOENT);
    memcpy(terminated, path.ptr, path.len);
    *fd = open(terminated, O_RDONLY | O_CLOEXEC);
    return *fd >= 0 || fail(err, errno);
}

bool file_open_pipe(int ends[2], struct err *err)
{
    if (pipe(ends) < 0)
        return fail(err, errno);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

bool file_is_readable_by(const int *fds, size_t count, int64_t until_ms)
{
    struct pollfd polled[FILE_MOST_AWAITED] = {0};
    count = MIN(count, COUNT_OF(polled));
    for (size_t i = 0; i < count; i++)
        polled[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    int ready =
        poll(polled, (nfds_t)count, (int)MAX(MIN(until_ms - clock_monotonic_ms(), INT_MAX), 0));
    return ready > 0 || (ready < 0 && errno != EINTR); /* the read will tell of an error */
}

bool file_read_some(int fd, char *buffer, size_t size, size_t *len, struct err *err)
{
    ssize_t count;
    while ((count = read(fd, buffer, size)) < 0)
        if (!should_retry(fd, POLLIN))
            return fail(err, errno);
    *len = (size_t)count;
    return true;
}

static bool add_within(struct buf *content, struct str chunk, size_t max_bytes, struct err *err)
{
    if (chunk.len > max_bytes - content->len)
        return err_set(err, ERR_LIMIT, "it is larger than %zu MiB", max_bytes / MIB);
    buf_add(content, chunk);
    return true;
}

struct descriptor {
    int fd;
    char chunk[16 * KIB];
};

static bool next_bytes(void *context, struct str *chunk, struct err *err)
{
    struct descriptor *descriptor = context;
    *chunk = (struct str){descriptor->chunk, 0};
    return file_read_some(descriptor->fd, descriptor->chunk, sizeof descriptor->chunk, &chunk->len,
                          err);
}

bool file_read_more(int fd, struct buf *content, size_t max_bytes, bool *is_at_end, struct err *err)
{
    struct descriptor descriptor = {.fd = fd};
    struct str chunk;
    if (!next_bytes(&descriptor, &chunk, err))
        return false;
    *is_at_end = chunk.len == 0;
    return add_within(content, chunk, max_bytes, err);
}

bool file_read_rest(struct arena *arena, int fd, size_t max_bytes, struct str *out, struct err *err)
{
    struct descriptor descriptor = {.fd = fd};
    struct chunk_source text = text_source_open((struct chunk_source){next_bytes, &descriptor});
    struct buf content = {0};
    struct str chunk;
    bool ok;
    do
        ok = text.next(text.context, &chunk, err) && add_within(&content, chunk, max_bytes, err);
    while (ok && chunk.len);
    if (ok)
        *out = str_copy(arena, buf_view(&content));
    buf_free(&content);
    text_source_close(text);
    return ok;
}

bool file_read(struct arena *arena, struct str path, size_t max_bytes, struct str *out,
               struct err *err)
{
    int fd;
    if (!file_open(path, &fd, err))
        return false;
    bool ok = file_read_rest(arena, fd, max_bytes, out, err);
    close(fd);
    return ok;
}

bool file_write(int fd, struct str text, struct err *err)
{
    while (text.len) {
        ssize_t count = write(fd, text.ptr, text.len);
        if (count >= 0)
            text = str_after(text, (size_t)count);
        else if (!should_retry(fd, POLLOUT))
            return errno == EPIPE || fail(err, errno);
    }
    return true;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_same(const char *path, const char *other)
{
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool file_can_be_rewritten(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, W_OK) == 0;
}

bool file_is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && access(path, X_OK) == 0;
}

struct str path_clean(struct arena *arena, struct str path)
{
    bool is_absolute = str_starts_with(path, STR("/"));
    str_list names = str_split(arena, path, '/'), kept = {0};
    FOR_EACH (const struct str, name, names) {
        bool is_up = str_is(*name, "..");
        if (is_up && kept.len && !str_is(kept.items[kept.len - 1], ".."))
            kept.len--;
        else if (name->len && !str_is(*name, ".") && !(is_up && is_absolute))
            VEC_PUSH(arena, &kept, *name);
    }
    path = str_join(arena, kept, "/");
    return is_absolute ? str_format(arena, "/%.*s", STR_ARG(path)) : str_or(path, STR("."));
}

struct str path_beside(struct arena *arena, struct str file, struct str path)
{
    if (path.len == 0 || path.ptr[0] == '/')
        return path;

    struct str folder = str_has_any_of(file, "/") ? file : STR("./");
    str_cut_last(folder, '/', &folder, NULL);
    path = path_clean(arena, str_format(arena, "%.*s/%.*s", STR_ARG(folder), STR_ARG(path)));
    return str_has_any_of(path, "/") ? path : str_format(arena, "./%.*s", STR_ARG(path));
}

struct str path_absolute(struct arena *arena, struct str path)
{
    char folder[PATH_MAX];
    if (!str_starts_with(path, STR("/")) && getcwd(folder, sizeof folder))
        path = str_format(arena, "%s/%.*s", folder, STR_ARG(path));
    return path_clean(arena, path);
}
