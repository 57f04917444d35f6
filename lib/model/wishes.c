#include "model/wishes.h"

/* Beyond this, one request for the whole list is the better bargain. */
#define MAX_PARTS_OF_A_LIST 16

static bool covers(struct list_part wide, struct list_part narrow)
{
    return (!wide.namespace.len || str_equal(wide.namespace, narrow.namespace)) &&
           (!wide.name.len || str_equal(wide.name, narrow.name));
}

bool wishes_add(struct wishes *wishes, struct list_part part)
{
    size_t count = 0;
    FOR_EACH (const struct list_part, earlier, wishes->parts) {
        if (earlier->list == part.list && covers(*earlier, part))
            return false;
        count += earlier->list == part.list;
    }
    if (count == MAX_PARTS_OF_A_LIST)
        part = (struct list_part){.list = part.list};
    part.namespace = str_copy(wishes->arena, part.namespace);
    part.name = str_copy(wishes->arena, part.name);
    VEC_PUSH(wishes->arena, &wishes->parts, part);
    return true;
}
