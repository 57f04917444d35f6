/* The API server's admission plugins, a file each. */
#ifndef ADMISSION_PLUGIN_H
#define ADMISSION_PLUGIN_H

#include "admission/review.h"

/* Each member is optional. All plugins change the pod before the first one validates it. */
struct admission_plugin {
    void (*mutate)(struct review *review);
    void (*validate)(struct review *review);
    struct needs needs;
    void (*survey)(struct arena *arena, const struct snapshot *snapshot,
                   struct admission_facts *facts);
};

/* In the server's order. The first stands for the pod's own defaults and validation. */
#define ADMISSION_PLUGINS(X)                                                                       \
    X(core)                                                                                        \
    X(limit_ranger) X(priority) X(extended_resource_toleration) X(runtime_class) X(resource_quota)

#define DECLARE_PLUGIN(name) extern const struct admission_plugin admission_##name;
ADMISSION_PLUGINS(DECLARE_PLUGIN)

#endif
