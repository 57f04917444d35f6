/* Reads one reply to a list request, as protobuf or JSON, whichever the server chose. */
#ifndef KUBE_PAGE_H
#define KUBE_PAGE_H

#include "base/buf.h"
#include "kube/decoder.h"

struct list_page;

/* Is shown each item as soon as it has arrived, and takes over what is kept of it. */
typedef void page_consumer(void *context, const struct decoded_item *item);

struct list_page *page_new(const struct read_set *read_set, struct item_type type,
                           struct str content_type, page_consumer *consumer, void *context);

MUST_CHECK bool page_feed(struct list_page *page, struct str chunk, struct err *err);

/* Fails unless the reply was a whole list of the right kind. */
MUST_CHECK bool page_finish(struct list_page *page, struct err *err);

/* What the reply has told so far. It lives as long as the page. */
struct page_meta {
    struct buf version;        /* the list's resourceVersion; empty if it has none */
    struct buf continue_token; /* empty on the last page */
    size_t item_count;         /* those that were not kept too */
    size_t remaining_count;    /* on later pages; 0 if the server does not say */
};

const struct page_meta *page_meta(const struct list_page *page);

void page_free(struct list_page *page);

#endif
