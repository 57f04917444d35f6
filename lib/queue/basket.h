/* Amounts of resources, as quotas count them: in thousandths, except that bytes are whole. */
#ifndef QUEUE_BASKET_H
#define QUEUE_BASKET_H

#include "model/object.h"

#define ONE INT64_C(1000)

/* No bound, which is not the same as an unknown one. It survives having real amounts taken off. */
#define UNBOUNDED amount_of(INT64_C(1) << 61)

bool is_unbounded(struct amount amount);

/* These stop at UNBOUNDED, and at 0. */
struct amount quota_add(struct amount a, struct amount b);
struct amount quota_times(struct amount each, int64_t count);
struct amount quota_excess(struct amount a, struct amount b);

/* A quantity. Unknown if it is absent, malformed or negative. */
struct amount quota_parse(struct str resource, struct str text);

struct amount quota_of_pod(const struct pod *pod, struct str resource);

struct basket_entry {
    struct str resource;
    struct amount amount;
};

/* It has no entry for what is 0. */
typedef VEC(struct basket_entry) basket;

struct amount basket_get(basket amounts, struct str resource);
void basket_add(struct arena *arena, basket *amounts, struct str resource, struct amount more);
void basket_add_all(struct arena *arena, basket *amounts, basket each, int64_t count);

/* Of a resource list. It borrows nothing. */
basket basket_read(struct arena *arena, const struct doc *resources);

/* What the pod requests. It borrows the pod's names. */
basket basket_of_pod(struct arena *arena, const struct pod *pod);

#endif
