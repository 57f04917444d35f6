#include "source/metrics_files.h"

#include "codec/transcode.h"
#include "codec/yaml.h"
#include "source/demo_data.h"
#include "sys/file.h"

#include <unistd.h>

static bool read_descriptor(int fd, struct exposition *reader, struct err *err)
{
    char chunk[64 * KIB];
    struct transcoder transcoder = {0};
    size_t len = 0;
    bool ok;
    do {
        ok = file_read_some(fd, chunk, sizeof chunk, &len, err);
        struct str text = {chunk, len};
        ok = ok && transcode(&transcoder, &text, err) && exposition_feed(reader, text, err);
    } while (ok && len);
    transcoder_free(&transcoder);
    return ok && exposition_finish(reader, err);
}

static bool read_metrics_file(struct str path, struct usage_record *usage, struct err *err)
{
    bool is_stdin = str_is(path, "-");
    int fd = STDIN_FILENO;
    if (!is_stdin && !file_open(path, &fd, err))
        return false;

    size_t count_before = usage->samples.len;
    struct exposition reader = {.sink = usage_sink(usage)};
    bool ok = read_descriptor(fd, &reader, err);
    exposition_free(&reader);
    if (!is_stdin)
        close(fd);
    return ok &&
           (usage->samples.len > count_before ||
            err_set(err, ERR_DECODE, "it has no GPU metrics of vgpu-monitor or dcgm-exporter"));
}

bool read_metrics_files(str_list paths, struct usage_record *usage, struct err *err)
{
    usage_free(usage);
    usage->is_read = true;
    FOR_EACH (const struct str, path, paths)
        if (!read_metrics_file(*path, usage, err))
            return err_wrap(err, "reading %.*s",
                            STR_ARG(str_is(*path, "-") ? STR("stdin") : *path));
    usage_sort(usage);
    return true;
}

static bool read_demo_node(const struct doc *node, struct usage_record *usage, struct err *err)
{
    struct usage_record found = {0};
    struct exposition reader = {.sink = usage_sink(&found)};
    bool ok = exposition_feed(&reader, doc_text(node), err) &&
              usage_absorb(usage, &found, node->key, err);
    exposition_free(&reader);
    usage_free(&found);
    return ok;
}

bool read_demo_metrics(struct usage_record *usage, struct err *err)
{
    struct arena arena = {0};
    struct str text = {(const char *)demo_metrics_yaml, demo_metrics_yaml_len};
    const struct doc *nodes = NULL;
    bool ok = yaml_parse(&arena, text, &nodes, err);
    usage->is_read = true;
    DOC_FOR_EACH (node, nodes)
        ok = ok && read_demo_node(node, usage, err);
    arena_free(&arena);
    return ok;
}
