#include "codec/list_sink.h"

bool list_open_items(struct arena *arena, struct doc *list, struct err *err)
{
    size_t count = 0;
    DOC_FOR_EACH (member, list)
        if (++count > LIST_MAX_MEMBERS)
            return err_set(err, ERR_LIMIT, "the list has too many fields before its items");
    doc_put(list, "items", doc_new(arena, DOC_ARRAY));
    return true;
}
