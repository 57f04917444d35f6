#include "model/schema.h"

static void add_bytes(struct buf *out, const void *bytes, size_t len)
{
    buf_add(out, (struct str){bytes, len});
}

/* As a varint, since most are 0 and many fingerprints are kept. */
static void add_number(struct buf *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        buf_add_char(out, (char)(number | 0x80));
    buf_add_char(out, (char)number);
}

static void add_text(struct buf *out, struct str text)
{
    add_number(out, text.len);
    buf_add(out, text);
}

/* Each element of a list starts with a mark, which tells it from the field's end. */
static void add_field(const struct field *field, const void *object, struct buf *out)
{
    const void *member = field_of(field, object), *element;
    switch (field->type) {
    case FIELD_TEXT:
        add_text(out, *(const struct str *)member);
        break;
    case FIELD_INT:
    case FIELD_TIME:
        add_number(out, (uint64_t) * (const int64_t *)member);
        break;
    case FIELD_BOOL:
    case FIELD_ANY:
        add_bytes(out, member, sizeof(bool));
        break;
    case FIELD_TEXTS:
        FOR_EACH (const struct str, text, *(const str_list *)member) {
            buf_add_char(out, '+');
            add_text(out, *text);
        }
        break;
    case FIELD_TEXT_MAP:
    case FIELD_QUANTITIES:
        FOR_EACH (const struct pair, pair, *(const pair_list *)member) {
            buf_add_char(out, '+');
            add_text(out, pair->key);
            add_text(out, pair->value);
        }
        break;
    case FIELD_OPTIONAL:
        add_bytes(out, member, sizeof(bool));
        schema_fingerprint(field->schema, object, out);
        break;
    case FIELD_PART:
        add_bytes(out, member, sizeof(bool));
        schema_fingerprint(field->schema, member, out);
        break;
    case FIELD_GROUP:
        schema_fingerprint(field->schema, object, out);
        break;
    case FIELD_MESSAGES:
        for (size_t i = 0; (element = field_message_at(field, object, i)); i++) {
            buf_add_char(out, '+');
            schema_fingerprint(field->schema, element, out);
        }
        break;
    case FIELD_ANNEX:
        if (field_annex(field, object)) {
            buf_add_char(out, '+');
            schema_fingerprint(field->schema, field_annex(field, object), out);
        }
        break;
    }
}

void schema_fingerprint(const struct schema *schema, const void *object, struct buf *out)
{
    FOR_EACH (const struct field, field, schema->fields) {
        add_field(field, object, out);
        buf_add_char(out, ';');
    }
}
