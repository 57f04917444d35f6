#include "queue/basket.h"

#include "model/quantity.h"
#include "placement/resources.h"

bool is_unbounded(struct amount amount)
{
    return amount.value >= UNBOUNDED.value / 2;
}

struct amount quota_add(struct amount a, struct amount b)
{
    return amount_min(amount_add(a, b), UNBOUNDED);
}

struct amount quota_times(struct amount each, int64_t count)
{
    struct amount product = amount_or(amount_mul(each, amount_of(count)), UNBOUNDED);
    return each.known ? amount_min(product, UNBOUNDED) : each;
}

struct amount quota_excess(struct amount a, struct amount b)
{
    return amount_max(amount_sub(a, b), amount_of(0));
}

struct amount quota_parse(struct str resource, struct str text)
{
    struct amount whole = quantity_parse(text);
    if (whole.value < 0 || !(whole.known || quantity_is_too_large(text)))
        return AMOUNT_UNKNOWN;
    struct amount amount = resource_is_bytes(resource) ? whole : quantity_parse_milli(text);
    return amount_min(amount_or(amount, UNBOUNDED), UNBOUNDED);
}

struct amount quota_of_pod(const struct pod *pod, struct str resource)
{
    bool is_scaled = str_is(resource, "cpu") || resource_is_bytes(resource);
    return quota_times(pod_request(pod, resource), is_scaled ? 1 : ONE);
}

static struct basket_entry *find(basket amounts, struct str resource)
{
    FOR_EACH (struct basket_entry, entry, amounts)
        if (str_equal(entry->resource, resource))
            return entry;
    return NULL;
}

struct amount basket_get(basket amounts, struct str resource)
{
    const struct basket_entry *entry = find(amounts, resource);
    return entry ? entry->amount : amount_of(0);
}

void basket_add(struct arena *arena, basket *amounts, struct str resource, struct amount more)
{
    struct basket_entry *entry = find(*amounts, resource);
    if (entry)
        entry->amount = quota_add(entry->amount, more);
    else if ((more.value || !more.known) && amounts->len < MAX_POD_RESOURCES)
        VEC_PUSH(arena, amounts, (struct basket_entry){resource, more});
}

void basket_add_all(struct arena *arena, basket *amounts, basket each, int64_t count)
{
    FOR_EACH (const struct basket_entry, entry, each)
        basket_add(arena, amounts, entry->resource, quota_times(entry->amount, count));
}

basket basket_read(struct arena *arena, const struct doc *resources)
{
    basket amounts = {0};
    DOC_FOR_EACH (member, resources)
        basket_add(arena, &amounts, str_copy(arena, member->key),
                   quota_parse(member->key, doc_text(member)));
    return amounts;
}

basket basket_of_pod(struct arena *arena, const struct pod *pod)
{
    basket amounts = {0};
    str_list names = pod_resource_names(arena, pod);
    FOR_EACH (const struct str, name, names)
        basket_add(arena, &amounts, *name, quota_of_pod(pod, *name));
    return amounts;
}
