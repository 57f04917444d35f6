#include "tests/unit/support_properties.h"

#include "account/schemes.h"
#include "base/alloc.h"
#include "codec/json_stream.h"
#include "codec/json_write.h"
#include "codec/saved_text.h"
#include "codec/text_source.h"
#include "codec/yaml.h"
#include "kube/envelope.h"
#include "kube/page.h"
#include "model/kept.h"
#include "source/dump.h"

#include <stdlib.h>
#include <string.h>

size_t dice_roll(struct dice *dice, size_t sides)
{
    dice->state = dice->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(dice->state >> 33) % sides;
}

/* Hands a text out in chunks of random length. Each is a heap block of its own, gone with the next,
 * so that ASan sees a reader that looks past one or holds on to it. */
struct chopper {
    struct str rest;
    size_t longest; /* 0: all at once */
    struct dice dice;
    char *chunk;
};

static bool next_chunk(void *context, struct str *chunk, struct err *err)
{
    (void)err;
    struct chopper *chopper = context;
    size_t len = chopper->longest ? 1 + dice_roll(&chopper->dice, chopper->longest) : SIZE_MAX;
    len = MIN(len, chopper->rest.len);
    free(chopper->chunk);
    chopper->chunk = len ? memcpy(xmalloc(len), chopper->rest.ptr, len) : NULL;
    chopper->rest = str_after(chopper->rest, len);
    *chunk = (struct str){chopper->chunk, len};
    return true;
}

static struct chunk_source chopper_source(struct chopper *chopper)
{
    return (struct chunk_source){next_chunk, chopper};
}

static void chopper_free(struct chopper *chopper)
{
    free(chopper->chunk);
}

struct str read_in_chunks(struct arena *arena, reading *read, struct str text, size_t longest,
                          uint64_t seed)
{
    struct chopper chopper = {.rest = text, .longest = longest, .dice = {seed}};
    struct str outcome = read(arena, chopper_source(&chopper));
    chopper_free(&chopper);
    return outcome;
}

static bool note_tree(struct buf *notes, const char *label, const struct doc *tree)
{
    buf_add_text(notes, label);
    json_write(notes, tree, JSON_ONE_LINE);
    buf_add_char(notes, '\n');
    return true;
}

static bool note_item(void *notes, const struct doc *list, const struct doc *item, struct err *err)
{
    (void)list, (void)err;
    return note_tree(notes, "item ", item);
}

static bool note_document(void *notes, const struct doc *document, struct err *err)
{
    (void)err;
    return note_tree(notes, "document ", document);
}

struct str read_as_json(struct arena *arena, struct chunk_source source)
{
    struct buf notes = {0};
    struct json_stream *stream =
        json_stream_new((struct list_sink){note_item, note_document, &notes});
    struct str chunk;
    struct err err;
    bool ok;
    do
        ok = source.next(source.context, &chunk, &err) && json_stream_feed(stream, chunk, &err);
    while (ok && chunk.len);
    if (!ok || !json_stream_finish(stream, &err))
        buf_format(&notes, "error: %s", err.text);
    json_stream_free(stream);
    return buf_finish(&notes, arena);
}

/* libyaml checks the encoding of all that it has been given so far. So of two faults, the chunks
 * decide which it meets first, and only the failure itself can be compared. */
static struct str notes_or_failure(struct arena *arena, struct buf *notes, bool ok)
{
    struct str text = buf_finish(notes, arena);
    return ok ? text : STR("error");
}

struct str read_as_yaml(struct arena *arena, struct chunk_source source)
{
    struct buf notes = {0};
    struct list_sink sink = {note_item, note_document, &notes};
    return notes_or_failure(arena, &notes, yaml_stream(source, sink, &(struct err){0}));
}

struct str read_as_saved_text(struct arena *arena, struct chunk_source source)
{
    struct buf notes = {0};
    struct list_sink sink = {note_item, note_document, &notes};
    return notes_or_failure(arena, &notes, saved_text_read(source, sink, &(struct err){0}));
}

static struct str read_whole(struct arena *arena, struct chunk_source text)
{
    struct buf notes = {0};
    struct str chunk;
    bool ok;
    while ((ok = text.next(text.context, &chunk, &(struct err){0})) && chunk.len)
        buf_add(&notes, chunk);
    return notes_or_failure(arena, &notes, ok);
}

struct str read_as_dump(struct arena *arena, struct chunk_source source)
{
    struct dump_text dump = {.source = source};
    struct str outcome = read_whole(arena, dump_without_logs(&dump));
    dump_text_free(&dump);
    return outcome;
}

struct str read_as_text(struct arena *arena, struct chunk_source source)
{
    struct chunk_source text = text_source_open(source);
    struct str outcome = read_whole(arena, text);
    text_source_close(text);
    return outcome;
}

static void note_pairs(struct buf *notes, pair_list pairs)
{
    FOR_EACH (const struct pair, pair, pairs)
        buf_format(notes, " %.*s=%.*s", STR_ARG(pair->key), STR_ARG(pair->value));
}

static void note_node(void *notes, const struct decoded_item *item)
{
    struct meta *object = item->kept;
    const struct node *node = (const struct node *)object;
    buf_format(notes, "%.*s at %.*s:", STR_ARG(object->key), STR_ARG(node_address(node)));
    note_pairs(notes, node->capacity);
    buf_add_char(notes, '\n');
    kept_free(object);
}

static void note_pod(void *notes, const struct decoded_item *item)
{
    struct meta *object = item->kept;
    if (!object)
        return;
    const struct pod *pod = (const struct pod *)object;
    buf_format(notes, "%.*s on %.*s:", STR_ARG(object->key), STR_ARG(pod->node_name));
    note_pairs(notes, object->annotations);
    FOR_EACH (const struct container, container, pod->containers)
        note_pairs(notes, container->limits);
    buf_add_char(notes, '\n');
    kept_free(object);
}

static struct str read_page(struct arena *arena, struct chunk_source source, enum object_kind kind,
                            struct str content_type)
{
    struct read_set read_set = schemes_read_set(arena, &(struct scheme_options){0});
    struct buf notes = {0};
    struct list_page *page = page_new(&read_set, (struct item_type){kind, NULL}, content_type,
                                      kind == KIND_NODE ? note_node : note_pod, &notes);
    struct str chunk;
    struct err err;
    bool ok;
    do
        ok = source.next(source.context, &chunk, &err) && page_feed(page, chunk, &err);
    while (ok && chunk.len);

    if (!ok || !page_finish(page, &err))
        buf_format(&notes, "error: %s", err.text);
    else if (page_meta(page)->continue_token.len)
        buf_format(&notes, "%zu more; continue: %.*s", page_meta(page)->remaining_count,
                   STR_ARG(buf_view(&page_meta(page)->continue_token)));
    page_free(page);
    return buf_finish(&notes, arena);
}

struct str read_as_protobuf_nodes(struct arena *arena, struct chunk_source source)
{
    return read_page(arena, source, KIND_NODE, STR(PROTOBUF_CONTENT_TYPE));
}

struct str read_as_protobuf_pods(struct arena *arena, struct chunk_source source)
{
    return read_page(arena, source, KIND_POD, STR(PROTOBUF_CONTENT_TYPE));
}

struct str read_as_json_nodes(struct arena *arena, struct chunk_source source)
{
    return read_page(arena, source, KIND_NODE, STR("application/json"));
}

struct str read_as_json_pods(struct arena *arena, struct chunk_source source)
{
    return read_page(arena, source, KIND_POD, STR("application/json"));
}

static int64_t counted_mib(share_list shares)
{
    int64_t sum = 0;
    FOR_EACH (const struct share, share, shares)
        sum += share->counted.mib.value;
    return sum;
}

static bool rest_is_free(struct measures total, struct measures allocated, struct amount free_mib)
{
    return !free_mib.known || (total.mib.known && allocated.mib.known &&
                               free_mib.value == total.mib.value - allocated.mib.value);
}

bool node_adds_up(const struct gpu_node *node)
{
    int64_t mib = counted_mib(node->unplaced);
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        mib += counted_mib(gpu->shares) + gpu->reserved.mib.value;
        if (!rest_is_free(gpu->total, gpu->allocated, gpu->free_mib))
            return false;
    }
    return (!node->allocated.mib.known || (mib >= 0 && node->allocated.mib.value == mib)) &&
           rest_is_free(node->total, node->allocated, node->free_mib);
}
