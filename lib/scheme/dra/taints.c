#include "scheme/dra/taints.h"

#include "scheme/dra/api.h"
#include "scheme/dra/match.h"
#include "scheme/dra/pool.h"

static const struct dra_class any_class = {0};

dra_taint_rule_list dra_taint_rules_read(const struct scheme_handle *handle,
                                         const struct dra_classes *classes)
{
    struct arena *arena = handle->arena;
    dra_taint_rule_list rules = {0};
    object_list objects = snapshot_objects(arena, handle->snapshot, DRA_TAINT_RULE_LIST);
    for (size_t i = 0; i < objects.len; i++) {
        const struct doc *spec = doc_get(unstructured_body(arena, objects.items[i]), "spec");
        const struct doc *devices = doc_get(spec, "deviceSelector");
        struct str class_name = doc_text_at(devices, "deviceClassName");
        struct dra_taint_rule rule = {
            .driver = doc_text_at(devices, "driver"),
            .pool = doc_text_at(devices, "pool"),
            .device = doc_text_at(devices, "device"),
            .kind.class = class_name.len ? dra_find_class(classes, class_name) : &any_class,
            .kind.selectors = dra_selectors_read(arena, doc_get(devices, "selectors")),
        };
        if (dra_taint_read(arena, doc_get(spec, "taint"), &rule.taint) && rule.kind.class)
            VEC_PUSH(arena, &rules, rule);
    }
    return rules;
}

static bool is_tolerated(const struct dra_option *option, const struct taint *taint)
{
    FOR_EACH (const struct toleration, toleration, option->tolerations)
        if ((toleration->effect.len == 0 || str_equal(toleration->effect, taint->effect)) &&
            (toleration->key.len == 0 || str_equal(toleration->key, taint->key)) &&
            (str_is(toleration->test, "Exists") || str_equal(toleration->value, taint->value)))
            return true;
    return false;
}

static bool names_device(const struct dra_taint_rule *rule, const struct dra_device *device)
{
    return (rule->pool.len == 0 || str_equal(rule->pool, device->pool->name)) &&
           (rule->device.len == 0 || str_equal(rule->device, device->name)) &&
           (rule->driver.len == 0 || str_equal(rule->driver, device->pool->driver));
}

enum dra_truth dra_tolerates(const struct dra_option *option, const struct dra_device *device,
                             dra_taint_rule_list rules)
{
    FOR_EACH (const struct taint, taint, device->taints)
        if (!is_tolerated(option, taint))
            return DRA_FALSE;
    enum dra_truth truth = DRA_TRUE;
    FOR_EACH (const struct dra_taint_rule, rule, rules) {
        if (!names_device(rule, device) || is_tolerated(option, &rule->taint))
            continue;
        /* A rule passes over a device on which its selector fails. */
        enum dra_truth applies = dra_matches(&rule->kind, device);
        if (applies == DRA_TRUE)
            return DRA_FALSE;
        if (applies == DRA_UNKNOWN)
            truth = DRA_UNKNOWN;
    }
    return truth;
}
