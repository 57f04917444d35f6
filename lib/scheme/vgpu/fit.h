/* How HAMi and Volcano choose cards: container by container, each seeing what the earlier took. */
#ifndef SCHEME_VGPU_FIT_H
#define SCHEME_VGPU_FIT_H

#include "scheme/vgpu/rule.h"

/* A rule's place, for a demand whose own part is a vgpu_demand. */
enum outcome vgpu_place(const struct scheme_handle *handle, const struct demand *demand,
                        struct trial *trial);

#endif
