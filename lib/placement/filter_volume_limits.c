/* How many volumes a node can have attached: kube-scheduler's NodeVolumeLimits. */
#include "placement/filter_volumes.h"
#include "text/units.h"

#include <inttypes.h>

#define UNCHECKED "how many volumes a node can attach was not checked"

/* The volumes of one driver on a node. */
struct attached {
    struct arena *arena;
    struct str driver;
    str_list handles;
    int64_t count;
};

/* A volume that is yet to be made goes by its claim, and that of a template by nothing. */
static void attach(struct attached *attached, const struct mounts *mounts)
{
    FOR_EACH (const struct mount, mount, mounts->usable) {
        struct str handle = mount->volume ? mount->volume->handle : mount->claim->key;
        if (!str_equal(mount_driver(mount), attached->driver) ||
            (handle.len && str_list_has(attached->handles, handle)))
            continue;
        VEC_PUSH(attached->arena, &attached->handles, handle);
        attached->count++;
    }
}

/* Most nodes are far from their limit, and this shows it without a look at any claim. */
static int64_t most_volumes(const struct attempt *attempt, volume_list attachments)
{
    size_t most = attachments.len + pod_constraints(attempt->pod->pod)->volumes.len;
    FOR_EACH_NEIGHBOUR(other, attempt->node, attempt->pod)
    most += pod_constraints(other->pod)->volumes.len;
    return (int64_t)most;
}

static void check_driver(struct cycle *cycle, struct str driver, int64_t limit)
{
    struct storage *storage = &cycle->whatif->storage;
    const struct attempt *attempt = &cycle->attempt;
    volume_list attachments = storage_attached(storage, attempt->node->name);
    if (list_is_cut_short(storage_status(storage, STORAGE_ATTACHMENTS)))
        volumes_check_list(cycle, STORAGE_ATTACHMENTS, UNCHECKED);
    if (most_volumes(attempt, attachments) <= limit)
        return;

    struct attached attached = {cycle->arena, .driver = driver};
    FOR_EACH_NEIGHBOUR(other, attempt->node, attempt->pod)
    {
        bool is_new = other->info && other->info->origin == FROM_MANIFEST;
        struct mounts mounts = mounts_in_use(cycle->arena, storage, other->pod, is_new);
        attach(&attached, &mounts);
    }
    FOR_EACH (struct persistent_volume *const, volume, attachments)
        attached.count += str_equal((*volume)->driver, driver) &&
                          !str_list_has(attached.handles, (*volume)->handle);
    int64_t before = attached.count;
    attach(&attached, cycle->state);
    if (attached.count > before && attached.count > limit)
        CYCLE_REJECT(cycle, OBSTACLE_RESOURCE,
                     str_format(cycle->arena, "it can attach %s of %.*s, and has %" PRId64,
                                format_count(cycle->arena, (size_t)MAX(limit, 0), "volume").ptr,
                                STR_ARG(driver), before));
}

static bool has_hit_a_limit(const struct pod *pod)
{
    return pod_was_refused_for(pod, "exceed max volume count");
}

static void check(struct cycle *cycle)
{
    const struct node_info *node = cycle->attempt.node;
    str_list drivers = {0};
    FOR_EACH (const struct mount, mount, ((const struct mounts *)cycle->state)->usable)
        if (mount_driver(mount).len)
            str_list_add_once(cycle->arena, &drivers, mount_driver(mount));
    if (drivers.len)
        volumes_check_list(cycle, STORAGE_NODES, UNCHECKED);
    if (has_hit_a_limit(cycle->attempt.pod->pod) &&
        storage_status(&cycle->whatif->storage, STORAGE_NODES).state != LIST_READ)
        CYCLE_DOUBT(cycle, STR("the scheduler names a limit of volumes that was not read"));
    FOR_EACH (const struct str, driver, drivers) {
        struct str name = node->model ? node->model->name : node->name;
        struct amount limit = storage_attach_limit(&cycle->whatif->storage, name, *driver);
        if (limit.known)
            check_driver(cycle, *driver, limit.value);
    }
}

static void sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    volumes_sign(whatif, info, signature);
    if (has_hit_a_limit(info->pod))
        buf_add_char(signature, '?');
}

const struct filter_plugin filter_volume_limits = {check, "volume", true, sign,
                                                   .prepare = volumes_prepare};
