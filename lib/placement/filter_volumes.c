/* Whether each of the pod's claims has a volume on the node, or would get one there:
 * kube-scheduler's VolumeBinding and VolumeZone. */
#include "placement/filter_volumes.h"
#include "model/gaps.h"

const void *volumes_prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    if (pod_constraints(pod->pod)->volumes.len == 0)
        return NULL;
    struct mounts *mounts = ARENA_NEW(arena, struct mounts);
    *mounts = mounts_of(arena, &whatif->storage, pod->pod, pod->origin == FROM_MANIFEST);
    return mounts;
}

void volumes_sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    (void)whatif;
    const struct pod *pod = info->pod;
    struct pod_constraints read = {.volumes = pod_constraints(pod)->volumes};
    struct pod fields = {.meta.namespace = pod->meta.namespace, .constraints = &read};
    FOR_EACH (const struct volume, volume, read.volumes)
        if (volume->is_ephemeral && info->origin == FROM_CLUSTER)
            fields.meta.name = pod->meta.name;
    if (read.volumes.len)
        sign_fields(signature, &fields);
}

void volumes_check_list(struct cycle *cycle, enum storage_list list, const char *effect)
{
    struct list_status status = storage_status(&cycle->whatif->storage, list);
    if (list_is_cut_short(status))
        CYCLE_DOUBT(cycle, gap_of_list(cycle->arena, status, storage_resource(list), effect));
    else if (status.state == LIST_UNREAD)
        CYCLE_CAVEAT(cycle, gap_of_list(cycle->arena, status, storage_resource(list), effect));
}

static struct str claim_text(const struct cycle *cycle, const struct mount *mount,
                             const char *ending)
{
    return str_format(cycle->arena, "the volume of claim %.*s %s", STR_ARG(mount->claim->name),
                      ending);
}

static void check_volume(struct cycle *cycle, const struct mount *mount,
                         const struct persistent_volume *volume)
{
    if (!volume_is_reachable(volume, cycle->attempt.node->node))
        CYCLE_REJECT(cycle, OBSTACLE_VOLUME,
                     claim_text(cycle, mount, "is in another zone, or on another node"));
}

static void check_capacity_is_read(struct cycle *cycle, const struct mount *mount)
{
    static const char effect[] = "room for new volumes was not checked";
    volumes_check_list(cycle, STORAGE_DRIVERS, effect);
    struct list_status status = storage_status(&cycle->whatif->storage, STORAGE_CAPACITIES);
    if (mount->storage_class->checks_capacity && status.state != LIST_READ)
        CYCLE_DOUBT(
            cycle, gap_of_list(cycle->arena, status, storage_resource(STORAGE_CAPACITIES), effect));
}

static void check_provisioning(struct cycle *cycle, const struct mount *mount)
{
    /* A node that does not exist yet has no capacity on record. */
    const struct node_info *node = cycle->attempt.node;
    bool knows_capacity =
        node->index != NEW_NODE &&
        storage_status(&cycle->whatif->storage, STORAGE_CAPACITIES).state == LIST_READ;
    const char *objection = binder_cannot_provision(mount, node->node, knows_capacity);
    if (objection)
        CYCLE_REJECT(cycle, OBSTACLE_VOLUME,
                     str_format(cycle->arena, "the storage class %.*s %s for claim %.*s",
                                STR_ARG(mount->storage_class->name), objection,
                                STR_ARG(mount->claim->name)));
    else
        check_capacity_is_read(cycle, mount);
}

static void check_waiting(struct cycle *cycle, const struct mount *mount)
{
    const struct node *node = cycle->attempt.node->node;
    struct volume_claim *claim = mount->claim;
    if (claim->selected_node.len && !str_equal(claim->selected_node, node->meta.name)) {
        CYCLE_REJECT(cycle, OBSTACLE_VOLUME,
                     claim_text(cycle, mount, "is being made for another node"));
        return;
    }
    struct volume_grant grant = {.claim = claim->is_per_pod ? NULL : claim};
    if (!claim->selected_node.len)
        grant.volume = binder_find(&cycle->whatif->storage, mount, node, cycle->grants.volumes);
    if (!grant.volume)
        check_provisioning(cycle, mount);
    VEC_PUSH(cycle->arena, &cycle->grants.volumes, grant);
}

static void check_mount(struct cycle *cycle, const struct mount *mount)
{
    const struct volume_claim *claim = mount->claim;
    if (mount->volume)
        check_volume(cycle, mount, mount->volume);
    else if (!claim->assumed_node)
        check_waiting(cycle, mount);
    else if (claim->assumed_volume)
        check_volume(cycle, mount, claim->assumed_volume);
    else if (claim->assumed_node != cycle->attempt.node->node)
        CYCLE_DOUBT(cycle, claim_text(cycle, mount, "may not be reachable once it is made"));
}

/* The scheduler lets replicas on several nodes share such a claim, and then only some may start. */
static void mind_sharing(struct cycle *cycle, const struct volume_claim *claim)
{
    if (cycle->attempt.pod->origin == FROM_MANIFEST && !claim->is_per_pod &&
        claim_is_for_one_node(claim))
        CYCLE_CAVEAT(cycle, str_format(cycle->arena,
                                       "whether pods on several nodes can mount the claim %.*s, "
                                       "which is ReadWriteOnce",
                                       STR_ARG(claim->name)));
}

static void check(struct cycle *cycle)
{
    const struct mounts *mounts = cycle->state;
    if (mounts->refusal.len) {
        CYCLE_REJECT(cycle, OBSTACLE_VOLUME, str_copy(cycle->arena, mounts->refusal));
        cycle->is_everywhere = true;
        return;
    }
    cycle->grants.volumes.len = 0;
    FOR_EACH (const struct mount, mount, mounts->usable) {
        check_mount(cycle, mount);
        mind_sharing(cycle, mount->claim);
    }
    if (mounts->doubt.len && !cycle->attempt.obstacles)
        CYCLE_DOUBT(cycle, str_copy(cycle->arena, mounts->doubt));
}

static void couple(const struct cycle *cycle, struct coupling *coupling)
{
    FOR_EACH (const struct mount, mount, ((const struct mounts *)cycle->state)->usable) {
        const struct volume_claim *claim = mount->claim;
        if (mount->volume || claim->selected_node.len ||
            (claim->is_per_pod && mount->storage_class->shared_volumes.len == 0))
            continue;
        coupling->cause = cycle->cause;
        coupling->may_tie_to_node |= !claim->is_per_pod;
        /* Two, since a replica may take both the node and the volume that another would need. */
        coupling->limit_count += claim->is_per_pod ? 2 : 0;
    }
}

const struct filter_plugin filter_volume_binding = {
    check, "volume", true, volumes_sign, volumes_prepare, couple, &storage_needs};
