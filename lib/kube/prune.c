#include "kube/prune.h"

#include "codec/yaml.h"
#include "codec/yaml_write.h"
#include "model/keep.h"

/* What follows the key on the path, whose first part is a pattern as for str_matches. Returns false
 * if the path leads elsewhere. */
static bool follow(struct str path, struct str key, struct str *rest)
{
    /* This runs for each key and path, and the first byte rules most out. */
    if (key.len && path.ptr[0] != key.ptr[0] && path.ptr[0] != '*')
        return false;
    struct str pattern, head, tail;
    str_cut(path, '/', &pattern, rest);
    if (!str_cut(pattern, '*', &head, &tail))
        return str_equal(key, pattern);
    return str_strip_prefix(&key, head) && str_ends_with(key, tail);
}

static str_list paths_below(struct arena *arena, str_list paths, const struct doc *member)
{
    str_list below = {0};
    FOR_EACH (const struct str, path, paths) {
        struct str rest;
        if (!follow(*path, member->key, &rest))
            continue;
        /* A bare '*' names no field, so none is wrong for having nothing below it. */
        if (rest.len && path->ptr[0] == '*' && !doc_is_container(member))
            continue;
        VEC_PUSH(arena, &below, rest);
    }
    return below;
}

/* Those that hold for this object, each without its WHERE. */
static str_list paths_that_apply(struct arena *arena, str_list paths, const struct doc *object)
{
    str_list applying = {0};
    FOR_EACH (const struct str, path, paths) {
        struct str rest = *path, test, key, value;
        if (str_take_one_of(&rest, "?")) {
            str_cut(rest, '/', &test, &rest);
            str_cut(test, '=', &key, &value);
            if (!str_equal(doc_text(doc_member(object, key)), value))
                continue;
        }
        VEC_PUSH(arena, &applying, rest);
    }
    return applying;
}

/* Text that is no YAML object leaves none, which its reader will refuse as well. */
static struct doc *prune_text(struct arena *arena, const struct read_set *read_set, struct str text,
                              str_list paths)
{
    str_list inner = paths_below(arena, paths, &(struct doc){DOC_OBJECT, .key = STR(YAML_TEXT)});
    struct buf kept = {0};
    const struct doc *root;
    struct err ignored;
    if (inner.len && yaml_parse(arena, text, &root, &ignored) && doc_type(root) == DOC_OBJECT)
        yaml_write(&kept, prune(arena, read_set, root, inner));
    return doc_new_string(arena, buf_finish(&kept, arena));
}

struct doc *prune(struct arena *arena, const struct read_set *read_set, const struct doc *doc,
                  str_list paths)
{
    if (str_list_has(paths, STR("")) || doc->type == DOC_NULL)
        return doc_new_alias(arena, doc);
    /* Any other scalar is of the wrong type, and an empty text lets its reader see that. */
    if (!doc_is_container(doc))
        return prune_text(arena, read_set, doc->text, paths);
    if (str_list_has(paths, STR(POD_TEMPLATE)))
        return keep_template(read_set, doc, arena);

    struct doc *pruned = doc_new(arena, doc->type);
    if (doc->type == DOC_ARRAY) {
        DOC_FOR_EACH (element, doc)
            doc_append(pruned, prune(arena, read_set, element, paths));
        return pruned;
    }
    paths = paths_that_apply(arena, paths, doc);
    DOC_FOR_EACH (member, doc) {
        str_list below = paths_below(arena, paths, member);
        if (below.len)
            doc_put_member(pruned, member->key, prune(arena, read_set, member, below));
    }
    return pruned;
}
