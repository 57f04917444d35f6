#include "advice/recipe_text.h"

#include "codec/json_write.h"
#include "codec/yaml_write.h"

static void write_pairs(struct buf *out, int indent, const char *key, pair_list pairs)
{
    if (pairs.len)
        buf_format(out, "%*s%s:\n", indent, "", key);
    FOR_EACH (const struct pair, pair, pairs) {
        buf_format(out, "%*s  ", indent, "");
        yaml_write_string(out, pair->key);
        buf_add_text(out, ": ");
        json_write_string(out, pair->value);
        buf_add_char(out, '\n');
    }
}

static void write_between(struct buf *out, const char *before, struct str text, const char *after)
{
    buf_add_text(out, before);
    yaml_write_string(out, text);
    buf_add_text(out, after);
}

static void write_requirements(struct buf *out, const char *key, expression_list requirements)
{
    if (requirements.len)
        buf_format(out, "        - %s:\n", key);
    FOR_EACH (const struct expression, requirement, requirements) {
        write_between(out, "          - key: ", requirement->key, "\n");
        write_between(out, "            operator: ", requirement->test, "\n            values:\n");
        FOR_EACH (const struct str, value, requirement->values)
            write_between(out, "            - ", *value, "\n");
    }
}

static void write_constraints(struct buf *out, const struct pod_constraints *spec)
{
    write_pairs(out, 2, "nodeSelector", spec->node_selector);
    if (spec->node_affinity.is_set)
        buf_add_text(out, "  affinity:\n"
                          "    nodeAffinity:\n"
                          "      requiredDuringSchedulingIgnoredDuringExecution:\n"
                          "        nodeSelectorTerms:\n");
    FOR_EACH (const struct node_term, term, spec->node_affinity.terms) {
        write_requirements(out, "matchExpressions", term->labels);
        write_requirements(out, "matchFields", term->fields);
    }
    if (spec->tolerations.len)
        buf_add_text(out, "  tolerations:\n");
    FOR_EACH (const struct toleration, toleration, spec->tolerations) {
        write_between(out, "  - {key: ", toleration->key, ", ");
        if (toleration->value.len)
            write_between(out, "value: ", toleration->value, "}\n");
        else
            buf_add_text(out, "operator: Exists}\n");
    }
}

static void write_resources(struct buf *out, const struct pod *pod)
{
    pair_list limits = pod->containers.items[0].limits;
    if (limits.len || pod->claims.len)
        buf_add_text(out, "  containers:\n  - resources:\n");
    write_pairs(out, 6, "limits", limits);
    if (pod->claims.len == 0)
        return;
    const struct pod_claim *claim = pod->claims.items;
    write_between(out, "      claims: [{name: ", claim->name, "}]\n");
    write_between(out, "  resourceClaims: [{name: ", claim->name, ", ");
    write_between(out, "resourceClaimTemplateName: ", claim->template_name, "}]\n");
}

struct str recipe_text(struct arena *arena, struct str object, const struct pod *pod)
{
    struct buf out = {0};
    if (object.len)
        buf_format(&out, "%.*s\n---\n", STR_ARG(str_trim(object)));
    if (pod->meta.labels.len || pod->meta.annotations.len)
        buf_add_text(&out, "metadata:\n");
    write_pairs(&out, 2, "labels", pod->meta.labels);
    write_pairs(&out, 2, "annotations", pod->meta.annotations);
    buf_add_text(&out, "spec:\n");
    if (pod->scheduler_name.len)
        write_between(&out, "  schedulerName: ", pod->scheduler_name, "\n");
    write_resources(&out, pod);
    write_constraints(&out, pod_constraints(pod));
    return buf_finish(&out, arena);
}
