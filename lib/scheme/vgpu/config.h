/* The device config: a ConfigMap that HAMi and Volcano each install, in the same form. */
#ifndef SCHEME_VGPU_CONFIG_H
#define SCHEME_VGPU_CONFIG_H

#include "scheme/scheme.h"
#include "scheme/vgpu/mig.h"
#include "scheme/vgpu/request.h"

#define VGPU_CONFIG_KEY "device-config.yaml"

extern const char *const vgpu_config_paths[];

/* The members of an api_resource that fetch one, from whichever namespace it was installed in. */
#define VGPU_CONFIG_MAP(map_name)                                                                  \
    .kind = "ConfigMap", .resource = "configmaps", .api_versions = PATTERNS("v1"),                 \
    .object_name = (map_name), .kept_paths = vgpu_config_paths

/* What HAMi gives a container that does not say, and the MiB in a unit of one that does. */
struct vgpu_defaults {
    int64_t count, memory, cores;
    int64_t memory_factor;
};

struct vgpu_config {
    const struct meta *map;   /* NULL if there is none in sight */
    const struct doc *root;   /* NULL too if it is unreadable */
    const struct doc *nvidia; /* that section */
    struct str release;       /* as the Helm chart labels the map, or empty */
    struct vgpu_resources resources;
    struct vgpu_defaults defaults;
    mig_model_list mig_models;
};

/* Reads the scheme's first api_resource. What it does not rename is taken from defaults. */
const struct vgpu_config *vgpu_config_read(const struct scheme_handle *handle,
                                           const struct needs *needs,
                                           const struct vgpu_resources *defaults);

/* A number of one section. It is the least if it is missing, malformed or smaller. */
int64_t vgpu_config_number(const struct doc *section, const char *key, int64_t least);

/* Whether the pod has a say in which ConfigMap is read. */
bool vgpu_config_depends_on(const struct scheme_handle *handle, const struct pod *pod);

#endif
