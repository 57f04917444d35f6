/* The device plugins that are known: how to tell their pods, their DaemonSets and their nodes, and
 * how they are set up. */
#ifndef CHECK_PLUGINS_H
#define CHECK_PLUGINS_H

#include "scheme/vgpu/config.h"

struct plugin {
    const char *name;
    struct needs needs; /* plugin_labels and plugin_flags */
    struct marks nodes; /* those that it serves */

    /* Without a pod it cannot be at work. Vendors' plugins may run as services of the host. */
    bool needs_pod;

    /* The scheme whose device config it reads, if it has one. */
    const struct scheme *config_scheme;
};

typedef VEC(struct plugin) known_plugins;

struct plugin_setting {
    struct str name;
    struct str value;  /* empty if nothing in sight sets it */
    struct str source; /* "flag" or "ConfigMap namespace/name"; empty likewise */
};

typedef VEC(struct plugin_setting) plugin_setting_list;

/* Pods of one owner with the same settings. */
struct plugin_setup {
    struct str context;
    const struct plugin *plugin;
    struct str owner; /* "namespace/name" of the DaemonSet, or of a pod that has none */
    str_list node_names;
    plugin_setting_list settings;
};

typedef VEC(struct plugin_setup) plugin_setup_list;

struct plugin_pod {
    const struct plugin *plugin;
    const struct pod *pod;
    struct str owner; /* the name of its DaemonSet, or else its own */
};

typedef VEC(struct plugin_pod) plugin_pod_list;

known_plugins plugins_known(struct arena *arena, const struct vendors *vendors);
void plugins_widen(struct arena *arena, struct read_set *read_set);

/* These give NULL if there is none. owner is the name of the pod's DaemonSet. */
const struct plugin *plugin_of_pod(known_plugins plugins, const struct pod *pod, struct str owner);
const struct plugin *plugin_of_node(known_plugins plugins, const struct node *node);

/* By namespace and name. */
plugin_pod_list plugin_pods(struct arena *arena, known_plugins plugins,
                            const struct snapshot *snapshot);

/* One for each setting that the plugin is known to have. config may be NULL. */
plugin_setting_list plugin_settings(struct arena *arena, const struct plugin *plugin,
                                    const struct pod *pod, const struct vgpu_config *config);

#endif
