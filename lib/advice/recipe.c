#include "advice/recipe.h"

#include "base/buf.h"
#include "codec/json_write.h"
#include "placement/resources.h"

static void write_pairs(struct buf *out, int indent, const char *key, pair_list pairs)
{
    if (pairs.len)
        buf_format(out, "%*s%s:\n", indent, "", key);
    FOR_EACH (const struct pair, pair, pairs) {
        buf_format(out, "%*s  %.*s: ", indent, "", STR_ARG(pair->key));
        json_write_string(out, pair->value);
        buf_add_char(out, '\n');
    }
}

static void write_tolerations(struct buf *out, const struct pod *pod)
{
    if (pod->constraints->tolerations.len)
        buf_add_text(out, "  tolerations:\n");
    FOR_EACH (const struct toleration, toleration, pod->constraints->tolerations)
        buf_format(out, "  - {key: %.*s, operator: Exists}\n", STR_ARG(toleration->key));
}

static void write_draft(struct buf *out, const struct draft *draft)
{
    if (draft->labels.len || draft->annotations.len)
        buf_add_text(out, "metadata:\n");
    write_pairs(out, 2, "labels", draft->labels);
    write_pairs(out, 2, "annotations", draft->annotations);
    buf_add_text(out, "spec:\n");
    if (draft->scheduler_name.len)
        buf_format(out, "  schedulerName: %.*s\n", STR_ARG(draft->scheduler_name));
    if (draft->limits.len)
        buf_add_text(out, "  containers:\n  - resources:\n");
    write_pairs(out, 6, "limits", draft->limits);
}

static struct pod *pod_of(struct whatif *whatif, const struct draft *draft, const struct node *node)
{
    struct arena *arena = whatif->arena;
    struct pod *pod = ARENA_NEW(arena, struct pod);
    *pod = (struct pod){
        .meta = {.labels = draft->labels, .annotations = draft->annotations},
        .scheduler_name = draft->scheduler_name,
        .constraints = ARENA_NEW(arena, struct pod_constraints),
    };
    VEC_PUSH(arena, &pod->containers, (struct container){STR("main"), .limits = draft->limits});
    FOR_EACH (const struct taint, taint, node->taints)
        if (resource_is_gpu(&whatif->cluster, taint->key))
            VEC_PUSH(arena, &pod->constraints->tolerations,
                     (struct toleration){taint->key, .test = STR("Exists")});
    return pod;
}

struct recipe recipe_for(struct whatif *whatif, struct node_info *node,
                         const struct gpu_request *wanted)
{
    const struct scheme *scheme = node->scheme->scheme;
    struct draft draft =
        scheme->rule->draft(node->scheme, node_info_cards(node, node->scheme)->node, wanted);
    if (draft.refusal.len)
        return (struct recipe){scheme->name, .refusal = draft.refusal};

    struct pod *pod = pod_of(whatif, &draft, node->node);
    struct buf text = {0};
    if (draft.text.len)
        buf_format(&text, "%.*s\n", STR_ARG(str_trim(draft.text)));
    else
        write_draft(&text, &draft);
    write_tolerations(&text, pod);
    return (struct recipe){scheme->name, buf_finish(&text, whatif->arena), draft.remark, pod,
                           .demand = draft.demand};
}
