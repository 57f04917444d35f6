/* Shorthand for filling in the objects of a document. */
#ifndef REPORT_BUILDER_H
#define REPORT_BUILDER_H

#include "base/doc.h"
#include "text/units.h"

/* An object under construction. */
struct builder {
    struct arena *arena;
    struct doc *object;
};

struct builder add_object(struct arena *arena, struct doc *array);

void put_text(struct builder to, const char *key, struct str text);
void put_optional(struct builder to, const char *key, struct str text); /* null if empty */
void put_amount(struct builder to, const char *key, struct amount amount);
void put_thousandths(struct builder to, const char *key, struct amount thousandths);
void put_gpus(struct builder to, const char *key, struct amount portion); /* as cards */
void put_count(struct builder to, const char *key, size_t count);
void put_texts(struct builder to, const char *key, str_list texts);
void put_indices(struct builder to, const char *key, index_list indices); /* null if empty */
void put_truth(struct builder to, const char *key, bool is_known, bool value);
struct doc *put_array(struct builder to, const char *key);
struct builder put_object(struct builder to, const char *key);

#endif
