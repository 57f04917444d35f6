/* The live view without a terminal: a cluster in a few words, keys, and the frame as text. */
#ifndef TESTS_UNIT_SUPPORT_STAGE_H
#define TESTS_UNIT_SUPPORT_STAGE_H

#include "tui/browser.h"

struct stage {
    struct arena arena;
    snapshot_set snapshots;
    struct answer report;
    struct changes changes;
    struct world world;
    struct browser browser;
    struct canvas canvas;
};

/* Makes this the cluster. It has gpushare objects, with blanks between: NAME/CARDS is a node whose
 * cards have 16 GiB each, NAME=GIB@NODE:CARD a running pod, and NAME=GIB a waiting one. */
void stage_set(struct stage *stage, const char *cluster);

/* The same from what --from would read. */
void stage_load(struct stage *stage, struct str saved);

/* Each byte is a key. */
void stage_type(struct stage *stage, const char *keys);

/* The frame, each line without its last blanks and with a newline. */
struct str stage_draw(struct stage *stage, size_t width, size_t height);

/* The pod of the row at the cursor, or else its NODE or NODE:CARD. */
struct str stage_selected(struct stage *stage);

void stage_free(struct stage *stage);

int use_utf8_locale(void **state);

#endif
