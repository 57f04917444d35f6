/* Koordinator. A Device object lists each node's cards, and the scheduler writes each pod's cards
 * and amounts into an annotation. */
#include "scheme/cards.h"
#include "scheme/notices.h"
#include "scheme/shares/koordinator_reservation.h"
#include "scheme/shares/koordinator_rule.h"
#include "scheme/slots/resources.h"

#define MODEL_LABEL "node.koordinator.sh/gpu-model"
#define DEVICE_LIST "koordinator-devices"

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    bool has_inventory;
    struct amount common_bytes;           /* a card's size, if all have the same */
    struct amount bytes[LEDGER_MAX_GPUS]; /* by minor: a ratio is of bytes, not of whole MiB */
};

static bool has_grants(const struct pod *pod)
{
    struct arena scratch = {0};
    bool has_any = koord_allocation_of(&scratch, pod->meta.annotations).grants.len;
    arena_free(&scratch);
    return has_any;
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return marks_pod(&(struct marks){.resources = PATTERNS(KOORD_RESOURCES)}, pod) ||
           (str_is(pod->scheduler_name, KOORD_SCHEDULER) &&
            pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU))) ||
           has_grants(pod);
}

/* The entries of the node's Device object, or NULL. */
static const struct doc *devices_of(const struct scheme_handle *handle, const struct gpu_node *node)
{
    const struct unstructured *object =
        snapshot_object(handle->snapshot, DEVICE_LIST, STR(""), node->name);
    return object ? doc_get(unstructured_body(handle->scratch, &object->meta), "spec.devices")
                  : NULL;
}

static bool is_gpu(const struct doc *device)
{
    return str_is(doc_text_at(device, "type"), "gpu");
}

static bool lists_gpus(const struct doc *devices)
{
    DOC_FOR_EACH (device, devices)
        if (is_gpu(device))
            return true;
    return false;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
    if (marks_node(&handle->needs->node, node->node))
        return PRESENCE_ACTIVE;
    /* The node's resources drop to zero when its last card fails. */
    return node_label(node, MODEL_LABEL).len ? PRESENCE_LEFTOVER : PRESENCE_NONE;
}

static struct gpu *add_card(struct accounting *work, int64_t minor, struct amount bytes)
{
    struct gpu gpu = {
        .index = minor,
        .model = work->node->model,
        .total = {.mib = mib_of_bytes(bytes), .cores = amount_of(CORES_PER_CARD)},
    };
    work->bytes[minor] = bytes;
    return ledger_add_gpu(work->handle->scratch, work->node, gpu);
}

static void add_listed_cards(struct accounting *work, const struct doc *devices)
{
    struct gpu_node *node = work->node;
    bool has_stray_entry = false;
    DOC_FOR_EACH (device, devices) {
        if (!is_gpu(device))
            continue;
        struct amount minor = koord_minor_of(device);
        if (!minor.known || ledger_find_gpu(node, minor.value)) {
            has_stray_entry = true;
            continue;
        }
        struct koord_amounts total =
            koord_amounts_in(work->handle->scratch, doc_get(device, "resources"));
        if (node->gpus.len == 0)
            work->common_bytes = only_positive(total.bytes);
        else if (work->common_bytes.value != total.bytes.value)
            work->common_bytes = AMOUNT_UNKNOWN;

        struct gpu *gpu = add_card(work, minor.value, only_positive(total.bytes));
        gpu->uuid = str_copy(work->handle->arena, doc_text_at(device, "id"));
        gpu->health = doc_is_true(doc_get(device, "health")) ? HEALTH_GOOD : HEALTH_BAD;
        gpu->total.cores = amount_or(ledger_bounded(only_positive(total.cores)), gpu->total.cores);
    }
    if (has_stray_entry)
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its Device object lists a GPU whose minor is missing, repeated or out of "
                      "range, so it has more GPUs than are shown");
    else
        ledger_sum_gpus(node);
}

static bool pods_name_minor_from(const struct accounting *work, int64_t least)
{
    for (size_t i = 0; i < work->node->pods.len; i++) {
        struct koord_allocation allocation =
            koord_allocation_of(work->handle->scratch, work->node->pods.items[i]->meta.annotations);
        FOR_EACH (const struct koord_grant, grant, allocation.grants)
            if (grant->minor >= least)
                return true;
    }
    return false;
}

/* The node's resources are sums over its healthy cards, which are taken to be alike. */
static void add_advertised_cards(struct accounting *work)
{
    struct gpu_node *node = work->node;
    struct koord_amounts total = koord_amounts_of(node->node->capacity);
    struct amount percent = amount_or(only_positive(total.ratio), only_positive(total.cores));
    struct amount count = only_positive(amount_div(percent, amount_of(CORES_PER_CARD)));
    work->common_bytes = amount_div(only_positive(total.bytes), count);

    if (!count.known || count.value > LEDGER_MAX_GPUS || pods_name_minor_from(work, count.value)) {
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "without its Device object, only cards that hold a pod are shown");
        return;
    }
    for (int64_t minor = 0; minor < count.value; minor++)
        add_card(work, minor, work->common_bytes);
    ledger_sum_gpus(node);
    node->unhealthy_count = AMOUNT_UNKNOWN;
}

/* NULL, with a notice, for a card that the node lacks. */
static struct gpu *card_for(struct accounting *work, const struct pod *pod, int64_t minor)
{
    if (!work->has_inventory && !ledger_find_gpu(work->node, minor))
        return add_card(work, minor, work->common_bytes);
    return card_of_index(work->handle, work->node, pod, minor);
}

static struct measures measures_of(struct koord_amounts amounts, struct amount card_bytes,
                                   struct amount gpu_count)
{
    struct amount mib = mib_of_bytes(koord_bytes_of(amounts, card_bytes));
    return (struct measures){
        .mib = ledger_bounded(amount_mul(mib, gpu_count)),
        .cores = ledger_bounded(amount_mul(amounts.cores, gpu_count)),
    };
}

static void charge_request(const struct accounting *work, struct share share)
{
    struct ledger *ledger = work->handle->ledger;
    struct koord_request request = koord_request_of(share.pod);
    if (!request.gpu_count.known)
        ledger_notice(ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, share.pod,
                      "its request is malformed, or above 100 and no multiple of it, and was not "
                      "counted");
    else if (request.gpu_count.value == 0)
        return;
    share.held = measures_of(request.per_gpu, work->common_bytes, request.gpu_count);
    ledger_charge(work->handle->scratch, work->node, NULL, share);
}

static void charge_pod(struct accounting *work, const struct pod *pod)
{
    const struct scheme_handle *handle = work->handle;
    struct koord_allocation allocation =
        koord_allocation_of(handle->scratch, pod->meta.annotations);
    struct share share = {
        .pod = pod,
        .containers =
            containers_asking(handle->scratch, pod, PATTERNS(KOORD_RESOURCES, NVIDIA_GPU)),
    };
    if (allocation.is_unreadable) {
        work->node->may_hold_more = true;
        notice_ignored_annotation(handle, work->node, pod, KOORD_ALLOCATION_ANNOTATION);
    }
    if (allocation.grants.len == 0)
        charge_request(work, share);
    FOR_EACH (const struct koord_grant, grant, allocation.grants) {
        struct gpu *gpu = card_for(work, pod, grant->minor);
        share.held = measures_of(grant->amounts, work->bytes[grant->minor], amount_of(1));
        ledger_charge(handle->scratch, work->node, gpu, share);
    }
}

/* A Reservation that names no card takes from the node's sums all the same. */
static void book(struct accounting *work, struct koord_booking *booking)
{
    const struct koord_reservation *reservation = booking->reservation;
    bool is_placed = !reservation->allocation.is_unreadable &&
                     (reservation->allocation.grants.len || !reservation->is_for_gpus);
    FOR_EACH (const struct koord_grant, grant, reservation->allocation.grants) {
        struct gpu *gpu = ledger_find_gpu(work->node, grant->minor);
        struct measures held = measures_of(grant->amounts, work->bytes[grant->minor], amount_of(1));
        if (gpu && held.mib.known && held.cores.known)
            VEC_PUSH(work->handle->arena, &booking->cards, (struct koord_booked){gpu->index, held});
        else
            is_placed = false;
    }
    FOR_EACH (struct gpu, gpu, work->node->gpus)
        gpu->reserved =
            measures_add_readable(koord_booking_left(booking, gpu, NULL), gpu->reserved);
    work->node->may_hold_more |= !is_placed;
    if (!is_placed)
        ledger_notice(
            work->handle->ledger, NOTICE_UNKNOWN_GPU, work->node, NULL,
            "what the Reservation %.*s holds of its GPUs is not known, so free memory is unknown",
            STR_ARG(reservation->name));
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    const struct doc *devices = devices_of(handle, node);
    struct accounting work = {.handle = handle, .node = node, .has_inventory = lists_gpus(devices)};
    node->tracked = (struct tracking){.memory = true, .cores = true, .per_card = true};
    node->model = model_name(handle->arena, node_label(node, MODEL_LABEL));
    node->gpus_are_down = node->node && !marks_node(&handle->needs->node, node->node);
    if (node->gpus_are_down)
        ledger_notice(handle->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises none of Koordinator's resources");

    if (work.has_inventory)
        add_listed_cards(&work, devices);
    else if (node->node && !node->gpus_are_down)
        add_advertised_cards(&work);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&work, node->pods.items[i]);

    struct koord_bookings *bookings = koord_bookings_of(handle, node);
    FOR_EACH (struct koord_booking, booking, bookings->list)
        book(&work, booking);
    node->own = bookings;
    ledger_set_share_unit(node, 1);
}

static const struct api_resource api_resources[] = {
    {
        .name = DEVICE_LIST,
        .kind = "Device",
        .resource = "devices",
        .api_versions = PATTERNS("scheduling.koordinator.sh/v1alpha1"),
        .object_name = "*",
        .kept_paths = PATTERNS("spec/devices/type", "spec/devices/id", "spec/devices/minor",
                               "spec/devices/health", "spec/devices/resources"),
        .is_essential = true,
        .without = "the cards of Koordinator nodes are known only from their sums",
    },
    {
        .name = KOORD_RESERVATION_LIST,
        .kind = "Reservation",
        .resource = "reservations",
        .api_versions = PATTERNS("scheduling.koordinator.sh/v1alpha1"),
        .kept_paths = koord_reservation_paths,
        .without = "what Koordinator's Reservations set aside shows as free",
    },
};

/* Whole GPUs do not mark a pod here, or every cluster that has some would be asked for Devices. */
const struct scheme scheme_koordinator = {
    .name = "koordinator",
    .needs.node.resources = PATTERNS(KOORD_RESOURCES),
    .needs.node_traces.labels = PATTERNS(MODEL_LABEL),
    .needs.pod.resources = PATTERNS(KOORD_RESOURCES),
    .needs.pod.annotations = PATTERNS(KOORD_ALLOCATION_ANNOTATION),
    .needs.annotations = PATTERNS(KOORD_TAKEN_FROM, KOORD_AFFINITY, KOORD_EXACT_MATCH),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .bookings = PATTERNS(KOORD_ALLOCATION_ANNOTATION, KOORD_TAKEN_FROM),
    .prepare = koord_reservations_read,
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &koord_rule,
};
