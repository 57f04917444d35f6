#include "kube/page.h"

#include "base/alloc.h"
#include "codec/json_stream.h"
#include "kube/envelope.h"

#include <stdlib.h>

struct list_page {
    struct decoder decoder;
    struct item_type type;
    page_consumer *consumer;
    void *context;

    struct json_stream *json; /* NULL for protobuf */
    struct envelope_stream protobuf;
    bool has_kind, is_list;
    struct page_meta meta;
};

static void set_kind(struct list_page *page, struct str kind)
{
    page->has_kind = true;
    page->is_list = str_strip_suffix(&kind, STR("List")) &&
                    (!kind.len || str_is(kind, item_type_name(page->type)));
}

static bool require_list(const struct list_page *page, struct err *err)
{
    return page->is_list ||
           err_set(err, ERR_DECODE, "the reply is not a %sList", item_type_name(page->type));
}

static bool check_kind(void *context, struct str kind, struct err *err)
{
    set_kind(context, kind);
    return require_list(context, err);
}

static void set_meta(void *context, struct str version, struct str token, uint64_t remaining)
{
    struct list_page *page = context;
    buf_set(&page->meta.version, version.len <= VERSION_MAX_BYTES ? version : STR(""));
    buf_set(&page->meta.continue_token, token);
    page->meta.remaining_count = remaining <= INT32_MAX ? (size_t)remaining : 0;
}

static bool deliver(struct list_page *page, struct decoded_item decoded, struct err *err)
{
    if (!decoded_fits(page->type, &decoded, err))
        return false;
    page->meta.item_count++;
    page->consumer(page->context, &decoded);
    return true;
}

static bool take_protobuf_item(void *context, struct str message, struct err *err)
{
    struct list_page *page = context;
    struct decoded_item decoded;
    return decoder_read_protobuf(&page->decoder, page->type, message, &decoded, err) &&
           deliver(page, decoded, err);
}

static bool take_json_item(void *context, const struct doc *list, const struct doc *item,
                           struct err *err)
{
    (void)list;
    struct list_page *page = context;
    return deliver(page, decoder_read_doc(&page->decoder, page->type, item), err);
}

static bool take_json_list(void *context, const struct doc *list, struct err *err)
{
    struct list_page *page = context;
    const struct doc *items = doc_get(list, "items");
    if (page->has_kind)
        return err_set(err, ERR_DECODE, "a second document follows the first");
    if (items && items->type != DOC_ARRAY)
        return err_set(err, ERR_DECODE, "the items are not a list");
    set_meta(page, doc_text_at(list, "metadata.resourceVersion"),
             doc_text_at(list, "metadata.continue"),
             (uint64_t)doc_int(doc_get(list, "metadata.remainingItemCount")).value);
    set_kind(page, doc_text_at(list, "kind"));
    return true;
}

struct list_page *page_new(const struct read_set *read_set, struct item_type type,
                           struct str content_type, page_consumer *consumer, void *context)
{
    struct list_page *page = xmalloc(sizeof *page);
    *page = (struct list_page){
        .decoder = {.read_set = read_set},
        .type = type,
        .consumer = consumer,
        .context = context,
        .protobuf = {.sink = {check_kind, set_meta, take_protobuf_item, page}},
    };
    if (!envelope_is_protobuf(content_type))
        page->json = json_stream_new((struct list_sink){take_json_item, take_json_list, page});
    return page;
}

bool page_feed(struct list_page *page, struct str chunk, struct err *err)
{
    if (!page->json)
        return envelope_feed(&page->protobuf, chunk, err);
    return json_stream_feed(page->json, chunk, err) || err_wrap(err, "reading the reply");
}

bool page_finish(struct list_page *page, struct err *err)
{
    if (page->json && !json_stream_finish(page->json, err))
        return err_wrap(err, "reading the reply");
    if (!page->json && !envelope_finish(&page->protobuf, err))
        return false;
    return page->has_kind ? require_list(page, err)
                          : err_set(err, ERR_TRUNCATED, "the reply is empty");
}

const struct page_meta *page_meta(const struct list_page *page)
{
    return &page->meta;
}

void page_free(struct list_page *page)
{
    if (!page)
        return;
    json_stream_free(page->json);
    envelope_stream_free(&page->protobuf);
    buf_free(&page->meta.version);
    buf_free(&page->meta.continue_token);
    decoder_free(&page->decoder);
    free(page);
}
