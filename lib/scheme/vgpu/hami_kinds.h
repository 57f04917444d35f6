/* The kinds of card that one cluster's HAMi has. The vendors' table is only the start: the device
 * config renames resources and lists chips, and every annotation key names its kind. */
#ifndef SCHEME_VGPU_HAMI_KINDS_H
#define SCHEME_VGPU_HAMI_KINDS_H

#include "scheme/vgpu/config.h"
#include "scheme/vgpu/kind.h"

#define HAMI_REGISTERS "hami.io/node-*-register", "hami.io/node-register-*"

typedef VEC(struct vgpu_kind) vgpu_kind_list;

/* The first is NVIDIA's. None of them is a family. */
vgpu_kind_list hami_kinds_find(const struct scheme_handle *handle,
                               const struct vgpu_config *config);

/* Whether they might have been found to be others, with the pod or without it. */
bool hami_kinds_depend_on(const struct scheme_handle *handle, vgpu_kind_list kinds,
                          const struct pod *pod);

#endif
