#include "advice/returning.h"

#include <inttypes.h>

/* How far old claims are looked for. */
#define MOST_REPLICAS 1024

struct replica {
    struct str name;
    const struct pod_info *info;
};

typedef VEC(struct replica) replica_list;

const struct pod_info *with_old_claims(struct whatif *whatif, str_list claim_templates,
                                       const struct pod_info *fresh, struct str name)
{
    struct arena *arena = whatif->arena;
    struct pod_constraints spec = *pod_constraints(fresh->pod);
    bool has_old = false;
    spec.volumes.items = NULL;
    spec.volumes.len = 0;
    FOR_EACH (const struct volume, volume, pod_constraints(fresh->pod)->volumes) {
        struct str claim = str_format(arena, "%.*s-%s", STR_ARG(volume->name), name.ptr);
        bool is_old = str_list_has(claim_templates, volume->name) &&
                      storage_claim(&whatif->storage, fresh->pod->meta.namespace, claim);
        struct volume old = {volume->name, .is_claimed = true, .claim_name = claim};
        VEC_PUSH(arena, &spec.volumes, is_old ? old : *volume);
        has_old |= is_old;
    }
    if (!has_old)
        return fresh;
    struct pod *pod = ARENA_NEW(arena, struct pod);
    *pod = *fresh->pod;
    pod->constraints = ARENA_NEW(arena, struct pod_constraints);
    *pod->constraints = spec;
    struct pod_info *info = pod_info_read(&whatif->cluster, pod, FROM_MANIFEST);
    info->is_group_judged = fresh->is_group_judged;
    return info;
}

static bool stays(const struct whatif *whatif, const struct blueprint *blueprint, struct str key)
{
    FOR_EACH (const struct admission, gone, blueprint->gone)
        if (str_equal(gone->pod->meta.key, key))
            return false;
    return map_get(&whatif->snapshot->objects[KIND_POD], key);
}

/* Up to the last that has an old claim. */
static replica_list next_replicas(struct whatif *whatif, const struct blueprint *blueprint,
                                  const struct pod_info *fresh)
{
    struct arena *arena = whatif->arena;
    replica_list replicas = {0};
    size_t returning = 0;
    for (int64_t ordinal = blueprint->first_ordinal; replicas.len < MOST_REPLICAS; ordinal++) {
        struct str name = str_format(arena, "%.*s-%" PRId64, STR_ARG(blueprint->name), ordinal);
        if (stays(whatif, blueprint, pod_key(arena, fresh->pod->meta.namespace, name)))
            continue;
        const struct pod_info *info =
            with_old_claims(whatif, blueprint->claim_templates, fresh, name);
        VEC_PUSH(arena, &replicas, (struct replica){name, info});
        returning = info == fresh ? returning : replicas.len;
    }
    replicas.len = returning;
    return replicas;
}

/* Which nodes replicas get makes no difference if any two may use either the same nodes or none in
 * common, as with volumes in zones. Each node is marked with the first of such a set. */
static bool competes_evenly(struct whatif *whatif, const struct replica *replica, seat_list seats,
                            const struct seat **marks)
{
    const struct seat *first = NULL;
    bool is_new_set = false;
    for (size_t i = 0; i < seats.len; i++) {
        bool fits = schedule_try(whatif, seats.items[i].node, replica->info, NULL).obstacles == 0;
        if (fits && !first) {
            first = &seats.items[i];
            is_new_set = !marks[i];
        }
        if (fits && is_new_set && !marks[i])
            marks[i] = first;
        else if (first && fits != (marks[i] == first))
            return false;
    }
    return true;
}

static bool place(struct whatif *whatif, const struct replica *replica, seat_list seats,
                  attempt_list *placed)
{
    FOR_EACH (const struct seat, seat, seats) {
        struct attempt attempt = schedule_add(whatif, seat->node, replica->info, NULL);
        if (attempt.obstacles == 0)
            return VEC_PUSH(whatif->arena, placed, attempt);
    }
    return false;
}

struct returning returning_place(struct whatif *whatif, const struct blueprint *blueprint,
                                 seat_list seats)
{
    struct returning returning = {0};
    if (!blueprint || blueprint->claim_templates.len == 0 || seats.len == 0 ||
        seats.items->pod->schemes.len == 0)
        return returning;
    replica_list next = next_replicas(whatif, blueprint, seats.items->pod);
    const struct seat **marks = arena_array(whatif->arena, seats.len, sizeof(struct seat *));
    size_t even = 0;
    while (even < next.len && competes_evenly(whatif, &next.items[even], seats, marks))
        even++;
    for (size_t i = 0; i < even; i++) {
        if (place(whatif, &next.items[i], seats, &returning.placed))
            continue;
        returning.stuck = next.items[i].name;
        FOR_EACH (struct seat, seat, seats)
            seat->pod = next.items[i].info;
        return returning;
    }
    if (even < next.len)
        returning.doubt = str_format(
            whatif->arena, "an earlier replica may take the room that %s needs for its volumes",
            next.items[even].name.ptr);
    return returning;
}
