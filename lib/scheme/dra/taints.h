/* The taints of DRA's devices: those in their slices, and those that DeviceTaintRules add. */
#ifndef SCHEME_DRA_TAINTS_H
#define SCHEME_DRA_TAINTS_H

#include "scheme/dra/spec.h"

struct dra_taint_rule {
    struct str driver, pool, device; /* empty: any */
    struct dra_option kind;          /* its class and selectors */
    struct taint taint;
};

typedef VEC(struct dra_taint_rule) dra_taint_rule_list;

/* Those that can keep a claim off a device. */
dra_taint_rule_list dra_taint_rules_read(const struct scheme_handle *handle,
                                         const struct dra_classes *classes);

/* Unknown if that depends on a rule's selector that is not evaluated. */
enum dra_truth dra_tolerates(const struct dra_option *option, const struct dra_device *device,
                             dra_taint_rule_list rules);

#endif
