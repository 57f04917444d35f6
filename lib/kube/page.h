/* Reads one reply to a list request, as protobuf or JSON, whichever the server chose. */
#ifndef KUBE_PAGE_H
#define KUBE_PAGE_H

#include "base/err.h"
#include "kube/decoder.h"

struct page;

/* Takes over each object that is kept, as soon as it has arrived. */
typedef void page_consumer(void *context, struct meta *object);

struct page *page_new(const struct read_set *read_set, struct item_type type,
                      struct str content_type, page_consumer *consumer, void *context);

MUST_CHECK bool page_feed(struct page *page, struct str chunk, struct err *err);

/* Fails unless the reply was a whole list of the right kind. */
MUST_CHECK bool page_finish(struct page *page, struct err *err);

/* Empty on the last page. It lives as long as the page. */
struct str page_continue_token(const struct page *page);

/* The list's resourceVersion, which lives as long. Empty if it has none. */
struct str page_version(const struct page *page);

/* Those that were not kept too. */
size_t page_item_count(const struct page *page);

void page_free(struct page *page);

#endif
