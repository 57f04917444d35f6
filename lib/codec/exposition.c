#include "codec/exposition.h"

static bool is_in_name(char c)
{
    return ascii_is_alphanumeric(c) || c == '_' || c == ':';
}

/* Each take_ function also takes the blanks that follow. */
static struct str take_name(struct str *rest)
{
    struct str name = str_take_while(rest, is_in_name);
    *rest = str_trim(*rest);
    return name;
}

static bool take_mark(struct str *rest, struct str mark)
{
    bool is_there = str_strip_prefix(rest, mark);
    *rest = str_trim(*rest);
    return is_there;
}

static struct str unescape(struct arena *arena, struct str text)
{
    char *bytes = arena_alloc(arena, text.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++) {
        bool is_escaped = text.ptr[i] == '\\';
        i += is_escaped;
        bytes[len++] = (char)(is_escaped && text.ptr[i] == 'n' ? '\n' : text.ptr[i]);
    }
    return (struct str){bytes, len};
}

static bool take_quoted(struct arena *arena, struct str *rest, struct str *text)
{
    if (!str_strip_prefix(rest, STR("\"")))
        return false;
    size_t len = 0;
    while (len < rest->len && rest->ptr[len] != '"')
        len += rest->ptr[len] == '\\' ? 2 : 1;
    if (len >= rest->len)
        return false;
    *text = unescape(arena, str_slice(*rest, 0, len));
    *rest = str_trim(str_after(*rest, len + 1));
    return true;
}

static bool take_labels(struct arena *arena, struct str *rest, pair_list *labels)
{
    if (!take_mark(rest, STR("{")))
        return true;
    while (!take_mark(rest, STR("}"))) {
        struct pair label = {.key = take_name(rest)};
        if ((label.key.len == 0 && !take_quoted(arena, rest, &label.key)) ||
            !take_mark(rest, STR("=")) || !take_quoted(arena, rest, &label.value))
            return false;
        VEC_PUSH(arena, labels, label);
        if (!take_mark(rest, STR(",")) && !str_starts_with(*rest, STR("}")))
            return false;
    }
    return true;
}

/* What follows the value is a timestamp or an exemplar. */
static bool read_line(struct exposition *reader, struct str line, struct err *err)
{
    line = str_trim(line);
    if (line.len == 0 || line.ptr[0] == '#' || str_starts_with(line, STR("{\"")))
        return true; /* the last is a metric with a quoted name */
    struct str metric = take_name(&line);
    if (metric.len && !reader->sink.wants(metric))
        return true;

    pair_list labels = {0};
    double value;
    arena_reset(&reader->scratch);
    if (metric.len == 0 || !take_labels(&reader->scratch, &line, &labels) ||
        !str_to_double(str_take_word(&line), &value))
        return err_set(err, ERR_DECODE, "line %zu is not a sample in Prometheus's text format",
                       reader->line_count);
    return reader->sink.sample(reader->sink.context, metric, labels, value, err);
}

bool exposition_feed(struct exposition *reader, struct str chunk, struct err *err)
{
    while (chunk.len) {
        struct str piece;
        bool is_ended = str_cut(chunk, '\n', &piece, &chunk);
        if (piece.len > EXPOSITION_MAX_LINE_BYTES - reader->line.len)
            return err_set(err, ERR_LIMIT, "line %zu is longer than %zu KiB",
                           reader->line_count + 1, EXPOSITION_MAX_LINE_BYTES / KIB);
        buf_add(&reader->line, piece);
        if (!is_ended)
            break;
        reader->line_count++;
        if (!read_line(reader, buf_view(&reader->line), err))
            return false;
        reader->line.len = 0;
    }
    return true;
}

bool exposition_finish(struct exposition *reader, struct err *err)
{
    struct str rest = str_trim(buf_view(&reader->line));
    return rest.len == 0 || rest.ptr[0] == '#' ||
           err_set(err, ERR_TRUNCATED, "line %zu has no line feed, so it may be cut short",
                   reader->line_count + 1);
}

void exposition_free(struct exposition *reader)
{
    buf_free(&reader->line);
    arena_free(&reader->scratch);
    *reader = (struct exposition){.sink = reader->sink};
}
