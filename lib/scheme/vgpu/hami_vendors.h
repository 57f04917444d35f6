/* The kinds of card that HAMi shares. */
#ifndef SCHEME_VGPU_HAMI_VENDORS_H
#define SCHEME_VGPU_HAMI_VENDORS_H

#include "scheme/vgpu/vendor.h"

typedef VEC(const struct vgpu_vendor) vgpu_vendor_list;

extern const vgpu_vendor_list hami_vendors;

#define HAMI_NVIDIA (&hami_vendors.items[0])

#endif
