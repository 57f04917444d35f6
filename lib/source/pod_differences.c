#include "source/pod_differences.h"

static const struct pod *pod_on(const struct snapshot *snapshot, struct str key,
                                struct str node_name)
{
    const struct pod *pod = map_get(&snapshot->objects[KIND_POD], key);
    return pod && str_equal(pod->node_name, node_name) ? pod : NULL;
}

/* The first annotation of some that others lack, or have with another value. */
static const struct pair *first_unmatched(pair_list some, pair_list others)
{
    struct map values = {0};
    const struct pair *unmatched = NULL;
    FOR_EACH (struct pair, other, others)
        map_put(&values, other->key, &other->value);
    FOR_EACH (const struct pair, one, some) {
        const struct str *value = map_get(&values, one->key);
        if (!unmatched && (!value || !str_equal(*value, one->value)))
            unmatched = one;
    }
    map_free(&values);
    return unmatched;
}

static struct str contrast(struct arena *arena, struct str what, struct str at_kubelet,
                           struct str at_server)
{
    return str_format(arena, "its %.*s is \"%.*s\" at the kubelet, and \"%.*s\" at the API server",
                      STR_ARG(what), STR_ARG(at_kubelet), STR_ARG(at_server));
}

/* Only the annotations that some scheme reads were kept, and those say which card a pod holds. */
static struct str difference(struct arena *arena, const struct pod *kubelet,
                             const struct pod *server)
{
    if (!server)
        return STR(
            "the kubelet has it, while the API server has it finished, elsewhere or not at all");
    pair_list ours = kubelet->meta.annotations, theirs = server->meta.annotations;
    const struct pair *annotation = first_unmatched(ours, theirs);
    if (!annotation)
        annotation = first_unmatched(theirs, ours);
    if (annotation)
        return contrast(arena, annotation->key, pairs_get(ours, annotation->key),
                        pairs_get(theirs, annotation->key));
    if (!str_equal(pod_state(kubelet), pod_state(server)))
        return contrast(arena, STR("state"), pod_state(kubelet), pod_state(server));
    return (struct str){0};
}

static void add(struct arena *arena, str_list *sentences, const struct pod *pod, struct str text)
{
    if (text.len)
        str_list_add(arena, sentences, "pod %.*s: %s", STR_ARG(pod->meta.key), text.ptr);
}

str_list pod_differences(struct arena *arena, const struct read_set *read_set, struct str node_name,
                         const struct snapshot *server, const struct snapshot *kubelet)
{
    str_list sentences = {0};
    object_list pods = snapshot_sorted(arena, kubelet, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        if (read_set_marks_pod(read_set, pod))
            add(arena, &sentences, pod,
                difference(arena, pod, pod_on(server, pod->meta.key, node_name)));
    }
    pods = snapshot_sorted(arena, server, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        if (str_equal(pod->node_name, node_name) && read_set_marks_pod(read_set, pod) &&
            !pod_on(kubelet, pod->meta.key, node_name))
            add(arena, &sentences, pod,
                STR("the API server has it, while the kubelet has it finished or not at all, so it "
                    "is not counted"));
    }
    return sentences;
}
