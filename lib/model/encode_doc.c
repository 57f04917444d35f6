#include "model/encode_doc.h"

#include "text/timestamp.h"

static struct doc *if_filled(struct doc *container)
{
    return doc_first(container) ? container : NULL;
}

static struct doc *encode_message(struct arena *arena, const struct schema *schema,
                                  const void *object)
{
    struct doc *message = doc_new(arena, DOC_OBJECT);
    encode_doc(arena, schema, object, message);
    return message;
}

static struct doc *encode_messages(struct arena *arena, const struct field *field,
                                   const void *object)
{
    struct doc *array = doc_new(arena, DOC_ARRAY);
    const void *element;
    for (size_t i = 0; (element = field_message_at(field, object, i)); i++)
        doc_append(array, encode_message(arena, field->schema, element));
    return array;
}

/* NULL for a field that decodes the same when it is left out. */
static struct doc *encode_field(struct arena *arena, const struct field *field, const void *object)
{
    const void *member = field_of(field, object);
    const struct str *text = member;
    const int64_t *number = member;
    const bool *is_set = member;
    switch (field->type) {
    case FIELD_TEXT:
        return text->len ? doc_new_string(arena, *text) : NULL;
    case FIELD_INT:
        return *number ? doc_new_amount(arena, amount_of(*number)) : NULL;
    case FIELD_BOOL:
        return *is_set ? doc_new_bool(arena, true) : NULL;
    case FIELD_TIME:
        return *number ? doc_new_string(arena, timestamp_format(arena, *number)) : NULL;
    case FIELD_TEXTS:
        return if_filled(doc_new_strings(arena, *(const str_list *)member));
    case FIELD_TEXT_MAP:
    case FIELD_QUANTITIES:
        return if_filled(doc_new_pairs(arena, *(const pair_list *)member));
    case FIELD_GROUP:
        return if_filled(encode_message(arena, field->schema, object));
    case FIELD_OPTIONAL:
        return *is_set ? encode_message(arena, field->schema, object) : NULL;
    case FIELD_PART:
        return *is_set ? encode_message(arena, field->schema, member) : NULL;
    case FIELD_MESSAGES:
        return if_filled(encode_messages(arena, field, object));
    case FIELD_ANY:
    case FIELD_ANNEX:
        break;
    }
    return NULL;
}

void encode_doc(struct arena *arena, const struct schema *schema, const void *object,
                struct doc *out)
{
    FOR_EACH (const struct field, field, schema->fields) {
        if (field->name.len == 0) {
            const void *inlined = field->type == FIELD_ANNEX ? field_annex(field, object) : object;
            if (field->schema && inlined)
                encode_doc(arena, field->schema, inlined, out);
            continue;
        }
        struct doc *value = encode_field(arena, field, object);
        if (value)
            doc_put_member(out, field->name, value);
    }
}
