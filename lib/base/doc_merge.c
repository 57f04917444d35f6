#include "base/doc_merge.h"

struct doc *doc_merge(struct arena *arena, const struct doc *base, const struct doc *patch)
{
    if (doc_type(base) != DOC_OBJECT || patch->type != DOC_OBJECT)
        return doc_new_alias(arena, patch);
    struct doc *merged = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, base)
        if (!doc_member(patch, member->key))
            doc_put_member(merged, member->key, doc_new_alias(arena, member));
    DOC_FOR_EACH (member, patch)
        doc_put_member(merged, member->key,
                       doc_merge(arena, doc_member(base, member->key), member));
    return merged;
}

struct doc *doc_with(struct arena *arena, const struct doc *object, const char *key,
                     const struct doc *value)
{
    struct doc *copy = doc_without(arena, object, (const char *[]){key, NULL});
    if (value)
        doc_put(copy, key, doc_new_alias(arena, value));
    return copy;
}

struct doc *doc_without(struct arena *arena, const struct doc *object, const char *const *keys)
{
    struct doc *copy = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, object)
        if (!str_matches_any(member->key, keys))
            doc_put_member(copy, member->key, doc_new_alias(arena, member));
    return copy;
}
