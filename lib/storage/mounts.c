#include "storage/mounts.h"

#include "model/gaps.h"

struct reading {
    struct arena *arena;
    struct storage *storage;
    struct mounts mounts;
};

static void refuse(struct reading *reading, struct str name, const char *state)
{
    if (!reading->mounts.refusal.len)
        reading->mounts.refusal =
            str_format(reading->arena, "the volume claim %.*s %s", STR_ARG(name), state);
}

static void doubt(struct reading *reading, struct str text)
{
    reading->mounts.doubt = str_or(reading->mounts.doubt, text);
}

/* Whether what a list lacks does not exist. */
static bool is_whole(struct reading *reading, enum storage_list list)
{
    struct list_status status = storage_status(reading->storage, list);
    if (status.state != LIST_READ)
        doubt(reading, gap_of_list(reading->arena, status, storage_resource(list),
                                   "the pod's volumes were not checked"));
    return status.state == LIST_READ;
}

static void doubt_claim(struct reading *reading, const struct volume_claim *claim,
                        const char *state)
{
    doubt(reading,
          str_format(reading->arena, "the volume claim %.*s %s", STR_ARG(claim->name), state));
}

static void add_bound(struct reading *reading, struct volume_claim *claim)
{
    const struct persistent_volume *volume =
        storage_volume(reading->storage, claim->spec.volume_name);
    if (volume && volume->is_malformed)
        doubt_claim(reading, claim, "has a malformed volume");
    else if (volume && claim->is_new && volume->claim_key.len &&
             !str_equal(volume->claim_key, claim->key))
        refuse(reading, claim->name, "names a volume that belongs to another claim");
    else if (volume)
        VEC_PUSH(reading->arena, &reading->mounts.usable, (struct mount){claim, .volume = volume});
    else if (is_whole(reading, STORAGE_VOLUMES))
        refuse(reading, claim->name, "names a volume that does not exist");
}

static void add_unbound(struct reading *reading, struct volume_claim *claim)
{
    const struct storage_class *its_class = storage_class_of(reading->storage, claim);
    bool has_no_class =
        !claim->spec.class_name.len && (claim->spec.class_name.ptr || !claim->is_new);
    if (!its_class && !has_no_class && !is_whole(reading, STORAGE_CLASSES))
        return;
    if (its_class && its_class->waits_for_consumer) {
        /* A file with no volumes may be of a cluster that has none yet, if a driver makes them. */
        bool needs_volumes = !its_class->driver.len ||
                             list_is_cut_short(storage_status(reading->storage, STORAGE_VOLUMES));
        if (!needs_volumes || is_whole(reading, STORAGE_VOLUMES))
            VEC_PUSH(reading->arena, &reading->mounts.usable,
                     (struct mount){claim, .storage_class = its_class});
    } else if (claim->is_new) {
        doubt_claim(reading, claim, "will be bound at once, to a volume that is not known yet");
    } else {
        refuse(reading, claim->name,
               its_class || has_no_class ? "is not bound"
                                         : "is not bound, and its storage class does not exist");
    }
}

static void add_claim(struct reading *reading, struct volume_claim *claim)
{
    FOR_EACH (const struct mount, mount, reading->mounts.usable)
        if (mount->claim == claim)
            return;
    if (claim->is_terminating)
        refuse(reading, claim->name, "is being deleted");
    else if (claim->is_lost)
        refuse(reading, claim->name, "has lost its volume");
    else if (claim->is_malformed || !claim->bytes.known)
        doubt_claim(reading, claim, "is malformed");
    else if (claim->is_bound || (claim->is_new && claim->spec.volume_name.len))
        add_bound(reading, claim);
    else if (claim->spec.volume_name.len)
        refuse(reading, claim->name, "is not bound");
    else
        add_unbound(reading, claim);
}

static struct volume_claim *claim_from_template(struct arena *arena, const struct volume *volume)
{
    struct volume_claim *claim = ARENA_NEW(arena, struct volume_claim);
    *claim = (struct volume_claim){
        .name = volume->name,
        .spec = volume->template,
        .bytes = resource_amount(volume->template.requests, STR("storage")),
        .is_new = true,
        .is_per_pod = true,
    };
    return claim;
}

static struct str claim_name(struct arena *arena, const struct pod *pod,
                             const struct volume *volume)
{
    if (!volume->is_ephemeral)
        return volume->claim_name;
    return str_format(arena, "%.*s-%.*s", STR_ARG(pod->meta.name), STR_ARG(volume->name));
}

static void add_named(struct reading *reading, struct str namespace, struct str name)
{
    struct volume_claim *claim = storage_claim(reading->storage, namespace, name);
    /* The manifest's claim would give way to one that exists. */
    if ((!claim || claim->is_new) &&
        !list_covers(storage_status(reading->storage, STORAGE_CLAIMS), namespace) &&
        !is_whole(reading, STORAGE_CLAIMS))
        return;
    if (claim)
        add_claim(reading, claim);
    else
        refuse(reading, name, "does not exist");
}

static int compare_mounts(const void *a, const void *b)
{
    const struct volume_claim *first = ((const struct mount *)a)->claim;
    const struct volume_claim *second = ((const struct mount *)b)->claim;
    int order = COMPARE(first->bytes.value, second->bytes.value);
    return order ? order : str_compare(first->name, second->name);
}

struct mounts mounts_of(struct arena *arena, struct storage *storage, const struct pod *pod,
                        bool is_new)
{
    struct reading reading = {arena, .storage = storage};
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes) {
        if (pod->is_abridged)
            doubt(&reading, STR("the snapshot's format lacks the pod's volumes"));
        else if (volume_is_inline_disk(volume))
            doubt(&reading, str_format(arena, "the disk %.*s, which has no claim, was not checked",
                                       STR_ARG(volume->name)));
        else if (volume->is_ephemeral && is_new)
            add_claim(&reading, claim_from_template(arena, volume));
        else if (volume->is_ephemeral || volume->is_claimed)
            add_named(&reading, pod->meta.namespace, claim_name(arena, pod, volume));
    }
    VEC_SORT(&reading.mounts.usable, compare_mounts);
    return reading.mounts;
}

struct mounts mounts_in_use(struct arena *arena, struct storage *storage, const struct pod *pod,
                            bool is_new)
{
    struct mounts mounts = {0};
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes) {
        struct mount mount = {.claim = volume->is_ephemeral && is_new
                                           ? claim_from_template(arena, volume)
                                           : storage_claim(storage, pod->meta.namespace,
                                                           claim_name(arena, pod, volume))};
        if (mount.claim)
            mount.volume = storage_volume(storage, mount.claim->spec.volume_name);
        if (mount.claim && !mount.volume)
            mount.storage_class = storage_class_of(storage, mount.claim);
        if (mount.volume || mount.storage_class)
            VEC_PUSH(arena, &mounts.usable, mount);
    }
    return mounts;
}

struct str mount_driver(const struct mount *mount)
{
    return mount->volume ? mount->volume->driver : mount->storage_class->driver;
}

bool claim_has_mode(const struct volume_claim *claim, const char *access_mode)
{
    return str_list_has(claim->spec.access_modes, str_from(access_mode));
}

bool claim_is_for_one_node(const struct volume_claim *claim)
{
    return claim->spec.access_modes.len == 1 && claim_has_mode(claim, "ReadWriteOnce");
}
