#include "scheme/vgpu/release.h"

#define MODE_FIELD 8 /* of a text register, from 0 */

static const struct hami_releases traits[] = {
    [HAMI_GIVES_ALL_CORES] = {7, HAMI_NEWEST},
    [HAMI_ADMITS_ALL] = {10, HAMI_NEWEST},
    [HAMI_SPARES_OTHERS] = {7, HAMI_NEWEST},
    [HAMI_SPARES_ITS_OWN] = {7, 8},
    [HAMI_SERVES_INIT] = {9, HAMI_NEWEST},
    [HAMI_FREES_INIT] = {10, HAMI_NEWEST},
    [HAMI_IGNORES_NO_MEMORY] = {10, HAMI_NEWEST},
    [HAMI_TIDIES_LISTS] = {10, HAMI_NEWEST},
    [HAMI_HEEDS_MODE] = {5, HAMI_NEWEST},
    [HAMI_HEEDS_TOPOLOGY] = {7, HAMI_NEWEST},
    [HAMI_CHAINS_POLICIES] = {10, HAMI_NEWEST},
    [HAMI_HEEDS_HEALTH] = {7, HAMI_NEWEST},
    [HAMI_HEEDS_CORDON] = {10, HAMI_NEWEST},
    [HAMI_SCORES_REQUEST] = {HAMI_OLDEST, 8},
    [HAMI_CONFUSES_CARDS] = {HAMI_OLDEST, 4},
    [HAMI_NEEDS_LINK_SCORE] = {7, 9},
    [HAMI_REPEATS_CARD] = {HAMI_OLDEST, HAMI_NEWEST},
    [HAMI_EXCEEDS_CARDS] = {10, HAMI_NEWEST},
    [HAMI_NEEDS_LARGER] = {HAMI_OLDEST, 6},
    [HAMI_CUTS_BY_FIRST] = {HAMI_OLDEST, 7},
    [HAMI_CHARGES_MIG_CORES] = {8, HAMI_NEWEST},
    [HAMI_HEEDS_QUOTA] = {7, HAMI_NEWEST},
    [HAMI_QUOTA_BY_CONTAINER] = {7, 7},
    [HAMI_HEEDS_ZERO_QUOTA] = {10, HAMI_NEWEST},
};

bool hami_does(int release, enum hami_trait trait)
{
    return release >= traits[trait].oldest && release <= traits[trait].newest;
}

struct hami_releases hami_releases_stated(const struct vgpu_config *config)
{
    struct str text = config->release;
    int64_t minor;
    str_strip_prefix(&text, STR("v"));
    if (!str_strip_prefix(&text, STR("2.")) || !str_cut(text, '.', &text, NULL) ||
        !str_to_int(text, &minor))
        return (struct hami_releases){HAMI_OLDEST, HAMI_NEWEST};
    int release = (int)MIN(MAX(minor, HAMI_OLDEST), HAMI_NEWEST);
    return (struct hami_releases){release, release};
}

static struct hami_releases readers_of(struct str listing)
{
    if (str_starts_with(listing, STR("[")))
        return (struct hami_releases){str_contains(listing, STR("\"migProfiles\"")) ? 10 : 8,
                                      HAMI_NEWEST};
    size_t field = 0;
    for (str_cut(listing, ':', &listing, NULL); str_cut(listing, ',', NULL, &listing);)
        field++;
    return (struct hami_releases){field == MODE_FIELD ? 5 : HAMI_OLDEST, 7};
}

/* A register outlives its plugin, so one that is out of date must not rule a release out. */
struct hami_releases hami_releases_possible(const struct snapshot *snapshot,
                                            const struct vgpu_config *config,
                                            const struct vgpu_kind *nvidia)
{
    struct hami_releases stated = hami_releases_stated(config), seen = {HAMI_NEWEST, HAMI_OLDEST};
    if (stated.oldest == stated.newest)
        return stated;
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE]) {
        struct str listing = str_trim(vgpu_annotation(&node->meta, nvidia->register_keys).value);
        struct hami_releases readers = listing.len ? readers_of(listing) : seen;
        seen.oldest = MIN(seen.oldest, readers.oldest);
        seen.newest = MAX(seen.newest, readers.newest);
    }
    return seen.oldest <= seen.newest ? seen : (struct hami_releases){HAMI_NEWEST, HAMI_NEWEST};
}
