#include "model/decode_doc.h"

#include "text/timestamp.h"

struct decoder {
    struct arena *arena;
    enum depth depth;
    struct str *defect;
    bool borrows_defect; /* it is then the document's own key, which tells its place */
};

static bool read_texts(struct arena *arena, const struct doc *array, str_list *texts)
{
    bool ok = array->type == DOC_ARRAY;
    for (const struct doc *element = doc_first(array); ok && element; element = element->next) {
        ok = !doc_is_container(element);
        VEC_PUSH(arena, texts, doc_text(element));
    }
    return ok;
}

static bool read_pairs(struct arena *arena, const struct doc *object, struct str if_null,
                       pair_list *pairs)
{
    if (object->type != DOC_OBJECT)
        return false;
    bool ok = true;
    DOC_FOR_EACH (member, object) {
        struct str value = member->type == DOC_NULL ? if_null : doc_text(member);
        ok = ok && !doc_is_container(member);
        VEC_PUSH(arena, pairs, (struct pair){member->key, value});
    }
    return ok;
}

static bool read_message(const struct decoder *decoder, const struct schema *schema,
                         const struct doc *doc, void *object);

static bool read_messages(const struct decoder *decoder, const struct field *field,
                          const struct doc *array, void *object)
{
    if (array->type != DOC_ARRAY)
        return false;
    bool ok = true;
    DOC_FOR_EACH (element, array)
        ok &= read_message(decoder, field->schema, element,
                           field_add_message(field, object, decoder->arena));
    return ok;
}

static bool read_field(const struct decoder *decoder, const struct field *field,
                       const struct doc *value, void *object)
{
    void *member = field_in(field, object);
    switch (field->type) {
    case FIELD_TEXT:
        *(struct str *)member = doc_text(value);
        return !doc_is_container(value);
    case FIELD_INT:
        *(int64_t *)member = doc_int(value).value;
        return doc_int(value).known;
    case FIELD_BOOL:
        *(bool *)member = doc_is_true(value);
        return value->type == DOC_BOOL;
    case FIELD_ANY:
        *(bool *)member = doc_first(value);
        return true;
    case FIELD_TIME:
        return timestamp_parse(doc_text(value), member);
    case FIELD_TEXTS:
        return read_texts(decoder->arena, value, member);
    case FIELD_TEXT_MAP:
        return read_pairs(decoder->arena, value, STR(""), member);
    case FIELD_QUANTITIES:
        return read_pairs(decoder->arena, value, STR("0"), member);
    case FIELD_GROUP:
        return read_message(decoder, field->schema, value, object);
    case FIELD_OPTIONAL:
        *(bool *)member = true;
        return read_message(decoder, field->schema, value, object);
    case FIELD_PART:
        *(bool *)member = true;
        return read_message(decoder, field->schema, value, member);
    case FIELD_MESSAGES:
        return read_messages(decoder, field, value, object);
    case FIELD_ANNEX:
        return read_message(decoder, field->schema, value,
                            field_open_annex(field, object, decoder->arena));
    }
    return false;
}

/* False if the document is no object at all. */
static bool read_message(const struct decoder *decoder, const struct schema *schema,
                         const struct doc *doc, void *object)
{
    FOR_EACH (const struct field, field, schema->fields) {
        if (field->depth > decoder->depth)
            continue;
        const struct doc *unnamed = field->schema ? doc : NULL;
        const struct doc *value = field->name.len ? doc_member(doc, field->name) : unnamed;
        if (value && !read_field(decoder, field, value, object) && field->name.len)
            *decoder->defect =
                str_or(*decoder->defect, decoder->borrows_defect ? value->key : field->name);
    }
    return doc_type(doc) == DOC_OBJECT;
}

void decode_doc(struct arena *arena, const struct schema *schema, enum depth depth,
                const struct doc *doc, struct meta *object)
{
    read_message(&(struct decoder){arena, depth, .defect = &object->defect}, schema, doc, object);
    if (object->name.len == 0)
        object->defect = str_or(object->defect, STR("name"));
}

bool decode_part(struct arena *arena, const struct schema *schema, const struct doc *doc,
                 void *part)
{
    struct str defect = {0};
    *(bool *)part = doc;
    return !doc || (read_message(&(struct decoder){arena, DEPTH_DETAILS, .defect = &defect}, schema,
                                 doc, part) &&
                    defect.len == 0);
}

struct pod *decode_pod_template(struct arena *arena, const struct doc *template)
{
    struct pod *pod = ARENA_NEW(arena, struct pod);
    read_message(&(struct decoder){arena, DEPTH_DETAILS, &pod->meta.defect, true}, &pod_schema,
                 template, pod);
    return pod;
}
