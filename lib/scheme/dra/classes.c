#include "scheme/dra/classes.h"

#include "scheme/dra/api.h"

#define CLASS_RESOURCE_PREFIX "deviceclass.resource.kubernetes.io/"

static int compare_pairs(const void *a, const void *b)
{
    int order = str_compare_items(a, b);
    return order ? order
                 : str_compare(((const struct pair *)a)->value, ((const struct pair *)b)->value);
}

const struct dra_class *dra_find_class(const struct dra_classes *classes, struct str name)
{
    return VEC_FIND(classes->all, &name, str_compare_items);
}

const struct dra_class *dra_class_serving(const struct dra_classes *classes, struct str resource)
{
    const struct pair *served = VEC_FIND(classes->gpu_resources, &resource, str_compare_items);
    if (!served && !str_strip_prefix(&resource, STR(CLASS_RESOURCE_PREFIX)))
        return NULL;
    const struct dra_class *class = dra_find_class(classes, served ? served->value : resource);
    return class && class->is_for_gpus ? class : NULL;
}

dra_selector_list dra_selectors_read(struct arena *arena, const struct doc *selectors)
{
    dra_selector_list list = {0};
    DOC_FOR_EACH (selector, selectors)
        if (list.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &list,
                     dra_selector_parse(arena, doc_text_at(selector, "cel.expression")));
    return list;
}

/* Drivers name their classes after themselves, which tells enough if classes cannot be read. */
static bool is_drivers_class(const struct dra_classes *classes, struct str name)
{
    return str_matches_any(name, classes->vendors->dra_drivers) ||
           str_matches_any(name, classes->vendors->dra_classes);
}

bool dra_is_gpu_class(const struct dra_classes *classes, struct str name)
{
    const struct dra_class *class = dra_find_class(classes, name);
    return class ? class->is_for_gpus : is_drivers_class(classes, name);
}

bool dra_is_gpu_resource(const struct dra_classes *classes, struct str name)
{
    return str_strip_prefix(&name, STR(CLASS_RESOURCE_PREFIX))
               ? dra_is_gpu_class(classes, name)
               : dra_class_serving(classes, name) != NULL;
}

/* With no device to try it on, it is enough that a GPU driver is quoted, other than after "!=". */
static bool selects_gpu_driver(struct arena *scratch, const struct dra_classes *classes,
                               struct str expression)
{
    for (const char *quote = "'\""; *quote; quote++) {
        str_list pieces = str_split(scratch, expression, *quote);
        for (size_t i = 1; i < pieces.len; i += 2)
            if (str_matches_any(pieces.items[i], classes->vendors->dra_drivers) &&
                !str_ends_with(str_trim(pieces.items[i - 1]), STR("!=")))
                return true;
    }
    return false;
}

bool dra_selects_gpus(struct arena *scratch, const struct dra_classes *classes,
                      const struct doc *selectors)
{
    DOC_FOR_EACH (selector, selectors)
        if (selects_gpu_driver(scratch, classes, doc_text_at(selector, "cel.expression")))
            return true;
    return false;
}

static void read_class(struct arena *arena, struct dra_classes *classes, const struct meta *class)
{
    const struct doc *spec = doc_get(unstructured_body(arena, class), "spec");
    bool is_for_gpus = is_drivers_class(classes, class->name) ||
                       dra_selects_gpus(arena, classes, doc_get(spec, "selectors"));
    VEC_PUSH(arena, &classes->all,
             (struct dra_class){class->name, is_for_gpus,
                                dra_selectors_read(arena, doc_get(spec, "selectors")),
                                classes->survey_count++});
    struct str resource = doc_text_at(spec, "extendedResourceName");
    if (is_for_gpus && resource.len)
        VEC_PUSH(arena, &classes->gpu_resources, (struct pair){resource, class->name});
}

struct dra_classes dra_classes_read(const struct scheme_handle *handle)
{
    struct dra_classes classes = {.vendors = handle->vendors};
    object_list objects = snapshot_objects(handle->arena, handle->snapshot, DRA_CLASS_LIST);
    for (size_t i = 0; i < objects.len; i++)
        read_class(handle->arena, &classes, objects.items[i]);
    VEC_SORT(&classes.all, str_compare_items);
    VEC_SORT(&classes.gpu_resources, compare_pairs);
    return classes;
}
