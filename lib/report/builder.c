#include "report/builder.h"

#include "account/portion.h"
#include "text/units.h"

struct builder add_object(struct arena *arena, struct doc *array)
{
    return (struct builder){arena, doc_append(array, doc_new(arena, DOC_OBJECT))};
}

void put_text(struct builder to, const char *key, struct str text)
{
    doc_put(to.object, key, doc_new_string(to.arena, text));
}

void put_optional(struct builder to, const char *key, struct str text)
{
    doc_put(to.object, key, doc_new_optional(to.arena, text));
}

void put_amount(struct builder to, const char *key, struct amount amount)
{
    doc_put(to.object, key, doc_new_amount(to.arena, amount));
}

void put_thousandths(struct builder to, const char *key, struct amount thousandths)
{
    doc_put(to.object, key,
            thousandths.known
                ? doc_new_scalar(to.arena, DOC_NUMBER, format_thousandths(to.arena, thousandths))
                : doc_new(to.arena, DOC_NULL));
}

void put_gpus(struct builder to, const char *key, struct amount portion)
{
    put_thousandths(to, key, portion_thousandths(portion));
}

void put_count(struct builder to, const char *key, size_t count)
{
    put_amount(to, key, amount_of((int64_t)count));
}

void put_texts(struct builder to, const char *key, str_list texts)
{
    doc_put(to.object, key, doc_new_strings(to.arena, texts));
}

void put_indices(struct builder to, const char *key, index_list indices)
{
    struct doc *array =
        doc_put(to.object, key, doc_new(to.arena, indices.len ? DOC_ARRAY : DOC_NULL));
    FOR_EACH (const int64_t, index, indices)
        doc_append(array, doc_new_amount(to.arena, amount_of(*index)));
}

void put_truth(struct builder to, const char *key, bool is_known, bool value)
{
    doc_put(to.object, key, is_known ? doc_new_bool(to.arena, value) : doc_new(to.arena, DOC_NULL));
}

struct doc *put_array(struct builder to, const char *key)
{
    return doc_put(to.object, key, doc_new(to.arena, DOC_ARRAY));
}

struct builder put_object(struct builder to, const char *key)
{
    return (struct builder){to.arena, doc_put(to.object, key, doc_new(to.arena, DOC_OBJECT))};
}
