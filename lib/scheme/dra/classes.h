/* DRA's device classes, and which of them stand for GPUs. */
#ifndef SCHEME_DRA_CLASSES_H
#define SCHEME_DRA_CLASSES_H

#include "scheme/dra/selector.h"
#include "scheme/scheme.h"

typedef VEC(const struct dra_selector *) dra_selector_list;

struct dra_class {
    struct str name;
    bool is_for_gpus;
    dra_selector_list selectors;
    size_t survey; /* that of an option that asks for nothing more */
};

struct dra_classes {
    const struct vendors *vendors;
    VEC(struct dra_class) all; /* by name */
    size_t survey_count;       /* how many numbers the classes, and then the specs, have taken */
    pair_list gpu_resources;   /* sorted: an extended resource, and the class that serves it */
};

struct dra_classes dra_classes_read(const struct scheme_handle *handle);

/* These give NULL if there is none. Only a class of GPUs serves a resource. */
const struct dra_class *dra_find_class(const struct dra_classes *classes, struct str name);
const struct dra_class *dra_class_serving(const struct dra_classes *classes, struct str resource);

/* Whether a class or an extended resource stands for GPUs, even if the class is out of sight. */
bool dra_is_gpu_class(const struct dra_classes *classes, struct str name);
bool dra_is_gpu_resource(const struct dra_classes *classes, struct str name);

/* Whether one of the "selectors" of a class or a request names a driver of GPUs. */
bool dra_selects_gpus(struct arena *scratch, const struct dra_classes *classes,
                      const struct doc *selectors);

/* From the "selectors" of a class, a request or a taint rule. */
dra_selector_list dra_selectors_read(struct arena *arena, const struct doc *selectors);

#endif
