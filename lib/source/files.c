#include "source/files.h"

#include "source/demo_data.h"
#include "source/saved.h"
#include "source/usage.h"
#include "sys/clock.h"
#include "sys/file.h"

#include <unistd.h>

struct open_file {
    const struct source_options *options;
    int fd;
    bool is_typed; /* on a terminal, where progress would be in the way */
    struct str name;
    size_t bytes_read;
    char chunk[64 * KIB];
};

static bool next_file_chunk(void *context, struct str *chunk, struct err *err)
{
    struct open_file *file = context;
    *chunk = (struct str){file->chunk, 0};
    for (bool is_readable = file->is_typed; !is_readable;)
        is_readable = file_is_readable_by(
            file->fd, file->options->progress("reading %.*s: %zu MiB", STR_ARG(file->name),
                                              file->bytes_read / MIB));
    if (!file_read_some(file->fd, file->chunk, sizeof file->chunk, &chunk->len, err))
        return false;
    file->bytes_read += chunk->len;
    return true;
}

static bool read_file(const struct source_options *options, struct saved *saved, struct str path,
                      struct err *err)
{
    bool is_stdin = str_is(path, "-");
    struct open_file file = {options, .fd = STDIN_FILENO, .name = is_stdin ? STR("stdin") : path};
    if (!is_stdin && !file_open(path, &file.fd, err))
        return err_wrap(err, "reading %.*s", STR_ARG(path));
    file.is_typed = isatty(file.fd);

    bool ok = saved_read(saved, file.name, (struct chunk_source){next_file_chunk, &file}, err);
    if (!is_stdin)
        close(file.fd);
    return ok;
}

bool read_files(struct arena *arena, const struct source_options *options,
                const struct read_set *read_set, snapshot_set *snapshots, struct err *err)
{
    struct saved saved = {arena, read_set, clock_unix_seconds(), .snapshots = snapshots};
    struct str demo = {(const char *)demo_yaml, demo_yaml_len};
    if (options->demo)
        return saved_read(&saved, STR("the demo"), chunk_source_of(&demo), err) &&
               read_usage_of_files(arena, options, *snapshots, err);

    bool ok = true;
    FOR_EACH (const struct str, path, options->files)
        ok = ok && read_file(options, &saved, *path, err);
    return ok && read_usage_of_files(arena, options, *snapshots, err);
}
