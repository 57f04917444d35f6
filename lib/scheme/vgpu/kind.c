#include "scheme/vgpu/kind.h"

struct pair vgpu_annotation(const struct meta *meta, const char *const *keys)
{
    struct pair found = {0};
    for (; keys && *keys && found.value.len == 0; keys++) {
        found.key = str_from(*keys);
        found.value = pairs_get(meta->annotations, found.key);
    }
    return found;
}

struct str vgpu_offering_resource(const struct vgpu_kind *kind,
                                  const struct vgpu_resources *resources)
{
    return kind->capacity.cores_per_card ? resources->cores : resources->count;
}

bool vgpu_is_registered(const struct gpu_node *node, const struct vgpu_kind *kind)
{
    return node->node && vgpu_annotation(&node->node->meta, kind->register_keys).value.len;
}

bool vgpu_is_in_use(const struct gpu_node *node, const struct vgpu_kind *kind)
{
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        if ((pod->node_name.len || !node->node) &&
            vgpu_annotation(&pod->meta, kind->allocation_keys).value.len)
            return true;
    }
    return false;
}

bool vgpu_is_offered(const struct gpu_node *node, const struct vgpu_plugin *plugin)
{
    struct str resource = vgpu_offering_resource(plugin->kind, &plugin->resources);
    if (node->node && !pairs_find(node->node->capacity, resource))
        resource = plugin->resources.count;
    return !node->node || resource.len == 0 || node_offers(node, resource);
}
