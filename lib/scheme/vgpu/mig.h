/* Cards that the scheduler cuts into MIG instances on demand. Volcano, and HAMi up to v2.9, pick
 * one of the device config's geometries for a card. HAMi v2.10 places instances one by one. */
#ifndef SCHEME_VGPU_MIG_H
#define SCHEME_VGPU_MIG_H

#include "base/doc.h"

/* An instance that a card can give. */
struct mig_piece {
    int64_t mib;
    struct amount cores;
    uint64_t bits; /* what it takes of a layout */
    int64_t rank;  /* among placements of one size, the lowest is taken first */
};

typedef VEC(struct mig_piece) mig_piece_list;

/* One way to cut a card. */
struct mig_geometry {
    struct str name; /* Volcano's group, or for HAMi its position in the list */
    mig_piece_list pieces;
};

typedef VEC(struct mig_geometry) mig_geometry_list;

struct mig_model {
    struct str name; /* a part of a card's type */
    mig_geometry_list geometries;
};

typedef VEC(struct mig_model) mig_model_list;

/* How one card can be cut, and what is taken of it. */
struct mig_layout {
    mig_piece_list placements;    /* from the register, the smallest first */
    mig_geometry_list geometries; /* if it has no placements */
    const struct mig_geometry *in_use;
    uint64_t taken;  /* a bit for each slice, or for each instance of the geometry in use */
    bool is_unknown; /* a pod holds an instance that could not be located */
};

/* From the device config's knownMigGeometries. */
mig_model_list mig_models_read(struct arena *arena, const struct doc *known);

/* From a card's migProfiles. */
mig_piece_list mig_placements_read(struct arena *arena, const struct doc *profiles);

mig_geometry_list mig_geometries_for(mig_model_list models, struct str card_type);

/* Takes the instance "<geometry>-<position>", and returns its size if that is known. */
struct amount mig_take_instance(struct mig_layout *layout, struct str instance);

/* Takes the slices that a pod's list of placements has on this card. */
void mig_take_placements(struct mig_layout *layout, const struct doc *placements,
                         struct str card_id);

/* Also takes what is taken of another layout of the same card. */
void mig_merge(struct mig_layout *layout, const struct mig_layout *other);

/* Gives a card that has none the first geometry with an instance so large, or with such a first
 * instance. */
void mig_choose_geometry(struct mig_layout *layout, int64_t mib, bool is_by_first);

/* Takes, of the placements or the geometry in use, the instance that the scheduler would give for
 * so much memory. NULL if there is none. */
const struct mig_piece *mig_take_fitting(struct mig_layout *layout, int64_t mib);

/* The largest instance that can still be had, if that is known. */
struct amount mig_largest_free_mib(const struct mig_layout *layout);

#endif
