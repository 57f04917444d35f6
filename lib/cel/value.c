#include "cel/value.h"

struct cel_value cel_unknown(struct str reason)
{
    return (struct cel_value){CEL_UNKNOWN, .text = reason};
}

struct cel_value cel_error(struct str reason)
{
    return (struct cel_value){CEL_ERROR, .text = reason};
}

struct cel_value cel_bool(bool boolean)
{
    return (struct cel_value){CEL_BOOL, .boolean = boolean};
}

struct cel_value cel_int(int64_t integer)
{
    return (struct cel_value){CEL_INT, .integer = integer};
}

struct cel_value cel_string(struct str text)
{
    return (struct cel_value){CEL_STRING, .text = text};
}

struct cel_value cel_map(const struct cel_map *map)
{
    return (struct cel_value){CEL_MAP, .map = map};
}

bool cel_is_failure(struct cel_value value)
{
    return value.type == CEL_UNKNOWN || value.type == CEL_ERROR;
}

const struct cel_value *cel_map_find(const struct cel_map *map, struct str key)
{
    FOR_EACH (const struct cel_entry, entry, map->entries)
        if (str_equal(entry->key, key))
            return &entry->value;
    return NULL;
}
