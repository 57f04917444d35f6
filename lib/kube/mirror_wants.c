/* Which lists and which pods a mirror needs, going by the objects that it has seen. A node stays
 * wanted while it exists, so one that loses its GPUs for a while costs no further list. */
#include "kube/mirror_job.h"

/* Names of nodes that have gone may pile up to this many, or as many as the cluster has. */
#define LEAST_NAMES_TO_FORGET ((size_t)64)

static void want_side(struct mirror *mirror, const struct needs *needs,
                      const struct api_resource *list)
{
    for (size_t i = 0; i < mirror->tracks.len; i++)
        if (mirror->tracks.items[i]->queue.type.api_resource == list)
            return;
    mirror_add_track(mirror, (struct item_type){KIND_UNSTRUCTURED, list}, needs);
}

static void want_sides(struct mirror *mirror, const struct needs *needs)
{
    FOR_EACH (const struct api_resource, list, needs->api_resources)
        want_side(mirror, needs, list);
}

static bool is_in_plan(const struct mirror *mirror, struct str node_name)
{
    return mirror->plan.node_names.len == 0 || str_list_has(mirror->plan.node_names, node_name);
}

/* Otherwise only marked pods get this far, or all are wanted. */
static bool sifts_pods(const struct mirror *mirror)
{
    return mirror->plan.read_set->is_thorough && !mirror->plan.read_set->wants_all_pods;
}

static void want_node(struct mirror *mirror, struct str name)
{
    if (!sifts_pods(mirror))
        return;
    name = str_set_add(&mirror->wanted_nodes, name);
    if (name.len && mirror->pods->reflector)
        VEC_PUSH(&mirror->wanted_nodes.arena, &mirror->late_nodes, name);
}

void wants_begin(struct mirror *mirror)
{
    FOR_EACH (const struct needs, needs, mirror->plan.read_set->needs)
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            if (list->node_path || needs->always_lists)
                want_side(mirror, needs, list);
}

static bool see_node(struct mirror *mirror, const struct node *node)
{
    if (!is_in_plan(mirror, node->meta.name))
        return false;
    FOR_EACH (const struct needs, needs, mirror->plan.read_set->needs) {
        if (marks_node(&needs->node, node) || marks_node(&needs->node_traces, node)) {
            want_sides(mirror, needs);
            want_node(mirror, node->meta.name);
            mirror->wants_unbound |= needs->charges_unbound_pods;
        }
    }
    return true;
}

static bool see_pod(struct mirror *mirror, const struct pod *pod)
{
    if (pod->node_name.len && !is_in_plan(mirror, pod->node_name))
        return false;
    if (pod->is_non_gpu)
        return !sifts_pods(mirror) || str_set_has(&mirror->wanted_nodes, pod->node_name);
    FOR_EACH (const struct needs, needs, mirror->plan.read_set->needs)
        if (marks_pod(&needs->pod, pod))
            want_sides(mirror, needs);
    return true;
}

static bool see_side(const struct track *track, const struct unstructured *object)
{
    if (track->queue.type.api_resource->node_path) {
        want_sides(track->mirror, track->needs);
        if (is_in_plan(track->mirror, object->node))
            want_node(track->mirror, object->node);
    }
    return true;
}

bool wants_object(void *context, const struct meta *object)
{
    const struct track *track = context;
    enum object_kind kind = track->queue.type.kind;
    return kind == KIND_NODE  ? see_node(track->mirror, (const struct node *)object)
           : kind == KIND_POD ? see_pod(track->mirror, (const struct pod *)object)
                              : see_side(track, (const struct unstructured *)object);
}

static void carry_over(const struct mirror *mirror, struct str name, struct str_set *kept)
{
    if (str_set_has(&mirror->wanted_nodes, name))
        str_set_add(kept, name);
}

void wants_forget_gone_nodes(struct mirror *mirror)
{
    const struct map *nodes = &mirror->snapshot->objects[KIND_NODE];
    const struct map *api_resources = &mirror->snapshot->objects[KIND_UNSTRUCTURED];
    size_t most = nodes->len + api_resources->len;
    if (mirror->late_nodes.len ||
        mirror->wanted_nodes.map.len < most + MAX(most, LEAST_NAMES_TO_FORGET))
        return;

    struct str_set kept = {0};
    size_t cursor = 0;
    for (const struct meta *node; (node = map_next(nodes, &cursor));)
        carry_over(mirror, node->name, &kept);
    cursor = 0;
    for (const struct unstructured *api_resource;
         (api_resource = map_next(api_resources, &cursor));)
        carry_over(mirror, api_resource->node, &kept);
    str_set_free(&mirror->wanted_nodes);
    mirror->wanted_nodes = kept;
    mirror->late_nodes = (str_list){0};
}
