#include "scheme/vgpu/mig.h"

#include "model/ledger.h"

/* Far above any card, which has at most 8 slices. */
#define MAX_PIECES 63
#define MAX_GEOMETRIES 64
#define MAX_MODELS 256
#define MAX_PLACEMENTS 256

static struct amount bounded_member(const struct doc *object, const char *key)
{
    return ledger_bounded(doc_int(doc_get(object, key)));
}

static bool read_instances(struct arena *arena, const struct doc *kinds,
                           struct mig_geometry *geometry)
{
    DOC_FOR_EACH (kind, kinds) {
        struct amount mib = bounded_member(kind, "memory"), count = bounded_member(kind, "count");
        if (!mib.known || !count.known || count.value > MAX_PIECES - (int64_t)geometry->pieces.len)
            return false;
        for (int64_t i = 0; i < count.value; i++)
            VEC_PUSH(arena, &geometry->pieces,
                     (struct mig_piece){mib.value, bounded_member(kind, "core"),
                                        .bits = UINT64_C(1) << geometry->pieces.len});
    }
    return true;
}

/* Empty if any geometry is unreadable. */
static mig_geometry_list read_geometries(struct arena *arena, const struct doc *allowed)
{
    mig_geometry_list geometries = {0};
    DOC_FOR_EACH (item, allowed) {
        const struct doc *group = doc_get(item, "group");
        struct mig_geometry geometry = {
            .name = group ? doc_text(group) : str_format(arena, "%zu", geometries.len),
        };
        if (geometries.len == MAX_GEOMETRIES ||
            !read_instances(arena, group ? doc_get(item, "geometries") : item, &geometry))
            return (mig_geometry_list){0};
        VEC_PUSH(arena, &geometries, geometry);
    }
    return geometries;
}

mig_model_list mig_models_read(struct arena *arena, const struct doc *known)
{
    mig_model_list models = {0};
    size_t families = 0;
    DOC_FOR_EACH (family, known) {
        if (++families > MAX_MODELS)
            break;
        mig_geometry_list geometries = read_geometries(arena, doc_get(family, "allowedGeometries"));
        DOC_FOR_EACH (name, doc_get(family, "models"))
            if (models.len < MAX_MODELS)
                VEC_PUSH(arena, &models, (struct mig_model){doc_text(name), geometries});
    }
    return models;
}

mig_geometry_list mig_geometries_for(mig_model_list models, struct str card_type)
{
    FOR_EACH (const struct mig_model, model, models)
        if (str_contains(card_type, model->name))
            return model->geometries;
    return (mig_geometry_list){0};
}

static const struct mig_geometry *find_geometry(mig_geometry_list geometries, struct str name)
{
    FOR_EACH (const struct mig_geometry, geometry, geometries)
        if (str_equal(geometry->name, name))
            return geometry;
    return NULL;
}

void mig_merge(struct mig_layout *layout, const struct mig_layout *other)
{
    layout->is_unknown |= other->is_unknown;
    layout->taken |= other->taken;
    if (!other->in_use)
        return;
    layout->is_unknown |= layout->in_use && layout->in_use != other->in_use;
    layout->in_use = other->in_use;
}

struct amount mig_take_instance(struct mig_layout *layout, struct str instance)
{
    struct str name, digits;
    str_cut_last(instance, '-', &name, &digits);
    const struct mig_geometry *geometry = find_geometry(layout->geometries, name);
    int64_t position;
    if (!geometry || !str_to_int(digits, &position) || position < 0 ||
        position >= (int64_t)geometry->pieces.len) {
        layout->is_unknown = true;
        return AMOUNT_UNKNOWN;
    }
    const struct mig_piece *piece = &geometry->pieces.items[position];
    mig_merge(layout, &(struct mig_layout){.in_use = geometry, .taken = piece->bits});
    return amount_of(piece->mib);
}

/* A bit for each slice, and none if the placement is malformed. */
static uint64_t slices_of(const struct doc *placement)
{
    struct amount start =
        doc_get(placement, "start") ? bounded_member(placement, "start") : amount_of(0);
    struct amount size = bounded_member(placement, "size");
    if (!start.known || start.value + size.value > MAX_PIECES)
        return 0;
    return ((UINT64_C(1) << size.value) - 1) << start.value;
}

void mig_take_placements(struct mig_layout *layout, const struct doc *placements,
                         struct str card_id)
{
    bool is_located = false;
    DOC_FOR_EACH (item, placements) {
        if (!str_equal(doc_text_at(item, "gpuUUID"), card_id))
            continue;
        uint64_t slices = slices_of(doc_get(item, "placement"));
        layout->taken |= slices;
        layout->is_unknown |= slices == 0;
        is_located = true;
    }
    layout->is_unknown |= !is_located;
}

static int compare_pieces(const void *a, const void *b)
{
    const struct mig_piece *first = a, *second = b;
    int order = COMPARE(first->mib, second->mib);
    order = order ? order : COMPARE(first->rank, second->rank);
    return order ? order : COMPARE(first->bits, second->bits);
}

/* Of profiles with the same memory, the one with fewer slices goes first, then the one listed
 * first. 1g and 3g instances are placed from the top, which leaves the most room for the others. */
static int64_t rank_placement(const struct doc *profile, int64_t position,
                              const struct doc *placement)
{
    bool is_from_top = str_matches_any(doc_text_at(profile, "name"), PATTERNS("1g.*", "3g.*"));
    int64_t start = bounded_member(placement, "start").value;
    int64_t order = bounded_member(profile, "sliceCount").value * MAX_PLACEMENTS + position;
    return order * (MAX_PIECES + 1) + (is_from_top ? MAX_PIECES - start : start);
}

mig_piece_list mig_placements_read(struct arena *arena, const struct doc *profiles)
{
    mig_piece_list pieces = {0};
    DOC_FOR_EACH (profile, profiles) {
        struct amount mib = bounded_member(profile, "memoryMB");
        int64_t position = (int64_t)pieces.len;
        if (!mib.known)
            return (mig_piece_list){0};
        DOC_FOR_EACH (placement, doc_get(profile, "placements")) {
            struct mig_piece piece = {mib.value, bounded_member(profile, "core"),
                                      slices_of(placement),
                                      rank_placement(profile, position, placement)};
            if (piece.bits && pieces.len < MAX_PLACEMENTS)
                VEC_PUSH(arena, &pieces, piece);
        }
    }
    VEC_SORT(&pieces, compare_pieces);
    return pieces;
}

void mig_choose_geometry(struct mig_layout *layout, int64_t mib, bool is_by_first)
{
    FOR_EACH (const struct mig_geometry, geometry, layout->geometries)
        FOR_EACH (const struct mig_piece, piece, geometry->pieces)
            if (!layout->in_use && piece->mib >= mib &&
                (!is_by_first || piece == geometry->pieces.items))
                layout->in_use = geometry;
}

const struct mig_piece *mig_take_fitting(struct mig_layout *layout, int64_t mib)
{
    mig_piece_list pieces = layout->in_use ? layout->in_use->pieces : layout->placements;
    FOR_EACH (const struct mig_piece, piece, pieces) {
        if (piece->mib >= mib && !(piece->bits & layout->taken)) {
            layout->taken |= piece->bits;
            return piece;
        }
    }
    return NULL;
}

static int64_t largest_free(const struct mig_layout *layout, mig_piece_list pieces, int64_t least)
{
    FOR_EACH (const struct mig_piece, piece, pieces)
        if (!(piece->bits & layout->taken))
            least = MAX(least, piece->mib);
    return least;
}

struct amount mig_largest_free_mib(const struct mig_layout *layout)
{
    if (layout->is_unknown || layout->placements.len + layout->geometries.len == 0)
        return AMOUNT_UNKNOWN;
    int64_t largest = largest_free(layout, layout->placements, 0);

    /* A card keeps its geometry for as long as it is in use. */
    FOR_EACH (const struct mig_geometry, geometry, layout->geometries)
        if (!layout->in_use || layout->in_use == geometry)
            largest = largest_free(layout, geometry->pieces, largest);
    return amount_of(largest);
}
