#include "codec/yaml.h"

#include "base/alloc.h"
#include "base/map.h"
#include "codec/json.h"
#include "codec/position.h"
#include "codec/yaml_plain.h"

#include <string.h>
#include <yaml.h>

/* Each item of a list may be within the limits, and yet stand for megabytes through one alias. So
 * all that the aliases stand for has to keep in proportion to the input. */
#define FREE_EXPANSION_BYTES (64 * MIB)
#define EXPANSION_PER_BYTE 200

struct anchor {
    const struct doc *doc;
    size_t values, bytes; /* with its own aliases written out */
    unsigned height;
};

struct loader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct err *err;

    struct chunk_source source; /* without one, chunk is all the input */
    struct str chunk;
    bool source_failed;
    size_t unparsed_bytes; /* read since the last event */
    uint64_t read_bytes, expanded_bytes;

    const struct list_sink *sink; /* NULL: items stay in the tree */
    struct arena *arena;          /* of the document, or of the item being read */
    struct arena item_arena;
    struct map anchors;
    size_t anchors_defined;
    bool is_appended; /* the event is the first key of a document that had no "---" */

    size_t values, bytes; /* of the object being read */
    unsigned deepest;
};

static bool locate(struct err *err, yaml_mark_t mark)
{
    position_wrap(err, (struct position){mark.line + 1, mark.column + 1});
    return false;
}

static bool fail(struct loader *loader, enum err_kind kind, const char *problem)
{
    err_record(loader->err, kind, "%s", problem);
    return locate(loader->err, loader->event.start_mark);
}

static bool refill(struct loader *loader)
{
    /* libyaml would buffer one endless scalar whole before it yields an event. */
    if (loader->unparsed_bytes > DOC_MAX_BYTES) {
        err_record(loader->err, ERR_LIMIT, "a value is larger than %zu MiB", DOC_MAX_BYTES / MIB);
        return locate(loader->err, loader->parser.mark);
    }
    return loader->chunk.len || !loader->source.next ||
           loader->source.next(loader->source.context, &loader->chunk, loader->err);
}

static int read_input(void *context, unsigned char *buffer, size_t room, size_t *len)
{
    struct loader *loader = context;
    loader->source_failed = !refill(loader);
    *len = loader->source_failed ? 0 : MIN(room, loader->chunk.len);
    if (*len)
        memcpy(buffer, loader->chunk.ptr, *len);
    loader->chunk = str_after(loader->chunk, *len);
    loader->unparsed_bytes += *len;
    loader->read_bytes += *len;
    return !loader->source_failed;
}

static bool next_event(struct loader *loader)
{
    const yaml_parser_t *parser = &loader->parser;
    yaml_event_delete(&loader->event);
    loader->unparsed_bytes = 0;
    if (yaml_parser_parse(&loader->parser, &loader->event))
        return true;
    if (parser->error == YAML_MEMORY_ERROR)
        die_out_of_memory();
    if (loader->source_failed)
        return false;

    err_record(loader->err, ERR_DECODE, "not valid YAML: %s", parser->problem);
    if (parser->error == YAML_READER_ERROR && parser->problem_value == 0)
        err_advise(loader->err, "if it is UTF-16 with no byte order mark, save it as UTF-8");
    if (parser->error == YAML_READER_ERROR)
        return err_wrap(loader->err, "byte %zu", parser->problem_offset + 1);
    return locate(loader->err, parser->problem_mark);
}

static bool count(struct loader *loader, size_t values, size_t bytes, unsigned depth)
{
    loader->values += values;
    loader->bytes += bytes;
    loader->deepest = MAX(loader->deepest, depth);
    if (depth > DOC_MAX_DEPTH)
        return fail(loader, ERR_LIMIT, "the value is nested too deeply");
    if (loader->values > DOC_MAX_VALUES)
        return fail(loader, ERR_LIMIT, "the object has too many values");
    if (loader->bytes > DOC_MAX_BYTES)
        return fail(loader, ERR_LIMIT, "the object is too large");
    return true;
}

static struct str scalar_text(const yaml_event_t *event)
{
    return (struct str){(const char *)event->data.scalar.value, event->data.scalar.length};
}

static struct doc *make_scalar(struct loader *loader)
{
    const yaml_event_t *event = &loader->event;
    struct str text = scalar_text(event);
    struct str tag = str_from((const char *)event->data.scalar.tag);
    bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    enum doc_type type =
        is_plain && !str_is(tag, YAML_STR_TAG) ? yaml_plain_type(text) : DOC_STRING;

    if (type == DOC_NULL)
        return doc_new(loader->arena, DOC_NULL);
    if (type == DOC_BOOL)
        return doc_new_bool(loader->arena, yaml_plain_is_true(text));
    return doc_new_scalar(loader->arena, type, str_copy(loader->arena, text));
}

static bool load_value(struct loader *loader, unsigned depth, struct doc **out);

static bool load_alias(struct loader *loader, unsigned depth, struct doc **out)
{
    struct str name = str_from((const char *)loader->event.data.alias.anchor);
    const struct anchor *anchor = map_get(&loader->anchors, name);
    if (!anchor)
        return fail(loader, ERR_DECODE, "the alias names no anchor that is complete by then");
    loader->expanded_bytes += anchor->bytes + anchor->values * sizeof(struct doc);
    if (loader->expanded_bytes > FREE_EXPANSION_BYTES + EXPANSION_PER_BYTE * loader->read_bytes)
        return fail(loader, ERR_LIMIT, "the aliases expand too far");
    *out = doc_new_alias(loader->arena, anchor->doc);
    return count(loader, anchor->values, anchor->bytes, depth + anchor->height);
}

/* Calls load for each element, up to the event that ends them. */
static bool load_each(struct loader *loader, unsigned depth, struct doc *parent,
                      bool (*load)(struct loader *, unsigned depth, struct doc *parent))
{
    while (next_event(loader)) {
        if (loader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!load(loader, depth, parent))
            return false;
    }
    return false;
}

static bool load_element(struct loader *loader, unsigned depth, struct doc *array)
{
    struct doc *element;
    return load_value(loader, depth + 1, &element) && doc_append(array, element);
}

static bool stream_item(struct loader *loader, unsigned depth, struct doc *list)
{
    struct arena *document_arena = loader->arena;
    size_t values = loader->values, bytes = loader->bytes, anchors = loader->anchors_defined;
    yaml_mark_t start = loader->event.start_mark;

    struct doc *item;
    loader->arena = &loader->item_arena;
    bool ok = load_value(loader, depth + 1, &item) &&
              (loader->sink->item(loader->sink->context, list, item, loader->err) ||
               locate(loader->err, start));
    loader->arena = document_arena;

    /* Later items may refer to an anchor, so an item with one has to stay. */
    if (loader->anchors_defined != anchors)
        arena_absorb(document_arena, &loader->item_arena);
    arena_reset(&loader->item_arena);
    loader->values = values;
    loader->bytes = bytes;
    return ok;
}

static bool stream_items(struct loader *loader, struct doc *list)
{
    if (!list_open_items(loader->arena, list, loader->err))
        return locate(loader->err, loader->event.start_mark);
    doc_set_line(list->last, loader->event.start_mark.line + 1);
    return load_each(loader, 0, list, stream_item);
}

/* The last member of a name wins. So, as in kubectl, a merge overrides the keys before it and
 * yields to those after it, and of several merged objects the first wins. */
static bool merge(struct loader *loader, struct doc *object, const struct doc *source)
{
    VEC(const struct doc *) sources = {0};
    if (source->type == DOC_ARRAY) {
        DOC_FOR_EACH (element, source)
            VEC_PUSH(loader->arena, &sources, element);
    } else {
        VEC_PUSH(loader->arena, &sources, source);
    }
    for (size_t i = sources.len; i-- > 0;) {
        if (sources.items[i]->type != DOC_OBJECT)
            return fail(loader, ERR_DECODE, "'<<' takes an object or a list of objects");
        DOC_FOR_EACH (member, sources.items[i]) {
            if (!count(loader, 1, 0, 0))
                return false;
            doc_append(object, doc_new_alias(loader->arena, member))->is_merged = true;
        }
    }
    return true;
}

static bool load_member(struct loader *loader, unsigned depth, struct doc *object)
{
    const yaml_event_t *event = &loader->event;
    size_t line = event->start_mark.line + 1;
    struct str key = str_copy(loader->arena, scalar_text(event));
    bool is_merge = str_is(key, "<<") && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (!count(loader, 0, key.len, depth) || !next_event(loader))
        return false;

    if (loader->sink && depth == 0 && str_is(key, "items") &&
        event->type == YAML_SEQUENCE_START_EVENT)
        return stream_items(loader, object);

    struct doc *value;
    if (!load_value(loader, depth + 1, &value))
        return false;
    if (is_merge)
        return merge(loader, object, value);
    doc_set_line(doc_put_member(object, key, value), line);
    return true;
}

/* What ">>" or cat makes of two files is one mapping. Where the second begins is certain only if
 * both open with the same key, as all that kubectl writes does. */
static bool starts_next_object(const struct doc *object, struct str key)
{
    return object->first && !object->first->is_merged && str_equal(key, object->first->key) &&
           (str_is(key, "apiVersion") || str_is(key, "kind"));
}

/* Starts on the first key, and stops on the mapping's end or on the key that starts the next. */
static bool load_members(struct loader *loader, unsigned depth, struct doc *object)
{
    const yaml_event_t *event = &loader->event;
    while (event->type != YAML_MAPPING_END_EVENT) {
        if (event->type != YAML_SCALAR_EVENT)
            return fail(loader, ERR_DECODE, "a key must be plain text");
        loader->is_appended =
            loader->sink && depth == 0 && starts_next_object(object, scalar_text(event));
        if (loader->is_appended)
            break;
        if (!load_member(loader, depth, object) || !next_event(loader))
            return false;
    }
    doc_drop_overridden(object);
    return true;
}

static bool load_content(struct loader *loader, unsigned depth, struct doc **out)
{
    if (loader->event.type == YAML_SCALAR_EVENT) {
        *out = make_scalar(loader);
        doc_set_line(*out, loader->event.start_mark.line + 1);
        return count(loader, 1, scalar_text(&loader->event).len, depth);
    }
    bool is_sequence = loader->event.type == YAML_SEQUENCE_START_EVENT;
    bool is_streamed = is_sequence && loader->sink && depth == 0;
    *out = doc_new(loader->arena, is_sequence && !is_streamed ? DOC_ARRAY : DOC_OBJECT);
    doc_set_line(*out, loader->event.start_mark.line + 1);
    if (!count(loader, 1, 0, depth))
        return false;
    if (is_streamed)
        return stream_items(loader, *out);
    if (is_sequence)
        return load_each(loader, depth, *out, load_element);
    return next_event(loader) && load_members(loader, depth, *out);
}

static struct str anchor_name(const yaml_event_t *event)
{
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_SEQUENCE_START_EVENT
                                  ? event->data.sequence_start.anchor
                                  : event->data.mapping_start.anchor;
    return str_from((const char *)name);
}

/* Reads the value that starts at the current event, and stops on its last event. */
static bool load_value(struct loader *loader, unsigned depth, struct doc **out)
{
    if (loader->event.type == YAML_ALIAS_EVENT)
        return load_alias(loader, depth, out);
    struct str name = anchor_name(&loader->event);
    if (name.len == 0)
        return load_content(loader, depth, out);

    if (++loader->anchors_defined > YAML_MAX_ANCHORS)
        return fail(loader, ERR_LIMIT, "the document has too many anchors");
    name = str_copy(loader->arena, name);
    size_t values = loader->values, bytes = loader->bytes;
    unsigned deepest = loader->deepest;
    loader->deepest = depth;
    if (!load_content(loader, depth, out))
        return false;

    /* Only now is the anchor known, so no alias can point at its own parent. */
    struct anchor *anchor = ARENA_NEW(loader->arena, struct anchor);
    *anchor = (struct anchor){*out, loader->values - values, loader->bytes - bytes,
                              loader->deepest - depth};
    map_put(&loader->anchors, name, anchor);
    loader->deepest = MAX(loader->deepest, deepest);
    return true;
}

static bool load_appended(struct loader *loader, struct doc **out)
{
    *out = doc_new(loader->arena, DOC_OBJECT);
    doc_set_line(*out, loader->event.start_mark.line + 1);
    return load_members(loader, 0, *out);
}

/* Leaves *out NULL at the end of the input. */
static bool load_document(struct loader *loader, struct doc **out, yaml_mark_t *start)
{
    *out = NULL;
    map_free(&loader->anchors);
    loader->values = loader->bytes = loader->anchors_defined = 0;
    for (bool is_inside = loader->is_appended; !is_inside;) {
        is_inside = loader->event.type == YAML_DOCUMENT_START_EVENT;
        if (!next_event(loader))
            return false;
        if (loader->event.type == YAML_STREAM_END_EVENT)
            return true;
    }
    *start = loader->event.start_mark;
    bool ok = loader->is_appended ? load_appended(loader, out) : load_value(loader, 0, out);
    return ok && (loader->is_appended || next_event(loader));
}

static void loader_open(struct loader *loader)
{
    if (!yaml_parser_initialize(&loader->parser))
        die_out_of_memory();
    yaml_parser_set_input(&loader->parser, read_input, loader);
}

static void loader_close(struct loader *loader)
{
    yaml_event_delete(&loader->event);
    yaml_parser_delete(&loader->parser);
    map_free(&loader->anchors);
    arena_free(&loader->item_arena);
}

bool yaml_parse(struct arena *arena, struct str text, const struct doc **out, struct err *err)
{
    /* libyaml refuses some valid JSON, such as escaped surrogates and long keys. */
    *out = json_try_parse(arena, text);
    if (*out)
        return true;

    struct loader loader = {.err = err, .chunk = text, .arena = arena};
    struct doc *document;
    yaml_mark_t start;
    loader_open(&loader);
    bool ok = load_document(&loader, &document, &start);
    loader_close(&loader);
    *out = document;
    return ok;
}

bool yaml_stream(struct chunk_source source, struct list_sink sink, struct err *err)
{
    struct arena arena = {0};
    struct loader loader = {.err = err, .source = source, .sink = &sink, .arena = &arena};
    loader_open(&loader);

    bool ok;
    struct doc *document;
    do {
        yaml_mark_t start = {0};
        arena_reset(&arena);
        ok = load_document(&loader, &document, &start);
        if (ok && doc_type(document) != DOC_NULL)
            ok = sink.document(sink.context, document, err) || locate(err, start);
    } while (ok && document);

    loader_close(&loader);
    arena_free(&arena);
    return ok;
}
