#include "base/str_set.h"

struct str str_set_add(struct str_set *set, struct str text)
{
    if (str_set_has(set, text))
        return (struct str){0};
    text = str_copy(&set->arena, text);
    map_put(&set->map, text, set);
    return text;
}

bool str_set_has(const struct str_set *set, struct str text)
{
    return map_get(&set->map, text);
}

void str_set_free(struct str_set *set)
{
    map_free(&set->map);
    arena_free(&set->arena);
}
