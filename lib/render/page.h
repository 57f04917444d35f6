/* An answer in sentences. On a terminal they break between words; into a pipe each stays on one
 * line, for grep. All text is made safe. */
#ifndef RENDER_PAGE_H
#define RENDER_PAGE_H

#include "base/buf.h"
#include "render/look.h"
#include "text/style.h"

struct page {
    struct buf *out;
    const struct look *look;
    bool names_contexts;
    struct arena arena; /* for text on its way out; the page's maker frees it */
};

struct paragraph {
    size_t indent;   /* of every line */
    struct str lead; /* stands before the first line, in the indent as far as that goes */
    enum style lead_style;
    struct str text;
    enum style style;
};

void page_write(struct page *page, struct paragraph paragraph);

/* A paragraph with no lead. */
PRINTF_LIKE(4, 5)
void page_say(struct page *page, size_t indent, enum style style, const char *format, ...);
void page_say_all(struct page *page, size_t indent, str_list sentences);

/* Says nothing if there are no gaps. */
void page_say_not_checked(struct page *page, size_t indent, str_list gaps);

void page_skip_line(struct page *page);

/* "name (context)" if contexts are named, and else the name. */
struct str page_name(struct page *page, struct str context, struct str name);

#endif
