#include "base/doc.h"

#include "base/map.h"

#include <inttypes.h>

#define LAST_LINE ((1U << 30) - 1)

/* Up to so many members, comparing each with each is cheaper than a map. */
#define FEW_MEMBERS 16

enum doc_type doc_type(const struct doc *doc)
{
    return doc ? doc->type : DOC_NULL;
}

bool doc_is_container(const struct doc *doc)
{
    return doc && (doc->type == DOC_ARRAY || doc->type == DOC_OBJECT);
}

const struct doc *doc_first(const struct doc *parent)
{
    return doc_is_container(parent) ? parent->first : NULL;
}

const struct doc *doc_member(const struct doc *object, struct str key)
{
    if (doc_type(object) != DOC_OBJECT)
        return NULL;
    const struct doc *found = NULL;
    DOC_FOR_EACH (member, object)
        if (str_equal(member->key, key))
            found = member;
    return doc_type(found) == DOC_NULL ? NULL : found;
}

const struct doc *doc_get(const struct doc *object, const char *path)
{
    struct str rest = str_from(path);
    for (bool more = true; more;) {
        struct str key;
        more = str_cut(rest, '.', &key, &rest);
        object = doc_member(object, key);
    }
    return object;
}

struct str doc_text(const struct doc *scalar)
{
    return scalar && !doc_is_container(scalar) ? scalar->text : (struct str){0};
}

struct amount doc_int(const struct doc *number)
{
    return doc_type(number) == DOC_NUMBER ? amount_parse(number->text) : AMOUNT_UNKNOWN;
}

bool doc_is_true(const struct doc *doc)
{
    return doc_type(doc) == DOC_BOOL && str_is(doc->text, "true");
}

struct str doc_text_at(const struct doc *object, const char *path)
{
    return doc_text(doc_get(object, path));
}

str_list doc_texts(struct arena *arena, const struct doc *array)
{
    str_list texts = {0};
    DOC_FOR_EACH (element, array)
        VEC_PUSH(arena, &texts, doc_text(element));
    return texts;
}

pair_list doc_pairs(struct arena *arena, const struct doc *object)
{
    pair_list pairs = {0};
    DOC_FOR_EACH (member, object)
        VEC_PUSH(arena, &pairs, (struct pair){member->key, doc_text(member)});
    return pairs;
}

const char *doc_type_name(enum doc_type type)
{
    static const char *const names[] = {
        [DOC_NULL] = "null",        [DOC_BOOL] = "a boolean", [DOC_NUMBER] = "a number",
        [DOC_STRING] = "a string",  [DOC_ARRAY] = "a list",   [DOC_OBJECT] = "an object",
        [DOC_DEFERRED] = "a value",
    };
    return names[type];
}

struct doc *doc_new(struct arena *arena, enum doc_type type)
{
    struct doc *doc = ARENA_NEW(arena, struct doc);
    doc->type = type;
    return doc;
}

struct doc *doc_new_scalar(struct arena *arena, enum doc_type type, struct str text)
{
    struct doc *doc = doc_new(arena, type);
    doc->text = text;
    return doc;
}

struct doc *doc_new_string(struct arena *arena, struct str text)
{
    return doc_new_scalar(arena, DOC_STRING, text);
}

struct doc *doc_new_bool(struct arena *arena, bool value)
{
    return doc_new_scalar(arena, DOC_BOOL, value ? STR("true") : STR("false"));
}

struct doc *doc_new_amount(struct arena *arena, struct amount amount)
{
    if (!amount.known)
        return doc_new(arena, DOC_NULL);
    return doc_new_scalar(arena, DOC_NUMBER, str_format(arena, "%" PRId64, amount.value));
}

struct doc *doc_new_optional(struct arena *arena, struct str text)
{
    return text.len ? doc_new_string(arena, text) : doc_new(arena, DOC_NULL);
}

struct doc *doc_new_strings(struct arena *arena, str_list texts)
{
    struct doc *array = doc_new(arena, DOC_ARRAY);
    FOR_EACH (const struct str, text, texts)
        doc_append(array, doc_new_string(arena, *text));
    return array;
}

struct doc *doc_new_pairs(struct arena *arena, pair_list pairs)
{
    struct doc *object = doc_new(arena, DOC_OBJECT);
    FOR_EACH (const struct pair, pair, pairs)
        doc_put_member(object, pair->key, doc_new_string(arena, pair->value));
    return object;
}

struct doc *doc_new_deferred(struct arena *arena, doc_maker *make, const void *source)
{
    struct doc *doc = doc_new(arena, DOC_DEFERRED);
    doc->make = make;
    doc->source = source;
    return doc;
}

const struct doc *doc_realise(struct arena *scratch, const struct doc *doc)
{
    return doc->type == DOC_DEFERRED ? doc->make(scratch, doc->source) : doc;
}

struct doc *doc_new_alias(struct arena *arena, const struct doc *original)
{
    struct doc *alias = doc_new(arena, original->type);
    *alias = *original;
    alias->next = NULL;
    return alias;
}

struct doc *doc_copy(struct arena *arena, const struct doc *original)
{
    struct doc *copy = doc_is_container(original)
                           ? doc_new(arena, original->type)
                           : doc_new_scalar(arena, original->type, str_copy(arena, original->text));
    copy->line = original->line;
    copy->is_repeated = original->is_repeated;
    DOC_FOR_EACH (child, original)
        doc_put_member(copy, str_copy(arena, child->key), doc_copy(arena, child));
    return copy;
}

void doc_set_line(struct doc *doc, size_t line)
{
    doc->line = line <= LAST_LINE ? line & LAST_LINE : 0;
}

struct doc *doc_append(struct doc *parent, struct doc *child)
{
    if (parent->last)
        parent->last->next = child;
    else
        parent->first = child;
    parent->last = child;
    return child;
}

struct doc *doc_put_member(struct doc *object, struct str key, struct doc *value)
{
    value->key = key;
    return doc_append(object, value);
}

struct doc *doc_put(struct doc *object, const char *key, struct doc *value)
{
    return doc_put_member(object, str_from(key), value);
}

static bool may_have_repeats(const struct doc *object)
{
    size_t count = 0;
    DOC_FOR_EACH (member, object) {
        if (++count > FEW_MEMBERS)
            return true;
        for (const struct doc *other = object->first; other != member; other = other->next)
            if (str_equal(other->key, member->key))
                return true;
    }
    return false;
}

void doc_drop_overridden(struct doc *object)
{
    if (!may_have_repeats(object))
        return;
    struct map last = {0};
    for (struct doc *member = object->first; member; member = member->next) {
        const struct doc *before = map_put(&last, member->key, member);
        member->is_repeated = before && !before->is_merged && !member->is_merged;
    }
    for (struct doc **link = &object->first; *link;) {
        if (map_get(&last, (*link)->key) == *link)
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    map_free(&last);
}

struct doc *doc_put_path(struct arena *arena, struct doc *object, const char *path)
{
    for (struct str rest = str_from(path), key; rest.len;) {
        str_cut(rest, '.', &key, &rest);
        bool is_array = str_strip_suffix(&key, STR("[]"));
        object = doc_put_member(object, key, doc_new(arena, is_array ? DOC_ARRAY : DOC_OBJECT));
        if (is_array)
            object = doc_append(object, doc_new(arena, DOC_OBJECT));
    }
    return object;
}
