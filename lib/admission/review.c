#include "admission/review.h"

#include "model/gaps.h"

void review_refuse(struct review *review, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    review->refusal = str_or(review->refusal, str_vformat(review->arena, format, args));
    va_end(args);
}

void review_miss(struct review *review, struct str demand)
{
    if (review->writing == WRITTEN_AS_DRAFT)
        VEC_PUSH(review->arena, &review->omissions, demand);
    else
        review->refusal = str_or(review->refusal, demand);
}

const struct doc *review_class(struct review *review, const struct api_resource *list,
                               struct str name)
{
    struct arena *arena = review->arena;
    const struct unstructured *class = snapshot_object(review->snapshot, list->name, STR(""), name);
    if (class)
        return unstructured_body(arena, &class->meta);

    struct list_status status = snapshot_list(review->snapshot, list->name);
    struct str effect = str_format(arena, "%s %.*s is not known", list->kind, STR_ARG(name));
    if (status.state == LIST_READ)
        review_refuse(review, "there is no %s %.*s", list->kind, STR_ARG(name));
    else
        review->doubt =
            str_or(review->doubt, gap_of_list(arena, status, list->resource, effect.ptr));
    return NULL;
}
