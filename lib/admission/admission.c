#include "admission/admission.h"

#include "admission/plugin.h"

#define PLUGIN_ADDRESS(name) &admission_##name,
static const struct admission_plugin *const plugins[] = {ADMISSION_PLUGINS(PLUGIN_ADDRESS)};

void admission_needs(struct arena *arena, struct read_set *read_set)
{
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (plugins[i]->needs.api_resources.len &&
            !read_set_has(read_set, plugins[i]->needs.api_resources.items))
            VEC_PUSH(arena, &read_set->needs, plugins[i]->needs);
}

static container_list copy_containers(struct arena *arena, container_list containers)
{
    container_list copies = {0};
    FOR_EACH (const struct container, container, containers) {
        struct container *copy = VEC_PUSH(arena, &copies, *container);
        VEC_COPY(arena, &copy->limits);
        VEC_COPY(arena, &copy->requests);
    }
    return copies;
}

/* It shares none of the lists that a plugin adds to. */
static struct pod *copy_pod(struct arena *arena, const struct pod *pod)
{
    struct pod *copy = pod_variant(arena, pod);
    VEC_COPY(arena, &copy->constraints->requests);
    copy->containers = copy_containers(arena, pod->containers);
    copy->init_containers = copy_containers(arena, pod->init_containers);
    return copy;
}

const struct admission_facts *admission_survey(struct arena *arena, const struct snapshot *snapshot)
{
    struct admission_facts *facts = ARENA_NEW(arena, struct admission_facts);
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (plugins[i]->survey)
            plugins[i]->survey(arena, snapshot, facts);
    return facts;
}

void admission_review(struct review *review, const struct pod *pod)
{
    if (!review->facts)
        review->facts = admission_survey(review->arena, review->snapshot);
    review->pod = copy_pod(review->arena, pod);
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (plugins[i]->mutate)
            plugins[i]->mutate(review);
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (plugins[i]->validate)
            plugins[i]->validate(review);
}
