/* Claims that only one pod may mount: kube-scheduler's VolumeRestrictions. */
#include "placement/filter_volumes.h"

struct claim_users {
    const struct volume_claim *claim;
    struct str namespace;
    int32_t count;
};

typedef VEC(struct claim_users) claim_users_list;

static void count_pod(void *context, const struct pod_binding *binding, int32_t sign)
{
    struct claim_users *users = context;
    FOR_EACH (const struct volume, volume, pod_constraints(binding->pod)->volumes)
        if (str_equal(volume->claim_name, users->claim->name) &&
            str_equal(binding->pod->meta.namespace, users->namespace))
            users->count += sign;
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    const struct mounts *mounts = volumes_prepare(whatif, arena, pod);
    if (!mounts)
        return NULL;
    claim_users_list *all = ARENA_NEW(arena, claim_users_list);
    FOR_EACH (const struct mount, mount, mounts->usable)
        if (!mount->claim->is_per_pod && claim_has_mode(mount->claim, ONE_POD_MODE))
            VEC_PUSH(arena, all,
                     (struct claim_users){mount->claim, .namespace = pod->pod->meta.namespace});
    FOR_EACH (struct claim_users, users, *all)
        whatif_observe(whatif,
                       (struct observer){pod->pod, pod->binding, count_pod, users, IN_ALL_PODS},
                       census_mounting(&whatif->census, users->claim->key));
    return all->len ? all : NULL;
}

static struct str use_text(const struct cycle *cycle, const struct claim_users *users)
{
    const struct pod_binding *user = NULL;
    pod_binding_list known = census_mounting(&cycle->whatif->census, users->claim->key);
    FOR_EACH (const struct pod_binding *const, binding, known)
        if (!(*binding)->is_removed && *binding != cycle->attempt.pod->binding)
            user = *binding;
    return str_format(cycle->arena, "the volume claim %.*s is for one pod, and %s has it",
                      STR_ARG(users->claim->name),
                      user ? binding_text(cycle->arena, user).ptr : "another");
}

static void check(struct cycle *cycle)
{
    FOR_EACH (const struct claim_users, users, *(const claim_users_list *)cycle->state) {
        cycle->is_everywhere |= users->count;
        if (users->count)
            CYCLE_REJECT(cycle, OBSTACLE_CLASH, use_text(cycle, users));
        else if (!cycle->whatif->has_all_pods && !users->claim->is_new)
            CYCLE_DOUBT(cycle, str_format(cycle->arena,
                                          "a pod that was not read may have the volume claim %.*s",
                                          STR_ARG(users->claim->name)));
    }
}

static void couple(const struct cycle *cycle, struct coupling *coupling)
{
    coupling->cause = cycle->cause;
    coupling->limit_count++;
}

const struct filter_plugin filter_volume_use = {check,        "volume", true,
                                                volumes_sign, prepare,  .couple = couple};
