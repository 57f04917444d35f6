/* How the device plugins are set up. That is no finding, but often the reason for one. */
#include "check/audit.h"

struct survey {
    struct audit *audit;
    struct map setups;  /* positions among the findings' setups */
    struct map configs; /* by plugin */
};

static const struct vgpu_config *config_of(struct survey *survey, const struct plugin *plugin)
{
    if (!plugin->config_scheme)
        return NULL;
    struct str key = str_from(plugin->name);
    if (!map_get(&survey->configs, key))
        map_put(&survey->configs, key,
                (void *)vgpu_config_read(&survey->audit->cluster->common,
                                         &plugin->config_scheme->needs,
                                         &(struct vgpu_resources){0}));
    return map_get(&survey->configs, key);
}

static void record_setup(struct survey *survey, const struct plugin_pod *found)
{
    const struct plugin *plugin = found->plugin;
    const struct pod *pod = found->pod;
    struct audit *audit = survey->audit;
    plugin_setup_list *setups = &audit->findings->setups;
    str_list traits = {0};
    VEC_PUSH(audit->scratch, &traits, pod_key(audit->scratch, pod->meta.namespace, found->owner));
    FOR_EACH (const struct container, container, pod->containers)
        VEC_PUSH(audit->scratch, &traits, str_join(audit->scratch, container->args, " "));
    struct str key = str_join(audit->scratch, traits, " ");

    size_t *position = map_get(&survey->setups, key);
    if (!position) {
        position = ARENA_NEW(audit->scratch, size_t);
        *position = setups->len;
        map_put(&survey->setups, key, position);
        struct plugin_setup setup = {
            audit->snapshot->context,
            plugin,
            str_copy(audit->arena, traits.items[0]),
            .settings = plugin_settings(audit->arena, plugin, pod, config_of(survey, plugin)),
        };
        VEC_PUSH(audit->arena, setups, setup);
    }
    VEC_PUSH(audit->arena, &setups->items[*position].node_names, pod->node_name);
}

void audit_plugin_setups(struct audit *audit)
{
    struct survey survey = {.audit = audit};
    FOR_EACH (const struct plugin_pod, each, audit->plugin_pods)
        if (!pod_is_terminating(each->pod) && map_get(&audit->shown_names, each->pod->node_name))
            record_setup(&survey, each);
    map_free(&survey.setups);
    map_free(&survey.configs);
}
