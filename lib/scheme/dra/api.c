#include "scheme/dra/api.h"

#include "model/quantity.h"

#define STANDARD_DOMAIN "resource.kubernetes.io"

struct str dra_device_id(struct arena *arena, struct str driver, struct str pool, struct str name)
{
    return str_join(arena, (str_list){(struct str[]){driver, pool, name}, 3}, "/");
}

struct str dra_plain_name(struct str key, struct str driver)
{
    struct str domain, name;
    bool is_ours = str_cut(key, '/', &domain, &name) &&
                   (str_equal(domain, driver) || str_is(domain, STANDARD_DOMAIN));
    return is_ours ? name : key;
}

const struct doc *dra_member(const struct doc *map, struct str driver, struct str name)
{
    DOC_FOR_EACH (member, map)
        if (str_equal(dra_plain_name(member->key, driver), name))
            return member;
    return NULL;
}

bool dra_taint_read(struct arena *arena, const struct doc *doc, struct taint *taint)
{
    *taint = (struct taint){str_copy(arena, doc_text_at(doc, "key")),
                            str_copy(arena, doc_text_at(doc, "value")),
                            str_copy(arena, doc_text_at(doc, "effect"))};
    return str_is(taint->effect, "NoSchedule") || str_is(taint->effect, "NoExecute");
}

struct amount dra_quantity(const struct doc *quantity)
{
    struct amount amount = quantity_parse(doc_text(quantity));
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}
