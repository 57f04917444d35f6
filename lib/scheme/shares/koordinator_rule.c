/* Equal amounts on distinct cards, the emptiest first: from a Reservation of the pod's if one has
 * room, and else from what nobody has reserved. */
#include "scheme/shares/koordinator_rule.h"

#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "scheme/shares/koordinator_reservation.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

#define DEPENDS_ON_RESERVATIONS "it depends on which Reservations the pod may use"

struct wish {
    struct koord_request request;
    struct koord_access access;
    struct amount host[KOORD_HOST_RESOURCE_COUNT];
};

/* The scheduler renames the deprecated resources before it counts them. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    if (str_is(resource, NVIDIA_GPU))
        return RESOURCE_COUNTED;
    if (!str_matches_any(resource, PATTERNS(KOORD_RESOURCES)))
        return RESOURCE_OTHER;
    return str_starts_with(resource, STR(KOORD_PREFIX)) ? RESOURCE_COUNTED : RESOURCE_RULED;
}

static struct amount whole_mib(struct amount bytes)
{
    return mib_of_bytes(amount_add(bytes, amount_of(MIB - 1)));
}

static void describe(struct demand *demand, const struct koord_request *request)
{
    struct koord_amounts each = request->per_gpu;
    describe_share(demand, (struct wanted_share){
                               each.bytes.value ? whole_mib(each.bytes) : AMOUNT_UNKNOWN,
                               each.ratio.value, each.cores.value, request->gpu_count.value});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct arena *arena = handle->arena;
    const struct pod *pod = demand->is_manifest ? koord_mutated(arena, demand->pod) : demand->pod;
    struct wish *wish = ARENA_NEW(arena, struct wish);
    *wish = (struct wish){koord_request_of(pod), .access = koord_access_of(demand)};
    for (size_t i = 0; i < KOORD_HOST_RESOURCE_COUNT; i++)
        wish->host[i] = pod_request(pod, koord_host_resources[i]);
    demand->own = wish;
    demand->likeness = wish->access.likeness;
    if (koord_has_reservations(handle))
        demand->likeness = str_format(arena, "%.*s %" PRId64 " %" PRId64, STR_ARG(demand->likeness),
                                      wish->host[0].value, wish->host[1].value);
    if (!wish->request.fault && wish->request.gpu_count.value > 0 &&
        whole_mib(wish->request.per_gpu.bytes).known)
        describe(demand, &wish->request);
    if (!koord_reservations_are_known(handle))
        VEC_PUSH(arena, &demand->not_checked, STR("Koordinator's reservations"));
    VEC_PUSH(arena, &demand->not_checked,
             STR("Koordinator's elastic quotas, gangs and device topology"));
}

/* A ratio is rounded down as the ledger has it, so that 100 of them fill a card. */
static struct measures need_on(struct koord_amounts each, const struct gpu *gpu)
{
    struct amount card_bytes = amount_mul(gpu->total.mib, amount_of(MIB));
    struct amount mib =
        each.bytes.value ? whole_mib(each.bytes) : mib_of_bytes(koord_bytes_of(each, card_bytes));
    return (struct measures){amount_of(saturated(mib)), .cores = amount_of(saturated(each.cores))};
}

/* One way to place the pod on a node. */
struct approach {
    const struct wish *wish;
    struct trial *trial;
    koord_booking_list bookings;
    const struct koord_booking *source; /* the Reservation that it takes from, if any */
    enum koord_right opened;            /* those to which it has this right or more count as free */
};

static bool is_open(const struct approach *approach, const struct koord_booking *booking)
{
    return booking == approach->source ||
           koord_right_to(&approach->wish->access, booking) >= approach->opened;
}

/* What the pod cannot have of the card. A pod that leaves gives back to its Reservation, so the
 * ledger's figure for those is stale. */
static struct measures taken_of(const struct approach *approach, const struct gpu *gpu)
{
    const struct card_grant *grants = approach->trial->earlier_grants;
    if (approach->bookings.len == 0)
        return gpu->allocated;
    struct measures taken = measures_combine(
        gpu->allocated, measures_add_readable(measures_none(), gpu->reserved), amount_sub);
    FOR_EACH (const struct koord_booking, booking, approach->bookings)
        if (!is_open(approach, booking))
            taken = measures_add(taken, koord_booking_left(booking, gpu, grants));
    if (!approach->source || !approach->source->reservation->is_restricted)
        return taken;
    struct measures left = koord_booking_left(approach->source, gpu, grants);
    return measures_combine(taken, measures_combine(gpu->total, left, amount_sub), amount_max);
}

static void name_reservations(const struct approach *approach, const struct gpu *gpu)
{
    struct trial *trial = approach->trial;
    FOR_EACH (const struct koord_booking, booking, approach->bookings)
        if (!is_open(approach, booking) &&
            koord_booking_left(booking, gpu, trial->earlier_grants).mib.value)
            TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "set aside by the Reservation %.*s",
                         STR_ARG(booking->reservation->name));
}

/* The cards of the pod's Reservation come first. */
static int64_t rank_of(const struct approach *approach, const struct gpu *gpu,
                       struct measures taken)
{
    bool is_preferred = approach->source && koord_booking_has(approach->source, gpu);
    return amount_percent(taken.mib, gpu->total.mib).value - (is_preferred ? LEDGER_MAX_AMOUNT : 0);
}

static enum outcome take_cards(const struct approach *approach)
{
    const struct koord_request *request = &approach->wish->request;
    struct trial *trial = approach->trial;
    bool is_in_doubt = false;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        struct measures need = need_on(request->per_gpu, gpu), taken = taken_of(approach, gpu);
        if (!card_is_healthy(trial, gpu))
            continue;
        if (!gpu->total.mib.known) {
            TRIAL_REFUSE(trial, gpu, CARD_UNREAD, "of unknown size");
            is_in_doubt = true;
        } else if (card_has_room(trial, gpu, taken, need)) {
            VEC_PUSH(trial->arena, &candidates,
                     (struct candidate){gpu, need, rank_of(approach, gpu, taken)});
        } else {
            name_reservations(approach, gpu);
        }
    }
    enum outcome outcome = grant_best(trial, candidates, request->gpu_count.value);
    FOR_EACH (struct card_grant, grant, trial->grants) {
        grant->own = approach->wish;
        grant->part = approach->source ? approach->source->reservation->number : 0;
    }
    return outcome == OUTCOME_REFUSED && is_in_doubt ? OUTCOME_UNKNOWN : outcome;
}

/* The same, with no reasons given. */
static bool takes_cards(struct approach approach)
{
    struct trial *trial = approach.trial, quiet = *trial;
    quiet.wants_reasons = false;
    approach.trial = &quiet;
    bool fits = take_cards(&approach) == OUTCOME_FITS;
    trial->grants = quiet.grants;
    return fits;
}

/* The filters count only pods, and this cannot see all that they have removed. So it only doubts.
 */
static enum outcome check_host_resources(const struct approach *approach)
{
    const struct koord_bookings *bookings = approach->trial->node->own;
    for (size_t i = 0; i < KOORD_HOST_RESOURCE_COUNT && approach->bookings.len; i++) {
        struct amount held = amount_of(0), wanted = approach->wish->host[i];
        FOR_EACH (const struct koord_booking, booking, approach->bookings)
            if (!is_open(approach, booking))
                held = amount_add(held, booking->host_left[i]);
        for (const struct card_grant *grant = approach->trial->earlier_grants; grant;
             grant = grant->next) {
            const struct wish *earlier = grant->own;
            wanted = amount_add(wanted, amount_div(earlier->host[i], earlier->request.gpu_count));
        }
        if (held.value && approach->wish->host[i].value &&
            amount_exceeds(amount_add(held, wanted), bookings->host_free[i]))
            return doubt_node(approach->trial,
                              str_format(approach->trial->arena,
                                         "a Reservation holds %.*s that the pod may need",
                                         STR_ARG(koord_host_resources[i])));
    }
    return OUTCOME_FITS;
}

static bool takes_reserved_cards(struct approach *approach)
{
    FOR_EACH (const struct koord_booking, booking, approach->bookings) {
        approach->source = booking;
        if (booking->cards.len && koord_right_to(&approach->wish->access, booking) == KOORD_OWNS &&
            !koord_booking_is_spent(booking, approach->trial->earlier_grants) &&
            takes_cards(*approach))
            return true;
    }
    approach->source = NULL;
    return false;
}

static bool may_own_any(const struct approach *approach)
{
    FOR_EACH (const struct koord_booking, booking, approach->bookings)
        if (koord_right_to(&approach->wish->access, booking) == KOORD_MAY_OWN)
            return true;
    return false;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct wish *wish = demand->own;
    if (wish->request.fault)
        return refuse_node(trial, CARD_KIND, STR("Koordinator refuses such a request"));
    enum outcome outcome = node_has_cards(trial, wish->request.gpu_count.value);
    if (outcome != OUTCOME_FITS)
        return outcome;

    struct approach approach = {wish, trial, .opened = KOORD_IGNORES};
    if (trial->is_empty)
        return take_cards(&approach);
    approach.bookings = ((const struct koord_bookings *)trial->node->own)->list;
    if (takes_reserved_cards(&approach))
        return check_host_resources(&approach);
    if (wish->access.is_required)
        return may_own_any(&approach) || !koord_reservations_are_known(demand->handle)
                   ? doubt_node(trial, STR(DEPENDS_ON_RESERVATIONS))
                   : refuse_node(trial, CARD_IN_USE,
                                 STR("it has no Reservation with room for the pod"));

    outcome = take_cards(&approach);
    if (outcome != OUTCOME_REFUSED)
        return outcome == OUTCOME_FITS ? check_host_resources(&approach) : outcome;
    /* The scheduler's filter pools the pod's Reservations, of which it can later use only one. */
    approach.opened = KOORD_MAY_OWN;
    return approach.bookings.len && takes_cards(approach)
               ? doubt_node(trial, STR(DEPENDS_ON_RESERVATIONS))
               : outcome;
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    return missed_named_scheduler(
        demand->handle->arena, demand->pod, node, KOORD_SCHEDULER,
        pairs_find(demand->pod->meta.annotations, STR(KOORD_ALLOCATION_ANNOTATION)));
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    (void)node;
    const struct wish *wish = demand->own;
    if (!wish->request.fault)
        return (struct str){0};
    return str_format(demand->handle->arena, "asks for what Koordinator refuses: %s",
                      wish->request.fault);
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    (void)node;
    struct arena *arena = handle->arena;
    struct draft draft = {.scheduler_name = STR(KOORD_SCHEDULER)};
    if (wanted->mib.known)
        VEC_PUSH(
            arena, &draft.limits,
            (struct pair){STR(KOORD_PREFIX "gpu-memory"),
                          str_format(arena, "%" PRId64 "Mi", wanted->mib.value * wanted->gpus)});
    else
        draft_number(arena, &draft.limits, STR(KOORD_PREFIX "gpu-memory-ratio"),
                     CORES_PER_CARD * wanted->gpus);
    if (wanted->cores.value)
        draft_number(arena, &draft.limits, STR(KOORD_PREFIX "gpu-core"),
                     wanted->cores.value * wanted->gpus);
    if (wanted->gpus > 1 && wanted->mib.known) {
        draft_number(arena, &draft.limits, STR(KOORD_PREFIX "gpu.shared"), wanted->gpus);
        draft.remark = STR("over all of its GPUs");
    }
    return draft;
}

const struct rule koord_rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};
