#include "source/files.h"

#include "codec/text_source.h"
#include "source/fleet.h"
#include "source/saved.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/folder.h"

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
        is_readable = file_is_readable_by(&file->fd, 1,
                                          file->options->progress("reading %.*s: %zu MiB",
                                                                  STR_ARG(file->name),
                                                                  file->bytes_read / MIB));
    if (!file_read_some(file->fd, file->chunk, sizeof file->chunk, &chunk->len, err))
        return false;
    file->bytes_read += chunk->len;
    return true;
}

typedef bool file_reader(void *context, struct str name, struct chunk_source source,
                         struct err *err);

static bool read_files(const struct source_options *options, str_list paths, file_reader *reader,
                       void *context, struct err *err)
{
    FOR_EACH (const struct str, path, paths) {
        bool is_stdin = str_is(*path, "-");
        struct open_file file = {options, .fd = STDIN_FILENO,
                                 .name = is_stdin ? STR("stdin") : *path};
        if (!is_stdin && !file_open(*path, &file.fd, err))
            return err_wrap(err, "reading %.*s", STR_ARG(*path));
        file.is_typed = isatty(file.fd);

        struct chunk_source text = text_source_open((struct chunk_source){next_file_chunk, &file});
        bool ok = reader(context, file.name, text, err);
        text_source_close(text);
        if (!is_stdin)
            close(file.fd);
        if (!ok)
            return false;
    }
    return true;
}

static bool read_objects(void *saved, struct str name, struct chunk_source source, struct err *err)
{
    return saved_read(saved, name, source, err);
}

/* A dump's logs end in .txt. */
static bool is_object_file(struct str name)
{
    static const char *const endings[] = {"json", "jsonl", "ndjson", "yaml", "yml"};
    struct str ending;
    if (str_cut_last(name, '.', &name, &ending) && str_equal_ignoring_case(ending, STR("gz")))
        str_cut_last(name, '.', NULL, &ending);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (str_equal_ignoring_case(ending, str_from(endings[i])))
            return true;
    return false;
}

static bool list_object_files(struct arena *arena, str_list given, str_list *paths, struct err *err)
{
    FOR_EACH (const struct str, path, given) {
        size_t count_before = paths->len;
        if (str_is(*path, "-") || !folder_exists(str_copy(arena, *path).ptr))
            VEC_PUSH(arena, paths, *path);
        else if (!folder_list(arena, *path, is_object_file, paths, err))
            return false;
        if (paths->len == count_before)
            return err_set(err, ERR_ABSENT, "reading %.*s: it has no .json, .yaml or .yml file",
                           STR_ARG(*path));
    }
    return true;
}

bool files_include(struct arena *arena, struct str path, const char *file)
{
    str_list paths = {0};
    if (!file_exists(file) ||
        !list_object_files(arena, (str_list){&path, 1}, &paths, &(struct err){0}))
        return false;
    FOR_EACH (const struct str, each, paths)
        if (file_is_same(str_is(*each, "-") ? "/dev/stdin" : str_copy(arena, *each).ptr, file))
            return true;
    return false;
}

bool files_open(struct fleet *fleet, struct err *err)
{
    struct saved saved = {fleet->arena, fleet->read_set, clock_unix_seconds(),
                          .snapshots = fleet->snapshots};
    str_list paths = {0};
    if (!list_object_files(fleet->arena, fleet->options.files, &paths, err) ||
        !read_files(&fleet->options, paths, read_objects, &saved, err))
        return false;
    saved_finish(&saved);
    return true;
}

static bool read_metrics(void *context, struct str name, struct chunk_source source,
                         struct err *err)
{
    struct usage_record *usage = context;
    size_t count_before = usage->samples.len;
    struct exposition reader = {.sink = usage_sink(usage)};
    struct str chunk;
    bool ok;
    do
        ok = source.next(source.context, &chunk, err) && exposition_feed(&reader, chunk, err);
    while (ok && chunk.len);
    ok = ok &&
         (exposition_finish(&reader, err) || err_hint(err, "if it is whole, add one at its end")) &&
         (usage->samples.len > count_before ||
          err_set(err, ERR_DECODE, "it has no GPU metrics of vgpu-monitor or dcgm-exporter"));
    exposition_free(&reader);
    return ok || err_wrap(err, "reading %.*s", STR_ARG(name));
}

bool files_read_metrics(const struct source_options *options, struct usage_record *usage,
                        struct err *err)
{
    usage_free(usage);
    usage->is_read = true;
    bool ok = read_files(options, options->usage.metrics_files, read_metrics, usage, err);
    usage_sort(usage);
    return ok;
}
