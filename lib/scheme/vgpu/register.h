/* A node's cards, as HAMi's device plugins and Volcano's register them. */
#ifndef SCHEME_VGPU_REGISTER_H
#define SCHEME_VGPU_REGISTER_H

#include "base/doc.h"
#include "model/ledger.h"
#include "scheme/vgpu/kind.h"

/* Memory and cores are in the register's own units, with any scaling already applied. */
struct vgpu_record {
    int64_t index, numa;
    struct str id, type, mode;
    struct amount slots, memory, cores;
    enum health health;
    const struct doc *mig_profiles;
};

typedef VEC(struct vgpu_record) vgpu_record_list;

/* The vendor's cards on a node, with distinct ids and indexes. None if they are not listed, or if
 * one record is unreadable, since the scheduler then takes none either. */
vgpu_record_list vgpu_register_read(struct arena *arena, const struct vgpu_kind *kind,
                                    const struct node *node);

#endif
