#include "advice/recipe_text.h"

#include "base/doc_merge.h"
#include "codec/yaml_write.h"
#include "model/encode_doc.h"

/* The model does not keep which container uses a claim. A recipe's pod has only one of each. */
static struct doc *container_with_claim(struct arena *arena, const struct pod *pod)
{
    struct doc *root = doc_new(arena, DOC_OBJECT);
    struct doc *resources = doc_put_path(arena, root, "spec.containers[].resources");
    pair_list limits = pod->containers.items[0].limits;
    if (limits.len)
        doc_put(resources, "limits", doc_new_pairs(arena, limits));
    doc_put(doc_put_path(arena, resources, "claims[]"), "name",
            doc_new_string(arena, pod->claims.items[0].name));
    return root;
}

static struct doc *pod_doc(struct arena *arena, const struct pod *pod)
{
    struct pod encoded = *pod;
    if (pod->claims.len || pod->containers.items[0].limits.len == 0)
        encoded.containers.len = 0;
    struct doc *root = doc_new(arena, DOC_OBJECT);
    encode_doc(arena, &pod_schema, &encoded, root);
    return pod->claims.len ? doc_merge(arena, container_with_claim(arena, pod), root) : root;
}

struct str recipe_text(struct arena *arena, const struct doc *object, const struct pod *pod)
{
    struct buf out = {0};
    if (object) {
        yaml_write(&out, object);
        buf_add_text(&out, "---\n");
    }
    yaml_write(&out, pod_doc(arena, pod));
    return buf_finish(&out, arena);
}
