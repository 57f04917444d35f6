/* An answer in sentences. On a terminal they break between words; into a pipe each stays on one
 * line, for grep; in Markdown each is a block. All text is made safe. */
#ifndef RENDER_PROSE_H
#define RENDER_PROSE_H

#include "base/buf.h"
#include "render/look.h"
#include "text/style.h"

/* What a paragraph is to Markdown, which has no use for indents. */
enum paragraph_role {
    ROLE_TEXT,
    ROLE_HEADING,
    ROLE_QUOTE,
    ROLE_ITEM,
    ROLE_CODE, /* never wrapped, since it is there to be copied */
};

struct prose {
    struct buf *out;
    const struct look *look;
    bool names_contexts;
    struct arena arena; /* for text on its way out; the caller frees it */
    enum paragraph_role last_role;
};

struct paragraph {
    size_t indent;   /* of every line */
    struct str lead; /* stands before the first line, in the indent as far as that goes */
    enum style lead_style;
    struct str text;
    enum style style;
    enum paragraph_role role;
};

void prose_write(struct prose *prose, struct paragraph paragraph);

/* How many lines it would take. */
size_t prose_line_count(const struct prose *prose, struct paragraph paragraph);

/* A paragraph with no lead. */
PRINTF_LIKE(4, 5)
void prose_say(struct prose *prose, size_t indent, enum style style, const char *format, ...);
void prose_say_all(struct prose *prose, size_t indent, str_list sentences);

/* Its purpose, and under that its command. Says nothing of an empty one. */
void prose_suggest(struct prose *prose, struct follow_up follow_up);

/* Another program's words, under a line that says whose. */
void prose_quote(struct prose *prose, const char *introduction, struct str words);

/* Why something could not be read. A page goes to others, so there it names no account or server.
 */
struct str prose_reason(struct prose *prose, struct str text);

/* Says nothing if there are no gaps. */
void prose_say_not_checked(struct prose *prose, size_t indent, str_list gaps);

void prose_skip_line(struct prose *prose);

/* "name (context)" if contexts are named, and else the name. */
struct str prose_name(struct prose *prose, struct str context, struct str name);

#endif
