/* What a claim that is not allocated, or a template, asks for. */
#ifndef SCHEME_DRA_SPEC_H
#define SCHEME_DRA_SPEC_H

#include "scheme/dra/classes.h"

/* What a request asks of one capacity. */
struct dra_wanted {
    struct str name;
    struct amount amount;
};

/* The devices that it covers must all have the attribute, with one value or each with its own. */
struct dra_constraint {
    struct str attribute;
    bool is_distinct;
};

/* So many devices of one kind. */
struct dra_option {
    const struct dra_class *class;
    dra_selector_list selectors;
    int64_t count; /* 0: all that match */
    VEC(struct dra_wanted) capacities;
    VEC(struct toleration) tolerations;
    VEC(const struct dra_constraint *) constraints; /* those that cover it */
    bool is_admin;
    struct str resource; /* the limit that it stands for, if any */
    size_t survey;       /* a number that it shares only with options that match the same devices */
};

/* The alternatives of one request. The first that can be had is taken. */
typedef VEC(struct dra_option) dra_option_list;

struct dra_spec {
    size_t number; /* tells it from the other specs of its snapshot */
    bool is_for_gpus;
    VEC(dra_option_list) requests; /* incomplete, if either of the following is set */
    struct str missing_class;
    bool is_unclear; /* it has something that the API did not have, or too much of it */
};

/* From a claim's spec.devices, of which it borrows nothing. */
NEVER_NULL struct dra_spec *dra_spec_read(struct arena *arena, struct dra_classes *classes,
                                          const struct doc *devices);

#endif
