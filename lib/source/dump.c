#include "source/dump.h"

/* The marks of kubectl's clusterinfo_dump.go. Both go on with "NAME of pod NAMESPACE/POD ====".
 * The second need not start a line, since a log need not end one. */
#define START_MARK "\n==== START logs for container "
#define END_MARK "==== END logs for container "
#define MARK_MAX_BYTES KIB

/* Every cluster has default, kube-system, kube-public and kube-node-lease, and the last two are
 * not meant for pods. */
#define LEAST_NAMESPACES 4
#define LEAST_WITHOUT_PODS 2

/* An equals sign is rare in objects, and much quicker to find than the whole mark. */
static const char *find_mark(struct str text, struct str mark)
{
    size_t lead = mark.ptr[0] != '=';
    for (struct str rest = str_after(text, lead); str_cut(rest, '=', NULL, &rest);) {
        struct str from = str_after(text, text.len - rest.len - 1 - lead);
        if (str_starts_with(from, mark))
            return from.ptr;
    }
    return NULL;
}

/* Takes all before the mark off the text. Without a mark, it leaves what may be the start of one.
 */
static struct str take_up_to(struct str *text, struct str mark, bool is_at_end)
{
    const char *found = find_mark(*text, mark);
    size_t len = found       ? (size_t)(found - text->ptr)
                 : is_at_end ? text->len
                             : text->len - MIN(text->len, mark.len - 1);
    struct str taken = str_slice(*text, 0, len);
    *text = str_after(*text, len);
    return taken;
}

/* These two return false if they need more input to reach their mark. */
static bool pass_objects(struct dump_text *text, struct str *rest)
{
    buf_add(&text->output, take_up_to(rest, STR(START_MARK), text->is_at_end));
    struct str after = *rest, name;
    if (!str_strip_prefix(&after, STR(START_MARK)))
        return false;
    if (!str_cut(str_slice(after, 0, MARK_MAX_BYTES), '\n', &name, NULL) &&
        name.len < MARK_MAX_BYTES && !text->is_at_end)
        return false;
    buf_add_char(&text->output, '\n');
    buf_add_text(&text->end_mark, END_MARK);
    buf_add(&text->end_mark, str_trim(name));
    *rest = str_after(after, name.len);
    return true;
}

static bool pass_log(struct dump_text *text, struct str *rest)
{
    struct str log = take_up_to(rest, buf_view(&text->end_mark), text->is_at_end);
    while (str_cut(log, '\n', NULL, &log))
        buf_add_char(&text->output, '\n');
    if (!str_strip_prefix(rest, buf_view(&text->end_mark)))
        return false;
    text->end_mark.len = 0;
    return true;
}

static bool next_chunk(void *context, struct str *chunk, struct err *err)
{
    struct dump_text *text = context;
    text->output.len = 0;
    while (text->output.len == 0 && !text->is_at_end) {
        if (!text->source.next(text->source.context, chunk, err))
            return false;
        text->is_at_end = chunk->len == 0;
        buf_add(&text->held, *chunk);
        struct str rest = buf_view(&text->held);
        while (text->end_mark.len ? pass_log(text, &rest) : pass_objects(text, &rest))
            continue;
        if (rest.len)
            memmove(text->held.bytes, rest.ptr, rest.len);
        text->held.len = rest.len;
    }
    *chunk = buf_view(&text->output);
    return !text->is_at_end || text->end_mark.len == 0 ||
           err_set(err, ERR_TRUNCATED, "the dump is cut short in a container's log");
}

struct chunk_source dump_without_logs(struct dump_text *text)
{
    return (struct chunk_source){next_chunk, text};
}

void dump_text_free(struct dump_text *text)
{
    buf_free(&text->held);
    buf_free(&text->end_mark);
    buf_free(&text->output);
}

/* The API server's own Service is always there. */
void dump_note_item(struct dump_tally *tally, const struct doc *item)
{
    const struct doc *metadata = doc_get(item, "metadata");
    tally->has_default |= str_is(doc_text_at(metadata, "name"), "kubernetes") &&
                          str_is(doc_text_at(metadata, "namespace"), "default");
}

/* Hardly anything but a dump saves ReplicationControllers, and it does so for each namespace. */
void dump_note_list(struct dump_tally *tally, struct str item_kind, bool is_empty)
{
    tally->namespaces += str_is(item_kind, "ReplicationController");
    tally->namespaces_without_pods += str_is(item_kind, "Pod") && is_empty;
}

bool dump_lacks_namespaces(const struct dump_tally *tally)
{
    return tally->namespaces &&
           (tally->namespaces < LEAST_NAMESPACES ||
            tally->namespaces_without_pods < LEAST_WITHOUT_PODS || !tally->has_default);
}
