#include "scheme/shares/koordinator_reservation.h"

#include "base/buf.h"
#include "codec/json.h"
#include "model/decode_doc.h"
#include "model/selector.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

#define IGNORED_LABEL "scheduling.koordinator.sh/reservation-ignored"

/* A '*' stands for the '/' of a key, which would end it here. */
const char *const koord_reservation_paths[] = {
    "metadata/labels",
    "metadata/annotations/scheduling.koordinator.sh*device-allocated",
    "spec/owners",
    "spec/allocateOnce",
    "spec/allocatePolicy",
    "spec/unschedulable",
    "spec/taints/effect",
    "status/phase",
    "status/nodeName",
    "status/allocatable",
    "status/currentOwners/namespace",
    "status/currentOwners/name",
    NULL,
};

const struct str koord_host_resources[] = {STR_INIT("cpu"), STR_INIT("memory")};

/* An entry of spec.owners. All that it states has to match. */
struct koord_owner {
    const struct doc *object, *controller;
    struct label_selector selector;
    bool is_unreadable;
};

/* By node, then name. */
typedef VEC(struct koord_reservation) reservation_list;

static struct koord_reservation read_reservation(struct arena *arena, const struct meta *meta,
                                                 const struct doc *body)
{
    const struct doc *once = doc_get(body, "spec.allocateOnce");
    struct koord_reservation reservation = {
        .node = doc_text_at(body, "status.nodeName"),
        .name = meta->name,
        .allocation =
            koord_allocation_of(arena, doc_pairs(arena, doc_get(body, "metadata.annotations"))),
        .is_restricted = str_is(doc_text_at(body, "spec.allocatePolicy"), "Restricted"),
        .is_for_one = !once || doc_is_true(once),
        .body = body,
        .labels = doc_pairs(arena, doc_get(body, "metadata.labels")),
    };
    DOC_FOR_EACH (resource, doc_get(body, "status.allocatable"))
        reservation.is_for_gpus |=
            str_matches_any(resource->key, PATTERNS(KOORD_RESOURCES, NVIDIA_GPU)) &&
            !str_is(doc_text(resource), "0");
    DOC_FOR_EACH (entry, doc_get(body, "spec.owners")) {
        struct koord_owner owner = {doc_get(entry, "object"),
                                    .controller = doc_get(entry, "controller")};
        owner.is_unreadable = !decode_part(arena, &label_selector_schema,
                                           doc_get(entry, "labelSelector"), &owner.selector);
        VEC_PUSH(arena, &reservation.owners, owner);
    }
    return reservation;
}

static int compare_reservations(const void *a, const void *b)
{
    const struct koord_reservation *first = a, *second = b;
    int order = str_compare(first->node, second->node);
    return order ? order : COMPARE(first->number, second->number);
}

const void *koord_reservations_read(const struct scheme_handle *handle)
{
    reservation_list *all = ARENA_NEW(handle->arena, reservation_list);
    object_list objects = snapshot_objects(handle->arena, handle->snapshot, KOORD_RESERVATION_LIST);
    for (size_t i = 0; i < objects.len; i++) {
        const struct doc *body = unstructured_body(handle->arena, objects.items[i]);
        if (!str_matches_any(doc_text_at(body, "status.phase"), PATTERNS("Available", "Waiting")))
            continue;
        VEC_PUSH(handle->arena, all, read_reservation(handle->arena, objects.items[i], body))
            ->number = i + 1;
    }
    VEC_SORT(all, compare_reservations);
    return all;
}

bool koord_reservations_are_known(const struct scheme_handle *handle)
{
    enum list_state state = snapshot_list(handle->snapshot, KOORD_RESERVATION_LIST).state;
    return state == LIST_READ || state == LIST_ABSENT;
}

bool koord_has_reservations(const struct scheme_handle *handle)
{
    return ((const reservation_list *)handle->state)->len;
}

/* The scheduler marks the pod at once, and a controller lists it in the status later. */
static bool has_taken_from(struct arena *arena, const struct pod *pod,
                           const struct koord_reservation *reservation)
{
    struct str mark = pairs_get(pod->meta.annotations, STR(KOORD_TAKEN_FROM));
    if (mark.len)
        return str_equal(doc_text_at(json_try_parse(arena, mark), "name"), reservation->name);
    DOC_FOR_EACH (owner, doc_get(reservation->body, "status.currentOwners"))
        if (str_equal(doc_text_at(owner, "name"), pod->meta.name) &&
            str_equal(doc_text_at(owner, "namespace"), pod->meta.namespace))
            return true;
    return false;
}

static struct amount left_by(pod_list pods, pair_list allocatable, struct str resource)
{
    struct amount left = resource_amount(allocatable, resource);
    for (size_t i = 0; i < pods.len; i++)
        left = amount_sub(left, pod_request(pods.items[i], resource));
    return amount_max(left, amount_of(0));
}

static struct koord_booking booking_of(struct arena *arena, const struct gpu_node *node,
                                       const struct koord_reservation *reservation)
{
    struct koord_booking booking = {.reservation = reservation};
    for (size_t i = 0; i < node->pods.len; i++)
        if (has_taken_from(arena, node->pods.items[i], reservation))
            VEC_PUSH(arena, &booking.pods, node->pods.items[i]);
    pair_list allocatable = doc_pairs(arena, doc_get(reservation->body, "status.allocatable"));
    for (size_t i = 0; i < KOORD_HOST_RESOURCE_COUNT; i++)
        booking.host_left[i] = left_by(booking.pods, allocatable, koord_host_resources[i]);
    return booking;
}

struct koord_bookings *koord_bookings_of(const struct scheme_handle *handle,
                                         const struct gpu_node *node)
{
    const reservation_list *all = handle->state;
    struct koord_bookings *bookings = ARENA_NEW(handle->arena, struct koord_bookings);
    const struct koord_reservation *next = VEC_FIND(*all, &node->name, str_compare_items);
    if (!next)
        return bookings;
    while (next > all->items && str_equal(next[-1].node, node->name))
        next--;
    for (; next < all->items + all->len && str_equal(next->node, node->name); next++)
        VEC_PUSH(handle->arena, &bookings->list, booking_of(handle->arena, node, next));
    for (size_t i = 0; i < KOORD_HOST_RESOURCE_COUNT && node->node; i++)
        bookings->host_free[i] =
            left_by(node->pods, node->node->allocatable, koord_host_resources[i]);
    return bookings;
}

bool koord_booking_has(const struct koord_booking *booking, const struct gpu *gpu)
{
    FOR_EACH (const struct koord_booked, card, booking->cards)
        if (card->index == gpu->index)
            return true;
    return false;
}

static bool is_granted_from(const struct koord_booking *booking, const struct card_grant *grants)
{
    while (grants && grants->part != booking->reservation->number)
        grants = grants->next;
    return grants;
}

struct measures koord_booking_left(const struct koord_booking *booking, const struct gpu *gpu,
                                   const struct card_grant *grants)
{
    struct measures held = measures_none(), taken = measures_none();
    if (booking->reservation->is_for_one && is_granted_from(booking, grants))
        return held;
    FOR_EACH (const struct koord_booked, card, booking->cards)
        if (card->index == gpu->index)
            held = measures_add_readable(held, card->held);
    FOR_EACH (const struct share, share, gpu->shares)
        for (size_t i = 0; i < booking->pods.len; i++)
            if (share->pod == booking->pods.items[i])
                taken = measures_add_readable(taken, share->held);
    for (; grants; grants = grants->next)
        if (grants->part == booking->reservation->number && grants->index == gpu->index)
            taken = measures_add_readable(taken, grants->held);
    return measures_combine(measures_combine(held, taken, amount_sub), measures_none(), amount_max);
}

bool koord_booking_is_spent(const struct koord_booking *booking, const struct card_grant *grants)
{
    return booking->reservation->is_for_one &&
           (booking->pods.len || is_granted_from(booking, grants));
}

/* A field of a reference that is left out matches anything. */
static bool allows(const struct doc *reference, const char *field, struct str value)
{
    struct str wanted = doc_text_at(reference, field);
    return wanted.len == 0 || str_equal(wanted, value);
}

static bool has_controller(const struct pod *pod, const struct doc *reference)
{
    const struct doc *is_controller = doc_get(reference, "controller");
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (allows(reference, "name", owner->name) && allows(reference, "kind", owner->kind) &&
            allows(reference, "apiVersion", owner->api_version) &&
            (!is_controller || doc_is_true(is_controller) == owner->is_controller))
            return true;
    return false;
}

/* UIDs are not kept. One beside a name is taken to be that object's. */
static bool has_only_uid(const struct doc *reference)
{
    return doc_get(reference, "uid") && !doc_get(reference, "name");
}

/* A manifest's pod has yet to get its name and its controller. */
static enum koord_right right_by_owner(const struct koord_owner *owner, const struct pod *pod,
                                       bool is_manifest)
{
    if (owner->is_unreadable)
        return KOORD_MAY_OWN;
    if ((owner->selector.is_set && !label_selector_matches(&owner->selector, pod->meta.labels)) ||
        !allows(owner->object, "namespace", pod->meta.namespace) ||
        !allows(owner->controller, "namespace", pod->meta.namespace))
        return KOORD_NO_RIGHT;
    if (!allows(owner->object, "name", pod->meta.name) ||
        (owner->controller && !has_controller(pod, owner->controller)))
        return is_manifest ? KOORD_MAY_OWN : KOORD_NO_RIGHT;
    return has_only_uid(owner->object) || has_only_uid(owner->controller) ? KOORD_MAY_OWN
                                                                          : KOORD_OWNS;
}

/* A selector is held against the Reservation's labels, and under them its node's. */
static enum koord_right right_by_affinity(const struct scheme_handle *handle,
                                          const struct doc *affinity,
                                          const struct koord_reservation *reservation)
{
    if (doc_text_at(affinity, "name").len)
        return allows(affinity, "name", reservation->name) ? KOORD_OWNS : KOORD_NO_RIGHT;
    const struct node *node = snapshot_node(handle->snapshot, reservation->node);
    DOC_FOR_EACH (wanted, doc_get(affinity, "reservationSelector")) {
        const struct str *label = pairs_find(reservation->labels, wanted->key);
        if (!label && node)
            label = pairs_find(node->meta.labels, wanted->key);
        if (!label || !str_equal(*label, doc_text(wanted)))
            return KOORD_NO_RIGHT;
    }
    bool is_closed = doc_is_true(doc_get(reservation->body, "spec.unschedulable"));
    DOC_FOR_EACH (taint, doc_get(reservation->body, "spec.taints"))
        is_closed |= !str_is(doc_text_at(taint, "effect"), "PreferNoSchedule");
    if (is_closed)
        return doc_get(affinity, "tolerations") ? KOORD_MAY_OWN : KOORD_NO_RIGHT;
    return doc_get(affinity, "requiredDuringSchedulingIgnoredDuringExecution") ? KOORD_MAY_OWN
                                                                               : KOORD_OWNS;
}

struct koord_access koord_access_of(const struct demand *demand)
{
    const struct scheme_handle *handle = demand->handle;
    const struct pod *pod = demand->pod;
    if (str_is(pairs_get(pod->meta.labels, STR(IGNORED_LABEL)), "true"))
        return (struct koord_access){.ignores_all = true, .likeness = STR(IGNORED_LABEL)};

    struct str text = pairs_get(pod->meta.annotations, STR(KOORD_AFFINITY));
    const struct doc *affinity = text.len ? json_try_parse(handle->arena, text) : NULL;
    bool is_in_doubt = (text.len && doc_type(affinity) != DOC_OBJECT) ||
                       pairs_find(pod->meta.annotations, STR(KOORD_EXACT_MATCH));
    struct koord_access access = {.is_required = text.len};
    struct buf likeness = {0};
    FOR_EACH (const struct koord_reservation, reservation,
              *(const reservation_list *)handle->state) {
        enum koord_right right = KOORD_NO_RIGHT;
        FOR_EACH (const struct koord_owner, owner, reservation->owners) {
            enum koord_right by_owner =
                right_by_owner(owner, pod, demand->is_manifest && !demand->is_draft);
            right = MAX(right, by_owner);
        }
        if (!right || !str_is(doc_text_at(reservation->body, "status.phase"), "Available"))
            continue;
        enum koord_right by_affinity = right_by_affinity(handle, affinity, reservation);
        right = MIN(is_in_doubt ? KOORD_MAY_OWN : right, by_affinity);
        VEC_PUSH(handle->arena, &access.entitlements,
                 (struct koord_entitlement){reservation, right});
        buf_format(&likeness, "%" PRIu64 ":%u ", reservation->number, (unsigned)right);
    }
    access.likeness = buf_finish(&likeness, handle->arena);
    return access;
}

enum koord_right koord_right_to(const struct koord_access *access,
                                const struct koord_booking *booking)
{
    if (access->ignores_all)
        return KOORD_IGNORES;
    FOR_EACH (const struct koord_entitlement, entitlement, access->entitlements)
        if (entitlement->reservation == booking->reservation)
            return koord_booking_is_spent(booking, NULL) ? KOORD_NO_RIGHT : entitlement->right;
    return KOORD_NO_RIGHT;
}
